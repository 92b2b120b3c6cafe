/* Conversions that Direct3D defines more tightly than SPIR-V does. */
#include "emit/ops/ops.h"

enum {
    FLOAT_MAGNITUDE = 0x7fffffff,
    FLOAT_INFINITY = 0x7f800000,
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_QUIET_NAN = 0x7e00,
    HALF_LEAST_NORMAL = 0x0400,
    HALF_SHIFT = 13,          /* Between the two fractions' lengths. */
    HALF_REBIAS = 0x38000000, /* The difference of the exponents' biases, in a float's place. */
};

/* Out of range, a conversion is undefined, and no float is the largest integer: so clamp to the
 * float below the limit, then put the limit in. NClamp gives its lower bound for NaN. */
void emit_to_integer(struct emitter *e, const struct inst *inst)
{
    bool is_signed = inst->opcode == OP_FTOI;
    uint32_t limit = float_bits(is_signed ? 0x1p31f : 0x1p32f);
    struct value source = load_operand(e, inst, 1, TYPE_F32);
    struct value result = clamp_const(e, source, is_signed ? float_bits(-0x1p31f) : 0, limit - 1);

    result = unary(e, detail_of(inst), TYPE_U32, result);
    result = build_select_const(e, compare_const(e, SpvOpFOrdGreaterThanEqual, source, limit),
            is_signed ? INT32_MAX : UINT32_MAX, result);
    if (is_signed)
        result = build_select_const(e, unary(e, SpvOpIsNan, TYPE_BOOL, source), 0, result);
    store_result(e, inst, result);
}

/* PackHalf2x16 may round to nearest, overflow or flush. Direct3D truncates and keeps denormals. */
void emit_to_half(struct emitter *e, const struct inst *inst)
{
    const uint32_t least_normal = HALF_REBIAS + (HALF_LEAST_NORMAL << HALF_SHIFT);
    struct value bits = coerce(e, load_operand(e, inst, 1, TYPE_F32), TYPE_U32);
    struct value magnitude = binary_const(e, SpvOpBitwiseAnd, bits, FLOAT_MAGNITUDE);
    struct value small = build_ext_inst_const(e, GLSLstd450UMin, magnitude, least_normal);
    struct value half = binary(e, SpvOpISub, magnitude, small);
    struct value sign;

    /* The part up to the least normal half counts in units of its denormals; the rest, in bits. */
    small = binary_const(e, SpvOpFMul, coerce(e, small, TYPE_F32), float_bits(0x1p24f));
    small = unary(e, SpvOpConvertFToU, TYPE_U32, small);
    half = binary(e, SpvOpIAdd, binary_const(e, SpvOpShiftRightLogical, half, HALF_SHIFT), small);
    half = build_ext_inst_const(e, GLSLstd450UMin, half, HALF_INFINITY - 1);
    half = build_select_const(
            e, compare_const(e, SpvOpIEqual, magnitude, FLOAT_INFINITY), HALF_INFINITY, half);
    half = build_select_const(e, compare_const(e, SpvOpUGreaterThan, magnitude, FLOAT_INFINITY),
            HALF_QUIET_NAN, half);

    sign = binary_const(e, SpvOpShiftRightLogical, bits, 16);
    sign = binary_const(e, SpvOpBitwiseAnd, sign, HALF_SIGN);
    store_result(e, inst, with_leading_zeros(binary(e, SpvOpBitwiseOr, half, sign), 16));
}

/* UnpackHalf2x16 may flush denormals. */
void emit_from_half(struct emitter *e, const struct inst *inst)
{
    struct value half = load_operand(e, inst, 1, TYPE_U32);
    struct value magnitude = binary_const(e, SpvOpBitwiseAnd, half, HALF_SIGN - 1);
    struct value bits = binary_const(e, SpvOpShiftLeftLogical, magnitude, HALF_SHIFT);
    struct value small = unary(e, SpvOpConvertUToF, TYPE_F32, magnitude);
    struct value bias = constant_like(e, half, HALF_REBIAS);
    struct value sign;

    /* Twice the bias takes the largest exponent of a half to that of a float. */
    bias = build_select_const(e, compare_const(e, SpvOpUGreaterThanEqual, magnitude, HALF_INFINITY),
            2 * HALF_REBIAS, bias);
    bits = binary(e, SpvOpIAdd, bits, bias);
    small = coerce(e, binary_const(e, SpvOpFMul, small, float_bits(0x1p-24f)), TYPE_U32);
    bits = build_select(
            e, compare_const(e, SpvOpULessThan, magnitude, HALF_LEAST_NORMAL), small, bits);

    sign = binary_const(e, SpvOpBitwiseAnd, half, HALF_SIGN);
    sign = binary_const(e, SpvOpShiftLeftLogical, sign, 16);
    store_result(e, inst, binary(e, SpvOpBitwiseOr, bits, sign));
}
