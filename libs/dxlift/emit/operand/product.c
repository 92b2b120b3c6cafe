#include "emit/operand/product.h"

static bool init_invariance(struct emitter *e)
{
    struct invariance *invariance;

    if (!e->optimizes || has_switch(e, DXLIFT_SWITCH_NO_INVARIANT_POSITION | DXLIFT_SWITCH_PRECISE))
        return false;
    invariance = arena_alloc(e->arena, sizeof(*invariance));
    if (!invariance || !find_invariance(e->shader, e->arena, invariance))
        return false;
    e->operand.invariance = invariance;
    e->operand.factors = arena_alloc(e->arena, invariance->op_count * sizeof(struct factors));
    return e->operand.factors != NULL;
}

const struct invariant_op *find_invariant_op(struct emitter *e, const struct inst *inst)
{
    uint32_t number;

    if (!e->operand.invariance && !init_invariance(e)) {
        e->operand.lacks_invariance = true;
        return NULL;
    }
    number = e->operand.invariance->numbers[inst - e->shader->program.insts];
    return number ? &e->operand.invariance->ops[number - 1] : NULL;
}

void keep_factors(struct emitter *e, const struct invariant_op *mul, const struct inst *inst)
{
    struct factors *factors = &e->operand.factors[mul - e->operand.invariance->ops];
    unsigned mask = result_mask(e, 0);
    struct component packed[4];

    load_src_components(e, &inst->operands[1], mask, TYPE_F32, packed);
    write_ssa_register(factors->a, mask, packed);
    load_src_components(e, &inst->operands[2], mask, TYPE_F32, packed);
    write_ssa_register(factors->b, mask, packed);
}

void load_factors(
        struct emitter *e, const uint32_t products[4], unsigned mask, struct value factors[2])
{
    struct component a[4] = {0}, b[4] = {0};
    unsigned count = 0;

    for (unsigned left = mask; left; left &= left - 1, count++) {
        uint32_t product = products[lowest_bit(left)];
        const struct factors *kept = &e->operand.factors[(product >> PRODUCT_NUMBER_SHIFT) - 1];

        a[count] = kept->a[product & 3];
        b[count] = kept->b[product & 3];
    }
    factors[0] = compose(e, a, count, TYPE_F32);
    if (products[lowest_bit(mask)] & PRODUCT_NEGATED)
        factors[0] = apply_modifiers(e, factors[0], MODIFIER_NEGATE);
    factors[1] = compose(e, b, count, TYPE_F32);
}
