#include "emit/value.h"

#include <stdio.h>

bool init_values(struct emitter *e)
{
    unsigned bits = bit_length(e->shader->program.count) + 1;
    uint32_t size = 1u << min_u32(max_u32(bits, 5), 10);

    e->cache_mask = size - 1;
    e->cache = arena_zalloc(e->arena, size * sizeof(*e->cache));
    return e->cache != NULL;
}

static struct value constant_of(
        struct emitter *e, const struct lane *lanes, unsigned count, enum type type)
{
    uint32_t ids[4] = {0};
    uint32_t all_bits = 0;

    for (unsigned i = 0; i < count; i++) {
        ids[i] = i && lanes[i].id == lanes[i - 1].id ? ids[i - 1]
                                                     : spv_constant(&e->spv, type, lanes[i].id);
        all_bits |= lanes[i].id;
    }
    if (count > 1)
        ids[0] = spv_constant_vector(&e->spv, type, ids, count);
    return with_zeros(
            make_value(ids[0], type, count), type == TYPE_BOOL ? 0 : 32 - bit_length(all_bits));
}

struct value constant_like(struct emitter *e, struct value like, uint32_t bits)
{
    const struct lane lanes[4] = {{.id = bits}, {.id = bits}, {.id = bits}, {.id = bits}};

    return constant_of(e, lanes, like.width, like.type);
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

static struct value coerce_once(struct emitter *e, struct value value, enum type type)
{
    struct cached_value *entry = cache_entry(e, CACHED_COERCION, key_of(type, value.id));
    struct value result = value;

    result.type = (uint8_t)type;
    if (value.type == TYPE_F64)
        result.width *= 2;
    else if (type == TYPE_F64)
        result.width /= 2;
    if (!entry->id)
        entry->id = convert(e, value, result);
    result.id = entry->id;
    return type == TYPE_BOOL ? with_zeros(result, 0) : result;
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

static inline struct value source_of(struct lane lane)
{
    return (struct value){
            lane.id, lane.type, (uint8_t)(lane.width >> (lane.type == TYPE_F64)), lane.zeros};
}

static inline struct value source_as(struct emitter *e, struct lane lane, enum type type)
{
    return lane.type == type ? source_of(lane) : coerce(e, source_of(lane), type);
}

static struct value extract(struct emitter *e, struct value vector, unsigned index)
{
    struct cached_value *entry;

    if (vector.width == 1)
        return vector;
    entry = cache_entry(e, CACHED_EXTRACT, key_of(index, vector.id));
    vector.width = 1;
    if (!entry->id)
        entry->id = SPV_OP(&e->spv, SpvOpCompositeExtract, type_of(e, vector), vector.id, index);
    vector.id = entry->id;
    return vector;
}

struct value scalar(struct emitter *e, struct lane lane, enum type type)
{
    enum type cast = type;
    struct value value;

    if (is_literal(lane))
        return with_zeros(make_value(spv_constant(&e->spv, type, lane.id), type, 1),
                type == TYPE_BOOL ? 0 : lane_zeros(lane));

    /* A cast of the whole vector is free and serves its other lanes too; a test or a mask is not.
     */
    if (lane.type == TYPE_BOOL)
        cast = TYPE_BOOL;
    else if (type == TYPE_BOOL)
        cast = TYPE_U32;
    value = extract(e, source_as(e, lane, cast), lane.index);
    return cast == type ? value : coerce(e, value, type);
}

static struct value construct(
        struct emitter *e, const uint32_t ids[4], unsigned count, struct value result)
{
    struct packed_ids packed = pack_ids(ids);
    struct cached_value *entry = cache_entry(e, CACHED_CONSTRUCT | packed.kind, packed.key);

    if (!entry->id)
        entry->id = spv_define(
                &e->spv, SECTION_CODE, SpvOpCompositeConstruct, type_of(e, result), ids, count);
    result.id = entry->id;
    return result;
}

static struct value shuffle(
        struct emitter *e, struct value a, struct value b, const uint8_t *picks, unsigned count)
{
    uint32_t operands[6] = {a.id, b.id};
    uint32_t kind = CACHED_SHUFFLE | count << 8;
    struct value result = with_zeros(make_value(0, a.type, count), min_u32(a.zeros, b.zeros));
    struct cached_value *entry;

    for (unsigned i = 0; i < count; i++) {
        operands[2 + i] = picks[i];
        kind |= (uint32_t)picks[i] << (12 + 4 * i);
    }
    entry = cache_entry(e, kind, key_of(a.id, b.id));
    if (!entry->id)
        entry->id = spv_define(
                &e->spv, SECTION_CODE, SpvOpVectorShuffle, type_of(e, result), operands, 2 + count);
    result.id = entry->id;
    return result;
}

/* The number of lanes, from the first on, that come from one value. */
static inline unsigned run_length(const struct lane *lanes, unsigned count)
{
    unsigned length = 1;

    while (length < count && lanes[length].id == lanes[0].id && lanes[length].type == lanes[0].type)
        length++;
    return length;
}

/* The lanes must all be of one vector. */
static struct value gather_swizzle(
        struct emitter *e, const struct lane *lanes, unsigned count, enum type type)
{
    struct value source = source_as(e, lanes[0], type);
    bool is_whole = count == source.width;
    uint8_t picks[4];

