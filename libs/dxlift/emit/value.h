/* Lanes and values: turning one into the other, changing types, and operations on them. */
#ifndef DXLIFT_VALUE_H
#define DXLIFT_VALUE_H

#include "emit/cache.h"
#include "emit/capability.h"

static ALWAYS_INLINE struct value make_value(uint32_t id, enum type type, unsigned width)
{
    return (struct value){.bits = FIELD(id, id) | FIELD(type, type) | FIELD(width, width)};
}

/* Another value of the same type and width, of whose bits nothing is known. */
static ALWAYS_INLINE struct value value_like(struct value like, uint32_t id)
{
    return (struct value){
            .bits = (like.bits & (FIELD(type, 255) | FIELD(width, 255))) | FIELD(id, id)};
}

static ALWAYS_INLINE struct value with_zeros(struct value value, unsigned zeros)
{
    return (struct value){
            .bits = (value.bits & ~FIELD(zeros, 255)) | FIELD(zeros, min_u32(zeros, 32))};
}

static ALWAYS_INLINE struct lane literal(uint32_t bits)
{
    return (struct lane){.bits = FIELD(id, bits)};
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
    return !((a.bits ^ b.bits) & ~FIELD(zeros, 255));
}

static inline unsigned lane_zeros(struct lane lane)
{
    return is_literal(lane) ? 32 - bit_length(lane.id) : lane.zeros;
}

static ALWAYS_INLINE struct lane lane_of(struct value value, unsigned index)
{
    uint64_t more_width = UNLIKELY(value.type == TYPE_F64) ? value.bits & FIELD(width, 255) : 0;

    return (struct lane){.bits = value.bits + more_width + FIELD(index, index)};
}

/* Fills `lanes` with a value's components, and returns how many there are. */
static inline unsigned spread(struct value value, struct lane *lanes)
{
    struct lane lane = lane_of(value, 0);

    for (unsigned i = 0; i < lane.width; i++)
        lanes[i].bits = lane.bits + FIELD(index, i);
    return lane.width;
}

/* The same for four 32-bit components, of which the value may lack some that nothing will read. */
static ALWAYS_INLINE void spread_four(struct value value, struct lane lanes[4])
{
    UNROLLED
    for (unsigned i = 0; i < 4; i++)
        lanes[i].bits = value.bits + FIELD(index, i);
}

static inline uint32_t type_of(struct emitter *e, struct value value)
{
    return spv_type(&e->spv, value.type, value.width);
}

/* The same for a value that exists, whose type must have been declared. */
static ALWAYS_INLINE uint32_t declared_type(const struct emitter *e, struct value value)
{
    return e->spv.types[value.type][value.width - 1];
}

/* The same bits in another type. To a bool, it tests them; from one, it gives a mask. This is the
 * only place where a value is bitcast. */
INTERNAL struct value coerce(struct emitter *e, struct value value, enum type type);
/* Builds a value from lanes. `count` is that of the lanes, so twice the width for doubles. */
INTERNAL struct value gather(
        struct emitter *e, const struct lane *lanes, unsigned count, enum type type);
/* The same for two to four 32-bit components, the last of which is repeated up to `d`. */
INTERNAL struct value gather_padded(struct emitter *e, struct lane a, struct lane b, struct lane c,
        struct lane d, struct value shape);
/* The words in `mask`, as 32-bit components. */
INTERNAL struct value gather_literal(
        struct emitter *e, const uint32_t words[4], unsigned mask, enum type type);
/* A constant with `bits` in each component, and the type and width of `like`. */
INTERNAL struct value constant_like(struct emitter *e, struct value like, uint32_t bits);

/* scalar() for a lane that is not one already. */
INTERNAL struct value make_scalar(struct emitter *e, struct lane lane, enum type type);

static ALWAYS_INLINE struct value scalar(struct emitter *e, struct lane lane, enum type type)
{
    if ((lane.bits & (FIELD(type, 255) | FIELD(width, 255))) == make_value(0, type, 1).bits)
        return (struct value){.bits = lane.bits};
    return make_scalar(e, lane, type);
}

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
