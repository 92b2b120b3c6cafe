#include "emit/ops/query.h"

#include "emit/io/samples.h"
#include "emit/operand/resource_operand.h"
#include "emit/ops/ops.h"

enum result_form {
    RESULT_FLOAT,
    RESULT_RECIPROCAL,
    RESULT_UINT
};

struct value query_image(
        struct emitter *e, const struct descriptor *image, SpvOp op, unsigned width, uint32_t level)
{
    const uint32_t operands[] = {load_handle(e, image), level};
    struct value result = make_value(0, TYPE_U32, width);

    require(e, CAP_IMAGE_QUERY);
    result.id = spv_define(&e->spv, SECTION_CODE, op, type_of(e, result), operands, level ? 2 : 1);
    return result;
}

/* Gives the size at `level` and the number of levels in w; sizes are 0 past the last level. */
static void query_texture(struct emitter *e, const struct descriptor *image, struct component level,
        unsigned mask, struct component reg[4])
{
    const struct bound_resource *bound = image->bound;
    struct image_layout view = image_layout(bound->dimension);
    unsigned width = view.sizes + (unsigned)view.is_array;
    bool has_levels = !is_storage_image(bound) && !is_multisampled(bound->dimension);
    struct component in_range = literal(UINT32_MAX);

    if (has_levels && (mask & 8 || level.id))
        reg[3] = component_of(query_image(e, image, SpvOpImageQueryLevels, 1, 0), 0);
    if (level.id)
        in_range = index_below(e, level, has_levels ? reg[3] : literal(1));
    if (!has_levels) {
        decompose(query_image(e, image, SpvOpImageQuerySize, width, 0), reg);
        /* An empty slot has no levels. */
        reg[3] = mask & 8 ? index_min(e, reg[0], 1) : literal(0);
    } else if (mask & 7) {
        level = index_select(e, in_range, level, literal(0));
        decompose(query_image(e, image, SpvOpImageQuerySizeLod, width, u32_id(e, level)), reg);
    }

    if (view.is_array != image_layout(bound->info.dimension).is_array)
        reg[view.sizes] = literal(!view.is_array);
    for (unsigned i = 0; i < 3; i++) {
        if (mask >> i & 1 && reg[i].id)
            reg[i] = index_select(e, in_range, reg[i], literal(0));
    }
}

static struct component to_float(struct emitter *e, struct component number, bool is_inverted)
{
    struct value value;

    if (is_literal(number) && !is_inverted)
        return literal(float_bits((float)number.id));
    value = unary(e, SpvOpConvertUToF, TYPE_F32, scalar(e, number, TYPE_U32));
    if (is_inverted)
        value = binary(e, SpvOpFDiv, constant_like(e, value, float_bits(1)), value);
    return component_of(value, 0);
}

void emit_size(struct emitter *e, const struct inst *inst)
{
    const struct operand *resource = &inst->operands[2];
    unsigned mask = swizzle_mask(resource->swizzle, result_mask(e, 0));
    unsigned form = bit_field(inst->token, TOKEN_CONTROL_SHIFT, 2);
    struct descriptor image = load_descriptor(e, resource);
    unsigned sizes = image_layout(image.bound->dimension).sizes;
    struct component reg[4] = {0};

    query_texture(e, &image, load_word_src(e, &inst->operands[1]), mask, reg);
    for (; form < RESULT_UINT && mask; mask &= mask - 1) {
        unsigned i = lowest_bit(mask);

        reg[i] = to_float(e, reg[i], form == RESULT_RECIPROCAL && i < sizes);
    }
    store_texel(e, inst, resource, reg, literal(0));
}

/* In texels or in words. A buffer that is only an address has no length to ask for. */
static struct component buffer_length(struct emitter *e, const struct descriptor *buffer)
{
    struct value length = make_value(0, TYPE_U32, 1);
    uint32_t block;

    if (buffer->bound->has_view_offset)
        return view_length(e, buffer);
    if (is_texel_buffer(buffer->bound))
        return component_of(query_image(e, buffer, SpvOpImageQuerySize, 1, 0), 0);
    if (buffer->bound->descriptor == DXLIFT_DESCRIPTOR_NONE) {
        warn(e, DXLIFT_WARNING_UNKNOWN_BUFFER_SIZE);
        return literal(0);
    }
    block = descriptor_pointer(e, buffer);
    length.id = SPV_OP(&e->spv, SpvOpArrayLength, type_of(e, length), block, 0);
    return component_of(length, 0);
}

void emit_buffer_size(struct emitter *e, const struct inst *inst)
{
    struct descriptor buffer = load_descriptor(e, &inst->operands[1]);
    const struct dxlift_resource *info = &buffer.bound->info;
    struct component size = buffer_length(e, &buffer);

    if (info->dimension == DXLIFT_DIMENSION_RAW)
        size = index_multiply(e, size, 4);
    else if (info->size > 4)
        size = component_of(
                binary_const(e, SpvOpUDiv, scalar(e, size, TYPE_U32), info->size / 4), 0);
    store_scalar(e, inst, size);
}

static struct component sample_count(struct emitter *e, const struct operand *resource)
{
    struct descriptor image;

    if (resource->type == OPERAND_RASTERIZER)
        return load_parameter(e, PARAMETER_SAMPLE_COUNT);
    if (!is_multisampled(bound_resource(e, resource->ref)->dimension))
        return literal(1);
    image = load_descriptor(e, resource);
    return component_of(query_image(e, &image, SpvOpImageQuerySamples, 1, 0), 0);
}

void emit_sample_info(struct emitter *e, const struct inst *inst)
{
    struct component reg[4] = {sample_count(e, &inst->operands[1])};

    if (!bit_field(inst->token, TOKEN_CONTROL_SHIFT, 2))
        reg[0] = to_float(e, reg[0], false);
    store_texel(e, inst, &inst->operands[1], reg, literal(0));
}

void emit_sample_pos(struct emitter *e, const struct inst *inst)
{
    struct component count = sample_count(e, &inst->operands[1]);
    struct component index = load_word_src(e, &inst->operands[2]);
    struct component reg[4] = {0};

    decompose(standard_sample_position(e, count, index), reg);
    store_texel(e, inst, &inst->operands[1], reg, literal(0));
}
