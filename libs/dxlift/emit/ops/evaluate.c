/* eval_*: interpolating a pixel shader's input at another place. */
#include "emit/ops/ops.h"

/* `place` is the id of the function's second operand, or 0. What Vulkan cannot interpolate again,
 * such as a flat input, is simply read. */
static void read_interpolated(struct emitter *e, unsigned function, uint32_t place, uint32_t number,
        unsigned mask, struct component reg[4])
{
    const struct input_reader plain = {.file = &e->shader->inputs, .read = read_input};
    struct value interpolated = {0};
    uint32_t variable = 0;

    for (; mask; mask &= mask - 1) {
        unsigned component = lowest_bit(mask);
        const struct input_source *source = find_input_source(e, plain.file, number, component);

        if (source->kind != SOURCE_INTERPOLATED) {
            read_input(e, &plain, number, 1u << component, reg);
            continue;
        }
        if (variable != source->shape.id)
            interpolated = interpolate(e, source->shape, function, place);
        variable = source->shape.id;
        reg[component] = component_of(interpolated, source->index);
    }
}

static void read_at_centroid(struct emitter *e, const struct input_reader *reader, uint32_t number,
        unsigned mask, struct component reg[4])
{
    (void)reader;
    read_interpolated(e, GLSLstd450InterpolateAtCentroid, 0, number, mask, reg);
}

static void read_at_sample(struct emitter *e, const struct input_reader *reader, uint32_t number,
        unsigned mask, struct component reg[4])
{
    uint32_t sample = scalar(e, reader->argument, TYPE_I32).id;

    read_interpolated(e, GLSLstd450InterpolateAtSample, sample, number, mask, reg);
}

/* The offset is in signed 4-bit sixteenths of a pixel. */
static uint32_t snapped_offset(struct emitter *e, struct value offset)
{
    offset = binary_const(e, SpvOpShiftLeftLogical, offset, 28);
    offset = unary(e, SpvOpConvertSToF, TYPE_F32, offset);
    return binary_const(e, SpvOpFMul, offset, float_bits(0x1p-32f)).id;
}

/* The argument has x in its low four bits, and y above them. */
static void read_at_offset(struct emitter *e, const struct input_reader *reader, uint32_t number,
        unsigned mask, struct component reg[4])
{
    const struct component axes[4] = {reader->argument, index_shift_right(e, reader->argument, 4)};
    uint32_t offset = snapped_offset(e, compose(e, axes, 2, TYPE_U32));

    read_interpolated(e, GLSLstd450InterpolateAtOffset, offset, number, mask, reg);
}

static struct component packed_offset(struct emitter *e, const struct operand *src)
{
    struct component axes[4];

    load_src_components(e, src, 3, TYPE_U32, axes);
    axes[0] = index_and(e, axes[0], 15);
    return index_add(e, axes[0], index_multiply(e, axes[1], 16));
}

static void evaluate_input(
        struct emitter *e, const struct inst *inst, unsigned mask, struct component reg[4])
{
    const struct operand *input = &inst->operands[1];
    struct input_reader reader = {.file = &e->shader->inputs, .read = read_at_centroid};

    if (inst->opcode == OP_EVAL_SNAPPED && !input->relative) {
        uint32_t offset = snapped_offset(e, load_src(e, &inst->operands[2], 3, TYPE_U32));

        read_interpolated(e, detail_of(inst), offset, input->index[0], mask, reg);
        return;
    }
    if (inst->opcode == OP_EVAL_SNAPPED) {
        reader.read = read_at_offset;
        reader.argument = packed_offset(e, &inst->operands[2]);
    } else if (inst->opcode == OP_EVAL_SAMPLE_INDEX) {
        reader.read = read_at_sample;
        reader.argument = load_word_src(e, &inst->operands[2]);
    }
    if (input->relative)
        read_indexed(e, &reader, load_index(e, input, 0), mask, reg);
    else
        reader.read(e, &reader, input->index[0], mask, reg);
}

void emit_evaluate(struct emitter *e, const struct inst *inst)
{
    const struct operand *input = &inst->operands[1];
    unsigned mask = result_mask(e, 0);
    struct component reg[4] = {0}, components[4];
    unsigned count;

    evaluate_input(e, inst, swizzle_mask(input->swizzle, mask), reg);
    count = apply_swizzle(reg, input->swizzle, mask, components);
    if (input->modifiers & SIGN_MODIFIERS)
        decompose(apply_modifiers(e, compose(e, components, count, TYPE_F32), input->modifiers),
                components);
    store_components(e, inst, components);
}
