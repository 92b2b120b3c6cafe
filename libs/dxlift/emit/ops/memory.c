/* Loads and stores of raw and structured memory, and barriers. */
#include "emit/operand/resource_operand.h"
#include "emit/ops/discard.h"
#include "emit/ops/ops.h"
#include "emit/resource/barrier.h"

/* `sources` is the structure's index and the offset in it, or only the offset of raw memory. */
static struct word_address locate_operands(struct emitter *e, const struct operand *memory,
        const struct operand *sources, bool is_structured, unsigned mask)
{
    struct component structure = is_structured ? load_word_src(e, sources) : literal(0);
    struct component byte = load_word_src(e, sources + is_structured);

    return locate_words(e, memory, structure, byte, bit_length(mask));
}

static struct component load_memory_word(
        struct emitter *e, const struct word_address *address, unsigned i, struct component *status)
{
    struct image_operands operands = {0};
    struct component texel[4], resident;
    uint32_t index;

    if (address->shared) {
        uint32_t pointer = shared_pointer(e, address, i);

        return pointer ? component_of(
                       load_memory(e, pointer, make_value(0, TYPE_U32, 1), shared_operands(e)), 0)
                       : literal(0);
    }
    index = u32_id(e, word_index(e, address, i));
    if (!is_texel_buffer(address->buffer.bound))
        return component_of(load_element(e, &address->buffer, index), 0);

    add_operand(&operands, load_handle(e, &address->buffer));
    add_operand(&operands, index);
    read_image(e, &address->buffer,
            is_storage_image(address->buffer.bound) ? SpvOpImageRead : SpvOpImageFetch, &operands,
            4, texel, status ? &resident : NULL);
    if (status)
        *status = index_select(e, *status, resident, literal(0));
    return texel[0];
}

void emit_load(struct emitter *e, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    const struct operand *memory = &inst->operands[info->operand_count - 1];
    struct component words[4] = {0};
    struct component status;
    struct component *wanted_status = status_of(e, inst, &status);
    unsigned mask = swizzle_mask(memory->swizzle,
            wanted_status ? max_u32(inst->operands[0].mask, 1) : result_mask(e, 0));
    struct word_address address = locate_operands(e, memory, &inst->operands[info->dst_count],
            info->operand_count - info->dst_count == 3, mask);

    if (wanted_status && !address.shared && !is_texel_buffer(address.buffer.bound))
        warn(e, DXLIFT_WARNING_ALWAYS_RESIDENT);
    for (; mask; mask &= mask - 1)
        words[lowest_bit(mask)] = load_memory_word(e, &address, lowest_bit(mask), wanted_status);
    store_texel(e, inst, memory, words, status);
}

static void store_memory_word(
        struct emitter *e, const struct word_address *address, unsigned i, uint32_t value)
{
    uint32_t index;

    if (address->shared) {
        uint32_t pointer = shared_pointer(e, address, i);

        if (pointer)
            store_memory(e, pointer, value, shared_operands(e));
        return;
    }
    index = u32_id(e, word_index(e, address, i));
    if (is_texel_buffer(address->buffer.bound))
        write_image(e, &address->buffer, load_handle(e, &address->buffer), index, value);
    else
        store_element(e, &address->buffer, index, value);
}

void emit_store(struct emitter *e, const struct inst *inst)
{
    bool is_structured = inst->opcode == OP_STORE_STRUCTURED;
    unsigned mask = inst->operands[0].mask;
    struct word_address address;
    struct component components[4];
    struct if_block branch;
    unsigned count;

    if (!mask)
        return;
    address = locate_operands(e, &inst->operands[0], &inst->operands[1], is_structured, mask);
    count = load_src_components(e, &inst->operands[2 + is_structured], mask, TYPE_U32, components);
    branch = begin_effect(e);
    for (unsigned i = 0; i < count; i++, mask &= mask - 1)
        store_memory_word(e, &address, lowest_bit(mask), u32_id(e, components[i]));
    end_effect(e, branch, (struct value){0});
}

void emit_sync(struct emitter *e, const struct inst *inst)
{
    bool is_widened = has_switch(e, DXLIFT_SWITCH_WIDEN_BARRIERS);

    emit_barrier(e, inst->token | (is_widened ? SYNC_UAV_GLOBAL : 0));
}
