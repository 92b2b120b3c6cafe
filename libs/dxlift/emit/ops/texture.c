/* Typed loads and stores. */
#include "emit/operand/resource_operand.h"
#include "emit/ops/discard.h"
#include "emit/ops/offset.h"
#include "emit/ops/ops.h"

/* The level is always the address's w. A view that is multisampled against its declaration gives
 * its first sample, and one that is not gives its first level. */
static void add_fetch_operands(struct emitter *e, struct image_operands *operands,
        const struct inst *inst, const struct descriptor *image, const struct operand *address)
{
    const struct bound_resource *bound = image->bound;
    bool has_sample = inst->opcode == OP_LD_MS || inst->opcode == OP_LD_MS_S;
    struct component components[4];

    load_src_components(e, address, address_mask(bound), TYPE_U32, components);
    if (is_buffer(bound->dimension)) {
        components[0] = index_add(e, components[0], literal(immediate_offset(inst, 0)));
        add_operand(operands, u32_id(e, apply_view_offset(e, image, components[0])));
        return;
    }
    add_operand(operands, compose(e, components, fit_layer(bound, components), TYPE_U32).id);

    components[0] = literal(0);
    if (!is_multisampled(bound->dimension)) {
        if (!has_sample && !is_multisampled(bound->info.dimension))
            load_src_components(e, address, 8, TYPE_U32, components);
        add_optional(operands, SpvImageOperandsLodMask, u32_id(e, components[0]));
    }
    add_immediate_offset(e, operands, inst, image_layout(bound->dimension));
    if (is_multisampled(bound->dimension))
        add_optional(operands, SpvImageOperandsSampleMask,
                u32_id(e, has_sample ? load_word_src(e, address + 2) : literal(0)));
}

void emit_fetch(struct emitter *e, const struct inst *inst)
{
    const struct operand *address = &inst->operands[opcode_info(inst->opcode)->dst_count];
    struct descriptor image = load_descriptor(e, address + 1);
    bool is_storage = is_storage_image(image.bound);
    struct image_operands operands = {.count = 1};
    struct component texel[4], status;

    if (is_storage)
        add_operand(&operands, load_texel_address(e, &image, address).id);
    else
        add_fetch_operands(e, &operands, inst, &image, address);
    operands.words[0] = load_handle(e, &image);
    read_image(e, &image, is_storage ? SpvOpImageRead : SpvOpImageFetch, &operands, 4, texel,
            status_of(e, inst, &status));
    store_texel(e, inst, address + 1, texel, status);
}

/* NaN becomes 0 in a normalised format (D3D11.3 §3.2.3.4, §3.2.3.6); Vulkan leaves it open. */
static struct value load_stored_texel(
        struct emitter *e, const struct bound_resource *bound, const struct operand *src)
{
    struct value texel = load_src(e, src, 15, bound->type);

    if (bound->info.return_type != DXLIFT_RETURN_UNORM
            && bound->info.return_type != DXLIFT_RETURN_SNORM)
        return texel;
    return build_select_const(e, unary(e, SpvOpIsNan, TYPE_BOOL, texel), 0, texel);
}

/* The texel's bits are read as the declared type; nothing is converted. */
void emit_store_typed(struct emitter *e, const struct inst *inst)
{
    struct descriptor image = load_descriptor(e, &inst->operands[0]);
    struct value address = load_texel_address(e, &image, &inst->operands[1]);
    struct value texel = load_stored_texel(e, image.bound, &inst->operands[2]);
    uint32_t handle = load_handle(e, &image);
    struct if_block branch = begin_effect(e);

    write_image(e, &image, handle, address.id, texel.id);
    end_effect(e, branch, (struct value){0});
}

void emit_check_access(struct emitter *e, const struct inst *inst)
{
    store_scalar(e, inst, component_of(load_src(e, &inst->operands[1], 1, TYPE_BOOL), 0));
}
