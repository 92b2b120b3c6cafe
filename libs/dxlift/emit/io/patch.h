/* The locations of patch constants, which hull and domain shaders work out alike.
 *
 * Register n is at `patch_location` + n. One that would pass the last location takes the first
 * components that are free instead, so it moves no other. */
#ifndef DXLIFT_PATCH_H
#define DXLIFT_PATCH_H

#include "emit/io/interface.h"

INTERNAL bool place_patch_constants(struct emitter *e);
/* For a tessellation factor, the place of a hull shader's copy of it; the mask is 0 if there is no
 * room for one. */
INTERNAL struct location patch_constant_location(
        const struct emitter *e, const struct varying *varying);

#endif
