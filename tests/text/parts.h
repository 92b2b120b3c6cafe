/* Reads the parts of a well-formed container, without any of the library's code. It is all inline,
 * so that the fuzz target stays one source file. */
#ifndef DXLIFT_TESTS_TEXT_PARTS_H
#define DXLIFT_TESTS_TEXT_PARTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define CODE_TAGS "SHDRSHEX"
#define INPUT_TAGS "ISGNISG1"
#define OUTPUT_TAGS "OSGNOSG5OSG1"
#define PATCH_TAGS "PCSGPSG1"

/* The data of a chunk, which its tag and size precede. */
struct part {
    const uint8_t *data; /* NULL for a chunk that is absent. */
    size_t size;
};

struct stored_element {
    const char *semantic;
    uint32_t stream, index, system_value, type, reg, mask, used, precision;
};

static inline uint32_t word_at(const void *bytes, size_t index)
{
    const uint8_t *at = (const uint8_t *)bytes + 4 * index;

    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

/* The first chunk that has one of the tags. */
static inline struct part find_part(const void *container, const char *tags)
{
    for (size_t i = 0; i < word_at(container, 7); i++) {
        const uint8_t *chunk = (const uint8_t *)container + word_at(container, 8 + i);

        for (const char *tag = tags; *tag; tag += 4) {
            if (!memcmp(chunk, tag, 4))
                return (struct part){chunk + 8, word_at(chunk, 1)};
        }
    }
    return (struct part){0};
}

/* The container must have one. */
static inline struct part find_program(const void *container)
{
    struct part code = find_part(container, CODE_TAGS);

    if (!code.data)
        abort();
    code.size = 4 * (size_t)word_at(code.data, 1);
    return code;
}

static inline uint32_t element_count(struct part signature)
{
    return signature.data && signature.size ? word_at(signature.data, 0) : 0;
}

static inline struct stored_element element_at(struct part signature, size_t index)
{
    bool has_precision = signature.data[-5] == '1';
    size_t first = has_precision || signature.data[-5] == '5';
    const uint8_t *row =
            signature.data + word_at(signature.data, 1) + 4 * (6 + first + has_precision) * index;

    return (struct stored_element){(const char *)signature.data + word_at(row, first),
            first ? word_at(row, 0) : 0, word_at(row, first + 1), word_at(row, first + 2),
            word_at(row, first + 3), word_at(row, first + 4), row[4 * first + 20],
            row[4 * first + 21], has_precision ? row[28] : 0};
}

static inline bool same_signature(struct part a, struct part b)
{
    if (element_count(a) != element_count(b))
        return false;
    for (size_t i = 0; i < element_count(a); i++) {
        struct stored_element x = element_at(a, i), y = element_at(b, i);

        if (strcmp(x.semantic, y.semantic) != 0 || x.stream != y.stream || x.index != y.index
                || x.system_value != y.system_value || x.type != y.type || x.reg != y.reg
                || x.mask != y.mask || x.used != y.used || x.precision != y.precision)
            return false;
    }
    return true;
}

static inline bool same_signatures(const void *a, const void *b)
{
    return same_signature(find_part(a, INPUT_TAGS), find_part(b, INPUT_TAGS))
            && same_signature(find_part(a, OUTPUT_TAGS), find_part(b, OUTPUT_TAGS))
            && same_signature(find_part(a, PATCH_TAGS), find_part(b, PATCH_TAGS));
}

static inline bool same_bytes(struct part a, struct part b)
{
    return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
}

static inline bool same_program(const void *a, const void *b)
{
    return same_bytes(find_program(a), find_program(b));
}

#endif
