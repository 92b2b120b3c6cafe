/* mul, add and mad, and the choice of which of them fuse. */
#include "emit/core/float_range.h"
#include "emit/operand/product.h"
#include "emit/ops/ops.h"

/* Most model 4 shaders lack refactoringAllowed, yet games need their positions to equal those of
 * model 5. */
static bool may_refactor_position(const struct emitter *e, const struct inst *inst)
{
    return !is_marked_precise(inst)
            && (e->shader->allows_refactoring || e->shader->program.major == 4);
}

/* Whether a source is one computed scalar in all components. */
static bool is_splat(const struct operand *src, unsigned mask)
{
    unsigned sources = swizzle_mask(src->swizzle, mask);

    return !(sources & (sources - 1)) & (src->type != OPERAND_IMMEDIATE32);
}

/* Of the first two sources. */
static ALWAYS_INLINE struct value float_product(struct emitter *e, const struct inst *inst)
{
    unsigned mask = result_mask(e, 0);
    enum type type = float_type(e, inst);
    const struct operand *a = &inst->operands[1], *b = &inst->operands[2];
    bool is_scaled = mask & (mask - 1) && (is_splat(a, mask) || is_splat(b, mask));
    struct value vector, factor;

    if (is_scaled && !is_splat(b, mask)) {
        b = a;
        a = &inst->operands[2];
    }
    vector = load_src(e, a, mask, type);
    factor = load_src(e, b, is_scaled ? mask & (0 - mask) : mask, type);
    return with_leading_zeros(
            binary(e, is_scaled ? SpvOpVectorTimesScalar : SpvOpFMul, vector, factor),
            float_product_zeros(vector, factor));
}

/* Subtracting is the same as adding the negative, and needs no negation. */
static ALWAYS_INLINE struct value add_float_operand(
        struct emitter *e, struct value sum, const struct operand *term, unsigned mask)
{
    struct value value =
            load_modified(e, term, mask, sum.type, term->modifiers & MODIFIER_ABSOLUTE);

    if (term->modifiers & MODIFIER_NEGATE)
        return binary(e, SpvOpFSub, sum, value);
    return with_leading_zeros(binary(e, SpvOpFAdd, sum, value),
            float_sum_zeros(sum.leading_zeros, value.leading_zeros));
}

static ALWAYS_INLINE struct value float_sum(
        struct emitter *e, const struct inst *inst, unsigned mask)
{
    unsigned first = inst->operands[1].modifiers & MODIFIER_NEGATE ? 2 : 1;
    struct value value = load_src(e, &inst->operands[first], mask, float_type(e, inst));

    return add_float_operand(e, value, &inst->operands[3 - first], mask);
}

static struct value fused_mad(struct emitter *e, const struct inst *inst)
{
    enum type type = float_type(e, inst);
    struct value a = load_operand(e, inst, 1, type);
    struct value b = load_operand(e, inst, 2, type);
    struct value c = load_operand(e, inst, 3, type);

    return with_leading_zeros(build_fma(e, a, b, c, is_precise(e)),
            float_sum_zeros(float_product_zeros(a, b), c.leading_zeros));
}

static struct value split_mad(struct emitter *e, const struct inst *inst)
{
    struct value product = honor_precise(e, float_product(e, inst));

    return honor_precise(e, add_float_operand(e, product, &inst->operands[3], result_mask(e, 0)));
}

/* How one component of an add is computed. */
enum sum_form {
    SUM_UNFUSED,
    SUM_FUSED_FIRST, /* The first source is a product. */
    SUM_FUSED_SECOND,
    SUM_NEGATED = PRODUCT_NEGATED,
};

/* Of two products the earlier is rounded, as it would be if the later one's mul and the add were a
 * mad. Within one mul the lower component is fused, as in FXC's own chains. */
static unsigned sum_form(const struct invariant_op *op, unsigned component)
{
    uint32_t first = op->products[0][component], second = op->products[1][component];
    bool is_one_mul = first >> PRODUCT_NUMBER_SHIFT == second >> PRODUCT_NUMBER_SHIFT;
    bool fuses_first = is_one_mul ? (first & 3) <= (second & 3) : first > second;

    if (!first && !second)
        return SUM_UNFUSED;
    return fuses_first ? SUM_FUSED_FIRST | (first & PRODUCT_NEGATED)
                       : SUM_FUSED_SECOND | (second & PRODUCT_NEGATED);
}

static struct value invariant_part(struct emitter *e, const struct inst *inst,
        const struct invariant_op *op, unsigned mask, unsigned form)
{
    unsigned term = (form & SUM_FUSED_SECOND) != 0;
    struct value factors[2];

    if (form == SUM_UNFUSED)
        return honor_precise(e, float_sum(e, inst, mask));
    load_factors(e, op->products[term], mask, factors);
    return build_fma(e, factors[0], factors[1],
            load_src(e, &inst->operands[2 - term], mask, TYPE_F32), is_precise(e));
}

static NO_INLINE void emit_invariant_sum(
        struct emitter *e, const struct inst *inst, const struct invariant_op *op)
{
    struct component reg[4] = {0}, components[4];

    for (unsigned left = result_mask(e, 0); left;) {
        unsigned form = sum_form(op, lowest_bit(left)), mask = 0;

        for (unsigned i = 0; i < 4; i++)
            mask |= (left >> i & 1 && sum_form(op, i) == form) << i;
        decompose_four(invariant_part(e, inst, op, mask, form), components);
        write_ssa_register(reg, mask, components);
        left &= ~mask;
    }
    apply_swizzle(reg, SWIZZLE_IDENTITY, result_mask(e, 0), components);
    store_components(e, inst, components);
}

/* NULL unless a mul or an add is to give what the same expression would as a mad. */
static const struct invariant_op *refactored_op(struct emitter *e, const struct inst *inst)
{
    const struct invariant_op *op = invariant_op(e, inst);

    return op && may_refactor_position(e, inst) && float_type(e, inst) == TYPE_F32 ? op : NULL;
}

void emit_float_multiply(struct emitter *e, const struct inst *inst)
{
    const struct invariant_op *op = refactored_op(e, inst);

    if (UNLIKELY(op) && op->is_term)
        keep_factors(e, op, inst);
    store_result(e, inst, honor_precise(e, float_product(e, inst)));
}

void emit_float_add(struct emitter *e, const struct inst *inst)
{
    const struct invariant_op *op = refactored_op(e, inst);

    if (UNLIKELY(op))
        emit_invariant_sum(e, inst, op);
    else
        store_result(e, inst, honor_precise(e, float_sum(e, inst, result_mask(e, 0))));
}

/* Under these switches no mul and add fuse, so a mad agrees with them only if it is split. One that
 * the program wants precise is never split (D3D11.3 §22.19.2). */
static bool splits_mad(const struct emitter *e, const struct inst *inst)
{
    return has_switch(e, DXLIFT_SWITCH_PRECISE | DXLIFT_SWITCH_NO_OPTIMIZE)
            && !has_switch(e, DXLIFT_SWITCH_FUSED_MAD) && may_refactor_position(e, inst);
}

void emit_mad(struct emitter *e, const struct inst *inst)
{
    if (UNLIKELY(splits_mad(e, inst)))
        store_result(e, inst, split_mad(e, inst));
    else
        store_result(e, inst, fused_mad(e, inst));
}
