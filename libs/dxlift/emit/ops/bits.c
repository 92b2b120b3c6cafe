/* Shifts and bit fields. Direct3D uses the low five bits of a count, a width or an offset (D3D11.3
 * §22.11), where SPIR-V leaves everything from 32 up undefined. */
#include "emit/ops/ops.h"
#include "emit/resource/factor.h"

enum {
    FIVE_BITS_ZEROS = 27
};

/* The leading zeros of a shift's result, for counts from `least` to `most`. */
static unsigned shifted_leading_zeros(
        unsigned opcode, unsigned zeros, unsigned least, unsigned most)
{
    if (opcode == OP_ISHL)
        return max_u32(zeros, most) - most;
    return opcode == OP_USHR || zeros ? zeros + least : 0;
}

void emit_shift(struct emitter *e, const struct inst *inst)
{
    struct value bits = load_operand(e, inst, 1, TYPE_U32);
    struct component components[4];
    unsigned width =
            load_src_components(e, &inst->operands[2], result_mask(e, 0), TYPE_U32, components);
    unsigned least = 31, most = 0;
    struct value count;

    for (unsigned i = 0; i < width; i++) {
        if (is_literal(components[i]))
            components[i].id &= 31;
        least = is_literal(components[i]) ? min_u32(least, components[i].id) : 0;
        most = max_u32(most, min_u32(largest_index(components[i]), 31));
    }
    count = compose(e, components, width, TYPE_U32);
    if (count.leading_zeros < FIVE_BITS_ZEROS)
        count = binary_const(e, SpvOpBitwiseAnd, count, 31);
    bits = with_leading_zeros(binary(e, detail_of(inst), bits, count),
            shifted_leading_zeros(inst->opcode, bits.leading_zeros, least, most));
    if (inst->opcode == OP_ISHL)
        note_factors(e, bits, &inst->operands[2], result_mask(e, 0), true);
    store_result(e, inst, bits);
}

struct bit_fields {
    struct component width[4];
    struct component offset[4];
    struct component bits[4];
    struct component base[4]; /* For bfi. */
    unsigned count;
};

/* Direct3D cuts a field off at the top of the word (D3D11.3 §22.11.11), where SPIR-V leaves offset
 * + count > 32 undefined. */
static struct component field_width(
        struct emitter *e, struct component width, struct component offset)
{
    struct value arguments[2];

    if (is_literal(offset))
        return index_min(e, width, 32 - offset.id);
    if (largest_index(width) + largest_index(offset) <= 32)
        return width;
    arguments[0] = scalar(e, width, TYPE_U32);
    arguments[1] = scalar(e, offset, TYPE_U32);
    arguments[1] = binary(e, SpvOpISub, constant_like(e, arguments[1], 32), arguments[1]);
    return component_of(with_leading_zeros(build_ext_inst(e, GLSLstd450UMin, arguments, 2),
                                known_leading_zeros(width)),
            0);
}

/* SPIR-V takes one width and offset for the `count` components from `first` on. */
static struct value native_bit_field(struct emitter *e, const struct inst *inst,
        const struct bit_fields *fields, unsigned first, unsigned count)
{
    struct component offset = index_and(e, fields->offset[first], 31);
    struct component width = field_width(e, index_and(e, fields->width[first], 31), offset);
    struct value result = compose(e, fields->bits + first, count, TYPE_U32);
    uint32_t operands[4];
    size_t operand_count = 0;

    if (inst->opcode == OP_BFI)
        operands[operand_count++] = compose(e, fields->base + first, count, TYPE_U32).id;
    operands[operand_count++] = result.id;
    operands[operand_count++] = u32_id(e, offset);
    operands[operand_count++] = u32_id(e, width);
    result.id = spv_define(
            &e->spv, SECTION_CODE, detail_of(inst), type_of(e, result), operands, operand_count);
    return with_leading_zeros(result, inst->opcode == OP_UBFE ? 32 - largest_index(width) : 0);
}

/* Literal fields that differ between components are shifts and masks of the whole vector. */
static struct value literal_bit_fields(
        struct emitter *e, const struct inst *inst, struct bit_fields *fields)
{
    struct value result = compose(e, fields->bits, fields->count, TYPE_U32);
    struct component masks[4] = {0}, others[4] = {0};
    bool inserts = inst->opcode == OP_BFI;
    struct value mask, base;

    for (unsigned i = 0; i < fields->count; i++) {
        fields->offset[i].id &= 31;
        masks[i].id = mask_of(fields->width[i].id & 31) << (inserts ? fields->offset[i].id : 0);
        others[i].id = ~masks[i].id;
    }
    result = binary(e, inserts ? SpvOpShiftLeftLogical : SpvOpShiftRightLogical, result,
            compose(e, fields->offset, fields->count, TYPE_U32));
    mask = compose(e, masks, fields->count, TYPE_U32);
    result = with_leading_zeros(binary(e, SpvOpBitwiseAnd, result, mask), mask.leading_zeros);
    if (!inserts)
        return result;
    base = compose(e, fields->base, fields->count, TYPE_U32);
    if (base.leading_zeros == 32)
        return result;
    mask = binary(e, SpvOpBitwiseAnd, base, compose(e, others, fields->count, TYPE_U32));
    return with_leading_zeros(binary(e, SpvOpBitwiseOr, result, mask),
            min_u32(result.leading_zeros, base.leading_zeros));
}

void emit_bit_field(struct emitter *e, const struct inst *inst)
{
    unsigned mask = result_mask(e, 0);
    struct bit_fields fields;
    struct component results[4];
    bool is_uniform = true;

    fields.count = load_src_components(e, &inst->operands[1], mask, TYPE_U32, fields.width);
    load_src_components(e, &inst->operands[2], mask, TYPE_U32, fields.offset);
    load_src_components(e, &inst->operands[3], mask, TYPE_U32, fields.bits);
    if (inst->opcode == OP_BFI)
        load_src_components(e, &inst->operands[4], mask, TYPE_U32, fields.base);
    for (unsigned i = 1; i < fields.count; i++)
        is_uniform &= same_component(fields.width[i], fields.width[0])
                && same_component(fields.offset[i], fields.offset[0]);

    if (is_uniform) {
        decompose(native_bit_field(e, inst, &fields, 0, fields.count), results);
    } else if (inst->opcode != OP_IBFE && are_literals(fields.width, fields.count)
            && are_literals(fields.offset, fields.count)) {
        decompose(literal_bit_fields(e, inst, &fields), results);
    } else {
        for (unsigned i = 0; i < fields.count; i++)
            results[i] = component_of(native_bit_field(e, inst, &fields, i, 1), 0);
    }
    store_components(e, inst, results);
}

/* Direct3D counts from the top bit, and keeps -1 for no match (D3D11.3 §22.11.5). */
void emit_first_bit(struct emitter *e, const struct inst *inst)
{
    struct value bit = load_operand(e, inst, 1, TYPE_U32);
    struct value is_missing, from_top;

    bit = build_ext_inst(e, detail_of(inst), &bit, 1);
    is_missing = compare_const(e, SpvOpIEqual, bit, UINT32_MAX);
    from_top = binary(e, SpvOpISub, constant_like(e, bit, 31), bit);
    store_result(e, inst, build_select(e, is_missing, bit, from_top));
}
