/* Arithmetic on indices and addresses: unsigned scalars, folded where they are literals, and shared
 * where they repeat. A bounds check that a known range makes needless emits nothing. */
#ifndef DXLIFT_INDEX_H
#define DXLIFT_INDEX_H

#include "emit/core/compose.h"

static inline uint32_t largest_index(struct component index)
{
    return is_literal(index) ? index.id
                             : (uint32_t)(UINT64_C(0xffffffff) >> known_leading_zeros(index));
}

INTERNAL struct component index_add(struct emitter *e, struct component a, struct component b);
INTERNAL struct component index_multiply(struct emitter *e, struct component a, uint32_t factor);
INTERNAL struct component index_shift_right(struct emitter *e, struct component a, unsigned count);
INTERNAL struct component index_and(struct emitter *e, struct component a, uint32_t mask);
INTERNAL struct component index_min(struct emitter *e, struct component a, uint32_t most);
/* These two give a bool, or a literal mask. */
INTERNAL struct component index_below(
        struct emitter *e, struct component a, struct component limit);
INTERNAL struct component index_equal(struct emitter *e, struct component a, uint32_t b);
INTERNAL struct component index_select(
        struct emitter *e, struct component condition, struct component yes, struct component no);

#endif
