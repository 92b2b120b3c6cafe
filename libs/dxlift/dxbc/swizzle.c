#include "dxbc/swizzle.h"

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

HOT_INLINE struct swizzled_mask vector_selection(uint32_t token)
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
    static const struct swizzled_mask selections[1024] = {ENTRIES_1024(SELECTION, 0)};
#undef SELECTION

    return selections[bit_field(token, 2, 10)];
}

HOT_INLINE unsigned swizzle_mask(size_t swizzle, size_t mask)
{
#define SOURCES(n)                                                                                 \
    ((n) % 2 << (n) / 16 % 4 | (n) / 2 % 2 << (n) / 64 % 4 | (n) / 4 % 2 << (n) / 256 % 4          \
            | (n) / 8 % 2 << (n) / 1024)
    static const uint8_t masks[4096] = {ENTRIES_1024(SOURCES, 0), ENTRIES_1024(SOURCES, 1024),
            ENTRIES_1024(SOURCES, 2048), ENTRIES_1024(SOURCES, 3072)};
#undef SOURCES

    return masks[16 * swizzle + mask];
}
