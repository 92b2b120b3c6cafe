#include "emit/resource/shared_memory.h"

bool init_shared_memory(struct emitter *e)
{
    e->resource.shared_variables =
            arena_zalloc(e->arena, e->shader->shared_count * sizeof(uint32_t));
    return e->resource.shared_variables != NULL;
}

struct row shared_row(const struct emitter *e, const struct shared_memory *shared)
{
    return e->optimizes && !shared->needs_words ? row_of(shared->stride) : (struct row){0};
}

uint32_t shared_element_type(struct emitter *e, const struct shared_memory *shared)
{
    struct row row = shared_row(e, shared);
    uint32_t word = spv_type(&e->spv, TYPE_U32, 1);

    if (row.width)
        return row_type(e, row, false);
    return shared->stride > 1 ? spv_array(&e->spv, word, shared->stride, 0) : word;
}

uint32_t shared_variable(struct emitter *e, const struct shared_memory *shared)
{
    uint32_t *variable = &e->resource.shared_variables[shared - e->shader->shared];

    if (!*variable) {
        uint32_t type = spv_array(&e->spv, shared_element_type(e, shared), shared->length, 0);

        *variable = spv_variable(&e->spv, SpvStorageClassWorkgroup, type, 0);
        name_variable(e, *variable, "g", shared->number);
    }
    return *variable;
}
