#include "text.h"

#include <errno.h>
#include <stdlib.h>

#include "support/file.h"
#include "text/common/unicode.h"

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
    struct code_units units;
    size_t length;
    char *text;

    if (!read_file(path, &file)) {
        *problem = strerror(errno);
        return NULL;
    }
    units = detect_code_units(file.data, file.size);
    length = code_units_to_utf8(&units, NULL);
    text = calloc(length + 1, 1);
    if (text)
        code_units_to_utf8(&units, (uint8_t *)text);
    free(file.data);
    if (!text || strlen(text) != length) {
        *problem = text ? "this is not UTF-8, UTF-16 or UTF-32 text" : strerror(ENOMEM);
        free(text);
        return NULL;
    }
    tidy(text);
    return text;
}
