/* Carries out the plan of analysis/derivatives.h. */
#ifndef DXLIFT_HOIST_H
#define DXLIFT_HOIST_H

#include "emit/ops/derivative.h"
#include "emit/ops/ops.h"

/* Runs the steps that are anchored at an instruction, and leaves the registers as they were.
 * `emit` emits one instruction of the program. */
INTERNAL COLD void emit_steps(struct emitter *e, const struct step *first, inst_emitter *emit);

/* Stands in for the emitter of `deriv_*` or `lod`, whose result the step has taken. */
INTERNAL void store_hoisted_result(struct emitter *e, const struct step *step);

#endif
