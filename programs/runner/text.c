#include "text.h"

#include <errno.h>
#include <stdlib.h>

#include "support/file.h"

static char *put_utf8(char *out, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    unsigned more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

    *out++ = (char)(leads[more] | code >> 6 * more);
    while (more--)
        *out++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return out;
}

/* `high` is the index of a unit's more significant byte. Returns the end of the output. */
static char *convert_utf16(const struct bytes *file, unsigned high, char *out)
{
    uint32_t lead = 0;

    for (size_t i = 0; i + 1 < file->size; i += 2) {
        uint32_t unit = (uint32_t)file->data[i + high] << 8 | file->data[i + 1 - high];

        if (lead && unit >> 10 == 0x37)
            out = put_utf8(out, 0x10000 + ((lead & 0x3ff) << 10 | (unit & 0x3ff)));
        else if (unit >> 10 != 0x36)
            out = put_utf8(out, unit);
        lead = unit >> 10 == 0x36 ? unit : 0;
    }
    return out;
}

/* Without a mark, UTF-16 shows in the zero byte of its first character, which is ASCII here. */
static char *convert(const struct bytes *file, char *out)
{
    const uint8_t *start = file->data;

    if (file->size >= 2 && ((start[0] == 0xfe && start[1] == 0xff) || !start[0]))
        return convert_utf16(file, 0, out);
    if (file->size >= 2 && ((start[0] == 0xff && start[1] == 0xfe) || !start[1]))
        return convert_utf16(file, 1, out);
    memcpy(out, start, file->size);
    return out + file->size;
}

/* Drops byte order marks, also where files were joined, and makes no-break spaces plain. */
static void tidy(char *text)
{
    char *out = text;

    while (*text) {
        if (!strncmp(text, "\xef\xbb\xbf", 3)) {
            text += 3;
        } else if (!strncmp(text, "\xc2\xa0", 2)) {
            text += 2;
            *out++ = ' ';
        } else {
            *out++ = *text++;
        }
    }
    *out = 0;
}

char *read_text_file(const char *path, const char **problem)
{
    struct bytes file;
    char *text = read_file(path, &file) ? calloc(2 * file.size + 1, 1) : NULL;
    size_t length;

    if (!text) {
        *problem = strerror(errno);
        free(file.data);
        return NULL;
    }
    length = (size_t)(convert(&file, text) - text);
    free(file.data);
    if (strlen(text) != length) {
        *problem = "this is not UTF-8 or UTF-16 text";
        free(text);
        return NULL;
    }
    tidy(text);
    return text;
}
