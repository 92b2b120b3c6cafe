/* Arithmetic on indices and addresses: unsigned scalars, folded where they are literals, and shared
 * where they repeat. A guard that a known range makes needless emits nothing. */
#ifndef DXLIFT_INDEX_H
#define DXLIFT_INDEX_H

#include "emit/value.h"

static inline uint32_t largest_index(struct lane index)
{
    return is_literal(index) ? index.id : (uint32_t)(UINT64_C(0xffffffff) >> index.zeros);
}

INTERNAL struct lane index_add(struct emitter *e, struct lane a, struct lane b);
INTERNAL struct lane index_multiply(struct emitter *e, struct lane a, uint32_t factor);
INTERNAL struct lane index_shift_right(struct emitter *e, struct lane a, unsigned count);
INTERNAL struct lane index_and(struct emitter *e, struct lane a, uint32_t mask);
INTERNAL struct lane index_min(struct emitter *e, struct lane a, uint32_t most);
/* These two give a bool, or a literal mask. */
INTERNAL struct lane index_below(struct emitter *e, struct lane a, struct lane limit);
INTERNAL struct lane index_equal(struct emitter *e, struct lane a, uint32_t b);
INTERNAL struct lane index_select(
        struct emitter *e, struct lane condition, struct lane yes, struct lane no);

#endif
