#include "emit/core/compose.h"

enum {
    INTEGER_TYPES = 1 << TYPE_U32 | 1 << TYPE_I32
};

static enum type wide_type(enum type narrow)
{
    return narrow == TYPE_F16 ? TYPE_F32 : narrow == TYPE_U16 ? TYPE_U32 : TYPE_I32;
}

/* Between a 16-bit type and its wide_type(). */
static uint32_t resize(struct emitter *e, struct value from, struct value to)
{
    enum type narrow = is_narrow(from.type) ? from.type : to.type;

    if (narrow == to.type)
        require_narrow(e, narrow);
    return unary(e,
            narrow == TYPE_F16           ? SpvOpFConvert
                    : narrow == TYPE_U16 ? SpvOpUConvert
                                         : SpvOpSConvert,
            to.type, from)
            .id;
}

static uint32_t convert(struct emitter *e, struct value from, struct value to)
{
    struct value zero;

    if (UNLIKELY(is_narrow(from.type) || is_narrow(to.type)))
        return resize(e, from, to);
    if (to.type == TYPE_BOOL)
        return compare_const(e, SpvOpINotEqual, from, 0).id;
    if (from.type != TYPE_BOOL)
        return SPV_OP(&e->spv, SpvOpBitcast, type_of(e, to), from.id);
    zero = constant_like(e, to, 0);
    return build_select_const(e, from, UINT32_MAX, zero).id;
}

static NO_INLINE struct value coerce_once(struct emitter *e, struct value value, enum type type)
{
    unsigned width =
            value.type == TYPE_F64 ? value.width * 2u : (unsigned)value.width >> (type == TYPE_F64);
    struct value result = make_value(0, type, width);
    uint64_t key = key_of(type, value.id);
    uint32_t id = cse_find(e, CSE_COERCION, key);

    if (!id)
        id = cse_insert(e, CSE_COERCION, key, convert(e, value, result));
    return with_leading_zeros(value_like(result, id),
            (1u << type | 1u << value.type) & ~(unsigned)INTEGER_TYPES ? 0 : value.leading_zeros);
}

NO_INLINE struct value coerce(struct emitter *e, struct value value, enum type type)
{
    unsigned both = 1u << value.type | 1u << type;

    if (value.type == type)
        return value;
    if (UNLIKELY(is_narrow(value.type)))
        return coerce(e, coerce_once(e, value, wide_type(value.type)), type);
    if (UNLIKELY(is_narrow(type)))
        return coerce_once(e, coerce(e, value, wide_type(type)), type);
    /* Bools and doubles convert to and from integers only. */
    if (both & ~(INTEGER_TYPES | 1u << TYPE_F32) && !(both & INTEGER_TYPES))
        value = coerce_once(e, value, TYPE_U32);
    return coerce_once(e, value, type);
}

static ALWAYS_INLINE struct value source_of(struct component component)
{
    uint64_t less_width =
            UNLIKELY(component.type == TYPE_F64) ? FIELD(width, component.width / 2) : 0;

    return (struct value){.bits = (component.bits & ~FIELD(index, 255)) - less_width};
}

/* `type` is any but that of doubles. */
static ALWAYS_INLINE struct value source_as(
        struct emitter *e, struct component component, enum type type)
{
    if (component.type == type)
        return (struct value){.bits = component.bits & ~FIELD(index, 255)};
    return coerce(e, source_of(component), type);
}

/* Of a vector whose components are what `component` counts. */
static ALWAYS_INLINE struct value extract(struct emitter *e, struct component component)
{
    uint64_t shape =
            (component.bits & (FIELD(type, 255) | FIELD(leading_zeros, 255))) | FIELD(width, 1);
    uint64_t key = component.bits & ~FIELD(leading_zeros, 255);
    uint32_t id = cse_find(e, CSE_EXTRACT, key);

    if (!id) {
        cse_insert(e, CSE_EXTRACT, key, e->spv.last_id + 1);
        id = SPV_OP(&e->spv, SpvOpCompositeExtract, e->spv.types[component.type][0], component.id,
                component.index);
    }
    return (struct value){.bits = shape | FIELD(id, id)};
}

static struct value extract_component(struct emitter *e, struct value value, unsigned index)
{
    return value.width == 1
            ? value
            : extract(e, (struct component){.bits = value.bits + FIELD(index, index)});
}

