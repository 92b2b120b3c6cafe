/* Doubles: each fills .xy or .zw, low word first. */
#include "emit/ops/ops.h"

static struct value double_constant(struct emitter *e, double number, unsigned width)
{
    struct component components[4];
    uint64_t bits;

    memcpy(&bits, &number, sizeof(bits));
    components[0] = components[2] = literal((uint32_t)bits);
    components[1] = components[3] = literal((uint32_t)(bits >> 32));
    return compose(e, components, 2 * width, TYPE_F64);
}

void emit_double(struct emitter *e, const struct inst *inst)
{
    struct value a = load_operand(e, inst, 1, TYPE_F64);
    struct value b = a;

    if (inst->opcode == OP_DRCP)
        a = double_constant(e, 1, a.width);
    else
        b = load_operand(e, inst, 2, TYPE_F64);
    store_result(e, inst, honor_precise(e, binary(e, detail_of(inst), a, b)));
}

void emit_double_math(struct emitter *e, const struct inst *inst)
{
    unsigned count = opcode_info(inst->opcode)->operand_count - 1u;
    struct value arguments[3] = {0};
    struct value result;

    for (unsigned i = 0; i < count; i++)
        arguments[i] = load_operand(e, inst, 1 + i, TYPE_F64);
    if (inst->opcode == OP_DFMA)
        result = build_fma(e, arguments[0], arguments[1], arguments[2], true);
    else
        result = honor_precise(e, build_ext_inst(e, detail_of(inst), arguments, count));
    store_result(e, inst, result);
}

/* Where doubles give 32-bit results, these fill the destination's components in order. */
static struct value load_leading_doubles(struct emitter *e, const struct inst *inst, unsigned i)
{
    return load_src(
            e, &inst->operands[i], mask_of(2 * mask_count(inst->operands[0].mask)), TYPE_F64);
}

void emit_double_compare(struct emitter *e, const struct inst *inst)
{
    struct value a = load_leading_doubles(e, inst, 1);

    store_result(e, inst, compare(e, detail_of(inst), a, load_leading_doubles(e, inst, 2)));
}

/* A 32-bit source has x for the double in .xy, and y for the one in .zw. */
static unsigned narrow_mask(unsigned double_mask)
{
    return (double_mask & 1) | (double_mask >> 1 & 2);
}

void emit_double_move(struct emitter *e, const struct inst *inst)
{
    unsigned mask = result_mask(e, 0);
    struct component components[4];
    struct value condition, yes, no;

    if (inst->opcode == OP_DMOV) {
        load_src_components(e, &inst->operands[1], mask, TYPE_F64, components);
        store_components(e, inst, components);
        return;
    }
    condition = load_src(e, &inst->operands[1], narrow_mask(mask), TYPE_BOOL);
    yes = load_operand(e, inst, 2, TYPE_F64);
    no = load_operand(e, inst, 3, TYPE_F64);
    store_result(e, inst, build_select(e, condition, yes, no));
}

void emit_to_double(struct emitter *e, const struct inst *inst)
{
    struct value source = load_src(e, &inst->operands[1], narrow_mask(result_mask(e, 0)),
            inst->opcode == OP_FTOD ? TYPE_F32 : TYPE_U32);

    require(e, CAP_FLOAT64);
    store_result(e, inst, unary(e, detail_of(inst), TYPE_F64, source));
}

/* A double holds the integers' limits exactly, so a clamp is enough to saturate. */
void emit_from_double(struct emitter *e, const struct inst *inst)
{
    bool is_signed = inst->opcode == OP_DTOI;
    struct value arguments[3] = {load_leading_doubles(e, inst, 1)};
    struct value result;

    if (inst->opcode == OP_DTOF) {
        store_result(e, inst, unary(e, SpvOpFConvert, TYPE_F32, arguments[0]));
        return;
    }
    arguments[1] = double_constant(e, is_signed ? INT32_MIN : 0, arguments[0].width);
    arguments[2] = double_constant(e, is_signed ? INT32_MAX : UINT32_MAX, arguments[0].width);
    result = unary(e, detail_of(inst), TYPE_U32, build_ext_inst(e, GLSLstd450NClamp, arguments, 3));
    if (is_signed)
        result = build_select_const(e, unary(e, SpvOpIsNan, TYPE_BOOL, arguments[0]), 0, result);
    store_result(e, inst, result);
}
