#include "emit/image.h"

static SpvOp sparse_form(SpvOp op)
{
    switch (op) {
    case SpvOpImageFetch:
        return SpvOpImageSparseFetch;
    case SpvOpImageRead:
        return SpvOpImageSparseRead;
    case SpvOpImageGather:
        return SpvOpImageSparseGather;
    case SpvOpImageDrefGather:
        return SpvOpImageSparseDrefGather;
    default:
        return op - SpvOpImageSampleImplicitLod + SpvOpImageSparseSampleImplicitLod;
    }
}

void read_image(struct emitter *e, const struct descriptor *image, SpvOp op,
        const struct image_operands *operands, unsigned width, struct lane texel[4],
        struct lane *status)
{
    struct spv *b = &e->spv;
    struct value result = make_value(0, image->bound->type, width);
    uint32_t type = type_of(e, result);

    if (op == SpvOpImageRead && image_format(e, image->bound) == SpvImageFormatUnknown)
        require(e, NEED_READ_WITHOUT_FORMAT);
    if (status) {
        struct value code = make_value(0, TYPE_U32, 1);
        uint32_t code_type = type_of(e, code);
        uint32_t pair = spv_define(b, SECTION_CODE, sparse_form(op), spv_pair(b, code_type, type),
                operands->words, operands->count);

        require(e, NEED_SPARSE_RESIDENCY);
        code.id = SPV_OP(b, SpvOpCompositeExtract, code_type, pair, 0);
        *status = lane_of(unary(e, SpvOpImageSparseTexelsResident, TYPE_BOOL, code), 0);
        result.id = SPV_OP(b, SpvOpCompositeExtract, type, pair, 1);
    } else {
        result.id = spv_define_some(b, SECTION_CODE, op, type, operands->words,
                ARRAY_SIZE(operands->words), operands->count);
    }
    spread_four(result, texel);
    if (width == 1)
        texel[1] = texel[2] = texel[3] = texel[0];
}

/* The status is opaque to a program, so it can be the answer of check_access_fully_mapped. */
struct lane *status_of(struct emitter *e, const struct inst *inst, struct lane *status)
{
    *status = literal(UINT32_MAX);
    return opcode_info(inst->opcode)->dst_count == 2 && result_mask(e, 1)
                    && has_feature(e, DXLIFT_FEATURE_SPARSE_RESIDENCY)
            ? status
            : NULL;
}

void store_texel(struct emitter *e, const struct inst *inst, const struct operand *resource,
        const struct lane texel[4], struct lane status)
{
    const struct lane statuses[4] = {status, status, status, status};
    struct lane lanes[4];

    apply_swizzle(texel, resource->swizzle, result_mask(e, 0), lanes);
    if (opcode_info(inst->opcode)->dst_count == 2)
        store_pair(e, inst, lanes, statuses);
    else
        store_lanes(e, inst, lanes);
}

/* Word 0 is the view's start and word 1 its length, in texels or in words. */
static struct lane view_extent(struct emitter *e, const struct descriptor *buffer, unsigned word)
{
    if (is_texel_buffer(buffer->bound))
        return load_view_word(e, buffer->element, 2 + word);
    return index_shift_right(e, load_view_word(e, buffer->element, word), 2);
}

struct lane view_length(struct emitter *e, const struct descriptor *buffer)
{
    return view_extent(e, buffer, 1);
}

struct lane apply_view_offset(struct emitter *e, const struct descriptor *buffer, struct lane index)
{
    struct lane in_range;

    if (!buffer->bound->has_view_offset)
        return index;
    in_range = index_below(e, index, view_length(e, buffer));
    index = index_add(e, index, view_extent(e, buffer, 0));
    return index_select(e, in_range, index,
            literal(is_raw_or_structured(buffer->bound->dimension) ? REJECTED_WORD
                                                                   : REJECTED_TEXEL));
}

unsigned address_mask(const struct bound_resource *bound)
{
    struct image_layout declared = image_layout(bound->info.dimension);

    return mask_of(declared.axes + (unsigned)declared.is_array);
}

unsigned fit_layer(const struct bound_resource *bound, struct lane address[4])
{
    struct image_layout view = image_layout(bound->dimension);

    if (view.is_array && !image_layout(bound->info.dimension).is_array)
        address[view.axes] = literal(0);
    return view.axes + (unsigned)view.is_array;
}

struct value load_texel_address(
        struct emitter *e, const struct descriptor *image, const struct operand *address)
{
    struct lane lanes[4];
    unsigned count = fetch_as(e, address, address_mask(image->bound), TYPE_U32, lanes);

    lanes[0] = apply_view_offset(e, image, lanes[0]);
    return gather(e, lanes, count, TYPE_U32);
}
