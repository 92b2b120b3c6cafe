#include "base/diag.h"

#include <stdarg.h>
#include <stdio.h>

void diag_init(struct diag *diag, char *message)
{
    diag->result = DXLIFT_OK;
    diag->offset = 0;
    diag->warnings = 0;
    diag->message = message;
    if (message)
        message[0] = 0;
}

void diag_start(struct diag *diag, struct dxlift_error *error)
{
    diag_init(diag, error ? error->message : NULL);
}

enum dxlift_result diag_finish(const struct diag *diag, struct dxlift_error *error)
{
    if (error)
        error->offset = diag->offset;
    return diag->result;
}

bool diag_fail(struct diag *diag, enum dxlift_result result, size_t offset, const char *format, ...)
{
    /* Leaves room for the offset and for an instruction's name in front. */
    enum {
        TEXT_SIZE = DXLIFT_MESSAGE_SIZE - 64
    };
    char text[TEXT_SIZE];
    size_t length = 0;
    va_list arguments;

    if (diag->result != DXLIFT_OK)
        return false;
    diag->result = result;
    diag->offset = offset;
    if (!diag->message)
        return false;

    va_start(arguments, format);
    (void)vsnprintf(text, sizeof(text), format, arguments);
    va_end(arguments);

    for (const char *c = text; *c && length < TEXT_SIZE; c++) {
        if (*c >= ' ' && *c <= '~')
            diag->message[length++] = *c;
        else
            length += (size_t)snprintf(diag->message + length, 5, "\\x%02x", (unsigned char)*c);
    }
    diag->message[length] = 0;
    if (offset)
        (void)snprintf(diag->message + length, 24, " (at byte %u)", (unsigned)offset);
    return false;
}

bool diag_prefix(struct diag *diag, const char *name)
{
    size_t prefix = strlen(name) + 2;
    size_t length = diag->message ? strlen(diag->message) : DXLIFT_MESSAGE_SIZE;

    if (prefix + length < DXLIFT_MESSAGE_SIZE) {
        memmove(diag->message + prefix, diag->message, length + 1);
        memcpy(diag->message, name, prefix - 2);
        diag->message[prefix - 2] = ':';
        diag->message[prefix - 1] = ' ';
    }
    return false;
}
