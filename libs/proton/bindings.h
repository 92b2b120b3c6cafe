/* Asks the host where each resource is, and makes dxlift's table of the answers. */
#ifndef DXLIFT_PROTON_BINDINGS_H
#define DXLIFT_PROTON_BINDINGS_H

#include "converter.h"

/* `entries` has room for every resource of the shader, and becomes `options->bindings`. */
PRIVATE bool map_resources(struct converter *converter, struct dxlift_binding *entries,
        struct dxlift_options *options);

#endif
