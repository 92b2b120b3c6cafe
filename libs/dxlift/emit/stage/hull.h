/* A hull shader's phases in Vulkan's one function: every invocation makes a control point, and
 * after a barrier the first one alone runs the forks and the joins. */
#ifndef DXLIFT_HULL_H
#define DXLIFT_HULL_H

#include "emit/emitter.h"

/* The entry point's body. Returns the id of a function for emit_temp_clearer() to define, or 0. */
INTERNAL uint32_t emit_hull_phases(struct emitter *e);
INTERNAL void emit_temp_clearer(struct emitter *e, uint32_t id);

#endif
