#include "emit/io/pixel_output.h"

static bool is_swizzled(const uint8_t swizzle[4])
{
    for (unsigned i = 0; i < 4; i++) {
        if (swizzle[i] != DXLIFT_SWIZZLE_IDENTITY && swizzle[i] != DXLIFT_SWIZZLE_X + i)
            return true;
    }
    return false;
}

/* One variable holds a target, of the type of its first element, however many it has. */
static void store_target(struct emitter *e, unsigned number)
{
    const struct io_file *file = &e->shader->outputs;
    bool is_dual = has_switch(e, DXLIFT_SWITCH_DUAL_SOURCE);
    const uint8_t *swizzle = e->options->output_swizzles[is_dual ? 0 : number];
    unsigned listed = file->listed[0][number];
    struct location location =
            location_of(find_varying(file, 0, number, lowest_bit(listed)), SpvStorageClassOutput);
    struct component reg[4], components[4];
    struct value value;
    uint32_t variable;

    location.number = is_dual ? 0 : number;
    location.mask = (uint8_t)(is_swizzled(swizzle) ? 15 : mask_of(bit_length(listed)));
    location.register_mask = (uint8_t)listed;
    variable = declare_location(e, &location);
    if (is_dual)
        SPV_DECORATE(&e->spv, variable, SpvDecorationIndex, number);
    read_register(e, number, 15, reg);
    for (unsigned i = 0; i < 4; i++)
        components[i] = reg[swizzle[i] == DXLIFT_SWIZZLE_IDENTITY ? i : swizzle[i] - 1u];
    value = compose(e, components, mask_count(location.mask), location.type);
    if (location.type == TYPE_F32 && has_switch(e, DXLIFT_SWITCH_ZERO_NAN_OUTPUTS))
        value = build_select_const(e, unary(e, SpvOpIsNan, TYPE_BOOL, value), 0, value);
    store_interface(e, variable, 0, value);
}

static struct value scalar_output(struct emitter *e, unsigned number, enum type type)
{
    struct component reg[4];

    read_register(e, number, 1, reg);
    return scalar(e, reg[0], type);
}

static void store_depth(struct emitter *e)
{
    struct value depth = scalar_output(e, REG_DEPTH, TYPE_F32);

    if (!has_switch(e, DXLIFT_SWITCH_NO_DEPTH_CLAMP))
        depth = clamp_const(e, depth, 0, float_bits(1));
    store_interface(e, builtin_variable(e, OUT_DEPTH), 0, depth);
    SPV_MODE(&e->spv, e->entry_point, SpvExecutionModeDepthReplacing);
    if (e->shader->depth_output != OPERAND_DEPTH)
        SPV_MODE(&e->spv, e->entry_point,
                e->shader->depth_output == OPERAND_DEPTH_GREATER_EQUAL
                        ? SpvExecutionModeDepthGreater
                        : SpvExecutionModeDepthLess);
}

void store_pixel_outputs(struct emitter *e)
{
    const struct io_file *file = &e->shader->outputs;
    uint32_t flags = e->shader->info.flags;
    unsigned target_count = has_switch(e, DXLIFT_SWITCH_DUAL_SOURCE) ? 2 : MAX_TARGETS;
    struct value value;

    /* A target that the program never mentions stays as it is. */
    for (unsigned number = 0; number < target_count; number++) {
        if (file->listed[0][number] && (file->used[number] || file->is_indexed))
            store_target(e, number);
    }
    if (flags & DXLIFT_SHADER_WRITES_DEPTH && !(flags & DXLIFT_SHADER_EARLY_DEPTH))
        store_depth(e);
    if (flags & DXLIFT_SHADER_WRITES_COVERAGE) {
        uint32_t variable = builtin_variable(e, OUT_SAMPLE_MASK);

        value = scalar_output(e, REG_COVERAGE, TYPE_U32);
        store_interface(e, variable, spv_u32(&e->spv, 0), value);
    }
    if (flags & DXLIFT_SHADER_WRITES_STENCIL) {
        value = scalar_output(e, REG_STENCIL, TYPE_I32);
        store_interface(e, builtin_variable(e, OUT_STENCIL), 0, value);
        SPV_MODE(&e->spv, e->entry_point, SpvExecutionModeStencilRefReplacingEXT);
    }
}
