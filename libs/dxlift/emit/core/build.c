#include "emit/core/build.h"

#include <stdio.h>

NO_INLINE struct value unary(struct emitter *e, SpvOp op, enum type type, struct value a)
{
    struct value shape = make_value(0, type, a.width);

    return value_like(shape, SPV_OP(&e->spv, op, type_of(e, shape), a.id));
}

NO_INLINE struct value binary(struct emitter *e, SpvOp op, struct value a, struct value b)
{
    ASSERT(b.width == (op == SpvOpVectorTimesScalar ? 1 : a.width));
    return value_like(a, SPV_OP(&e->spv, op, declared_type(e, a), a.id, b.id));
}

NO_INLINE struct value binary_const(struct emitter *e, SpvOp op, struct value a, uint32_t bits)
{
    return binary(e, op, a, constant_like(e, a, bits));
}

NO_INLINE struct value compare(struct emitter *e, SpvOp op, struct value a, struct value b)
{
    struct value shape = make_value(0, TYPE_BOOL, a.width);

    return value_like(shape, SPV_OP(&e->spv, op, type_of(e, shape), a.id, b.id));
}

NO_INLINE struct value compare_const(struct emitter *e, SpvOp op, struct value a, uint32_t bits)
{
    return compare(e, op, a, constant_like(e, a, bits));
}

NO_INLINE struct value build_select(
        struct emitter *e, struct value condition, struct value yes, struct value no)
{
    uint32_t id = SPV_OP(&e->spv, SpvOpSelect, declared_type(e, yes), condition.id, yes.id, no.id);

    ASSERT(condition.type == TYPE_BOOL && condition.width == yes.width);
    ASSERT(yes.type == no.type && yes.width == no.width);
    return with_leading_zeros(value_like(yes, id), min_u32(yes.leading_zeros, no.leading_zeros));
}

NO_INLINE struct value build_select_const(
        struct emitter *e, struct value condition, uint32_t yes, struct value no)
{
    return build_select(e, condition, constant_like(e, no, yes), no);
}

NO_INLINE struct value build_ext_inst(
        struct emitter *e, unsigned function, const struct value *arguments, unsigned count)
{
    uint32_t glsl = spv_glsl(&e->spv);

    return value_like(arguments[0],
            spv_define_some(&e->spv, SECTION_CODE, SpvOpExtInst, declared_type(e, arguments[0]),
                    WORDS(glsl, function, arguments[0].id, arguments[count > 1].id,
                            arguments[count - 1].id),
                    2 + count));
}

NO_INLINE struct value build_ext_inst_const(
        struct emitter *e, unsigned function, struct value a, uint32_t bits)
{
    const struct value arguments[] = {a, constant_like(e, a, bits)};

    return build_ext_inst(e, function, arguments, 2);
}

NO_INLINE struct value clamp_const(struct emitter *e, struct value a, uint32_t least, uint32_t most)
{
    struct value arguments[3] = {a};

    arguments[1] = constant_like(e, a, least);
    arguments[2] = constant_like(e, a, most);
    return build_ext_inst(e, GLSLstd450NClamp, arguments, 3);
}

static NO_INLINE struct value forbid_fast_math(struct emitter *e, struct value value)
{
    require(e, CAP_FLOAT_CONTROLS_2);
    SPV_DECORATE(&e->spv, value.id, SpvDecorationFPFastMathMode, SpvFPFastMathModeMaskNone);
    return value;
}

HOT_INLINE struct value make_precise(struct emitter *e, struct value value)
{
    if (UNLIKELY(has_switch(e, DXLIFT_SWITCH_FLOAT_CONTROLS_2)))
        return forbid_fast_math(e, value);
    spv_write(&e->spv, SECTION_DECORATIONS, SpvOpDecorate,
            WORDS(value.id, SpvDecorationNoContraction));
    return value;
}

static uint64_t fma_feature(enum type type)
{
    return type == TYPE_F32 ? DXLIFT_FEATURE_FMA : type == TYPE_F64 ? DXLIFT_FEATURE_FMA64 : 0;
}

static NO_INLINE uint32_t rounded_once(
        struct emitter *e, struct value a, struct value b, struct value c)
{
    require(e, CAP_FMA);
    use_feature(e, fma_feature(a.type));
    return SPV_OP(&e->spv, (SpvOp)SPV_OP_FMA, declared_type(e, a), a.id, b.id, c.id);
}

HOT_INLINE struct value build_fma(
        struct emitter *e, struct value a, struct value b, struct value c, bool is_precise)
{
    if (UNLIKELY(has_feature(e, DXLIFT_FEATURE_FMA | DXLIFT_FEATURE_FMA64))
            && has_feature(e, fma_feature(a.type))) {
        a = value_like(a, rounded_once(e, a, b, c));
    } else {
        uint32_t glsl = spv_glsl(&e->spv);

        a = value_like(a,
                SPV_OP(&e->spv, SpvOpExtInst, declared_type(e, a), glsl, GLSLstd450Fma, a.id, b.id,
                        c.id));
    }
    return is_precise ? make_precise(e, a) : a;
}

NO_INLINE struct value load_value(
        struct emitter *e, uint32_t pointer, enum type type, unsigned width)
{
    return make_value(
            SPV_OP(&e->spv, SpvOpLoad, spv_type(&e->spv, type, width), pointer), type, width);
}

NO_INLINE uint32_t access_chain(struct emitter *e, SpvStorageClass storage, uint32_t pointee,
        const uint32_t *base_and_indices, size_t count)
{
    if (count == 1)
        return base_and_indices[0];
    return spv_define(&e->spv, SECTION_CODE, SpvOpAccessChain,
            spv_pointer(&e->spv, storage, pointee), base_and_indices, count);
}

static COLD void write_name(struct emitter *e, uint32_t id, const char *prefix, uint32_t number)
{
    char name[48];

    (void)snprintf(name, sizeof(name), "%s%u", prefix, number);
    spv_name(&e->spv, id, number == DXLIFT_NONE ? prefix : name);
}

void name_variable(struct emitter *e, uint32_t id, const char *prefix, uint32_t number)
{
    if (has_switch(e, DXLIFT_SWITCH_DEBUG_NAMES))
        write_name(e, id, prefix, number);
}
