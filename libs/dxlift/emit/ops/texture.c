/* Sampling, gathering, and typed loads and stores. */
#include "emit/operand/resource_operand.h"
#include "emit/ops/discard.h"
#include "emit/ops/ops.h"

static uint32_t sign_extend(uint32_t field, unsigned bits)
{
    uint32_t sign = 1u << (bits - 1);

    return ((field & mask_of(bits)) ^ sign) - sign;
}

static uint32_t immediate_offset(const struct inst *inst, unsigned axis)
{
    return sign_extend(inst->sample_controls >> (9 + 4 * axis), 4);
}

static void add_constant_offset(struct emitter *e, struct image_operands *operands,
        const struct component *offset, unsigned axes)
{
    uint32_t any = 0;

    for (unsigned i = 0; i < axes; i++)
        any |= offset[i].id;
    if (any)
        add_optional(
                operands, SpvImageOperandsConstOffsetMask, compose(e, offset, axes, TYPE_I32).id);
}

static void add_immediate_offset(struct emitter *e, struct image_operands *operands,
        const struct inst *inst, struct image_layout layout)
{
    struct component offset[3];

    if (!inst->sample_controls || layout.dim == SpvDimCube)
        return;
    for (unsigned i = 0; i < 3; i++)
        offset[i] = literal(immediate_offset(inst, i));
    add_constant_offset(e, operands, offset, layout.axes);
}

/* gather4_po reads six signed bits of each component. */
static void add_gather_offset(
        struct emitter *e, struct image_operands *operands, const struct operand *src)
{
    struct component components[4];
    struct value offset;

    load_src_components(e, src, 3, TYPE_U32, components);
    if (are_literals(components, 2)) {
        components[0].id = sign_extend(components[0].id, 6);
        components[1].id = sign_extend(components[1].id, 6);
        add_constant_offset(e, operands, components, 2);
        return;
    }
    require(e, CAP_GATHER_OFFSET);
    offset = binary_const(e, SpvOpShiftLeftLogical, compose(e, components, 2, TYPE_I32), 26);
    offset = binary_const(e, SpvOpShiftRightArithmetic, offset, 26);
    add_optional(operands, SpvImageOperandsOffsetMask, offset.id);
}

/* Coordinates may be longer than needed, so the start of a vector needs no shuffle. */
static uint32_t float_coordinates(
        struct emitter *e, const struct component *components, unsigned count)
{
    bool is_prefix = components[0].type == TYPE_F32 && count > 1;

    for (unsigned i = 0; is_prefix && i < count; i++)
        is_prefix = components[i].id == components[0].id && components[i].index == i
                && !is_literal(components[i]);
    return is_prefix ? components[0].id : compose(e, components, count, TYPE_F32).id;
}

static uint32_t sample_coordinates(
        struct emitter *e, const struct bound_resource *bound, const struct operand *address)
{
    struct image_layout view = image_layout(bound->dimension);
    struct component components[4];
    unsigned count;

    load_src_components(e, address, address_mask(bound), TYPE_F32, components);
    count = fit_layer(bound, components);
    /* Direct3D rounds the layer to the nearest even (D3D11.3 §22.4.15), and Vulkan may round a tie
     * up. */
    if (view.is_array && components[view.axes].id) {
        struct value layer = scalar(e, components[view.axes], TYPE_F32);

        components[view.axes] = component_of(build_ext_inst(e, GLSLstd450RoundEven, &layer, 1), 0);
    }
    return float_coordinates(e, components, count);
}

/* SPIR-V wants an OpSampledImage in the block that uses it, so this skips CSE. */
static uint32_t combine_sampler(
        struct emitter *e, const struct descriptor *image, const struct operand *sampler_operand)
{
    struct descriptor sampler = load_descriptor(e, sampler_operand);
    uint32_t image_handle = load_handle(e, image);
    uint32_t sampler_handle = load_handle(e, &sampler);

    return mark_non_uniform(e, image->is_non_uniform || sampler.is_non_uniform,
            SPV_OP(&e->spv, SpvOpSampledImage, spv_sampled_image(&e->spv, image->bound->pointee),
                    image_handle, sampler_handle));
}

static uint32_t load_float_src(struct emitter *e, const struct operand *src, unsigned count)
{
    return load_src(e, src, mask_of(count), TYPE_F32).id;
}

/* `extra` is the first source after the sampler and any reference value. */
static void add_level_operands(struct emitter *e, struct image_operands *operands, unsigned flags,
        const struct operand *extra, unsigned axes)
{
    if (flags & SAMPLE_BIAS) {
        add_optional(operands, SpvImageOperandsBiasMask, load_float_src(e, extra, 1));
    } else if (flags & SAMPLE_LEVEL) {
        add_optional(operands, SpvImageOperandsLodMask, load_float_src(e, extra, 1));
    } else if (flags & SAMPLE_LEVEL_ZERO) {
        add_optional(operands, SpvImageOperandsLodMask, spv_constant(&e->spv, TYPE_F32, 0));
    } else if (flags & SAMPLE_GRADIENTS) {
        add_optional(operands, SpvImageOperandsGradMask, load_float_src(e, extra, axes));
        add_operand(operands, load_float_src(e, extra + 1, axes));
    }
}

