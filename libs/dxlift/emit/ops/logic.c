/* Comparisons, whose results stay bools, and the bit operations that programs apply to them. */
#include "emit/ops/move.h"
#include "emit/ops/ops.h"

static bool are_zeros(const struct component *components, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        if (!is_literal(components[i]) || components[i].id)
            return false;
    }
    return true;
}

void emit_compare(struct emitter *e, const struct inst *inst)
{
    enum type type = letter_type(inst, 1);
    unsigned mask = result_mask(e, 0);
    struct component a[4], b[4];
    unsigned count = load_src_components(e, &inst->operands[1], mask, type, a);
    bool has_bool = false;
    struct value value;

    load_src_components(e, &inst->operands[2], mask, type, b);
    if ((inst->opcode == OP_INE || inst->opcode == OP_IEQ) && are_masks(a, count, &has_bool)
            && has_bool && are_zeros(b, count)) {
        value = compose(e, a, count, TYPE_BOOL);
        if (inst->opcode == OP_IEQ)
            value = unary(e, SpvOpLogicalNot, TYPE_BOOL, value);
    } else {
        value = compose(e, a, count, type);
        value = compare(e, detail_of(inst), value, compose(e, b, count, type));
    }
    store_result(e, inst, value);
}

static struct value combine(struct emitter *e, SpvOp op, const struct component *a,
        const struct component *b, unsigned count, enum type type)
{
    struct value first = compose(e, a, count, type);
    struct value second = compose(e, b, count, type);

    return with_leading_zeros(binary(e, op, first, second),
            op == SpvOpBitwiseAnd ? max_u32(first.leading_zeros, second.leading_zeros)
                                  : min_u32(first.leading_zeros, second.leading_zeros));
}

void emit_logic(struct emitter *e, const struct inst *inst)
{
    const struct component zeros[4] = {0};
    unsigned mask = result_mask(e, 0);
    struct component a[4], b[4];
    unsigned count = load_src_components(e, &inst->operands[1], mask, TYPE_U32, a);
    bool a_has_bool = false, b_has_bool = false;
    bool a_is_mask, b_is_mask;
    struct value value;

    load_src_components(e, &inst->operands[2], mask, TYPE_U32, b);
    a_is_mask = are_masks(a, count, &a_has_bool);
    b_is_mask = are_masks(b, count, &b_has_bool);
    if (a_is_mask && b_is_mask && (a_has_bool || b_has_bool)) {
        value = combine(e,
                inst->opcode == OP_AND          ? SpvOpLogicalAnd
                        : inst->opcode == OP_OR ? SpvOpLogicalOr
                                                : SpvOpLogicalNotEqual,
                a, b, count, TYPE_BOOL);
    } else if (inst->opcode == OP_AND && ((a_is_mask && a_has_bool) || (b_is_mask && b_has_bool))) {
        /* FXC's way of writing `condition ? x : 0`. */
        value = compose(e, a_is_mask ? a : b, count, TYPE_BOOL);
        value = select_components(e, inst, value, a_is_mask ? b : a, zeros);
    } else {
        value = combine(e, detail_of(inst), a, b, count, TYPE_U32);
    }
    store_result(e, inst, value);
}

void emit_not(struct emitter *e, const struct inst *inst)
{
    struct component components[4];
    unsigned count =
            load_src_components(e, &inst->operands[1], result_mask(e, 0), TYPE_U32, components);
    bool has_bool = false;
    enum type type = are_masks(components, count, &has_bool) && has_bool ? TYPE_BOOL : TYPE_U32;

    store_result(e, inst,
            unary(e, type == TYPE_BOOL ? SpvOpLogicalNot : SpvOpNot, type,
                    compose(e, components, count, type)));
}
