/* Atomics and UAV counters. The pointer, the operands and the result all have the resource's type;
 * only the opcode says whether they are signed. Direct3D's atomics imply no fence. */
#include "emit/operand/resource_operand.h"
#include "emit/ops/discard.h"
#include "emit/ops/ops.h"
#include "emit/resource/barrier.h"

struct atomic_target {
    uint32_t pointer; /* 0 if it is known to be out of range. */
    enum type type;
    SpvScope scope;
};

/* `place` is a word's index, or a texel's coordinates. */
static struct atomic_target target_in(
        struct emitter *e, const struct descriptor *resource, uint32_t place)
{
    struct spv *b = &e->spv;
    struct atomic_target target = {0, resource->bound->type, device_scope(e)};
    uint32_t image, sample, type;

    if (!is_storage_image(resource->bound)) {
        target.pointer = element_pointer(e, resource, place);
        return target;
    }
    image = descriptor_pointer(e, resource);
    sample = spv_u32(b, 0);
    type = spv_pointer(b, SpvStorageClassImage, spv_type(b, target.type, 1));
    target.pointer = mark_non_uniform(e, resource->is_non_uniform,
            SPV_OP(b, SpvOpImageTexelPointer, type, image, place, sample));
    return target;
}

static struct atomic_target find_target(
        struct emitter *e, const struct operand *memory, const struct operand *address)
{
    bool is_shared = memory->type == OPERAND_SHARED_MEMORY;
    bool is_structured = is_shared ? e->shader->shared[memory->ref].stride
                                   : bound_resource(e, memory->ref)->info.size;
    struct word_address words;
    struct component components[4];

    if (!is_shared && !is_raw_or_structured(bound_resource(e, memory->ref)->dimension)) {
        struct descriptor image = load_descriptor(e, memory);

        return target_in(e, &image, load_texel_address(e, &image, address).id);
    }
    load_src_components(e, address, is_structured ? 3 : 1, TYPE_U32, components);
    words = locate_words(e, memory, components[0], components[is_structured], 1);
    if (is_shared)
        return (struct atomic_target){shared_pointer(e, &words, 0), TYPE_U32, SpvScopeWorkgroup};
    return target_in(e, &words.buffer, u32_id(e, word_index(e, &words, 0)));
}

/* `values` are the operands after the semantics. Returns what the memory held. */
static struct value run_atomic(struct emitter *e, SpvOp op, struct atomic_target target,
        const uint32_t *values, size_t value_count)
{
    struct value old = make_value(0, target.type, 1);
    uint32_t operands[6] = {target.pointer, spv_u32(&e->spv, target.scope)};
    size_t count = op == SpvOpAtomicCompareExchange ? 4 : 3;
    struct if_block branch;

    operands[2] = operands[3] = spv_u32(&e->spv, SpvMemorySemanticsMaskNone);
    for (size_t i = 0; i < value_count; i++)
        operands[count++] = values[i];
    branch = begin_effect(e);
    old.id = spv_define(&e->spv, SECTION_CODE, op, type_of(e, old), operands, count);
    return end_effect(e, branch, old);
}

void emit_atomic(struct emitter *e, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    const struct operand *memory = &inst->operands[info->dst_count - 1];
    struct atomic_target target = find_target(e, memory, memory + 1);
    size_t count = info->operand_count - info->dst_count - 1u;
    struct component result = literal(0);
    uint32_t values[2] = {0};

    /* Direct3D gives the comparand before the new value, and SPIR-V after it. */
    for (size_t i = 0; i < count; i++)
        values[count - 1 - i] = scalar(e, load_word_src(e, memory + 2 + i), target.type).id;
    if (target.pointer)
        result = component_of(run_atomic(e, info->detail, target, values, count), 0);
    if (info->dst_count == 2)
        store_scalar(e, inst, result);
}

/* imm_atomic_alloc returns the old count, but imm_atomic_consume the new one (D3D11.3 §22.17.18).
 */
static struct value step_counter(
        struct emitter *e, const struct inst *inst, const struct descriptor *counter)
{
    struct atomic_target target = target_in(e, counter, spv_u32(&e->spv, 0));
    struct value count = run_atomic(e, detail_of(inst), target, NULL, 0);

    return inst->opcode == OP_IMM_ATOMIC_CONSUME ? binary_const(e, SpvOpISub, count, 1) : count;
}

void emit_counter(struct emitter *e, const struct inst *inst)
{
    const struct operand *uav = &inst->operands[1];
    struct descriptor counter =
            find_descriptor(e, bound_resource(e, uav->ref)->counter, load_descriptor_index(e, uav));
    struct value address, is_bound;
    struct if_block branch;

    if (counter.base) {
        store_scalar(e, inst, component_of(step_counter(e, inst, &counter), 0));
        return;
    }
    address = load_address(e, &counter);
    is_bound = coerce(e, address, TYPE_BOOL);
    is_bound.width = 1;
    branch = push_if(e, unary(e, SpvOpAny, TYPE_BOOL, is_bound));
    counter.base = address_pointer(e, &counter, address);
    store_scalar(e, inst, component_of(pop_if_phi(e, branch, step_counter(e, inst, &counter)), 0));
}
