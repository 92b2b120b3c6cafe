/* The first error of a call. Later ones are its consequences, and are dropped. */
#ifndef DXLIFT_DIAG_H
#define DXLIFT_DIAG_H

#include "base/base.h"

struct diag {
    enum dxlift_result result;
    size_t offset;
    uint64_t warnings; /* enum dxlift_warning */
    char *message;     /* DXLIFT_MESSAGE_SIZE bytes, or NULL. */
};

INTERNAL void diag_init(struct diag *diag, char *message);

/* Starts a diag that reports to `error`, which may be NULL; diag_finish() completes it. */
INTERNAL void diag_start(struct diag *diag, struct dxlift_error *error);
INTERNAL enum dxlift_result diag_finish(const struct diag *diag, struct dxlift_error *error);

/* Records an error at a byte offset of the input and returns false. The message ends with the
 * offset, unless that is 0. Bytes outside printable ASCII are escaped, so names from a shader can
 * be passed as they are. */
INTERNAL COLD PRINTF_LIKE(4, 5) bool diag_fail(
        struct diag *diag, enum dxlift_result result, size_t offset, const char *format, ...);

/* Puts "`name`: " before the recorded message. Returns false. */
INTERNAL COLD bool diag_prefix(struct diag *diag, const char *name);

static inline void diag_warn(struct diag *diag, enum dxlift_warning warning)
{
    diag->warnings |= warning;
}

#endif
