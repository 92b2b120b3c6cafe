/* Text files as editors save them. */
#ifndef DXLIFT_RUNNER_TEXT_H
#define DXLIFT_RUNNER_TEXT_H

#include <string.h>

/* Reads UTF-8, -16 or -32, with or without a byte order mark, as a UTF-8 string from malloc(). On
 * failure it returns NULL and sets `*problem`. */
char *read_text_file(const char *path, const char **problem);

static inline size_t indent_of(const char *text)
{
    return strspn(text, " \t");
}

#endif
