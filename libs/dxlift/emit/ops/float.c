/* Float arithmetic, and the opcodes of any type that are a single SPIR-V instruction. */
#include "emit/ops/ops.h"

void emit_unary(struct emitter *e, const struct inst *inst)
{
    struct value source = load_operand(e, inst, 1, letter_type(inst, 1));

    store_result(e, inst, unary(e, detail_of(inst), letter_type(inst, 0), source));
}

void emit_math(struct emitter *e, const struct inst *inst)
{
    unsigned count = opcode_info(inst->opcode)->operand_count - 1u;
    struct value arguments[3] = {0};
    struct value result;

    for (unsigned i = 0; i < count; i++)
        arguments[i] = load_operand(e, inst, 1 + i, letter_type(inst, 1 + i));
    result = build_ext_inst(e, detail_of(inst), arguments, count);
    if (inst->opcode == OP_UMIN)
        result.leading_zeros =
                (uint8_t)max_u32(arguments[0].leading_zeros, arguments[1].leading_zeros);
    store_result(e, inst, result);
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
    const struct operand *a = &inst->operands[1], *b = &inst->operands[2];
    unsigned mask = result_mask(e, 0);
    bool is_scaled = mask & (mask - 1) && (is_splat(a, mask) || is_splat(b, mask));
    struct value vector, factor;

    if (is_scaled && !is_splat(b, mask)) {
        b = a;
        a = &inst->operands[2];
    }
    vector = load_src(e, a, mask, TYPE_F32);
    factor = load_src(e, b, is_scaled ? mask & (0 - mask) : mask, TYPE_F32);
    return honor_precise(
            e, binary(e, is_scaled ? SpvOpVectorTimesScalar : SpvOpFMul, vector, factor));
}

/* Adds source `i`. Subtracting is the same as adding the negative, and needs no negation. */
static ALWAYS_INLINE struct value add_float_operand(
        struct emitter *e, const struct inst *inst, struct value sum, unsigned i)
{
    const struct operand *term = &inst->operands[i];
    struct value value = load_modified(
            e, term, result_mask(e, 0), TYPE_F32, term->modifiers & MODIFIER_ABSOLUTE);

    return honor_precise(
            e, binary(e, term->modifiers & MODIFIER_NEGATE ? SpvOpFSub : SpvOpFAdd, sum, value));
}

void emit_float_multiply(struct emitter *e, const struct inst *inst)
{
    store_result(e, inst, float_product(e, inst));
}

void emit_float_add(struct emitter *e, const struct inst *inst)
{
    unsigned first = inst->operands[1].modifiers & MODIFIER_NEGATE ? 2 : 1;
    struct value value = load_operand(e, inst, first, TYPE_F32);

    store_result(e, inst, add_float_operand(e, inst, value, 3 - first));
}

void emit_binary(struct emitter *e, const struct inst *inst)
{
    enum type type = letter_type(inst, 0);
    struct value value = load_operand(e, inst, 1, type);

    value = binary(e, detail_of(inst), value, load_operand(e, inst, 2, type));
    store_result(e, inst, type == TYPE_F32 ? honor_precise(e, value) : value);
}

/* FXC writes one expression as mad here and as mul and add there, and games need the two to agree.
 * Only a mad that is marked precise is known to mean a fused one. */
void emit_mad(struct emitter *e, const struct inst *inst)
{
    struct value arguments[3];

    if (!is_marked_precise(inst)) {
        store_result(e, inst, add_float_operand(e, inst, float_product(e, inst), 3));
        return;
    }
    for (unsigned i = 0; i < 3; i++)
        arguments[i] = load_operand(e, inst, 1 + i, TYPE_F32);
    store_result(e, inst, make_precise(e, build_ext_inst(e, GLSLstd450Fma, arguments, 3)));
}

/* frc stays below 1 (D3D11.3 §22.10.7), but Fract(-1e-10) rounds to 1.0. Replace that with the
 * largest float below 1. It takes a select, since NMin would replace NaN too. */
void emit_fraction(struct emitter *e, const struct inst *inst)
{
    struct value value = load_operand(e, inst, 1, TYPE_F32);
    struct value is_one;

    value = build_ext_inst(e, GLSLstd450Fract, &value, 1);
    is_one = compare_const(e, SpvOpFOrdGreaterThanEqual, value, float_bits(1));
    store_result(e, inst, build_select_const(e, is_one, float_bits(1) - 1, value));
}

void emit_reciprocal(struct emitter *e, const struct inst *inst)
{
    struct value value = load_operand(e, inst, 1, TYPE_F32);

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
    return build_ext_inst(e, is_cosine ? GLSLstd450Cos : GLSLstd450Sin, &angle, 1);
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