    for (unsigned i = 0; i < count; i++) {
        picks[i] = lanes[i].index;
        is_whole &= lanes[i].index == i;
    }
    return is_whole ? source : shuffle(e, source, source, picks, count);
}

/* One shuffle does if the lanes come from two vectors, or from one and from literals. */
static bool gather_pair(struct emitter *e, const struct lane *lanes, unsigned count, enum type type,
        struct value *result)
{
    const struct lane *first = lanes, *second = NULL;
    struct lane literals[4] = {{0}};
    uint8_t picks[4];
    struct value a, b;

    while (first != lanes + count && is_literal(*first))
        first++;
    if (first == lanes + count)
        return false;
    for (unsigned i = 0; i < count; i++) {
        const struct lane *lane = &lanes[i];

        if (lane->width == 1)
            return false;
        picks[i] = lane->index;
        if (lane->id == first->id && !is_literal(*lane))
            continue;
        if (second && (lane->type != second->type || (lane->id != second->id && lane->width)))
            return false;
        second = lane;
        picks[i] = (uint8_t)(first->width + (is_literal(*lane) ? i : lane->index));
        literals[i] = *lane;
    }
    if (!second)
        return false;
    a = source_as(e, *first, type);
    b = is_literal(*second) ? constant_of(e, literals, count, type) : source_as(e, *second, type);
    *result = shuffle(e, a, b, picks, count);
    return true;
}

static struct value gather_parts(
        struct emitter *e, const struct lane *lanes, unsigned count, enum type type)
{
    struct value result = with_zeros(make_value(0, type, count), 32);
    uint32_t ids[4] = {0};
    unsigned parts = 0;

    for (unsigned i = 0, length; i < count; i += length) {
        struct value part;

        length = lanes[i].width > 1 ? run_length(lanes + i, count - i) : 1;
        part = length > 1 ? gather_swizzle(e, lanes + i, length, type) : scalar(e, lanes[i], type);
        result.zeros = (uint8_t)min_u32(result.zeros, part.zeros);
        ids[parts++] = part.id;
    }
    return construct(e, ids, parts, result);
}

static struct value gather_words(
        struct emitter *e, const struct lane *lanes, unsigned count, enum type type)
{
    struct value result;

    if (count == 1)
        return scalar(e, lanes[0], type);
    if (lanes[0].width > 1 && run_length(lanes, count) == count)
        return gather_swizzle(e, lanes, count, type);
    if (are_literals(lanes, count))
        return constant_of(e, lanes, count, type);
    return gather_pair(e, lanes, count, type, &result) ? result
                                                       : gather_parts(e, lanes, count, type);
}

static bool is_whole_double(const struct lane halves[2])
{
    return halves[0].type == TYPE_F64 && run_length(halves, 2) == 2 && halves[0].index % 2 == 0
            && halves[1].index == halves[0].index + 1;
}

static struct value gather_doubles(struct emitter *e, const struct lane *lanes, unsigned count)
{
    uint32_t ids[4] = {0};

    require(e, NEED_FLOAT64);
    if (count == 4 && is_whole_double(lanes) && is_whole_double(lanes + 2)
            && lanes[0].id == lanes[2].id && lanes[0].index < lanes[2].index)
        return source_of(lanes[0]);
    for (unsigned i = 0; i < count; i += 2) {
        if (is_whole_double(lanes + i))
            ids[i / 2] = extract(e, source_of(lanes[i]), lanes[i].index / 2).id;
        else if (are_literals(lanes + i, 2))
            ids[i / 2] = spv_double(&e->spv, key_of(lanes[i + 1].id, lanes[i].id));
        else
            ids[i / 2] = coerce(e, gather_words(e, lanes + i, 2, TYPE_U32), TYPE_F64).id;
    }
    if (count == 2)
        return make_value(ids[0], TYPE_F64, 1);
    return construct(e, ids, 2, make_value(0, TYPE_F64, 2));
}

struct value gather(struct emitter *e, const struct lane *lanes, unsigned count, enum type type)
{
    return UNLIKELY(type == TYPE_F64) ? gather_doubles(e, lanes, count)
                                      : gather_words(e, lanes, count, type);
}

struct value splat(struct emitter *e, struct lane lane, unsigned width, enum type type)
{
    const struct lane lanes[4] = {lane, lane, lane, lane};

