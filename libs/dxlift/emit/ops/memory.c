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

    load_words(e, &address, mask, words, wanted_status);
    store_texel(e, inst, memory, words, status);
}

void emit_store(struct emitter *e, const struct inst *inst)
{
    bool is_structured = inst->opcode == OP_STORE_STRUCTURED;
    unsigned mask = inst->operands[0].mask;
    struct word_address address;
    struct component components[4], words[4] = {0};
    struct if_block branch;
    unsigned count;

    if (!mask)
        return;
    address = locate_operands(e, &inst->operands[0], &inst->operands[1], is_structured, mask);
    count = load_src_components(e, &inst->operands[2 + is_structured], mask, TYPE_U32, components);
    for (unsigned i = 0; i < count; i++)
        words[mask_components(mask)[i]] = components[i];
    branch = begin_effect(e);
    store_words(e, &address, mask, words);
    end_effect(e, branch, (struct value){0});
}

void emit_sync(struct emitter *e, const struct inst *inst)
{
    bool is_widened = has_switch(e, DXLIFT_SWITCH_WIDEN_BARRIERS);

    emit_barrier(e, inst->token | (is_widened ? SYNC_UAV_GLOBAL : 0));
}
