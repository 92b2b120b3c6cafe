#include "emit/resource/buffer.h"

enum {
    WORD_LIMIT = 1 << 30
}; /* From here on, a byte offset would not fit in 32 bits. */

bool init_shared_memory(struct emitter *e)
{
    e->resource.shared_variables =
            arena_zalloc(e->arena, e->shader->shared_count * sizeof(uint32_t));
    return e->resource.shared_variables != NULL;
}

uint32_t shared_element_type(struct emitter *e, const struct shared_memory *shared)
{
    uint32_t word = spv_type(&e->spv, TYPE_U32, 1);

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

struct word_address locate_shared_words(
        struct emitter *e, uint32_t index, struct component structure, struct component word)
{
    return (struct word_address){
            .shared = &e->shader->shared[index], .structure = structure, .word = word};
}

struct word_address locate_buffer_words(struct emitter *e, struct descriptor buffer,
        struct component structure, struct component word, unsigned span)
{
    const struct bound_resource *bound = buffer.bound;
    uint32_t stride = bound->info.size / 4;

    /* A huge index must not wrap around into the buffer, where robust access would let it pass. */
    if (stride && bound->descriptor != DXLIFT_DESCRIPTOR_NONE)
        structure = index_min(
                e, structure, (is_texel_buffer(bound) ? UINT32_MAX : WORD_LIMIT) / stride - 1);
    else if (bound->descriptor == DXLIFT_DESCRIPTOR_STORAGE_BUFFER)
        word = index_min(e, word, WORD_LIMIT - span);
    structure = stride ? index_multiply(e, structure, stride) : literal(0);
    return (struct word_address){.buffer = buffer, .structure = structure, .word = word};
}

struct component word_index(struct emitter *e, const struct word_address *address, unsigned i)
{
    struct component word = index_add(e, address->word, literal(i));

    return apply_view_offset(e, &address->buffer, index_add(e, address->structure, word));
}

static bool is_known_past(struct component index, uint32_t length)
{
    return is_literal(index) && index.id >= length;
}

uint32_t shared_pointer(struct emitter *e, const struct word_address *address, unsigned i)
{
    const struct shared_memory *shared = address->shared;
    struct component word = index_add(e, address->word, literal(i));
    uint32_t chain[3] = {shared_variable(e, shared)};
    size_t count = 1;

    if (is_known_past(word, shared->stride ? shared->stride : shared->length)
            || (shared->stride && is_known_past(address->structure, shared->length)))
        return 0;
    if (shared->stride)
        chain[count++] = u32_id(e, address->structure);
    if (shared->stride != 1)
        chain[count++] = u32_id(e, word);
    return access_chain(e, SpvStorageClassWorkgroup, spv_type(&e->spv, TYPE_U32, 1), chain, count);
}
