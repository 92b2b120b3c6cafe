#include "report.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "paths.h"

enum status status_of(enum dxlift_result result)
{
    if (result == DXLIFT_ERROR_INVALID_ARGUMENT || result == DXLIFT_ERROR_OUT_OF_MEMORY)
        return STATUS_TROUBLE;
    return result == DXLIFT_OK ? STATUS_OK : STATUS_REFUSED;
}

/* Terminals also obey U+0080 to U+009F, whose UTF-8 starts with 0xc2. */
static bool starts_wide_control(const unsigned char *c)
{
    return c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0;
}

void print_error_line(const char *line)
{
    for (const unsigned char *c = (const unsigned char *)line; *c; c++) {
        if (starts_wide_control(c))
            fprintf(stderr, "\\xc2\\x%02x", *++c);
        else if (*c < ' ' || *c == 0x7f)
            fprintf(stderr, "\\x%02x", *c);
        else
            fputc(*c, stderr);
    }
    fputc('\n', stderr);
    (void)fflush(stderr);
}

enum status complain(enum status status, const char *subject, const char *problem)
{
    char *line = format_text("dxlift: %s: %s", subject, problem);

    print_error_line(line);
    free(line);
    return status;
}

void print_warnings(const char *subject, uint64_t warnings)
{
    for (; warnings; warnings &= warnings - 1) {
        uint64_t bit = warnings & (0 - warnings);
        char *text =
                format_text("warning: %s [%s]", dxlift_warning_text(bit), dxlift_warning_name(bit));

        complain(STATUS_OK, subject, text);
        free(text);
    }
}
