/* The public functions: what they own, and how they report. */
#include "dxlift_text.h"

#include "parse/assemble.h"
#include "print/disassemble.h"

enum {
    TEXT_ARENA_BLOCK_SIZE = 32 << 10,
};

static bool start_call(struct arena *arena, struct diag *diag, const struct dxlift_options *options,
        struct dxlift_text_result *result)
{
    bool usable;

    *result = (struct dxlift_text_result){0};
    diag_init(diag, result->message);
    usable = arena_init(arena, options, TEXT_ARENA_BLOCK_SIZE, diag);
    result->allocator = arena->allocator;
    return usable;
}

enum dxlift_result dxlift_assemble(const void *text, size_t size,
        const struct dxlift_options *options, struct dxlift_text_result *result)
{
    struct arena arena;
    struct diag diag;

    if (!result)
        return DXLIFT_ERROR_INVALID_ARGUMENT;
    if (start_call(&arena, &diag, options, result))
        assemble_text(text, size, &arena, result);
    arena_release(&arena);
    return diag.result;
}

enum dxlift_result dxlift_disassemble(const void *dxbc, size_t size,
        const struct dxlift_options *options, struct dxlift_text_result *result)
{
    struct container container;
    struct arena arena;
    struct diag diag;

    if (!result)
        return DXLIFT_ERROR_INVALID_ARGUMENT;
    if (start_call(&arena, &diag, options, result)
            && container_parse(&container, dxbc, size, options, &diag))
        disassemble_container(&container, &arena, result);
    arena_release(&arena);
    return diag.result;
}

const struct dxlift_text_warning *dxlift_text_get_warning(
        const struct dxlift_text_result *result, size_t index)
{
    if (!result || !result->data || index >= result->warning_count)
        return NULL;
    return &warnings_after_container(result)[index];
}

void dxlift_text_free(struct dxlift_text_result *result)
{
    if (!result || !result->data)
        return;
    result->allocator.release(result->allocator.user, result->data);
    result->data = NULL;
    result->size = 0;
    result->warning_count = 0;
}
