/* Conversions that Direct3D defines more tightly than SPIR-V does. */
#include "emit/ops/ops.h"
#include "emit/core/clamp.h"
#include "emit/core/float_range.h"

/* Direct3D saturates, and gives 0 for NaN (D3D11.3 §22.13.3). SPIR-V leaves both undefined, and no
 * float is the largest integer: so clamp to the float below the limit, then put the limit in. */
static struct value saturating_ftoi(struct emitter *e, struct value source)
{
    const uint32_t limit = float_bits(0x1p31f);
    struct value result = unary(
            e, SpvOpConvertFToS, TYPE_U32, clamp_const(e, source, float_bits(-0x1p31f), limit - 1));

    result = build_select_const(
            e, compare_const(e, SpvOpFOrdGreaterThanEqual, source, limit), INT32_MAX, result);
    return build_select_const(e,
            has_switch(e, DXLIFT_SWITCH_EXPLICIT_NAN) ? build_is_nan(e, source)
                                                      : unary(e, SpvOpIsNan, TYPE_BOOL, source),
            0, result);
}

/* As unsigned bits, negative floats and NaN lie above the limit too, so one test finds all three.
 */
static struct value saturating_ftou(struct emitter *e, struct value source)
{
    const uint32_t limit = float_bits(0x1p32f);
    struct value is_outside =
            compare_const(e, SpvOpUGreaterThanEqual, coerce(e, source, TYPE_U32), limit);
    struct value result =
            unary(e, SpvOpConvertFToU, TYPE_U32, build_select_const(e, is_outside, 0, source));

    return build_select_const(
            e, compare_const(e, SpvOpFOrdGreaterThanEqual, source, limit), UINT32_MAX, result);
}

/* With no negative number and no NaN to tell apart, an unsigned conversion has room for the limit.
 */
static struct value ftoi_from_zero_up(struct emitter *e, struct value source)
{
    struct value result = unary(e, SpvOpConvertFToU, TYPE_U32,
            build_ext_inst_const(e, GLSLstd450NMin, source, float_bits(0x1p31f)));

    return with_leading_zeros(build_ext_inst_const(e, GLSLstd450UMin, result, INT32_MAX), 1);
}

void emit_to_integer(struct emitter *e, const struct inst *inst)
{
    struct value source = load_operand(e, inst, 1, TYPE_F32);
    struct value result;

    if (!e->optimizes)
        source = with_leading_zeros(source, 0);
    if (fits_integer(source))
        result = with_leading_zeros(
                unary(e, detail_of(inst), TYPE_U32, source), source.leading_zeros);
    else if (has_switch(e, DXLIFT_SWITCH_NATIVE_FLOAT_TO_INT))
        result = unary(e, detail_of(inst), TYPE_U32, source);
    else if (inst->opcode == OP_FTOU)
        result = saturating_ftou(e, source);
    else
        result = source.leading_zeros ? ftoi_from_zero_up(e, source) : saturating_ftoi(e, source);
    store_result(e, inst, result);
}

/* Both halves convert exactly and the product is exact, so the sum rounds once. */
static struct value utof_by_halves(struct emitter *e, struct value source)
{
    struct value high = unary(
            e, SpvOpConvertUToF, TYPE_F32, binary_const(e, SpvOpShiftRightLogical, source, 16));
    struct value low =
            unary(e, SpvOpConvertUToF, TYPE_F32, binary_const(e, SpvOpBitwiseAnd, source, 0xffff));

    return build_fma(e, high, constant_like(e, high, float_bits(0x1p16f)), low, true);
}

void emit_to_float(struct emitter *e, const struct inst *inst)
{
    struct value source = load_operand(e, inst, 1, TYPE_U32);
    bool may_set_top_bit = !source.leading_zeros;
    struct value result =
            inst->opcode == OP_UTOF && may_set_top_bit && has_switch(e, DXLIFT_SWITCH_REPAIR_UTOF)
            ? utof_by_halves(e, source)
            : unary(e, detail_of(inst), TYPE_F32, source);

    store_result(e, inst,
            with_leading_zeros(result,
                    inst->opcode == OP_ITOF && may_set_top_bit ? 0 : converted_zeros(source)));
}

/* A mode holds for every operation of its width, and a device may tie those of 16 bits to those
 * of 64. So conversions get theirs only in a shader that does nothing else in either width. */
static bool computes_in_other_widths(const struct emitter *e)
{
    const struct program *program = &e->shader->program;

    for (uint32_t i = 0; i < program->count; i++) {
        const struct inst *inst = &program->insts[i];
        const struct opcode_info *info = opcode_info(inst->opcode);

        if (is_double(info))
            return true;
        for (unsigned j = 0; j < info->dst_count; j++) {
            if (result_type(e, &inst->operands[j], TYPE_F32) != TYPE_F32)
                return true;
        }
    }
    return false;
}

static bool converts_halves_natively(struct emitter *e)
{
    if (!e->optimizes || !has_feature(e, DXLIFT_FEATURE_HALF_CONVERSION))
        return false;
    if (!e->ops.has_chosen_half_conversion && !computes_in_other_widths(e)) {
        require(e, CAP_FLOAT16);
        use_feature(e, DXLIFT_FEATURE_HALF_CONVERSION);
    }
    e->ops.has_chosen_half_conversion = true;
    return (used_features(e) & DXLIFT_FEATURE_HALF_CONVERSION) != 0;
}

static struct value native_to_half(struct emitter *e, struct component source)
{
    struct value half = unary(e, SpvOpFConvert, TYPE_F16, scalar(e, source, TYPE_F32));
    uint32_t zero = spv_constant(&e->spv, TYPE_F16, 0);
    uint32_t pair =
            SPV_OP(&e->spv, SpvOpCompositeConstruct, spv_type(&e->spv, TYPE_F16, 2), half.id, zero);

    return with_leading_zeros(unary(e, SpvOpBitcast, TYPE_U32, make_value(pair, TYPE_F16, 1)), 16);
}

static struct value native_from_half(struct emitter *e, struct component source)
{
    uint32_t word = u32_id(e, source);
    uint32_t pair = SPV_OP(&e->spv, SpvOpBitcast, spv_type(&e->spv, TYPE_F16, 2), word);
    uint32_t half = SPV_OP(&e->spv, SpvOpCompositeExtract, spv_type(&e->spv, TYPE_F16, 1), pair, 0);

    return unary(e, SpvOpFConvert, TYPE_F32, make_value(half, TYPE_F16, 1));
}

static void convert_each(struct emitter *e, const struct inst *inst,
        struct value (*convert_one)(struct emitter *, struct component))
{
    struct component components[4];
    unsigned count = load_src_components(
            e, &inst->operands[1], result_mask(e, 0), letter_type(inst, 1), components);

    for (unsigned i = 0; i < count; i++)
        components[i] = component_of(convert_one(e, components[i]), 0);
    store_components(e, inst, components);
}

/* PackHalf2x16 may round to nearest, overflow or flush. Direct3D truncates and keeps denormals
 * (D3D11.3 §3.2.2). */
static void emulate_to_half(struct emitter *e, const struct inst *inst)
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
static void emulate_from_half(struct emitter *e, const struct inst *inst)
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

void emit_to_half(struct emitter *e, const struct inst *inst)
{
    if (converts_halves_natively(e))
        convert_each(e, inst, native_to_half);
    else
        emulate_to_half(e, inst);
}

void emit_from_half(struct emitter *e, const struct inst *inst)
{
    if (converts_halves_natively(e))
        convert_each(e, inst, native_from_half);
    else
        emulate_from_half(e, inst);
}
