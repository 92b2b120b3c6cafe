/* What uniformity adds to the plain translation of an instruction: derivatives that move out of
 * varying flow, and barriers. Most shaders need none of it, and are not analysed. */
#ifndef DXLIFT_PLAN_H
#define DXLIFT_PLAN_H

#include "emit/ops/ops.h"

INTERNAL void make_plans(struct emitter *e);

static inline bool has_plans(const struct emitter *e)
{
    return e->ops.has_plans;
}

/* `emit` is the plain translation of one instruction. */
INTERNAL void emit_by_plan(struct emitter *e, const struct inst *inst, inst_emitter *emit);

#endif
