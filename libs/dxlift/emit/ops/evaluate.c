/* eval_*: interpolating a pixel shader's input at another place. */
#include "emit/ops/ops.h"

/* A reader whose `argument` holds the GLSL.std.450 function as its index, and the place as its id.
 * What Vulkan cannot interpolate again, such as a flat input, is simply read. */
static void read_interpolated(struct emitter *e, const struct input_reader *reader, uint32_t number,
        unsigned mask, struct component reg[4])
{
    struct value interpolated = {0};
    uint32_t variable = 0;

    for (; mask; mask &= mask - 1) {
        unsigned component = lowest_bit(mask);
        const struct input_source *source = find_input_source(e, reader->file, number, component);
        const struct value arguments[] = {source->shape, {.id = reader->argument.id}};

        if (source->kind != SOURCE_INTERPOLATED) {
            read_input(e, reader, number, 1u << component, reg);
            continue;
        }
        if (variable != source->shape.id) {
            require(e, CAP_INTERPOLATION);
            variable = source->shape.id;
            interpolated = build_ext_inst(
                    e, reader->argument.index, arguments, reader->argument.id ? 2 : 1);
        }
        reg[component] = component_of(interpolated, source->index);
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
    struct component reg[4] = {0}, components[4];
    unsigned count;

    if (inst->opcode == OP_EVAL_SNAPPED)
        reader.argument.id = snapped_offset(e, &inst->operands[2]).id;
    else if (inst->opcode == OP_EVAL_SAMPLE_INDEX)
        reader.argument.id = scalar(e, load_word_src(e, &inst->operands[2]), TYPE_I32).id;
    if (input->relative)
        read_indexed(e, &reader, load_index(e, input, 0), swizzle_mask(input->swizzle, mask), reg);
    else
        read_interpolated(e, &reader, input->index[0], swizzle_mask(input->swizzle, mask), reg);

    count = apply_swizzle(reg, input->swizzle, mask, components);
    if (input->modifiers & SIGN_MODIFIERS)
        decompose(apply_modifiers(e, compose(e, components, count, TYPE_F32), input->modifiers),
                components);
    store_components(e, inst, components);
}
