/* Shifts and bit fields. Direct3D uses the low five bits of a count, a width or an offset, where
 * SPIR-V leaves everything from 32 up undefined. */
#include "emit/instructions.h"

enum {
    FIVE_BITS_ZEROS = 27
};

/* The leading zeros of a shift's result, for counts from `least` to `most`. */
static unsigned shifted_zeros(unsigned opcode, unsigned zeros, unsigned least, unsigned most)
{
    if (opcode == OP_ISHL)
        return max_u32(zeros, most) - most;
    return opcode == OP_USHR || zeros ? zeros + least : 0;
}

void emit_shift(struct emitter *e, const struct inst *inst)
{
    struct value bits = load_operand(e, inst, 1, TYPE_U32);
    struct lane lanes[4];
    unsigned width = fetch_as(e, &inst->operands[2], result_mask(e, 0), TYPE_U32, lanes);
    unsigned least = 31, most = 0;
    struct value count;

    for (unsigned i = 0; i < width; i++) {
        if (is_literal(lanes[i]))
            lanes[i].id &= 31;
        least = is_literal(lanes[i]) ? min_u32(least, lanes[i].id) : 0;
        most = max_u32(most, min_u32(largest_index(lanes[i]), 31));
    }
    count = gather(e, lanes, width, TYPE_U32);
    if (count.zeros < FIVE_BITS_ZEROS)
        count = binary_const(e, SpvOpBitwiseAnd, count, 31);
    store_result(e, inst,
            with_zeros(binary(e, detail_of(inst), bits, count),
                    shifted_zeros(inst->opcode, bits.zeros, least, most)));
}

struct bit_fields {
    struct lane width[4];
    struct lane offset[4];
    struct lane bits[4];
    struct lane base[4]; /* For bfi. */
    unsigned count;
};

/* A field ends at the top of the word. */
static struct lane field_width(struct emitter *e, struct lane width, struct lane offset)
{
    struct value arguments[2];

    if (is_literal(offset))
        return index_min(e, width, 32 - offset.id);
    if (largest_index(width) + largest_index(offset) <= 32)
        return width;
    arguments[0] = scalar(e, width, TYPE_U32);
    arguments[1] = scalar(e, offset, TYPE_U32);
    arguments[1] = binary(e, SpvOpISub, constant_like(e, arguments[1], 32), arguments[1]);
    return lane_of(with_zeros(math(e, GLSLstd450UMin, arguments, 2), lane_zeros(width)), 0);
}

/* SPIR-V takes one width and offset for the `count` components from `first` on. */
static struct value native_bit_field(struct emitter *e, const struct inst *inst,
        const struct bit_fields *fields, unsigned first, unsigned count)
{
    struct lane offset = index_and(e, fields->offset[first], 31);
    struct lane width = field_width(e, index_and(e, fields->width[first], 31), offset);
    struct value result = gather(e, fields->bits + first, count, TYPE_U32);
    uint32_t operands[4];
    size_t operand_count = 0;

    if (inst->opcode == OP_BFI)
        operands[operand_count++] = gather(e, fields->base + first, count, TYPE_U32).id;
    operands[operand_count++] = result.id;
    operands[operand_count++] = u32_id(e, offset);
    operands[operand_count++] = u32_id(e, width);
    result.id = spv_define(
            &e->spv, SECTION_CODE, detail_of(inst), type_of(e, result), operands, operand_count);
    return with_zeros(result, inst->opcode == OP_UBFE ? 32 - largest_index(width) : 0);
}

/* Literal fields that differ between components are shifts and masks of the whole vector. */
static struct value literal_bit_fields(
        struct emitter *e, const struct inst *inst, struct bit_fields *fields)
{
    struct value result = gather(e, fields->bits, fields->count, TYPE_U32);
    struct lane masks[4] = {0}, others[4] = {0};
    bool inserts = inst->opcode == OP_BFI;
    struct value mask, base;

    for (unsigned i = 0; i < fields->count; i++) {
        fields->offset[i].id &= 31;
        masks[i].id = mask_of(fields->width[i].id & 31) << (inserts ? fields->offset[i].id : 0);
        others[i].id = ~masks[i].id;
    }
    result = binary(e, inserts ? SpvOpShiftLeftLogical : SpvOpShiftRightLogical, result,
            gather(e, fields->offset, fields->count, TYPE_U32));
    mask = gather(e, masks, fields->count, TYPE_U32);
    result = with_zeros(binary(e, SpvOpBitwiseAnd, result, mask), mask.zeros);
    if (!inserts)
        return result;
    base = gather(e, fields->base, fields->count, TYPE_U32);
    if (base.zeros == 32)
        return result;
    mask = binary(e, SpvOpBitwiseAnd, base, gather(e, others, fields->count, TYPE_U32));
    return with_zeros(binary(e, SpvOpBitwiseOr, result, mask), min_u32(result.zeros, base.zeros));
}

void emit_bit_field(struct emitter *e, const struct inst *inst)
{
    unsigned mask = result_mask(e, 0);
    struct bit_fields fields;
    struct lane results[4];
    bool is_uniform = true;

    fields.count = fetch_as(e, &inst->operands[1], mask, TYPE_U32, fields.width);
    fetch_as(e, &inst->operands[2], mask, TYPE_U32, fields.offset);
    fetch_as(e, &inst->operands[3], mask, TYPE_U32, fields.bits);
    if (inst->opcode == OP_BFI)
        fetch_as(e, &inst->operands[4], mask, TYPE_U32, fields.base);
    for (unsigned i = 1; i < fields.count; i++)
        is_uniform &= same_lane(fields.width[i], fields.width[0])
                && same_lane(fields.offset[i], fields.offset[0]);

    if (is_uniform) {
        spread(native_bit_field(e, inst, &fields, 0, fields.count), results);
    } else if (inst->opcode != OP_IBFE && are_literals(fields.width, fields.count)
            && are_literals(fields.offset, fields.count)) {
        spread(literal_bit_fields(e, inst, &fields), results);
    } else {
        for (unsigned i = 0; i < fields.count; i++)
            results[i] = lane_of(native_bit_field(e, inst, &fields, i, 1), 0);
    }
    store_lanes(e, inst, results);
}

/* Direct3D counts from the top bit, and keeps -1 for no match. */
void emit_first_bit(struct emitter *e, const struct inst *inst)
{
    struct value bit = load_operand(e, inst, 1, TYPE_U32);
    struct value is_missing, from_top;

    bit = math(e, detail_of(inst), &bit, 1);
    is_missing = compare_const(e, SpvOpIEqual, bit, UINT32_MAX);
    from_top = binary(e, SpvOpISub, constant_like(e, bit, 31), bit);
    store_result(e, inst, choose(e, is_missing, bit, from_top));
}
