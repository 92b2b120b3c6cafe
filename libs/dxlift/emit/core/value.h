/* SSA values, and the components of DXBC registers that name parts of them. */
#ifndef DXLIFT_VALUE_H
#define DXLIFT_VALUE_H

#include "spirv/builder.h"

/* A scalar or a vector in the module. The busiest code handles all its members at once, as `bits`.
 */
struct value {
    union {
        struct {
            uint32_t id;
            uint8_t type;
            uint8_t width;
            /* With n of them, every component is known to be a number from 0 to below 2^(32 - n).
             * Floats read it as float_range.h says. 0 says nothing. */
            uint8_t leading_zeros;
            uint8_t unused;
        };
        uint64_t bits;
    };
};

/* The 32 bits in one component of a register: a literal, or part of an SSA value. A bool stands
 * for its mask, a 16-bit number for its conversion to 32 bits, and a double counts as two
 * components. All zeros is the literal 0. */
struct component {
    union {
        struct {
            uint32_t id; /* The bits, for TYPE_LITERAL. */
            uint8_t type;
            uint8_t width; /* Of the value, in 32-bit components. */
            uint8_t leading_zeros;
            uint8_t index;
        };
        uint64_t bits;
    };
};

/* The `bits` of a value or a component that has `number` in one member and 0 in the others. */
#define FIELD(member, number) ((uint64_t)(number) * (struct component){.member = 1}.bits)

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

static ALWAYS_INLINE struct value with_leading_zeros(struct value value, unsigned zeros)
{
    return (struct value){.bits = (value.bits & ~FIELD(leading_zeros, 255))
                    | FIELD(leading_zeros, min_u32(zeros, 32))};
}

static ALWAYS_INLINE struct component literal(uint32_t bits)
{
    return (struct component){.bits = FIELD(id, bits)};
}

static inline bool is_literal(struct component component)
{
    return component.type == TYPE_LITERAL;
}

static inline bool are_literals(const struct component *components, unsigned count)
{
    unsigned types = 0;

    for (unsigned i = 0; i < count; i++)
        types |= components[i].type;
    return types == TYPE_LITERAL;
}

static inline bool same_component(struct component a, struct component b)
{
    return !((a.bits ^ b.bits) & ~FIELD(leading_zeros, 255));
}

/* Of the component's bits. */
static inline unsigned known_leading_zeros(struct component component)
{
    if (is_literal(component))
        return 32 - bit_length(component.id);
    return component.type == TYPE_F32 ? 0 : component.leading_zeros;
}

static ALWAYS_INLINE struct component component_of(struct value value, unsigned index)
{
    uint64_t more_width = UNLIKELY(value.type == TYPE_F64) ? value.bits & FIELD(width, 255) : 0;

    return (struct component){.bits = value.bits + more_width + FIELD(index, index)};
}

/* Fills `components` with a value's components, and returns how many there are. */
static inline unsigned decompose(struct value value, struct component *components)
{
    struct component component = component_of(value, 0);

    components[0] = component;
    for (unsigned i = 1; i < component.width; i++)
        components[i].bits = component.bits + FIELD(index, i);
    return component.width;
}

/* The same for four 32-bit components, of which the value may lack some that nothing will read. */
static ALWAYS_INLINE void decompose_four(struct value value, struct component components[4])
{
    UNROLLED
    for (unsigned i = 0; i < 4; i++)
        components[i].bits = value.bits + FIELD(index, i);
}

#endif
