/* Constants as values. Their bits are given as a register would hold them, also for a 16-bit type.
 */
#ifndef DXLIFT_CONSTANT_H
#define DXLIFT_CONSTANT_H

#include "emit/core/value.h"
#include "emit/core/capability.h"

enum {
    FLOAT_MAGNITUDE = 0x7fffffff,
    FLOAT_INFINITY = 0x7f800000,
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_QUIET_NAN = 0x7e00,
    HALF_LEAST_NORMAL = 0x0400,
    HALF_SHIFT = 13,          /* Between the two fractions' lengths. */
    HALF_REBIAS = 0x38000000, /* The difference of the exponents' biases, in a float's place. */
};

static inline void require_narrow(struct emitter *e, enum type type)
{
    require(e, type == TYPE_F16 ? CAP_FLOAT16 : CAP_INT16);
    use_feature(e, DXLIFT_FEATURE_FLOAT16);
}

INTERNAL NO_INLINE struct value constant_scalar(struct emitter *e, uint32_t bits, enum type type);
/* The last of the shape's components must be repeated up to `w`. */
INTERNAL NO_INLINE struct value constant_vector(
        struct emitter *e, uint32_t x, uint32_t y, uint32_t z, uint32_t w, struct value shape);
/* The words in `mask`, as 32-bit components. */
INTERNAL struct value constant_from_words(
        struct emitter *e, const uint32_t words[4], unsigned mask, enum type type);
/* A constant with `bits` in each component, and the type and width of `like`. */
INTERNAL struct value constant_like(struct emitter *e, struct value like, uint32_t bits);

#endif
