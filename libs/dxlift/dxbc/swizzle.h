/* Component masks and swizzles. Every operand passes through these, so they are tables. */
#ifndef DXLIFT_SWIZZLE_H
#define DXLIFT_SWIZZLE_H

#include "base/base.h"

enum {
    SWIZZLE_IDENTITY = 0xe4
};

/* A table's entries from `n` on. */
#define ENTRIES_4(entry, n) entry(n), entry((n) + 1), entry((n) + 2), entry((n) + 3)
#define ENTRIES_16(entry, n)                                                                       \
    ENTRIES_4(entry, n), ENTRIES_4(entry, (n) + 4), ENTRIES_4(entry, (n) + 8),                     \
            ENTRIES_4(entry, (n) + 12)
#define ENTRIES_64(entry, n)                                                                       \
    ENTRIES_16(entry, n), ENTRIES_16(entry, (n) + 16), ENTRIES_16(entry, (n) + 32),                \
            ENTRIES_16(entry, (n) + 48)
#define ENTRIES_256(entry, n)                                                                      \
    ENTRIES_64(entry, n), ENTRIES_64(entry, (n) + 64), ENTRIES_64(entry, (n) + 128),               \
            ENTRIES_64(entry, (n) + 192)
#define ENTRIES_1024(entry, n)                                                                     \
    ENTRIES_256(entry, n), ENTRIES_256(entry, (n) + 256), ENTRIES_256(entry, (n) + 512),           \
            ENTRIES_256(entry, (n) + 768)

/* Both are set whichever way an operand was encoded: a swizzle has the full mask, a mask the
 * identity swizzle, and a single component both its own bit and itself four times. */
struct components {
    uint8_t mask;
    uint8_t swizzle;
};

static inline bool is_selection(struct components selection)
{
    return (selection.mask | selection.swizzle << 8) != 0;
}

/* From the token of an operand with four components. Not a selection if its mode is unknown. */
static inline struct components vector_selection(uint32_t token)
{
    /* The two low bits of `n` are the mode: a mask, a swizzle or one component. */
#define SELECTION(n)                                                                               \
    {                                                                                              \
        (n) % 4 == 0           ? (n) / 4 % 16                                                      \
                : (n) % 4 == 1 ? 15                                                                \
                : (n) % 4 == 2 ? 1 << (n) / 4 % 4                                                  \
                               : 0,                                                                \
                (n) % 4 == 0   ? SWIZZLE_IDENTITY                                                  \
                : (n) % 4 == 1 ? (n) / 4                                                           \
                : (n) % 4 == 2 ? (n) / 4 % 4 * 0x55                                                \
                               : 0                                                                 \
    }
    static const struct components selections[1024] = {ENTRIES_1024(SELECTION, 0)};
#undef SELECTION

    return selections[bit_field(token, 2, 10)];
}

static inline unsigned swizzle_component(unsigned swizzle, unsigned component)
{
    return swizzle >> 2 * component & 3;
}

/* The components of a source that feed the components in `mask`. */
static inline unsigned swizzle_mask(size_t swizzle, size_t mask)
{
#define SOURCES(n)                                                                                 \
    ((n) % 2 << (n) / 16 % 4 | (n) / 2 % 2 << (n) / 64 % 4 | (n) / 4 % 2 << (n) / 256 % 4          \
            | (n) / 8 % 2 << (n) / 1024)
    static const uint8_t masks[4096] = {ENTRIES_1024(SOURCES, 0), ENTRIES_1024(SOURCES, 1024),
            ENTRIES_1024(SOURCES, 2048), ENTRIES_1024(SOURCES, 3072)};
#undef SOURCES

    return masks[16 * swizzle + mask];
}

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
