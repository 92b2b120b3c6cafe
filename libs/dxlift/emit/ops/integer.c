/* Integer arithmetic. Signed opcodes take unsigned operands, so there is one integer type. */
#include "emit/ops/ops.h"
#include "emit/resource/factor.h"

static struct value integer_sum(struct emitter *e, struct value a, struct value b)
{
    return with_leading_zeros(
            binary(e, SpvOpIAdd, a, b), max_u32(min_u32(a.leading_zeros, b.leading_zeros), 1) - 1);
}

static struct value integer_product(struct emitter *e, struct value a, struct value b)
{
    return with_leading_zeros(binary(e, SpvOpIMul, a, b),
            max_u32((uint32_t)a.leading_zeros + b.leading_zeros, 32) - 32);
}

static struct value add_integer_operand(
        struct emitter *e, const struct inst *inst, struct value sum, unsigned i)
{
    const struct operand *term = &inst->operands[i];
    struct value value = load_modified(
            e, term, result_mask(e, 0), sum.type, term->modifiers & MODIFIER_ABSOLUTE);

    return term->modifiers & MODIFIER_NEGATE ? binary(e, SpvOpISub, sum, value)
                                             : integer_sum(e, sum, value);
}

void emit_add(struct emitter *e, const struct inst *inst)
{
    unsigned first = inst->operands[1].modifiers & MODIFIER_NEGATE ? 2 : 1;
    struct value value = load_operand(e, inst, first, result_type(e, &inst->operands[0], TYPE_U32));

    store_result(e, inst, add_integer_operand(e, inst, value, 3 - first));
}

void emit_integer_mad(struct emitter *e, const struct inst *inst)
{
    struct value value = load_operand(e, inst, 1, result_type(e, &inst->operands[0], TYPE_U32));

    value = integer_product(e, value, load_operand(e, inst, 2, value.type));
    store_result(e, inst, add_integer_operand(e, inst, value, 3));
}

/* The high half, carry or borrow: the second member of what SPIR-V's instruction gives. */
static struct value second_member(struct emitter *e, SpvOp op, struct value a, struct value b)
{
    uint32_t type = type_of(e, a);
    uint32_t pair = SPV_OP(&e->spv, op, spv_pair(&e->spv, type, type), a.id, b.id);

    return make_value(SPV_OP(&e->spv, SpvOpCompositeExtract, type, pair, 1), a.type, a.width);
}

static struct value multiply_part(
        struct emitter *e, const struct inst *inst, unsigned mask, bool is_low)
{
    enum type type = is_low ? result_type(e, &inst->operands[1], TYPE_U32) : TYPE_U32;
    struct value a = load_src(e, &inst->operands[2], mask, type);
    struct value b = load_src(e, &inst->operands[3], mask, type);

    if (!is_low)
        return second_member(e, detail_of(inst), a, b);
    a = integer_product(e, a, b);
    note_factors(e, a, &inst->operands[inst->operands[2].type == OPERAND_IMMEDIATE32 ? 2 : 3], mask,
            false);
    return a;
}

void emit_multiply(struct emitter *e, const struct inst *inst)
{
    emit_pair(e, inst, multiply_part);
}

static struct value carry_part(
        struct emitter *e, const struct inst *inst, unsigned mask, bool is_carry)
{
    struct value a = load_src(e, &inst->operands[2], mask, TYPE_U32);
    struct value b = load_src(e, &inst->operands[3], mask, TYPE_U32);

    if (is_carry)
        return second_member(e, detail_of(inst), a, b);
    return binary(e, inst->opcode == OP_UADDC ? SpvOpIAdd : SpvOpISub, a, b);
}

void emit_carry(struct emitter *e, const struct inst *inst)
{
    emit_pair(e, inst, carry_part);
}

/* Dividing by 0 gives all ones in Direct3D (D3D11.3 §22.12.9), and is undefined behaviour in
 * SPIR-V. */
static struct value divide_part(
        struct emitter *e, const struct inst *inst, unsigned mask, bool is_remainder)
{
    SpvOp op = is_remainder ? SpvOpUMod : SpvOpUDiv;
    struct value dividend = load_src(e, &inst->operands[2], mask, TYPE_U32);
    struct component components[4];
    unsigned count = load_src_components(e, &inst->operands[3], mask, TYPE_U32, components);
    struct value divisor = compose(e, components, count, TYPE_U32);
    struct value result, is_nonzero;
    bool may_be_zero = false;

    for (unsigned i = 0; i < count; i++)
        may_be_zero |= !is_literal(components[i]) || !components[i].id;
    if (!may_be_zero)
        return with_leading_zeros(binary(e, op, dividend, divisor),
                is_remainder ? divisor.leading_zeros : dividend.leading_zeros);

    is_nonzero = coerce(e, divisor, TYPE_BOOL);
    result = binary(e, op, dividend, build_ext_inst_const(e, GLSLstd450UMax, divisor, 1));
    return build_select(e, is_nonzero, result, constant_like(e, result, UINT32_MAX));
}

void emit_divide(struct emitter *e, const struct inst *inst)
{
    emit_pair(e, inst, divide_part);
}

static struct value byte_of(struct emitter *e, struct value word, unsigned byte)
{
    if (byte)
        word = binary_const(e, SpvOpShiftRightLogical, word, 8 * byte);
    return binary_const(e, SpvOpBitwiseAnd, word, 0xff);
}

/* Reference bytes that are 0 do not count, and the sum may saturate or wrap (D3D11.3 §22.12.15). */
void emit_msad(struct emitter *e, const struct inst *inst)
{
    struct value reference = load_operand(e, inst, 1, TYPE_U32);
    struct value source = load_operand(e, inst, 2, TYPE_U32);
    struct value start = load_operand(e, inst, 3, TYPE_U32);
    struct value sum = start;

    for (unsigned byte = 0; byte < 4; byte++) {
        struct value wanted = byte_of(e, reference, byte);
        struct value difference = binary(e, SpvOpISub, wanted, byte_of(e, source, byte));

        difference = build_ext_inst(e, GLSLstd450SAbs, &difference, 1);
        difference = build_select_const(e, compare_const(e, SpvOpIEqual, wanted, 0), 0, difference);
        sum = binary(e, SpvOpIAdd, sum, difference);
    }
    if (!has_switch(e, DXLIFT_SWITCH_WRAP_MSAD))
        sum = build_select_const(e, compare(e, SpvOpULessThan, sum, start), UINT32_MAX, sum);
    store_result(e, inst, sum);
}
