/* A whole text to a container. */
#ifndef DXLIFT_TEXT_ASSEMBLE_H
#define DXLIFT_TEXT_ASSEMBLE_H

#include "base/arena.h"
#include "dxlift_text.h"

/* Sets the result's data, or reports to the arena's diag and sets the line and column. */
INTERNAL void assemble_text(
        const void *text, size_t size, struct arena *arena, struct dxlift_text_result *result);

/* One block holds both. A container's size is a multiple of four, which aligns them. */
static inline struct dxlift_text_warning *warnings_after_container(
        const struct dxlift_text_result *result)
{
    return (void *)((char *)result->data + result->size);
}

#endif
