/* Discarded pixels. They keep running for their neighbours' derivatives, but change no memory.
 * Demotion does just that. Without it a flag stands in, and the pixel is killed at the end. */
#ifndef DXLIFT_DISCARD_H
#define DXLIFT_DISCARD_H

#include "emit/core/cfg.h"

INTERNAL void init_discard(struct emitter *e);
INTERNAL void finish_discard(struct emitter *e);

/* Around a change to memory. `result` is what it gives, or has the id 0. */
INTERNAL struct if_block begin_effect(struct emitter *e);
INTERNAL struct value end_effect(struct emitter *e, struct if_block branch, struct value result);

/* Whether the pixel is a helper, from the start or by being discarded. */
INTERNAL struct value is_helper(struct emitter *e);

#endif