    return gather_words(e, lanes, width, type);
}

struct value unary(struct emitter *e, SpvOp op, enum type type, struct value a)
{
    return make_value(SPV_OP(&e->spv, op, spv_type(&e->spv, type, a.width), a.id), type, a.width);
}

struct value binary(struct emitter *e, SpvOp op, struct value a, struct value b)
{
    return make_value(SPV_OP(&e->spv, op, type_of(e, a), a.id, b.id), a.type, a.width);
}

struct value binary_const(struct emitter *e, SpvOp op, struct value a, uint32_t bits)
{
    return binary(e, op, a, constant_like(e, a, bits));
}

struct value compare(struct emitter *e, SpvOp op, struct value a, struct value b)
{
    a.type = TYPE_BOOL;
    return binary(e, op, a, b);
}

struct value compare_const(struct emitter *e, SpvOp op, struct value a, uint32_t bits)
{
    return compare(e, op, a, constant_like(e, a, bits));
}

struct value choose(struct emitter *e, struct value condition, struct value yes, struct value no)
{
    yes.id = SPV_OP(&e->spv, SpvOpSelect, type_of(e, yes), condition.id, yes.id, no.id);
    return with_zeros(yes, min_u32(yes.zeros, no.zeros));
}

struct value choose_const(struct emitter *e, struct value condition, uint32_t yes, struct value no)
{
    return choose(e, condition, constant_like(e, no, yes), no);
}

struct value math(
        struct emitter *e, unsigned function, const struct value *arguments, unsigned count)
{
    uint32_t operands[5] = {spv_glsl(&e->spv), function};
    uint32_t type = type_of(e, arguments[0]);

    for (unsigned i = 0; i < count; i++)
        operands[2 + i] = arguments[i].id;
    return make_value(spv_define(&e->spv, SECTION_CODE, SpvOpExtInst, type, operands, 2 + count),
            arguments[0].type, arguments[0].width);
}

struct value math_const(struct emitter *e, unsigned function, struct value a, uint32_t bits)
{
    const struct value arguments[] = {a, constant_like(e, a, bits)};

    return math(e, function, arguments, 2);
}

struct value clamp_const(struct emitter *e, struct value a, uint32_t least, uint32_t most)
{
    struct value arguments[3] = {a};

    arguments[1] = constant_like(e, a, least);
    arguments[2] = constant_like(e, a, most);
    return math(e, GLSLstd450NClamp, arguments, 3);
}

struct value make_precise(struct emitter *e, struct value value)
{
    if (UNLIKELY(has_switch(e, DXLIFT_SWITCH_FLOAT_CONTROLS_2))) {
        require(e, NEED_FLOAT_CONTROLS_2);
        SPV_DECORATE(&e->spv, value.id, SpvDecorationFPFastMathMode, SpvFPFastMathModeMaskNone);
    } else {
        SPV_DECORATE(&e->spv, value.id, SpvDecorationNoContraction);
    }
    return value;
}

struct value load_value(struct emitter *e, uint32_t pointer, enum type type, unsigned width)
{
    return make_value(
            SPV_OP(&e->spv, SpvOpLoad, spv_type(&e->spv, type, width), pointer), type, width);
}

uint32_t access_chain(struct emitter *e, SpvStorageClass storage, uint32_t pointee,
        const uint32_t *base_and_indices, size_t count)
{
    if (count == 1)
        return base_and_indices[0];
    return spv_define(&e->spv, SECTION_CODE, SpvOpAccessChain,
            spv_pointer(&e->spv, storage, pointee), base_and_indices, count);
}

void name_variable(struct emitter *e, uint32_t id, const char *prefix, uint32_t number)
{
    char name[48];

    if (!has_switch(e, DXLIFT_SWITCH_DEBUG_NAMES))
        return;
    (void)snprintf(name, sizeof(name), "%s%u", prefix, number);
    spv_name(&e->spv, id, number == DXLIFT_NONE ? prefix : name);
}

struct guard begin_guard(struct emitter *e, struct value condition)
{
    uint32_t body = spv_id(&e->spv);
    struct guard guard = {e->spv.block, spv_id(&e->spv)};

    SPV_DO(&e->spv, SpvOpSelectionMerge, guard.merge, SpvSelectionControlMaskNone);
    spv_branch_if(&e->spv, condition.id, body, guard.merge);
    spv_label(&e->spv, body);
    open_scope(e);
    return guard;
}

void end_guard(struct emitter *e, struct guard guard)
{
    close_scope(e);
    if (e->spv.block)
        spv_branch(&e->spv, guard.merge);
    spv_label(&e->spv, guard.merge);
}

struct value end_guard_with(struct emitter *e, struct guard guard, struct value value)
{
    uint32_t body = e->spv.block;
    struct value zero = constant_like(e, value, 0);

    end_guard(e, guard);
    value.id = SPV_OP(&e->spv, SpvOpPhi, type_of(e, value), value.id, body, zero.id, guard.from);
    return value;
}
