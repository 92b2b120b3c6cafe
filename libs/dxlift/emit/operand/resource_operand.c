#include "emit/operand/resource_operand.h"

/* The status is opaque to a program, so it can be the answer of check_access_fully_mapped. */
struct component *status_of(struct emitter *e, const struct inst *inst, struct component *status)
{
    *status = literal(UINT32_MAX);
    if (opcode_info(inst->opcode)->dst_count != 2 || !result_mask(e, 1))
        return NULL;
    if (has_feature(e, DXLIFT_FEATURE_SPARSE_RESIDENCY))
        return status;
    warn(e, DXLIFT_WARNING_ALWAYS_RESIDENT);
    return NULL;
}

void store_texel(struct emitter *e, const struct inst *inst, const struct operand *resource,
        const struct component texel[4], struct component status)
{
    const struct component statuses[4] = {status, status, status, status};
    struct component components[4];

    apply_swizzle(texel, resource->swizzle, result_mask(e, 0), components);
    if (opcode_info(inst->opcode)->dst_count == 2)
        store_pair(e, inst, components, statuses);
    else
        store_components(e, inst, components);
}

struct value load_texel_address(
        struct emitter *e, const struct descriptor *image, const struct operand *address)
{
    struct component components[4];
    unsigned count =
            load_src_components(e, address, address_mask(image->bound), TYPE_U32, components);

    components[0] = apply_view_offset(e, image, components[0]);
    return compose(e, components, count, TYPE_U32);
}

struct word_address locate_words(struct emitter *e, const struct operand *memory,
        struct component structure, struct component byte, unsigned span)
{
    struct component word = index_shift_right(e, byte, 2);

    if (memory->type == OPERAND_SHARED_MEMORY)
        return locate_shared_words(e, memory->ref, structure, word);
    return locate_buffer_words(e, load_descriptor(e, memory), structure, word, span);
}
