/* eval_*: interpolating a pixel shader's input at another place. */
#include "emit/instructions.h"

/* A reader whose `argument` holds the GLSL.std.450 function as its index, and the place as its id.
 * What Vulkan cannot interpolate again, such as a flat input, is simply read. */
static void read_interpolated(struct emitter *e, const struct input_reader *reader, uint32_t number,
        unsigned mask, struct lane reg[4])
{
    struct value interpolated = {0};
    uint32_t variable = 0;

    for (; mask; mask &= mask - 1) {
        unsigned component = lowest_bit(mask);
        const struct port *port = find_port(e, reader->file, number, component);
        const struct value arguments[] = {port->shape, {.id = reader->argument.id}};

        if (port->kind != PORT_INTERPOLATED) {
            read_input(e, reader, number, 1u << component, reg);
            continue;
        }
        if (variable != port->shape.id) {
            require(e, NEED_INTERPOLATION);
            variable = port->shape.id;
            interpolated = math(e, reader->argument.index, arguments, reader->argument.id ? 2 : 1);
        }
        reg[component] = lane_of(interpolated, port->index);
    }
}

/* The offset is in signed 4-bit sixteenths of a pixel. */
static struct value snapped_offset(struct emitter *e, const struct operand *src)
{
    struct value offset = load_src(e, src, 3, TYPE_U32);

    offset = binary_const(e, SpvOpShiftLeftLogical, offset, 28);
    offset = unary(e, SpvOpConvertSToF, TYPE_F32, offset);
    return binary_const(e, SpvOpFMul, offset, float_bits(0x1p-32f));
}

void emit_evaluate(struct emitter *e, const struct inst *inst)
{
    const struct operand *input = &inst->operands[1];
    struct input_reader reader = {
            &e->shader->inputs, read_interpolated, {.index = (uint8_t)detail_of(inst)}};
    unsigned mask = result_mask(e, 0);
    struct lane reg[4] = {0}, lanes[4];
    unsigned count;

    if (inst->opcode == OP_EVAL_SNAPPED)
        reader.argument.id = snapped_offset(e, &inst->operands[2]).id;
    else if (inst->opcode == OP_EVAL_SAMPLE_INDEX)
        reader.argument.id = scalar(e, load_word_src(e, &inst->operands[2]), TYPE_I32).id;
    if (input->relative)
        read_indexed(e, &reader, load_index(e, input, 0), swizzle_mask(input->swizzle, mask), reg);
    else
        read_interpolated(e, &reader, input->index[0], swizzle_mask(input->swizzle, mask), reg);

    count = apply_swizzle(reg, input->swizzle, mask, lanes);
    if (input->modifiers & SIGN_MODIFIERS)
        spread(apply_modifiers(e, gather(e, lanes, count, TYPE_F32), input->modifiers), lanes);
    store_lanes(e, inst, lanes);
}
