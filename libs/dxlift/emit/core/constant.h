/* Constants as values. */
#ifndef DXLIFT_CONSTANT_H
#define DXLIFT_CONSTANT_H

#include "emit/core/value.h"
#include "emit/emitter.h"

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
