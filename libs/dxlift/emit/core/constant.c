#include "emit/core/constant.h"

/* `largest` is the highest of the components' bits, so a negative float or NaN wins. */
static ALWAYS_INLINE struct value known_bits(struct value shape, uint32_t id, uint32_t largest)
{
    enum {
        EXPONENT_BELOW_ONE = 126
    };
    unsigned length = shape.type == TYPE_F32
            ? max_u32(largest >> 23, EXPONENT_BELOW_ONE) - EXPONENT_BELOW_ONE
            : bit_length(largest);

    return with_leading_zeros(value_like(shape, id),
            shape.type == TYPE_BOOL || is_narrow(shape.type) ? 0 : 32 - min_u32(length, 32));
}

/* To the nearest half, with ties away from zero. A finite number stays finite. */
static uint32_t half_bits(uint32_t bits)
{
    uint32_t magnitude = bits & FLOAT_MAGNITUDE, sign = bits >> 16 & HALF_SIGN;

    if (magnitude >= FLOAT_INFINITY)
        return sign | (magnitude == FLOAT_INFINITY ? HALF_INFINITY : HALF_QUIET_NAN);
    if (magnitude < HALF_REBIAS + (HALF_LEAST_NORMAL << HALF_SHIFT))
        return sign | ((uint32_t)(float_from_bits(magnitude) * 0x1p25f) + 1) / 2;
    return sign
            | min_u32((magnitude - HALF_REBIAS + (1 << (HALF_SHIFT - 1))) >> HALF_SHIFT,
                    HALF_INFINITY - 1);
}

static NO_INLINE uint32_t narrow_constant(struct emitter *e, enum type type, uint32_t bits)
{
    require_narrow(e, type);
    if (type == TYPE_F16)
        return spv_constant(&e->spv, type, half_bits(bits));
    /* SPIR-V wants a narrow literal extended to its word as its type says. */
    return spv_constant(
            &e->spv, type, type == TYPE_I16 && bits & 0x8000 ? bits | 0xffff0000 : bits & 0xffff);
}

static ALWAYS_INLINE uint32_t constant_id(struct emitter *e, enum type type, uint32_t bits)
{
    return UNLIKELY(is_narrow(type)) ? narrow_constant(e, type, bits)
                                     : spv_constant(&e->spv, type, bits);
}

struct value constant_vector(
        struct emitter *e, uint32_t x, uint32_t y, uint32_t z, uint32_t w, struct value shape)
{
    struct spv *b = &e->spv;
    uint32_t ids[4];

    ids[0] = constant_id(e, shape.type, x);
    ids[1] = y == x ? ids[0] : constant_id(e, shape.type, y);
    ids[2] = z == y ? ids[1] : constant_id(e, shape.type, z);
    ids[3] = w == z ? ids[2] : constant_id(e, shape.type, w);
    ids[2] = shape.width > 2 ? ids[2] : 0;
    ids[3] = shape.width > 3 ? ids[3] : 0;
    return known_bits(shape, spv_constant_vector(b, shape.type, ids, shape.width),
            max_u32(max_u32(x, y), max_u32(z, w)));
}

struct value constant_scalar(struct emitter *e, uint32_t bits, enum type type)
{
    return known_bits(make_value(0, type, 1), constant_id(e, type, bits), bits);
}

struct value constant_from_words(
        struct emitter *e, const uint32_t words[4], unsigned mask, enum type type)
{
    const uint8_t *at = mask_components(mask);

    if (!(mask & (mask - 1)))
        return constant_scalar(e, words[at[0]], type);
    return constant_vector(e, words[at[0]], words[at[1]], words[at[2]], words[at[3]],
            make_value(0, type, mask_count(mask)));
}

NO_INLINE struct value constant_like(struct emitter *e, struct value like, uint32_t bits)
{
    return like.width == 1 ? constant_scalar(e, bits, like.type)
                           : constant_vector(e, bits, bits, bits, bits, like);
}
