#include "parse/encoding.h"

enum {
    MAX_TEXT_SIZE = 1 << 30,
    BYTE_ORDER_MARK = 0xfeff,
    REPLACEMENT_CHARACTER = 0xfffd,
    DOS_END_OF_FILE = 0x1a,
    ESCAPE = 0x1b,
};

/* The input as code units of 1, 2 or 4 bytes. */
struct units {
    const uint8_t *bytes;
    size_t count;
    size_t width;
    bool big_endian;
};

/* 0 past the end. */
static uint32_t unit_at(const struct units *units, size_t index)
{
    uint32_t unit = 0;

    for (size_t i = 0; i < units->width && index < units->count; i++)
        unit = unit << 8
                | units->bytes[index * units->width
                        + (units->big_endian ? i : units->width - 1 - i)];
    return unit;
}

/* A text opens with a byte order mark or with ASCII, and only its own encoding shows either. */
static struct units detect_units(const uint8_t *bytes, size_t size)
{
    for (size_t width = 4; width > 1; width /= 2) {
        for (int big_endian = 0; big_endian < 2; big_endian++) {
            struct units units = {bytes, size / width, width, big_endian};
            uint32_t first = unit_at(&units, 0);

            if (first == BYTE_ORDER_MARK || (first && first < 0x80))
                return units;
        }
    }
    return (struct units){bytes, size, 1, false};
}

static void add_utf8(struct buffer *text, uint32_t character)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    unsigned rest = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);

    buffer_add_char(text, (char)(leads[rest] | character >> 6 * rest));
    while (rest--)
        buffer_add_char(text, (char)(0x80 | bit_field(character, 6 * rest, 6)));
}

static void convert_to_utf8(const struct units *units, struct buffer *text)
{
    for (size_t i = 0; i < units->count; i++) {
        uint32_t character = unit_at(units, i);

        if (character >> 10 == 0xd800 >> 10 && unit_at(units, i + 1) >> 10 == 0xdc00 >> 10)
            character = 0x10000 + ((character & 0x3ff) << 10 | (unit_at(units, ++i) & 0x3ff));
        add_utf8(text, character <= 0x10ffff ? character : REPLACEMENT_CHARACTER);
    }
}

/* Of the colour code at `at`, which text saved from a terminal has; 0 if there is none. */
static size_t colour_code_length(const uint8_t *at)
{
    size_t length = 2;

    if (at[0] != ESCAPE || at[1] != '[')
        return 0;
    while ((at[length] >= '0' && at[length] <= '9') || at[length] == ';')
        length++;
    return at[length] == 'm' || at[length] == 'K' ? length + 1 : 0;
}

/* The text ends with '\n'. CR CR LF is CRLF that went through a text-mode stream once more. */
static void clean_lines(struct buffer *text)
{
    uint8_t *out = text->data;
    const uint8_t *in = text->data, *end = in + text->size;

    if (text->size > 3 && !memcmp(in, "\xef\xbb\xbf", 3))
        in += 3;
    for (; in != end; in++) {
        size_t code = colour_code_length(in);

        if (code)
            in += code - 1;
        else if (*in != '\r')
            *out++ = *in;
        else if (in[1] != '\n' && (in[1] != '\r' || in[2] != '\n'))
            *out++ = '\n';
    }
    text->size = (size_t)(out - text->data);
}

bool normalize_text(const uint8_t *bytes, size_t size, struct buffer *text)
{
    struct units units;

    if (!bytes && size)
        return diag_fail(
                text->arena->diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0, "the input pointer is NULL");
    if (size > MAX_TEXT_SIZE)
        return diag_fail(text->arena->diag, DXLIFT_ERROR_LIMIT, 0,
                "the text is over the limit of %d bytes", MAX_TEXT_SIZE);

    units = detect_units(bytes, size);
    if (units.width == 1)
        buffer_add(text, bytes, size);
    else
        convert_to_utf8(&units, text);
    /* D3DDisassemble() counts its text's NUL, and many tools save that too. */
    while (text->size
            && (!text->data[text->size - 1] || text->data[text->size - 1] == DOS_END_OF_FILE))
        text->size--;
    /* Half a unit is a character that was cut off, and must not pass unseen. */
    if (size % units.width && bytes[size - 1])
        add_utf8(text, REPLACEMENT_CHARACTER);
    if (!text->size || text->data[text->size - 1] != '\n')
        buffer_add_char(text, '\n');
    if (buffer_failed(text))
        return false;
    clean_lines(text);
    return true;
}

void find_position(const char *text, const char *at, uint32_t *line, uint32_t *column)
{
    *line = *column = 1;
    for (; text != at; text++) {
        if (*text == '\n') {
            ++*line;
            *column = 1;
        } else if ((*text & 0xc0) != 0x80) {
            ++*column;
        }
    }
}
