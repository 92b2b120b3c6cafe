#include "emit/resource/buffer.h"

enum {
    WORD_LIMIT = 1 << 30, /* From here on, a byte offset would not fit in 32 bits. */
    RAW_CHAIN_PER_COMPONENT = 1,
    RAW_CHAIN_PER_ELEMENT = 2,
};

/* What one load or store reaches: `width` words, from the distance `first`. */
struct word_run {
    uint32_t pointer; /* 0 if they are known to be out of range. */
    unsigned first;
    unsigned width;
};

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
    return (struct word_address){
            .buffer = buffer, .structure = stride ? structure : literal(0), .word = word};
}

struct component word_index(struct emitter *e, const struct word_address *address, unsigned i)
{
    struct component start =
            index_multiply(e, address->structure, address->buffer.bound->info.size / 4);
    struct component word = index_add(e, address->word, literal(i));

    return apply_view_offset(e, &address->buffer, index_add(e, start, word));
}

static bool is_known_past(struct component index, uint32_t length)
{
    return is_literal(index) && index.id >= length;
}

/* Out of range, Direct3D leaves only shared memory undefined (D3D11.3 §22.4.11), but Vulkan the
 * whole program. So any place inside will do, and a clamp is the cheapest check. */
static uint32_t shared_index(struct emitter *e, struct component index, uint32_t length)
{
    return u32_id(e, index_min(e, index, length - 1));
}

uint32_t shared_pointer(struct emitter *e, const struct word_address *address, unsigned i)
{
    const struct shared_memory *shared = address->shared;
    struct component word = index_add(e, address->word, literal(i));
    uint32_t words = shared->stride ? shared->stride : shared->length;
    uint32_t chain[3] = {shared_variable(e, shared)};
    size_t count = 1;

    if (is_known_past(word, words)
            || (shared->stride && is_known_past(address->structure, shared->length)))
        return 0;
    if (shared->stride)
        chain[count++] = shared_index(e, address->structure, shared->length);
    if (shared->stride != 1)
        chain[count++] = shared_index(e, word, words);
    return access_chain(e, SpvStorageClassWorkgroup, spv_type(&e->spv, TYPE_U32, 1), chain, count);
}

/* The vector that starts at the first word of `mask`, if that has the rest of it too, or with
 * `may_overread` some of the rest. Otherwise the word alone. */
static struct word_run run_in_row(struct emitter *e, const struct word_address *address,
        struct row row, unsigned mask, bool may_overread)
{
    const struct descriptor *buffer = &address->buffer;
    struct word_run run = {.first = lowest_bit(mask), .width = 1};
    uint32_t word = address->word.id + run.first;
    unsigned wanted = mask >> run.first & mask_of(row.width);
    uint32_t chain[4];
    size_t count = 0;

    ASSERT(is_literal(address->word) && word < row.count * row.width);
    if (address->shared) {
        if (is_known_past(address->structure, address->shared->length))
            return run;
        chain[count++] = shared_variable(e, address->shared);
        chain[count++] = shared_index(e, address->structure, address->shared->length);
    } else {
        chain[count++] = elements_pointer(e, buffer);
        chain[count++] = u32_id(e, address->structure);
    }
    if (row.count > 1)
        chain[count++] = spv_u32(&e->spv, word / row.width);
    if (word % row.width == 0 && (wanted == mask_of(row.width) || (may_overread && wanted > 1)))
        run.width = row.width;
    else
        chain[count++] = spv_u32(&e->spv, word % row.width);
    run.pointer = mark_non_uniform(e, buffer->is_non_uniform,
            access_chain(e, address->shared ? SpvStorageClassWorkgroup : buffer->bound->storage,
                    spv_type(&e->spv, TYPE_U32, run.width), chain, count));
    return run;
}

/* The adjacent words from the first of `mask`. The instruction has Direct3D's own bounds rules. */
static struct word_run run_by_raw_chain(
        struct emitter *e, const struct word_address *address, unsigned mask)
{
    const struct bound_resource *bound = address->buffer.bound;
    struct spv *b = &e->spv;
    struct word_run run = {
            .first = lowest_bit(mask), .width = lowest_bit(~(mask >> lowest_bit(mask)))};
    uint32_t type = spv_pointer(b, bound->storage, spv_type(b, TYPE_U32, run.width));
    uint32_t block = descriptor_pointer(e, &address->buffer);
    uint32_t stride = spv_u32(b, bound->info.size);
    uint32_t index = u32_id(e, address->structure);
    uint32_t offset =
            u32_id(e, index_multiply(e, index_add(e, address->word, literal(run.first)), 4));