/* Bitcast the whole vector, then extract: OpBitcast is free, and CSE reuses it for the other
 * components. A conversion to or from bool does real work, so there extract first. */
static NO_INLINE struct value cast_scalar(
        struct emitter *e, struct component component, enum type type)
{
    enum type cast = component.type == TYPE_BOOL ? TYPE_BOOL : type == TYPE_BOOL ? TYPE_U32 : type;
    struct value value = extract_component(e, source_as(e, component, cast), component.index);

    return cast == type ? value : coerce(e, value, type);
}

NO_INLINE struct value make_scalar(struct emitter *e, struct component component, enum type type)
{
    if (component.type == type)
        return extract(e, component);
    return is_literal(component) ? constant_scalar(e, component.id, type)
                                 : cast_scalar(e, component, type);
}

/* The unused `ids` must be 0. */
static ALWAYS_INLINE uint32_t construct(
        struct emitter *e, const uint32_t ids[4], unsigned count, struct value shape)
{
    struct packed_ids packed = pack_ids(ids);
    uint32_t kind = CSE_CONSTRUCT | packed.kind;
    uint32_t id = cse_find(e, kind, packed.key);

    if (id)
        return id;
    id = spv_define_some(
            &e->spv, SECTION_CODE, SpvOpCompositeConstruct, type_of(e, shape), ids, 4, count);
    return cse_insert(e, kind, packed.key, id);
}

/* `picks` has a component's number in each byte, from the lowest. */
static ALWAYS_INLINE uint32_t shuffle(
        struct emitter *e, uint32_t a, uint32_t b, uint32_t picks, struct value shape)
{
    uint32_t kind = picks << 4 | (CSE_SHUFFLE + shape.width - 1u);
    uint32_t id = cse_find(e, kind, key_of(a, b));
    uint32_t type;

    if (id)
        return id;
    type = type_of(e, shape);
    cse_insert(e, kind, key_of(a, b), e->spv.last_id + 1);
    return spv_define_some(&e->spv, SECTION_CODE, SpvOpVectorShuffle, type,
            WORDS(a, b, picks & 7, picks >> 8 & 7, picks >> 16 & 7, picks >> 24), 2u + shape.width);
}

/* Components of the vector that `component` is from, picked as for shuffle(). */
static NO_INLINE struct value swizzle_of(
        struct emitter *e, struct component component, uint32_t picks, struct value shape)
{
    struct value source = source_as(e, component, shape.type);

    if (source.width == shape.width && picks == read_u32(mask_components(mask_of(shape.width))))
        return source;
    shape.bits |= source.bits & FIELD(leading_zeros, 255);
    return (struct value){
            .bits = shape.bits | FIELD(id, shuffle(e, source.id, source.id, picks, shape))};
}

/* All literals count as one source. */
static ALWAYS_INLINE uint32_t source_key(struct component component)
{
    return is_literal(component) ? 0 : component.id;
}

/* One shuffle does if the components come from two vectors, or from one and from literals. */
static bool compose_by_shuffle(
        struct emitter *e, const struct component components[4], struct value *result)
{
    struct component first = components[0], second = components[0];
    uint32_t literals[4] = {0}, picks = 0;
    struct value a, b;

    for (unsigned i = 1; i < 4 && source_key(second) == source_key(first); i++)
        second = components[i];
    if (is_literal(first)) {
        first = second;
        second = components[0];
    }
    UNROLLED
    for (unsigned i = 0; i < 4; i++) {
        uint32_t pick =
                is_literal(components[i]) ? min_u32(i, result->width - 1u) : components[i].index;

        if (source_key(components[i]) != source_key(first)) {
            if (source_key(components[i]) != source_key(second))
                return false;
            literals[i] = components[i].id;
            pick += first.width;
        }
        picks |= pick << 8 * i;
    }
    a = source_as(e, first, result->type);
    b = is_literal(second)
            ? constant_vector(e, literals[0], literals[1], literals[2], literals[3], *result)
            : source_as(e, second, result->type);
    *result = with_leading_zeros(value_like(*result, shuffle(e, a.id, b.id, picks, *result)),
            min_u32(a.leading_zeros, b.leading_zeros));
    return true;
}

