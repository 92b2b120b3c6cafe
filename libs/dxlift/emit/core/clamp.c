#include "emit/core/clamp.h"

#include "emit/core/float_range.h"

struct value build_is_nan(struct emitter *e, struct value value)
{
    struct value magnitude =
            binary_const(e, SpvOpBitwiseAnd, coerce(e, value, TYPE_U32), FLOAT_MAGNITUDE);

    return compare_const(e, SpvOpUGreaterThan, magnitude, FLOAT_INFINITY);
}

static bool needs_nan_test(const struct emitter *e, struct value value)
{
    return UNLIKELY(has_switch(e, DXLIFT_SWITCH_EXPLICIT_NAN))
            && !has_switch(e, DXLIFT_SWITCH_FLOAT_CONTROLS_2) && value.type == TYPE_F32
            && !value.leading_zeros;
}

struct value build_min_max(
        struct emitter *e, unsigned function, struct value a, struct value b, bool is_precise)
{
    struct value result = build_ext_inst(e, function, (const struct value[]){a, b}, 2);

    if (is_precise)
        make_precise(e, result);
    if (needs_nan_test(e, a))
        result = build_select(e, build_is_nan(e, a), b, result);
    if (needs_nan_test(e, b))
        result = build_select(e, build_is_nan(e, b), a, result);
    return with_leading_zeros(result, float_min_max_zeros(function == GLSLstd450NMin, a, b));
}

struct value saturate(struct emitter *e, struct value value)
{
    const struct component zeros[4] = {0};
    const struct component ones[4] = {{.id = 0}, {.id = 0x3ff00000}, {.id = 0}, {.id = 0x3ff00000}};
    struct value arguments[3] = {value};
    struct value result;

    if (value.type == TYPE_F64) {
        arguments[1] = compose(e, zeros, 2u * value.width, TYPE_F64);
        arguments[2] = compose(e, ones, 2u * value.width, TYPE_F64);
        return build_ext_inst(e, GLSLstd450NClamp, arguments, 3);
    }
    result = clamp_const(e, value, 0, float_bits(1));
    if (needs_nan_test(e, value))
        result = build_select_const(e, build_is_nan(e, value), 0, result);
    return with_leading_zeros(result, value.type == TYPE_F32 ? 31 : 0);
}
