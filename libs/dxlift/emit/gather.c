/* From lanes to values: constants, casts, extracts, shuffles and constructions. */
#include "emit/value.h"

static ALWAYS_INLINE struct value known_bits(struct value shape, uint32_t id, uint32_t all_bits)
{
    return with_zeros(
            value_like(shape, id), shape.type == TYPE_BOOL ? 0 : 32 - bit_length(all_bits));
}

/* The last of the shape's components is repeated up to `w`. */
static NO_INLINE struct value constant_vector(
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

static NO_INLINE struct value constant_scalar(struct emitter *e, uint32_t bits, enum type type)
{
    return known_bits(make_value(0, type, 1), spv_constant(&e->spv, type, bits), bits);
}

struct value gather_literal(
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

static uint32_t convert(struct emitter *e, struct value from, struct value to)
{
    struct value zero;

    if (to.type == TYPE_BOOL)
        return compare_const(e, SpvOpINotEqual, from, 0).id;
    if (from.type != TYPE_BOOL)
        return SPV_OP(&e->spv, SpvOpBitcast, type_of(e, to), from.id);
    zero = constant_like(e, to, 0);
    return choose_const(e, from, UINT32_MAX, zero).id;
}

static NO_INLINE struct value coerce_once(struct emitter *e, struct value value, enum type type)
{
    unsigned width =
            value.type == TYPE_F64 ? value.width * 2u : (unsigned)value.width >> (type == TYPE_F64);
    struct value result = make_value(0, type, width);
    uint64_t key = key_of(type, value.id);
    uint32_t id = recall(e, CACHED_COERCION, key);

    if (!id)
        id = remember(e, CACHED_COERCION, key, convert(e, value, result));
    return with_zeros(value_like(result, id), type == TYPE_BOOL ? 0 : value.zeros);
}

struct value coerce(struct emitter *e, struct value value, enum type type)
{
    const unsigned integers = 1 << TYPE_U32 | 1 << TYPE_I32;
    const unsigned words = integers | 1 << TYPE_F32;
    unsigned both = 1u << value.type | 1u << type;

    if (value.type == type)
        return value;
    /* Bools and doubles convert to and from integers only. */
    if (both & ~words && !(both & integers))
        value = coerce_once(e, value, TYPE_U32);
    return coerce_once(e, value, type);
}

static ALWAYS_INLINE struct value source_of(struct lane lane)
{
    uint64_t less_width = UNLIKELY(lane.type == TYPE_F64) ? FIELD(width, lane.width / 2) : 0;

    return (struct value){.bits = (lane.bits & ~FIELD(index, 255)) - less_width};
}

/* `type` is one of 32 bits, or bool. */
static ALWAYS_INLINE struct value source_as(struct emitter *e, struct lane lane, enum type type)
{
    if (lane.type == type)
        return (struct value){.bits = lane.bits & ~FIELD(index, 255)};
    return coerce(e, source_of(lane), type);
}

/* Of a vector whose components are what `lane` counts. */
static ALWAYS_INLINE struct value extract(struct emitter *e, struct lane lane)
{
    uint64_t shape = (lane.bits & (FIELD(type, 255) | FIELD(zeros, 255))) | FIELD(width, 1);
    uint64_t key = lane.bits & ~FIELD(zeros, 255);
    uint32_t id = recall(e, CACHED_EXTRACT, key);

    if (!id) {
        remember(e, CACHED_EXTRACT, key, e->spv.last_id + 1);
        id = SPV_OP(
                &e->spv, SpvOpCompositeExtract, e->spv.types[lane.type][0], lane.id, lane.index);
    }
    return (struct value){.bits = shape | FIELD(id, id)};
}

static struct value component_of(struct emitter *e, struct value value, unsigned index)
{
    return value.width == 1 ? value
                            : extract(e, (struct lane){.bits = value.bits + FIELD(index, index)});
}

/* A cast of the whole vector is free and serves its other lanes too; a test or a mask is not. */
static NO_INLINE struct value cast_scalar(struct emitter *e, struct lane lane, enum type type)
{
    enum type cast = lane.type == TYPE_BOOL ? TYPE_BOOL : type == TYPE_BOOL ? TYPE_U32 : type;
    struct value value = component_of(e, source_as(e, lane, cast), lane.index);

    return cast == type ? value : coerce(e, value, type);
}

NO_INLINE struct value make_scalar(struct emitter *e, struct lane lane, enum type type)
{
    if (lane.type == type)
        return extract(e, lane);
    return is_literal(lane) ? constant_scalar(e, lane.id, type) : cast_scalar(e, lane, type);
}

/* The unused `ids` must be 0. */
static ALWAYS_INLINE uint32_t construct(
        struct emitter *e, const uint32_t ids[4], unsigned count, struct value shape)
{
    struct packed_ids packed = pack_ids(ids);
    uint32_t kind = CACHED_CONSTRUCT | packed.kind;
    uint32_t id = recall(e, kind, packed.key);

    if (id)
        return id;
    id = spv_define_some(
            &e->spv, SECTION_CODE, SpvOpCompositeConstruct, type_of(e, shape), ids, 4, count);
    return remember(e, kind, packed.key, id);
}

/* `picks` has a component's number in each byte, from the lowest. */
static ALWAYS_INLINE uint32_t shuffle(
        struct emitter *e, uint32_t a, uint32_t b, uint32_t picks, struct value shape)
{
    uint32_t kind = picks << 4 | (CACHED_SHUFFLE + shape.width - 1u);
    uint32_t id = recall(e, kind, key_of(a, b));
    uint32_t type;

    if (id)
        return id;
    type = type_of(e, shape);
    remember(e, kind, key_of(a, b), e->spv.last_id + 1);
    return spv_define_some(&e->spv, SECTION_CODE, SpvOpVectorShuffle, type,
            WORDS(a, b, picks & 7, picks >> 8 & 7, picks >> 16 & 7, picks >> 24), 2u + shape.width);
}

/* Components of the vector that `lane` is from, picked as for shuffle(). */
static NO_INLINE struct value swizzle_of(
        struct emitter *e, struct lane lane, uint32_t picks, struct value shape)
{
    struct value source = source_as(e, lane, shape.type);

    if (source.width == shape.width && picks == read_u32(mask_components(mask_of(shape.width))))
        return source;
    shape.bits |= source.bits & FIELD(zeros, 255);
    return (struct value){
            .bits = shape.bits | FIELD(id, shuffle(e, source.id, source.id, picks, shape))};
}

/* All literals count as one source. */
static ALWAYS_INLINE uint32_t source_key(struct lane lane)
{
    return is_literal(lane) ? 0 : lane.id;
}

/* One shuffle does if the lanes come from two vectors, or from one and from literals. */
static bool gather_pair(struct emitter *e, const struct lane lanes[4], struct value *result)
{
    struct lane first = lanes[0], second = lanes[0];
    uint32_t literals[4] = {0}, picks = 0;
    struct value a, b;

    for (unsigned i = 1; i < 4 && source_key(second) == source_key(first); i++)
        second = lanes[i];
    if (is_literal(first)) {
        first = second;
        second = lanes[0];
    }
    UNROLLED
    for (unsigned i = 0; i < 4; i++) {
        uint32_t pick = is_literal(lanes[i]) ? min_u32(i, result->width - 1u) : lanes[i].index;

        if (source_key(lanes[i]) != source_key(first)) {
            if (source_key(lanes[i]) != source_key(second))
                return false;
            literals[i] = lanes[i].id;
            pick += first.width;
        }
        picks |= pick << 8 * i;
    }
    a = source_as(e, first, result->type);
    b = is_literal(second)
            ? constant_vector(e, literals[0], literals[1], literals[2], literals[3], *result)
            : source_as(e, second, result->type);
    *result = with_zeros(
            value_like(*result, shuffle(e, a.id, b.id, picks, *result)), min_u32(a.zeros, b.zeros));
    return true;
}

/* Neighbours from one vector go in as one part. */
static struct value gather_parts(struct emitter *e, const struct lane lanes[4], struct value shape)
{
    uint32_t ids[4] = {0};
    unsigned parts = 0, zeros = 32;

    for (unsigned i = 0, length; i < shape.width; i += length) {
        uint32_t picks = lanes[i].index * 0x01010101u;
        struct value part;

        for (length = 1; lanes[i].width > 1 && length < 4 && i + length < shape.width
                && source_key(lanes[i + length]) == lanes[i].id;
                length++)
            picks = (picks & mask_of(8 * length))
                    | lanes[i + length].index * 0x01010101u << 8 * length;
        part = length > 1 ? swizzle_of(e, lanes[i], picks, make_value(0, shape.type, length))
                          : scalar(e, lanes[i], shape.type);
        zeros = min_u32(zeros, part.zeros);
        ids[parts++] = part.id;
    }
    return with_zeros(value_like(shape, construct(e, ids, parts, shape)), zeros);
}

static NO_INLINE struct value gather_mixed(struct emitter *e, struct lane a, struct lane b,
        struct lane c, struct lane d, struct value shape)
{
    const struct lane lanes[4] = {a, b, c, d};
    bool has_scalar = (a.width == 1) | (b.width == 1) | (c.width == 1) | (d.width == 1);

    return !has_scalar && gather_pair(e, lanes, &shape) ? shape : gather_parts(e, lanes, shape);
}

HOT_INLINE struct value gather_padded(struct emitter *e, struct lane a, struct lane b,
        struct lane c, struct lane d, struct value shape)
{
    uint64_t differences = (a.bits ^ b.bits) | (a.bits ^ c.bits) | (a.bits ^ d.bits);

    if (!(differences & (FIELD(id, UINT32_MAX) | FIELD(type, 255))) && a.width > 1)
        return swizzle_of(e, a,
                a.index | (uint32_t)b.index << 8 | (uint32_t)c.index << 16
                        | (uint32_t)d.index << 24,
                shape);
    if (!((a.bits | differences) & FIELD(type, 255)))
        return constant_vector(e, a.id, b.id, c.id, d.id, shape);
    return gather_mixed(e, a, b, c, d, shape);
}

static ALWAYS_INLINE struct value gather_words(
        struct emitter *e, const struct lane *lanes, unsigned count, enum type type)
{
    if (count == 1)
        return scalar(e, lanes[0], type);
    return gather_padded(e, lanes[0], lanes[1], lanes[(count + 1) / 2], lanes[count - 1],
            make_value(0, type, count));
}

static bool is_whole_double(const struct lane halves[2])
{
    return halves[0].type == TYPE_F64 && source_key(halves[0]) == source_key(halves[1])
            && halves[0].index % 2 == 0 && halves[1].index == halves[0].index + 1;
}

static NO_INLINE struct value gather_doubles(
        struct emitter *e, const struct lane *lanes, unsigned count)
{
    uint32_t ids[4] = {0};

    require(e, NEED_FLOAT64);
    if (count == 4 && is_whole_double(lanes) && is_whole_double(lanes + 2)
            && lanes[0].id == lanes[2].id && lanes[0].index < lanes[2].index)
        return source_of(lanes[0]);
    for (unsigned i = 0; i < count; i += 2) {
        if (is_whole_double(lanes + i))
            ids[i / 2] = component_of(e, source_of(lanes[i]), lanes[i].index / 2).id;
        else if (are_literals(lanes + i, 2))
            ids[i / 2] = spv_double(&e->spv, key_of(lanes[i + 1].id, lanes[i].id));
        else
            ids[i / 2] = coerce(e, gather_words(e, lanes + i, 2, TYPE_U32), TYPE_F64).id;
    }
    if (count == 2)
        return make_value(ids[0], TYPE_F64, 1);
    return make_value(construct(e, ids, 2, make_value(0, TYPE_F64, 2)), TYPE_F64, 2);
}

NO_INLINE struct value gather(
        struct emitter *e, const struct lane *lanes, unsigned count, enum type type)
{
    return UNLIKELY(type == TYPE_F64) ? gather_doubles(e, lanes, count)
                                      : gather_words(e, lanes, count, type);
}
