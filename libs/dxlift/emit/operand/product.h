/* Operands that are products, on the way to an invariant output: see analysis/invariance.h. */
#ifndef DXLIFT_PRODUCT_H
#define DXLIFT_PRODUCT_H

#include "analysis/invariance.h"
#include "emit/operand/operand.h"

/* The sources of a mul, by the component of its result. */
struct factors {
    struct component a[4];
    struct component b[4];
};

INTERNAL const struct invariant_op *find_invariant_op(struct emitter *e, const struct inst *inst);

/* For a mul or an add. NULL if no invariant output depends on it. */
static inline const struct invariant_op *invariant_op(struct emitter *e, const struct inst *inst)
{
    return e->operand.lacks_invariance ? NULL : find_invariant_op(e, inst);
}

/* While it is off, invariant_op() finds nothing. Returns whether it was off before. */
static inline bool turn_off_invariance(struct emitter *e, bool is_off)
{
    bool was_off = e->operand.lacks_invariance;

    e->operand.lacks_invariance = is_off;
    return was_off;
}

/* Keeps the sources of a mul, for a sum that takes its result. */
INTERNAL void keep_factors(
        struct emitter *e, const struct invariant_op *mul, const struct inst *inst);
/* The factors of the `products` of an invariant_op, for the components in `mask`. They must agree
 * in their sign. */
INTERNAL void load_factors(
        struct emitter *e, const uint32_t products[4], unsigned mask, struct value factors[2]);

#endif
