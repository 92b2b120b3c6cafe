/* Growing bytes in an arena. After a failed allocation, which the arena reports, appending does
 * nothing; so callers check once, with buffer_failed(). */
#ifndef DXLIFT_TEXT_BUFFER_H
#define DXLIFT_TEXT_BUFFER_H

#include "base/arena.h"

struct buffer {
    struct arena *arena;
    uint8_t *data; /* Aligned to 8 bytes. */
    size_t size;
    size_t capacity;
};

INTERNAL void buffer_add(struct buffer *buffer, const void *bytes, size_t size);
INTERNAL void buffer_add_char(struct buffer *buffer, char c);
INTERNAL void buffer_add_string(struct buffer *buffer, const char *string);
INTERNAL void buffer_add_decimal(struct buffer *buffer, uint32_t value);
/* "0x" and exactly `digits` digits. */
INTERNAL void buffer_add_hex(struct buffer *buffer, uint64_t value, unsigned digits);
/* A byte as \xNN. */
INTERNAL void buffer_add_escape(struct buffer *buffer, uint8_t byte);
INTERNAL void buffer_fill(struct buffer *buffer, uint8_t byte, size_t count);
/* Moves the bytes from `offset` on, to make room for `count` copies of `byte`. */
INTERNAL void buffer_insert(struct buffer *buffer, size_t offset, uint8_t byte, size_t count);

/* Little-endian words; offsets are in bytes. */
INTERNAL void buffer_add_word(struct buffer *buffer, uint32_t word);
INTERNAL void buffer_set_word(struct buffer *buffer, size_t offset, uint32_t word);
INTERNAL void buffer_insert_word(struct buffer *buffer, size_t offset, uint32_t word);

static inline bool buffer_failed(const struct buffer *buffer)
{
    return buffer->arena->diag->result != DXLIFT_OK;
}

#endif
