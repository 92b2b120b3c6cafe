#include "emit/core/constant.h"

static ALWAYS_INLINE struct value known_bits(struct value shape, uint32_t id, uint32_t all_bits)
{
    return with_leading_zeros(
            value_like(shape, id), shape.type == TYPE_BOOL ? 0 : 32 - bit_length(all_bits));
}

struct value constant_vector(
        struct emitter *e, uint32_t x, uint32_t y, uint32_t z, uint32_t w, struct value shape)
{
    struct spv *b = &e->spv;
    uint32_t ids[4];

    ids[0] = spv_constant(b, shape.type, x);
    ids[1] = y == x ? ids[0] : spv_constant(b, shape.type, y);
    ids[2] = z == y ? ids[1] : spv_constant(b, shape.type, z);
    ids[3] = w == z ? ids[2] : spv_constant(b, shape.type, w);
    ids[2] = shape.width > 2 ? ids[2] : 0;
    ids[3] = shape.width > 3 ? ids[3] : 0;
    return known_bits(shape, spv_constant_vector(b, shape.type, ids, shape.width), x | y | z | w);
}

struct value constant_scalar(struct emitter *e, uint32_t bits, enum type type)
{
    return known_bits(make_value(0, type, 1), spv_constant(&e->spv, type, bits), bits);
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

struct value constant_like(struct emitter *e, struct value like, uint32_t bits)
{
    return like.width == 1 ? constant_scalar(e, bits, like.type)
                           : constant_vector(e, bits, bits, bits, bits, like);
}