/* Neighbours from one vector go in as one part. */
static struct value compose_parts(
        struct emitter *e, const struct component components[4], struct value shape)
{
    uint32_t ids[4] = {0};
    unsigned parts = 0, zeros = 32;

    for (unsigned i = 0, length; i < shape.width; i += length) {
        uint32_t picks = components[i].index * 0x01010101u;
        struct value part;

        for (length = 1; components[i].width > 1 && length < 4 && i + length < shape.width
                && source_key(components[i + length]) == components[i].id;
                length++)
            picks = (picks & mask_of(8 * length))
                    | components[i + length].index * 0x01010101u << 8 * length;
        part = length > 1 ? swizzle_of(e, components[i], picks, make_value(0, shape.type, length))
                          : scalar(e, components[i], shape.type);
        zeros = min_u32(zeros, part.leading_zeros);
        ids[parts++] = part.id;
    }
    return with_leading_zeros(value_like(shape, construct(e, ids, parts, shape)), zeros);
}

static NO_INLINE struct value compose_mixed(struct emitter *e, struct component a,
        struct component b, struct component c, struct component d, struct value shape)
{
    const struct component components[4] = {a, b, c, d};
    bool has_scalar = (a.width == 1) | (b.width == 1) | (c.width == 1) | (d.width == 1);

    return !has_scalar && compose_by_shuffle(e, components, &shape)
            ? shape
            : compose_parts(e, components, shape);
}

HOT_INLINE struct value compose_padded(struct emitter *e, struct component a, struct component b,
        struct component c, struct component d, struct value shape)
{
    uint64_t differences = (a.bits ^ b.bits) | (a.bits ^ c.bits) | (a.bits ^ d.bits);

    if (!(differences & (FIELD(id, UINT32_MAX) | FIELD(type, 255))) && a.width > 1)
        return swizzle_of(e, a,
                a.index | (uint32_t)b.index << 8 | (uint32_t)c.index << 16
                        | (uint32_t)d.index << 24,
                shape);
    if (!((a.bits | differences) & FIELD(type, 255)))
        return constant_vector(e, a.id, b.id, c.id, d.id, shape);
    return compose_mixed(e, a, b, c, d, shape);
}

static ALWAYS_INLINE struct value compose_words(
        struct emitter *e, const struct component *components, unsigned count, enum type type)
{
    if (count == 1)
        return scalar(e, components[0], type);
    return compose_padded(e, components[0], components[1], components[(count + 1) / 2],
            components[count - 1], make_value(0, type, count));
}

static bool is_whole_double(const struct component halves[2])
{
    return halves[0].type == TYPE_F64 && source_key(halves[0]) == source_key(halves[1])
            && halves[0].index % 2 == 0 && halves[1].index == halves[0].index + 1;
}

static NO_INLINE struct value compose_doubles(
        struct emitter *e, const struct component *components, unsigned count)
{
    uint32_t ids[4] = {0};

    require(e, CAP_FLOAT64);
    if (count == 4 && is_whole_double(components) && is_whole_double(components + 2)
            && components[0].id == components[2].id && components[0].index < components[2].index)
        return source_of(components[0]);
    for (unsigned i = 0; i < count; i += 2) {
        if (is_whole_double(components + i))
            ids[i / 2] = extract_component(e, source_of(components[i]), components[i].index / 2).id;
        else if (are_literals(components + i, 2))
            ids[i / 2] = spv_double(&e->spv, key_of(components[i + 1].id, components[i].id));
        else
            ids[i / 2] = coerce(e, compose_words(e, components + i, 2, TYPE_U32), TYPE_F64).id;
    }
    if (count == 2)
        return make_value(ids[0], TYPE_F64, 1);
    return make_value(construct(e, ids, 2, make_value(0, TYPE_F64, 2)), TYPE_F64, 2);
}

NO_INLINE struct value compose(
        struct emitter *e, const struct component *components, unsigned count, enum type type)
{
    ASSERT(count >= 1 && count <= 4);
    return UNLIKELY(type == TYPE_F64) ? compose_doubles(e, components, count)
                                      : compose_words(e, components, count, type);
}

uint32_t u32_id(struct emitter *e, struct component component)
{
    return scalar(e, component, TYPE_U32).id;
}
