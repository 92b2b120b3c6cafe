#include "emit/resource/image.h"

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

/* A storage image's accesses have no other optional operand. */
static void add_memory_operands(struct image_operands *operands, struct memory_operands memory)
{
    ASSERT(!operands->mask_at);
    for (uint32_t i = 0; i < memory.count; i++)
        add_operand(operands, memory.words[i]);
}

void write_image(struct emitter *e, const struct descriptor *image, uint32_t handle,
        uint32_t address, uint32_t texel)
{
    struct image_operands operands = {.words = {handle, address, texel}, .count = 3};

    if (image_format(e, image->bound) == SpvImageFormatUnknown)
        require(e, CAP_WRITE_WITHOUT_FORMAT);
    add_memory_operands(&operands, texel_operands(e, image->bound, true));
    spv_write(&e->spv, SECTION_CODE, SpvOpImageWrite, operands.words, operands.count);
}

void read_image(struct emitter *e, const struct descriptor *image, SpvOp op,
        const struct image_operands *operands, unsigned width, struct component texel[4],
        struct component *status)
{
    struct spv *b = &e->spv;
    struct value result = make_value(0, image->bound->type, width);
    uint32_t type = type_of(e, result);
    struct image_operands with_scope;

    if (op == SpvOpImageRead) {
        if (image_format(e, image->bound) == SpvImageFormatUnknown)
            require(e, CAP_READ_WITHOUT_FORMAT);
        with_scope = *operands;
        add_memory_operands(&with_scope, texel_operands(e, image->bound, false));
        operands = &with_scope;
    }
    if (status) {
        struct value code = make_value(0, TYPE_U32, 1);
        uint32_t code_type = type_of(e, code);
        uint32_t pair = spv_define(b, SECTION_CODE, sparse_form(op), spv_pair(b, code_type, type),
                operands->words, operands->count);

        require(e, CAP_SPARSE_RESIDENCY);
        code.id = SPV_OP(b, SpvOpCompositeExtract, code_type, pair, 0);
        *status = component_of(unary(e, SpvOpImageSparseTexelsResident, TYPE_BOOL, code), 0);
        result.id = SPV_OP(b, SpvOpCompositeExtract, type, pair, 1);
    } else {
        result.id = spv_define_some(b, SECTION_CODE, op, type, operands->words,
                ARRAY_SIZE(operands->words), operands->count);
    }
    decompose_four(result, texel);
    if (width == 1)
        texel[1] = texel[2] = texel[3] = texel[0];
}

/* Word 0 is the view's start and word 1 its length, in texels or in words. */
static struct component view_extent(
        struct emitter *e, const struct descriptor *buffer, unsigned word)
{
    if (is_texel_buffer(buffer->bound))
        return load_view_word(e, buffer->element, 2 + word);
    return index_shift_right(e, load_view_word(e, buffer->element, word), 2);
}

struct component view_length(struct emitter *e, const struct descriptor *buffer)
{
    return view_extent(e, buffer, 1);
}

struct component apply_view_offset(
        struct emitter *e, const struct descriptor *buffer, struct component index)
{
    struct component in_range;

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

unsigned fit_layer(const struct bound_resource *bound, struct component address[4])
{
    struct image_layout view = image_layout(bound->dimension);

    if (view.is_array && !image_layout(bound->info.dimension).is_array)
        address[view.axes] = literal(0);
    return view.axes + (unsigned)view.is_array;
}
