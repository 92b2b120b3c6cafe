/* dxlift_signatures_parse(): the signatures of a container, with or without a program. */
#include "dxbc/signature.h"

enum {
    SIGNATURE_COUNT = 3
};

/* The stage is in the upper half of a program's first word. */
static bool may_be_stage(const struct container *container, uint32_t stage)
{
    return container->code.size < 4 || read_u32(container->code.data) >> 16 == stage;
}

/* Moves the elements and their chunk to `*end`, and steps past them. */
static void copy_signature(
        struct dxlift_signature *signature, const struct chunk *chunk, uint8_t **end)
{
    struct dxlift_signature_element *elements = (void *)*end;
    char *names = (char *)(elements + signature->count);

    if (!chunk->data || !signature->count)
        return;
    memcpy(names, chunk->data, chunk->size);
    for (uint32_t i = 0; i < signature->count; i++) {
        elements[i] = signature->elements[i];
        elements[i].semantic = names + (elements[i].semantic - (const char *)chunk->data);
    }
    signature->elements = elements;
    *end = (uint8_t *)names + ((chunk->size + 7) & ~7u);
}

static struct dxlift_signatures *collect_signatures(
        const struct container *container, struct arena *arena)
{
    static const struct chunk absent;
    /* Other stages have no patch constants, and translation too passes over such a chunk. */
    bool has_patches = may_be_stage(container, DXLIFT_STAGE_HULL)
            || may_be_stage(container, DXLIFT_STAGE_DOMAIN);
    const struct chunk *chunks[] = {&container->inputs, &container->outputs,
            has_patches ? &container->patch_constants : &absent};
    const bool is_written[] = {false, true, may_be_stage(container, DXLIFT_STAGE_HULL)};
    struct dxlift_signature lists[SIGNATURE_COUNT];
    struct dxlift_signatures *signatures;
    size_t size = sizeof(*signatures);
    uint8_t *end;

    for (size_t i = 0; i < SIGNATURE_COUNT; i++) {
        struct dxlift_signature_element *elements;

        if (!signature_parse(chunks[i], arena, &elements, &lists[i].count))
            return NULL;
        for (uint32_t j = 0; is_written[i] && j < lists[i].count; j++)
            interpret_output(&elements[j], may_be_stage(container, DXLIFT_STAGE_PIXEL));
        lists[i].elements = elements;
        size += lists[i].count * sizeof(*elements) + chunks[i]->size + 7;
    }
    signatures = arena_alloc_owned(arena, size);
    if (!signatures)
        return NULL;
    end = (uint8_t *)(signatures + 1);
    for (size_t i = 0; i < SIGNATURE_COUNT; i++)
        copy_signature(&lists[i], chunks[i], &end);
    *signatures = (struct dxlift_signatures){
            lists[0], lists[1], lists[2], arena->diag->warnings, container->code.data != NULL};
    return signatures;
}

enum dxlift_result dxlift_signatures_parse(const void *dxbc, size_t size,
        const struct dxlift_options *options, struct dxlift_signatures **signatures,
        struct dxlift_error *error)
{
    struct container container;
    struct arena arena;
    struct diag diag;

    diag_start(&diag, error);
    if (!signatures) {
        diag_fail(&diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0, "the place for the signatures is NULL");
        return diag_finish(&diag, error);
    }
    *signatures = NULL;
    if (arena_init(&arena, options, 0, &diag)
            && container_parse(&container, dxbc, size, options, &diag)
            && ((has_signatures(&container) && !container.has_dxil)
                    || container_require_code(&container, &diag)))
        *signatures = collect_signatures(&container, &arena);
    arena_release(&arena);
    return diag_finish(&diag, error);
}
