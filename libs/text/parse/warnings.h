/* What assembles, but may not be what its author meant. */
#ifndef DXLIFT_TEXT_WARNINGS_H
#define DXLIFT_TEXT_WARNINGS_H

#include "common/buffer.h"
#include "dxlift_text.h"

struct warnings {
    struct buffer list; /* In the order of the text. */
};

/* `message` is copied. */
INTERNAL void add_warning(struct warnings *warnings, const char *at, const char *message);
INTERNAL size_t warning_count(const struct warnings *warnings);
/* Fills warning_count() elements, with lines counted from the start of `text`. */
INTERNAL void write_warnings(
        const struct warnings *warnings, const char *text, struct dxlift_text_warning *out);

#endif
