/* The derivatives that hoist.c takes before varying flow, for the instructions in that flow. */
#ifndef DXLIFT_DERIVATIVE_H
#define DXLIFT_DERIVATIVE_H

#include "analysis/derivatives.h"
#include "emit/core/compose.h"

/* What a step leaves. */
struct hoisted {
    /* By component. A sample has its derivatives along x, then those along y. */
    struct component values[2][4];
    uint32_t variables[2]; /* They carry the values into another function. */
};

INTERNAL bool init_derivatives(struct emitter *e, const struct uniformity *uniformity);

/* NULL if no derivative lies in varying flow. */
static inline const struct planned_inst *planned(const struct emitter *e, const struct inst *inst)
{
    return e->ops.plan ? &e->ops.plan[inst - e->shader->program.insts] : NULL;
}

static inline struct hoisted *hoisted_of(const struct emitter *e, const struct step *step)
{
    return &e->ops.hoisted[step->slot];
}

/* For a STEP_DERIVATIVE. The components are packed, and `which` is as in `values`. */
INTERNAL void keep_derivative(struct emitter *e, const struct step *step, unsigned which,
        const struct component *components, unsigned count);
INTERNAL void fetch_derivative(struct emitter *e, const struct step *step, unsigned which,
        struct component components[4], unsigned count);

#endif
