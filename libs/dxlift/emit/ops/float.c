/* Float arithmetic, and the opcodes of any type that are a single SPIR-V instruction. */
#include "emit/ops/ops.h"
#include "emit/core/clamp.h"
#include "emit/core/float_range.h"

void emit_unary(struct emitter *e, const struct inst *inst)
{
    struct value source = load_operand(e, inst, 1, letter_type(inst, 1));

    store_result(e, inst, unary(e, detail_of(inst), letter_type(inst, 0), source));
}

void emit_math(struct emitter *e, const struct inst *inst)
{
    unsigned count = opcode_info(inst->opcode)->operand_count - 1u;
    enum type type = letter_type(inst, 0);
    struct value arguments[3] = {0};
    struct value result;

    /* FindILsb takes only 32 bits. */
    if (inst->opcode != OP_FIRSTBIT_LO)
        type = result_type(e, &inst->operands[0], type);
    for (unsigned i = 0; i < count; i++)
        arguments[i] = load_operand(e, inst, 1 + i, type);
    result = build_ext_inst(e, detail_of(inst), arguments, count);
    if (is_float(type))
        result = honor_precise(e, result);

    if (inst->opcode == OP_UMIN)
        result = with_leading_zeros(
                result, max_u32(arguments[0].leading_zeros, arguments[1].leading_zeros));
    else if (inst->opcode == OP_ROUND_NI || inst->opcode == OP_ROUND_Z)
        result = with_leading_zeros(result, arguments[0].leading_zeros);
    else if (inst->opcode == OP_RSQ && has_switch(e, DXLIFT_SWITCH_FINITE_RSQ))
        result = build_ext_inst_const(e, GLSLstd450NMin, result, FLOAT_INFINITY - 1);
    store_result(e, inst, result);
}

void emit_min_max(struct emitter *e, const struct inst *inst)
{
    struct value a = load_operand(e, inst, 1, float_type(e, inst));

    store_result(e, inst,
            build_min_max(e, detail_of(inst), a, load_operand(e, inst, 2, a.type), is_precise(e)));
}

void emit_binary(struct emitter *e, const struct inst *inst)
{
    enum type type = result_type(e, &inst->operands[0], letter_type(inst, 0));
    struct value value = load_operand(e, inst, 1, type);

    value = binary(e, detail_of(inst), value, load_operand(e, inst, 2, type));
    store_result(e, inst, is_float(type) ? honor_precise(e, value) : value);
}

/* frc stays below 1 (D3D11.3 §22.10.7), but Fract(-1e-10) rounds to 1.0. Replace that with the
 * largest float below 1. It takes a select, since NMin would replace NaN too. */
void emit_fraction(struct emitter *e, const struct inst *inst)
{
    struct value source = load_operand(e, inst, 1, float_type(e, inst));
    struct value value = honor_precise(e, build_ext_inst(e, GLSLstd450Fract, &source, 1));
    bool is_absolute = (inst->operands[1].modifiers & SIGN_MODIFIERS) == MODIFIER_ABSOLUTE;

    if (!e->optimizes || !(source.leading_zeros || is_absolute)) {
        struct value is_one = compare_const(e, SpvOpFOrdGreaterThanEqual, value, float_bits(1));

        value = build_select_const(e, is_one,
                float_bits(value.type == TYPE_F16 ? 0x1.ffcp-1f : 0x1.fffffep-1f), value);
    }
    store_result(e, inst, with_leading_zeros(value, is_finite(source) ? 32 : 0));
}

void emit_reciprocal(struct emitter *e, const struct inst *inst)
{
    struct value value = load_operand(e, inst, 1, float_type(e, inst));

    store_result(e, inst,
            honor_precise(e, binary(e, SpvOpFDiv, constant_like(e, value, float_bits(1)), value)));
}

static struct value fma_const(struct emitter *e, struct value a, struct value b, float c)
{
    const struct value arguments[] = {a, b, constant_like(e, a, float_bits(c))};

    return build_ext_inst(e, GLSLstd450Fma, arguments, 3);
}

/* With x = (n + r) pi and |r| <= 1/2, sin(x) is (-1)^n sin(r pi), whose Taylor series has an error
 * of 4e-6 after five terms. The cosine is the sine half a pi later. */
static struct value emulated_sine(struct emitter *e, struct value x, bool is_cosine)
{
    static const float series[] = {
            0.0821458866f, -0.599264529f, 2.55016404f, -5.16771278f, 3.14159265f};
    struct value turns = binary_const(e, SpvOpFMul, x, float_bits(0.318309886f));
    struct value whole, rest, square, sum, parity;

    if (is_cosine)
        turns = binary_const(e, SpvOpFAdd, turns, float_bits(0.5f));
    whole = build_ext_inst(e, GLSLstd450RoundEven, &turns, 1);
    rest = make_precise(e, binary(e, SpvOpFSub, turns, whole));
    square = binary(e, SpvOpFMul, rest, rest);
    sum = constant_like(e, x, float_bits(series[0]));
    for (size_t i = 1; i < ARRAY_SIZE(series); i++)
        sum = fma_const(e, sum, square, series[i]);
    sum = binary(e, SpvOpFMul, sum, rest);

    parity = binary_const(e, SpvOpFMul, whole, float_bits(0.5f));
    parity = build_ext_inst(e, GLSLstd450Fract, &parity, 1);
    parity = fma_const(e, parity, constant_like(e, x, float_bits(-4)), 1);
    sum = binary(e, SpvOpFMul, sum, parity);
    /* The subtraction above loses the sign of a zero. */
    return is_cosine ? sum : build_select(e, compare_const(e, SpvOpFOrdEqual, x, 0), turns, sum);
}

static struct value sincos_part(
        struct emitter *e, const struct inst *inst, unsigned mask, bool is_cosine)
{
    struct value angle = load_src(e, &inst->operands[2], mask, TYPE_F32);

    if (has_switch(e, DXLIFT_SWITCH_EMULATE_SINCOS))
        return emulated_sine(e, angle, is_cosine);
    return honor_precise(
            e, build_ext_inst(e, is_cosine ? GLSLstd450Cos : GLSLstd450Sin, &angle, 1));
}

void emit_sincos(struct emitter *e, const struct inst *inst)
{
    emit_pair(e, inst, sincos_part);
}

void emit_derivative(struct emitter *e, const struct inst *inst)
{
    if (inst->opcode != OP_DERIV_RTX && inst->opcode != OP_DERIV_RTY)
        require(e, CAP_DERIVATIVE_CONTROL);
    emit_unary(e, inst);
}
