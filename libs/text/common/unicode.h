/* UTF-8, UTF-16 and UTF-32 to UTF-8. It needs no other header of the library, so that the shader
 * runner reads its files in the same way. */
#ifndef DXLIFT_TEXT_UNICODE_H
#define DXLIFT_TEXT_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xfeff,
    REPLACEMENT_CHARACTER = 0xfffd,
    LAST_CHARACTER = 0x10ffff,
};

/* A text as whole code units of 1, 2 or 4 bytes. */
struct code_units {
    const uint8_t *bytes;
    size_t count;
    size_t width;
    bool big_endian;
};

/* 0 past the end. */
static inline uint32_t code_unit_at(const struct code_units *units, size_t index)
{
    uint32_t unit = 0;

    for (size_t i = 0; i < units->width && index < units->count; i++)
        unit = unit << 8
                | units->bytes[index * units->width
                        + (units->big_endian ? i : units->width - 1 - i)];
    return unit;
}

/* A text opens with a byte order mark or a Latin-1 character, and only its own encoding shows
 * either. */
static inline struct code_units detect_code_units(const uint8_t *bytes, size_t size)
{
    for (size_t width = 4; width > 1; width /= 2) {
        for (int big_endian = 0; big_endian < 2; big_endian++) {
            struct code_units units = {bytes, size / width, width, big_endian};
            uint32_t first = code_unit_at(&units, 0);

            if (first == BYTE_ORDER_MARK || (first && first < 0x100))
                return units;
        }
    }
    return (struct code_units){bytes, size, 1, false};
}

/* Returns the number of bytes. With a NULL `out` it only counts them. */
static inline size_t character_to_utf8(uint32_t character, uint8_t *out)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    unsigned rest = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);

    if (out) {
        *out++ = (uint8_t)(leads[rest] | character >> 6 * rest);
        for (unsigned i = rest; i--;)
            *out++ = (uint8_t)(0x80 | (character >> 6 * i & 0x3f));
    }
    return rest + 1;
}

/* Likewise, for a whole text. Single bytes are copied unchecked, since a comment may be in any
 * code page. */
static inline size_t code_units_to_utf8(const struct code_units *units, uint8_t *out)
{
    size_t size = 0;

    if (units->width == 1) {
        if (out && units->count)
            memcpy(out, units->bytes, units->count);
        return units->count;
    }
    for (size_t i = 0; i < units->count; i++) {
        uint32_t character = code_unit_at(units, i);

        if (character >> 10 == 0xd800 >> 10 && code_unit_at(units, i + 1) >> 10 == 0xdc00 >> 10)
            character = 0x10000 + ((character & 0x3ff) << 10 | (code_unit_at(units, ++i) & 0x3ff));
        size += character_to_utf8(character <= LAST_CHARACTER ? character : REPLACEMENT_CHARACTER,
                out ? out + size : NULL);
    }
    return size;
}

#endif
