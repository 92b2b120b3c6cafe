#include "common/buffer.h"

static bool grow_buffer(struct buffer *buffer, size_t extra)
{
    /* The arena refuses half of the address space and more, so no sum here overflows. */
    size_t capacity = buffer->capacity + (extra > buffer->capacity ? extra + 64 : buffer->capacity);
    uint8_t *data = buffer_failed(buffer) ? NULL : arena_alloc(buffer->arena, capacity);

    if (!data)
        return false;
    if (buffer->size)
        memcpy(data, buffer->data, buffer->size);
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

/* The place for `size` more bytes; NULL if there is nothing to write, or no memory. */
static uint8_t *extend_buffer(struct buffer *buffer, size_t size)
{
    if (!size || (size > buffer->capacity - buffer->size && !grow_buffer(buffer, size)))
        return NULL;
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t size)
{
    uint8_t *place = extend_buffer(buffer, size);

    if (place)
        memcpy(place, bytes, size);
}

void buffer_add_char(struct buffer *buffer, char c)
{
    buffer_add(buffer, &c, 1);
}

void buffer_add_string(struct buffer *buffer, const char *string)
{
    buffer_add(buffer, string, strlen(string));
}

void buffer_add_decimal(struct buffer *buffer, uint32_t value)
{
    char digits[10];
    size_t first = sizeof(digits);

    do {
        digits[--first] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    buffer_add(buffer, digits + first, sizeof(digits) - first);
}

static void add_hex_digits(struct buffer *buffer, uint64_t value, unsigned digits)
{
    while (digits--)
        buffer_add_char(buffer, "0123456789abcdef"[value >> 4 * digits & 15]);
}

void buffer_add_hex(struct buffer *buffer, uint64_t value, unsigned digits)
{
    buffer_add_string(buffer, "0x");
    add_hex_digits(buffer, value, digits);
}

void buffer_add_escape(struct buffer *buffer, uint8_t byte)
{
    buffer_add_string(buffer, "\\x");
    add_hex_digits(buffer, byte, 2);
}

void buffer_fill(struct buffer *buffer, uint8_t byte, size_t count)
{
    buffer_insert(buffer, buffer->size, byte, count);
}

void buffer_insert(struct buffer *buffer, size_t offset, uint8_t byte, size_t count)
{
    size_t size = buffer->size;

    if (offset > size || !extend_buffer(buffer, count))
        return;
    memmove(buffer->data + offset + count, buffer->data + offset, size - offset);
    memset(buffer->data + offset, byte, count);
}

void buffer_add_word(struct buffer *buffer, uint32_t word)
{
    uint8_t *place = extend_buffer(buffer, 4);

    if (place)
        write_u32(place, word);
}

void buffer_set_word(struct buffer *buffer, size_t offset, uint32_t word)
{
    if (offset + 4 <= buffer->size)
        write_u32(buffer->data + offset, word);
}

void buffer_insert_word(struct buffer *buffer, size_t offset, uint32_t word)
{
    buffer_insert(buffer, offset, 0, 4);
    buffer_set_word(buffer, offset, word);
}
