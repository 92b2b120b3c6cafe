#include "emit/ops/offset.h"

#include "emit/operand/operand.h"
#include "emit/ops/query.h"

enum {
    GATHER_OFFSET_BITS = 6, /* D3D11.3 §22.4.4 */
    /* The least that minTexelGatherOffset and maxTexelGatherOffset reach. */
    LEAST_SAFE_OFFSET = -8,
    MOST_SAFE_OFFSET = 7,
};

static uint32_t sign_extend(uint32_t field, unsigned bits)
{
    uint32_t sign = 1u << (bits - 1);

    return ((field & mask_of(bits)) ^ sign) - sign;
}

uint32_t immediate_offset(const struct inst *inst, unsigned axis)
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

void add_immediate_offset(struct emitter *e, struct image_operands *operands,
        const struct inst *inst, struct image_layout layout)
{
    struct component offset[3];

    if (!inst->sample_controls || layout.dim == SpvDimCube)
        return;
    for (unsigned i = 0; i < 3; i++)
        offset[i] = literal(immediate_offset(inst, i));
    add_constant_offset(e, operands, offset, layout.axes);
}

static void move_coordinates(struct emitter *e, const struct descriptor *image, struct value texels,
        struct component coordinates[4])
{
    struct image_layout layout = image_layout(image->bound->dimension);
    uint32_t level = spv_u32(&e->spv, 0);
    struct component sizes[4] = {0};
    struct value size, shift;

    decompose(query_image(e, image, SpvOpImageQuerySizeLod, 2u + layout.is_array, level), sizes);
    size = unary(e, SpvOpConvertUToF, TYPE_F32, compose(e, sizes, 2, TYPE_U32));
    shift = binary(e, SpvOpFDiv, unary(e, SpvOpConvertSToF, TYPE_F32, texels), size);
    decompose(binary(e, SpvOpFAdd, compose(e, coordinates, 2, TYPE_F32), shift), coordinates);
}

/* Leaves the safe part in `offset`, and returns the rest; that has the id 0 if there is none. */
static struct value split_offset(struct emitter *e, struct component offset[4])
{
    struct component rest[4] = {0};
    struct value arguments[3], safe;

    if (are_literals(offset, 2)) {
        for (unsigned i = 0; i < 2; i++) {
            int32_t whole = (int32_t)offset[i].id;
            int32_t part = whole < LEAST_SAFE_OFFSET ? LEAST_SAFE_OFFSET : whole;

            offset[i].id = (uint32_t)(part > MOST_SAFE_OFFSET ? MOST_SAFE_OFFSET : part);
            rest[i].id = (uint32_t)whole - offset[i].id;
        }
        return rest[0].id || rest[1].id ? compose(e, rest, 2, TYPE_I32) : (struct value){0};
    }
    arguments[0] = compose(e, offset, 2, TYPE_I32);
    arguments[1] = constant_like(e, arguments[0], (uint32_t)LEAST_SAFE_OFFSET);
    arguments[2] = constant_like(e, arguments[0], MOST_SAFE_OFFSET);
    safe = build_ext_inst(e, GLSLstd450SClamp, arguments, 3);
    decompose(safe, offset);
    return binary(e, SpvOpISub, arguments[0], safe);
}

void load_gather_offset(struct emitter *e, const struct descriptor *image,
        const struct operand *src, struct component offset[4], struct component coordinates[4])
{
    struct value value;

    load_src_components(e, src, 3, TYPE_U32, offset);
    if (are_literals(offset, 2)) {
        offset[0].id = sign_extend(offset[0].id, GATHER_OFFSET_BITS);
        offset[1].id = sign_extend(offset[1].id, GATHER_OFFSET_BITS);
    } else {
        value = compose(e, offset, 2, TYPE_I32);
        value = binary_const(e, SpvOpShiftLeftLogical, value, 32 - GATHER_OFFSET_BITS);
        value = binary_const(e, SpvOpShiftRightArithmetic, value, 32 - GATHER_OFFSET_BITS);
        decompose(value, offset);
    }
    if (has_feature(e, DXLIFT_FEATURE_WIDE_GATHER_OFFSET)) {
        use_feature(e, DXLIFT_FEATURE_WIDE_GATHER_OFFSET);
        return;
    }
    value = split_offset(e, offset);
    if (value.id)
        move_coordinates(e, image, value, coordinates);
}

void add_gather_offset(
        struct emitter *e, struct image_operands *operands, const struct component offset[4])
{
    if (are_literals(offset, 2)) {
        add_constant_offset(e, operands, offset, 2);
        return;
    }
    require(e, CAP_GATHER_OFFSET);
    add_optional(operands, SpvImageOperandsOffsetMask, compose(e, offset, 2, TYPE_I32).id);
}
