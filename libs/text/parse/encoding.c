#include "parse/encoding.h"

#include "common/unicode.h"

enum {
    MAX_TEXT_SIZE = 1 << 30,
    DOS_END_OF_FILE = 0x1a,
    ESCAPE = 0x1b,
};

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

/* D3DDisassemble() counts its text's NUL, and many tools save that too, with more lines after it.
 */
static uint8_t *end_line(const uint8_t *start, uint8_t *out)
{
    while (out != start && (!out[-1] || out[-1] == DOS_END_OF_FILE))
        out--;
    *out = '\n';
    return out + 1;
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
        else if (*in != '\r' && *in != '\n')
            *out++ = *in;
        else if (*in == '\n' || (in[1] != '\n' && (in[1] != '\r' || in[2] != '\n')))
            out = end_line(text->data, out);
    }
    text->size = (size_t)(out - text->data);
}

bool normalize_text(const uint8_t *bytes, size_t size, struct buffer *text)
{
    struct code_units units;

    if (!bytes && size)
        return diag_fail(
                text->arena->diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0, "the input pointer is NULL");
    if (size > MAX_TEXT_SIZE)
        return diag_fail(text->arena->diag, DXLIFT_ERROR_LIMIT, 0,
                "the text is over the limit of %d bytes", MAX_TEXT_SIZE);

    units = detect_code_units(bytes, size);
    buffer_fill(text, 0, code_units_to_utf8(&units, NULL));
    if (buffer_failed(text))
        return false;
    code_units_to_utf8(&units, text->data);
    /* Half a unit is a character that was cut off, and must not pass unseen: U+FFFD. */
    if (size % units.width && bytes[size - 1])
        buffer_add_string(text, "\xef\xbf\xbd");
    if (!text->size || text->data[text->size - 1] != '\n')
        buffer_add_char(text, '\n');
    if (buffer_failed(text))
        return false;
    clean_lines(text);
    return true;
}

const char *blank_block_comments(struct buffer *text)
{
    uint8_t *at = text->data, *end = at + text->size;

    while (at != end) {
        const uint8_t *start = at;

        if (*at == '"' || (at[0] == '/' && at[1] == '/')) {
            /* A string may end anywhere on its line. */
            at = memchr(at, '\n', (size_t)(end - at));
        } else if (at[0] == '/' && at[1] == '*') {
            at[0] = at[1] = ' ';
            for (at += 2; at != end && (at[0] != '*' || at[1] != '/'); at++)
                *at = *at == '\n' ? '\n' : ' ';
            if (at == end)
                return (const char *)start;
            at[0] = at[1] = ' ';
        } else {
            at++;
        }
    }
    return NULL;
}

void advance_position(const char *text, const char *at, uint32_t *line, uint32_t *column)
{
    for (; text != at; text++) {
        if (*text == '\n') {
            ++*line;
            *column = 1;
        } else if ((*text & 0xc0) != 0x80) {
            ++*column;
        }
    }
}
