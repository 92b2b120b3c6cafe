/* Component masks and swizzles. Every operand passes through these, so they are tables. */
#ifndef DXLIFT_SWIZZLE_H
#define DXLIFT_SWIZZLE_H

#include "base/base.h"

enum {
    SWIZZLE_IDENTITY = 0xe4
};

/* Both are set whichever way an operand was encoded: a swizzle has the full mask, a mask the
 * identity swizzle, and a single component both its own bit and itself four times. */
struct swizzled_mask {
    uint8_t mask;
    uint8_t swizzle;
};

static inline bool is_selection(struct swizzled_mask selection)
{
    return (selection.mask | selection.swizzle << 8) != 0;
}

/* From the token of an operand with four components. Not a selection if its mode is unknown. */
INTERNAL struct swizzled_mask vector_selection(uint32_t token);

static inline unsigned swizzle_component(unsigned swizzle, unsigned component)
{
    return swizzle >> 2 * component & 3;
}

/* The components of a source that feed the components in `mask`. */
INTERNAL unsigned swizzle_mask(size_t swizzle, size_t mask);

/* The components in a mask, in order. The last is repeated up to four, so that code which moves
 * them needs no loop. */
static inline const uint8_t *mask_components(unsigned mask)
{
    static const uint8_t rows[16][4] = {{0, 0, 0, 0}, {0, 0, 0, 0}, {1, 1, 1, 1}, {0, 1, 1, 1},
            {2, 2, 2, 2}, {0, 2, 2, 2}, {1, 2, 2, 2}, {0, 1, 2, 2}, {3, 3, 3, 3}, {0, 3, 3, 3},
            {1, 3, 3, 3}, {0, 1, 3, 3}, {2, 3, 3, 3}, {0, 2, 3, 3}, {1, 2, 3, 3}, {0, 1, 2, 3}};

    return rows[mask];
}

#endif