static void add_clamp(struct emitter *e, struct image_operands *operands, const struct operand *src)
{
    /* FXC passes 0 when a program only wants the status. */
    if (src->type == OPERAND_IMMEDIATE32 && !src->literal[0])
        return;
    require(e, CAP_MIN_LOD);
    add_optional(operands, SpvImageOperandsMinLodMask, load_float_src(e, src, 1));
}

static SpvOp sample_opcode(unsigned flags)
{
    bool is_explicit = flags & (SAMPLE_LEVEL | SAMPLE_LEVEL_ZERO | SAMPLE_GRADIENTS);

    if (flags & SAMPLE_GATHER)
        return flags & SAMPLE_COMPARE ? SpvOpImageDrefGather : SpvOpImageGather;
    if (flags & SAMPLE_COMPARE)
        return is_explicit ? SpvOpImageSampleDrefExplicitLod : SpvOpImageSampleDrefImplicitLod;
    return is_explicit ? SpvOpImageSampleExplicitLod : SpvOpImageSampleImplicitLod;
}

/* Sampling a multisampled texture, and comparing on a 3D or an integer one, are undefined in
 * Direct3D but invalid in SPIR-V. They read 0. */
static bool can_sample(const struct bound_resource *bound, unsigned flags)
{
    return !is_multisampled(bound->dimension)
            && !(flags & SAMPLE_COMPARE
                    && (bound->dimension == DXLIFT_DIMENSION_3D || bound->type != TYPE_F32));
}

static void sample_texture(struct emitter *e, const struct inst *inst,
        const struct operand *resource, struct component texel[4], struct component *status)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    unsigned flags = info->detail;
    struct descriptor image = load_descriptor(e, resource);
    struct image_layout layout = image_layout(image.bound->dimension);
    const struct operand *extra = resource + 2;
    struct image_operands operands = {.count = 1};

    add_operand(&operands, sample_coordinates(e, image.bound, &inst->operands[info->dst_count]));
    if (flags & SAMPLE_COMPARE)
        add_operand(&operands, load_float_src(e, extra++, 1));
    else if (flags & SAMPLE_GATHER)
        add_operand(&operands, spv_u32(&e->spv, swizzle_component(resource[1].swizzle, 0)));
    add_level_operands(e, &operands, flags, extra, layout.axes);
    if (!(flags & SAMPLE_OFFSET))
        add_immediate_offset(e, &operands, inst, layout);
    else if (layout.dim != SpvDimCube)
        add_gather_offset(e, &operands, resource - 1);
    if (flags & SAMPLE_CLAMP)
        add_clamp(e, &operands, &inst->operands[info->operand_count - 1]);

    operands.words[0] = combine_sampler(e, &image, resource + 1);
    read_image(e, &image, sample_opcode(flags), &operands,
            (flags & (SAMPLE_COMPARE | SAMPLE_GATHER)) == SAMPLE_COMPARE ? 1 : 4, texel, status);
}

void emit_sample(struct emitter *e, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    const struct operand *resource =
            &inst->operands[info->dst_count + (info->detail & SAMPLE_OFFSET ? 2 : 1)];
    struct component texel[4] = {0};
    struct component status;
    struct component *wanted_status = status_of(e, inst, &status);

    if (can_sample(bound_resource(e, resource->ref), info->detail))
        sample_texture(e, inst, resource, texel, wanted_status);
    store_texel(e, inst, resource, texel, status);
}

void emit_lod(struct emitter *e, const struct inst *inst)
{
    const struct operand *resource = &inst->operands[2];
    struct component texel[4] = {0};

    if (can_sample(bound_resource(e, resource->ref), 0)) {
        struct descriptor image = load_descriptor(e, resource);
        uint32_t coordinates =
                load_float_src(e, &inst->operands[1], image_layout(image.bound->dimension).axes);
        uint32_t sampled = combine_sampler(e, &image, resource + 1);
        struct value levels = make_value(0, TYPE_F32, 2);

        require(e, CAP_IMAGE_QUERY);
        levels.id = SPV_OP(&e->spv, SpvOpImageQueryLod, type_of(e, levels), sampled, coordinates);
        decompose(levels, texel);
    }
    store_texel(e, inst, resource, texel, literal(0));
}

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

/* The texel's bits are read as the declared type; nothing is converted. */
void emit_store_typed(struct emitter *e, const struct inst *inst)
{
    struct descriptor image = load_descriptor(e, &inst->operands[0]);
    struct value address = load_texel_address(e, &image, &inst->operands[1]);
    struct value texel = load_src(e, &inst->operands[2], 15, image.bound->type);
    uint32_t handle = load_handle(e, &image);
    struct if_block branch = begin_effect(e);

    if (image_format(e, image.bound) == SpvImageFormatUnknown)
        require(e, CAP_WRITE_WITHOUT_FORMAT);
    SPV_DO(&e->spv, SpvOpImageWrite, handle, address.id, texel.id);
    end_effect(e, branch, (struct value){0});
}

void emit_check_access(struct emitter *e, const struct inst *inst)
{
    store_scalar(e, inst, component_of(load_src(e, &inst->operands[1], 1, TYPE_BOOL), 0));
}