    require(e, CAP_RAW_ACCESS_CHAINS);
    run.pointer = mark_non_uniform(e, address->buffer.is_non_uniform,
            SPV_OP(b, (SpvOp)SPV_OP_RAW_ACCESS_CHAIN, type, block, stride, index, offset,
                    bound->info.size ? RAW_CHAIN_PER_ELEMENT : RAW_CHAIN_PER_COMPONENT));
    return run;
}

static struct word_run next_run(
        struct emitter *e, const struct word_address *address, unsigned mask, bool is_store)
{
    const struct bound_resource *bound = address->buffer.bound;
    struct row row = address->shared ? shared_row(e, address->shared) : bound->row;
    unsigned i = lowest_bit(mask);

    /* A word that nothing asked for could race with a store. */
    if (row.width)
        return run_in_row(e, address, row, mask,
                !is_store && !address->shared && bound->access & ACCESS_NO_WRITE);
    if (address->shared)
        return (struct word_run){shared_pointer(e, address, i), i, 1};
    if (bound->has_raw_chains)
        return run_by_raw_chain(e, address, mask);
    return (struct word_run){
            element_pointer(e, &address->buffer, u32_id(e, word_index(e, address, i))), i, 1};
}

static struct memory_operands word_operands(
        struct emitter *e, const struct word_address *address, bool is_store)
{
    const struct bound_resource *bound = address->buffer.bound;

    if (address->shared)
        return shared_operands(e);
    return buffer_operands(e, bound, is_store,
            bound->has_raw_chains || bound->storage == SpvStorageClassPhysicalStorageBuffer ? 4
                                                                                            : 0);
}

static bool is_in_texels(const struct word_address *address)
{
    return !address->shared && is_texel_buffer(address->buffer.bound);
}

static struct component load_texel_word(
        struct emitter *e, const struct word_address *address, unsigned i, struct component *status)
{
    struct image_operands operands = {0};
    struct component texel[4], resident;
    uint32_t index = u32_id(e, word_index(e, address, i));

    add_operand(&operands, load_handle(e, &address->buffer));
    add_operand(&operands, index);
    read_image(e, &address->buffer,
            is_storage_image(address->buffer.bound) ? SpvOpImageRead : SpvOpImageFetch, &operands,
            4, texel, status ? &resident : NULL);
    if (status)
        *status = index_select(e, *status, resident, literal(0));
    return texel[0];
}

void load_words(struct emitter *e, const struct word_address *address, unsigned mask,
        struct component words[4], struct component *status)
{
    if (is_in_texels(address)) {
        for (; mask; mask &= mask - 1)
            words[lowest_bit(mask)] = load_texel_word(e, address, lowest_bit(mask), status);
        return;
    }
    if (status && !address->shared)
        warn(e, DXLIFT_WARNING_ALWAYS_RESIDENT);
    while (mask) {
        struct word_run run = next_run(e, address, mask, false);
        struct value value = make_value(0, TYPE_U32, run.width);

        if (run.pointer)
            value = load_memory(e, run.pointer, value, word_operands(e, address, false));
        for (unsigned i = run.first; i < min_u32(run.first + run.width, 4); i++)
            words[i] = run.pointer ? component_of(value, i - run.first) : literal(0);
        mask &= ~mask_of(run.first + run.width);
    }
}

void store_words(struct emitter *e, const struct word_address *address, unsigned mask,
        const struct component words[4])
{
    if (is_in_texels(address)) {
        for (; mask; mask &= mask - 1) {
            uint32_t value = u32_id(e, words[lowest_bit(mask)]);
            uint32_t index = u32_id(e, word_index(e, address, lowest_bit(mask)));

            write_image(e, &address->buffer, load_handle(e, &address->buffer), index, value);
        }
        return;
    }
    while (mask) {
        struct word_run run = next_run(e, address, mask, true);

        if (run.pointer) {
            uint32_t value = compose(e, words + run.first, run.width, TYPE_U32).id;

            store_memory(e, run.pointer, value, word_operands(e, address, true));
        }
        mask &= ~mask_of(run.first + run.width);
    }
}
