/* Lanes and values: turning one into the other, changing types, and reusing what was built. */
#ifndef DXLIFT_VALUE_H
#define DXLIFT_VALUE_H

#include "emit/capability.h"

/* What a cache entry holds; the low 8 bits of its kind. */
enum cache_kind {
    CACHED_COERCION = 1,
    CACHED_EXTRACT,
    CACHED_SHUFFLE,
    CACHED_CONSTRUCT,
    CACHED_OPERATION,
    CACHED_INPUT,
    CACHED_CONSTANTS,
    CACHED_PUSH_WORD,
    CACHED_HANDLE,
    CACHED_OFFSETS,
};

INTERNAL bool init_values(struct emitter *e);

/* A value dominates the rest of the scope that made it: an arm, a case, a loop body, a function. */
static inline void open_scope(struct emitter *e)
{
    e->scope_depth++;
    e->scopes[e->scope_depth] = ++e->scope_serial << 8 | e->scope_depth;
}

static inline void close_scope(struct emitter *e)
{
    e->scopes[e->scope_depth--] = 0;
}

/* The cache forgets an entry when another takes its place, which costs only a repeated instruction.
 * An entry's `id` is 0 if it is new; the caller must set it before it uses the cache again. */
static ALWAYS_INLINE struct cached_value *cache_entry(
        struct emitter *e, uint32_t kind, uint64_t key)
{
    struct cached_value *entry = &e->cache[hash_key(kind, key) & e->cache_mask];

    if (entry->key != key || entry->kind != kind || e->scopes[entry->scope & 0xff] != entry->scope)
        *entry = (struct cached_value){key, kind, 0, e->scopes[e->scope_depth]};
    return entry;
}

static inline uint64_t key_of(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

static inline struct value make_value(uint32_t id, enum type type, unsigned width)
{
    return (struct value){id, (uint8_t)type, (uint8_t)width, 0};
}

static inline struct value with_zeros(struct value value, unsigned zeros)
{
    value.zeros = (uint8_t)min_u32(zeros, 32);
    return value;
}

static inline struct lane literal(uint32_t bits)
{
    return (struct lane){.id = bits};
}

static inline bool is_literal(struct lane lane)
{
    return lane.type == TYPE_LITERAL;
}

static inline bool are_literals(const struct lane *lanes, unsigned count)
{
    unsigned types = 0;

    for (unsigned i = 0; i < count; i++)
        types |= lanes[i].type;
    return types == TYPE_LITERAL;
}

static inline bool same_lane(struct lane a, struct lane b)
{
    return a.id == b.id && a.type == b.type && a.index == b.index;
}

static inline unsigned lane_zeros(struct lane lane)
{
    return is_literal(lane) ? 32 - bit_length(lane.id) : lane.zeros;
}

static inline struct lane lane_of(struct value value, unsigned index)
{
    return (struct lane){value.id, value.type, (uint8_t)index,
            (uint8_t)(value.width << (value.type == TYPE_F64)), value.zeros};
}

/* Fills `lanes` with a value's components, and returns how many there are. */
static inline unsigned spread(struct value value, struct lane *lanes)
{
    struct lane lane = lane_of(value, 0);

    for (; lane.index < lane.width; lane.index++)
        lanes[lane.index] = lane;
    return lane.width;
}

static inline uint32_t type_of(struct emitter *e, struct value value)
{
    return spv_type(&e->spv, value.type, value.width);
}

/* The same bits in another type. To a bool, it tests them; from one, it gives a mask. This is the
 * only place where a value is bitcast. */
INTERNAL struct value coerce(struct emitter *e, struct value value, enum type type);
/* Builds a value from lanes. `count` is that of the lanes, so twice the width for doubles. */
INTERNAL struct value gather(
        struct emitter *e, const struct lane *lanes, unsigned count, enum type type);
INTERNAL struct value scalar(struct emitter *e, struct lane lane, enum type type);
INTERNAL struct value splat(struct emitter *e, struct lane lane, unsigned width, enum type type);
/* A constant with `bits` in each component, and the type and width of `like`. */
INTERNAL struct value constant_like(struct emitter *e, struct value like, uint32_t bits);

static inline uint32_t u32_id(struct emitter *e, struct lane lane)
{
    return scalar(e, lane, TYPE_U32).id;
}

/* Operations. The result has the type of `a` unless one is given. */
INTERNAL struct value unary(struct emitter *e, SpvOp op, enum type type, struct value a);
INTERNAL struct value binary(struct emitter *e, SpvOp op, struct value a, struct value b);
INTERNAL struct value binary_const(struct emitter *e, SpvOp op, struct value a, uint32_t bits);
INTERNAL struct value compare(struct emitter *e, SpvOp op, struct value a, struct value b);
INTERNAL struct value compare_const(struct emitter *e, SpvOp op, struct value a, uint32_t bits);
INTERNAL struct value choose(
        struct emitter *e, struct value condition, struct value yes, struct value no);
INTERNAL struct value choose_const(
        struct emitter *e, struct value condition, uint32_t yes, struct value no);
/* A GLSL.std.450 function of one to three arguments. */
INTERNAL struct value math(
        struct emitter *e, unsigned function, const struct value *arguments, unsigned count);
INTERNAL struct value math_const(
        struct emitter *e, unsigned function, struct value a, uint32_t bits);
INTERNAL struct value clamp_const(struct emitter *e, struct value a, uint32_t least, uint32_t most);

/* Keeps a driver from fusing or reordering the float operation that made `value`. */
INTERNAL struct value make_precise(struct emitter *e, struct value value);

INTERNAL struct value load_value(
        struct emitter *e, uint32_t pointer, enum type type, unsigned width);
/* OpAccessChain with up to four indices. */
INTERNAL uint32_t access_chain(struct emitter *e, SpvStorageClass storage, uint32_t pointee,
        const uint32_t *base_and_indices, size_t count);

/* Names a variable "<prefix><number>" if the host wants names; `number` may be DXLIFT_NONE. */
INTERNAL void name_variable(struct emitter *e, uint32_t id, const char *prefix, uint32_t number);

/* Code that runs only if a condition holds. */
struct guard {
    uint32_t from;
    uint32_t merge;
};

INTERNAL struct guard begin_guard(struct emitter *e, struct value condition);
INTERNAL void end_guard(struct emitter *e, struct guard guard);
/* Returns `value` where the code ran, and 0 elsewhere. */
INTERNAL struct value end_guard_with(struct emitter *e, struct guard guard, struct value value);

#endif
