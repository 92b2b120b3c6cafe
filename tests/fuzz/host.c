#include "host.h"

static uint32_t usually(struct dice *dice, uint32_t value)
{
    return one_in(dice, 100) ? roll_edge(dice) : value;
}

static uint32_t usually_below(struct dice *dice, uint32_t limit)
{
    uint32_t value = roll_below(dice, limit);

    return usually(dice, value);
}

static uint32_t few_bits(struct dice *dice)
{
    uint32_t bits = roll(dice);

    for (uint32_t rounds = 1 + roll_below(dice, 4); rounds; rounds--)
        bits &= roll(dice);
    return bits;
}

static uint32_t draw_kind(struct dice *dice, const struct dxlift_resource *resource)
{
    bool is_constants = resource->resource_class == DXLIFT_CLASS_CBV
            || resource->resource_class >= DXLIFT_CLASS_IMMEDIATE;
    uint32_t kind = usually_below(dice, DXLIFT_BIND_AUTOMATIC + 1);

    if ((kind == DXLIFT_BIND_ROOT_CONSTANTS && (!is_constants || resource->count != 1))
            || (kind == DXLIFT_BIND_ADDRESS_TABLE
                    && resource->resource_class != DXLIFT_CLASS_COUNTER)
            || (kind == DXLIFT_BIND_ADDRESS
                    && (resource->count != 1
                            || (!is_constants && resource->dimension < DXLIFT_DIMENSION_RAW))))
        return usually_below(dice, DXLIFT_BIND_HEAP + 1);
    return kind;
}

static struct dxlift_binding draw_binding(
        struct dice *dice, const struct dxlift_resource *resource, uint32_t push_offset)
{
    struct dxlift_binding binding = {0};

    binding.resource_class = usually(dice, resource->resource_class);
    binding.space = one_in(dice, 8) ? DXLIFT_ANY_SPACE : resource->space;
    binding.first_register = usually(dice, resource->first_register);
    binding.count = usually(dice, resource->count);
    if (one_in(dice, 4)) {
        binding.first_register = 0;
        binding.count = DXLIFT_UNBOUNDED;
    }
    binding.stage_mask = usually(dice, 0);
    binding.shapes = one_in(dice, 3) ? 15 & ~(1u << (2 + roll_below(dice, 2))) : usually(dice, 0);
    binding.kind = draw_kind(dice, resource);
    binding.flags = usually_below(dice, 8);
    binding.set = usually_below(dice, 3);
    binding.binding = usually_below(dice, 16);
    binding.element = usually_below(dice, 3);
    binding.push_offset = usually(dice, push_offset);
    if (binding.kind == DXLIFT_BIND_HEAP && binding.flags & DXLIFT_BINDING_16_BIT_INDEX)
        binding.push_offset += 2 * roll_below(dice, 2);
    binding.size = one_in(dice, 2) ? 0 : 4 * usually_below(dice, 24);
    if (binding.kind == DXLIFT_BIND_ADDRESS_TABLE)
        binding.size &= ~7u;
    binding.dimension = one_in(dice, 2) ? 0 : usually_below(dice, DXLIFT_DIMENSION_STRUCTURED + 1);
    return binding;
}

static void draw_bindings(
        struct host *host, const struct dxlift_reflection *shader, struct dice *dice)
{
    struct dxlift_options *options = &host->options;
    uint32_t push_offset = 8 * roll_below(dice, 3);

    options->bindings = host->bindings;
    options->binding_count = min_u32(shader->resource_count, MAX_HOST_BINDINGS);
    for (uint32_t i = 0; i < options->binding_count; i++) {
        host->bindings[i] = draw_binding(dice, &shader->resources[i], push_offset);
        push_offset += 8;
        if (host->bindings[i].kind == DXLIFT_BIND_ROOT_CONSTANTS)
            push_offset += (host->bindings[i].size + 7) & 0xf8;
    }
    options->automatic.binding = usually_below(dice, 4);
    options->offset_buffer.set = 3;
    options->push_buffer.set = 4;
}

static struct dxlift_parameter draw_parameter(struct dice *dice)
{
    struct dxlift_parameter parameter = {.buffer.set = 5};

    parameter.source = usually_below(dice, DXLIFT_PARAMETER_UNIFORM_BUFFER + 1);
    parameter.value = roll_edge(dice);
    parameter.id = usually_below(dice, 2);
    parameter.offset = 4 * usually_below(dice, 64);
    parameter.buffer.binding = roll_below(dice, 2);
    return parameter;
}

/* The shader's own inputs, some of them missing, moved, narrowed or of another type. */
static void draw_previous_stage(
        struct host *host, const struct dxlift_signature *inputs, struct dice *dice)
{
    uint32_t shift = one_in(dice, 4);

    host->previous.elements = host->elements;
    host->options.previous_outputs = &host->previous;
    for (uint32_t i = 0; i < min_u32(inputs->count, MAX_HOST_ELEMENTS); i++) {
        struct dxlift_signature_element element = inputs->elements[i];

        if (one_in(dice, 6))
            continue;
        element.reg = usually(dice, element.reg + (element.reg == DXLIFT_NONE ? 0 : shift));
        element.stream = usually(dice, 0);
        element.system_value = usually(dice, element.system_value);
        if (one_in(dice, 4))
            element.mask &= (uint8_t)roll(dice);
        if (one_in(dice, 4))
            element.component_type = usually_below(dice, DXLIFT_COMPONENT_FLOAT + 1);
        if (one_in(dice, 30))
            element.semantic = NULL;
        host->elements[host->previous.count++] = element;
    }
}

static void draw_stream_output(
        struct host *host, const struct dxlift_signature *outputs, struct dice *dice)
{
    struct dxlift_options *options = &host->options;

    options->stream_output = host->captures;
    options->stream_output_count = 1 + roll_below(dice, MAX_HOST_CAPTURES);
    for (uint32_t i = 0; i < options->stream_output_count; i++) {
        const struct dxlift_signature_element *output =
                &outputs->elements[roll_below(dice, outputs->count)];
        struct dxlift_stream_output_entry *entry = &host->captures[i];
        uint32_t width = mask_count(output->mask);

        entry->semantic = one_in(dice, 8) ? NULL : output->semantic;
        entry->semantic_index = usually(dice, output->semantic_index);
        entry->stream = usually(dice, output->stream);
        entry->first_component = one_in(dice, 2) ? 0 : usually_below(dice, width);
        entry->component_count =
                one_in(dice, 2) ? width - entry->first_component : usually_below(dice, 2);
        entry->buffer = usually(dice, output->stream);
    }
    for (size_t i = 0; i < ARRAY_SIZE(options->stream_output_strides); i++)
        options->stream_output_strides[i] = 128 * usually_below(dice, 2);
}

static void draw_pipeline_state(struct dxlift_options *options, struct dice *dice)
{
    options->sample_count = draw_parameter(dice);
    options->layer_count = draw_parameter(dice);
    options->viewport_count = draw_parameter(dice);
    for (size_t i = 0; i < 4; i++)
        options->output_swizzles[roll_below(dice, 2)][i] = (uint8_t)(DXLIFT_SWIZZLE_W - i);
    options->flat_inputs = few_bits(dice);
    options->point_size = float_from_bits(usually(dice, float_bits(1)));
    options->max_tess_factor = float_from_bits(usually(dice, float_bits(16)));
    options->patch_location = one_in(dice, 2) ? 0 : usually_below(dice, 40);
    options->rasterized_stream = one_in(dice, 2) ? 0 : usually_below(dice, 5) - 1;
    options->pass_through_primitive = one_in(dice, 2) ? 0 : usually_below(dice, 4);
}

void draw_host(struct host *host, const struct dxlift_reflection *shader, struct dice *dice)
{
    const uint64_t known_switches = 2 * DXLIFT_SWITCH_NO_SHARED_CLEAR - 1;
    struct dxlift_options *options = &host->options;

    memset(host, 0, sizeof(*host));
    options->target = usually_below(dice, DXLIFT_TARGET_VULKAN_1_3 + 1);
    options->switches = few_bits(dice) & known_switches;
    options->switches ^= one_in(dice, 2) ? 0 : few_bits(dice) & known_switches;
    options->missing_features = one_in(dice, 2) ? 0 : few_bits(dice);
    options->storage_buffer_alignment = 1u << roll_below(dice, 6);
    options->entry_point = &"any_name"[roll_below(dice, 8)];
    options->use_push_buffer = one_in(dice, 4);
    if (one_in(dice, 2))
        draw_bindings(host, shader, dice);
    if (one_in(dice, 2))
        draw_pipeline_state(options, dice);
    if (one_in(dice, 3))
        draw_previous_stage(host, &shader->inputs, dice);
    if (shader->outputs.count && one_in(dice, 4))
        draw_stream_output(host, &shader->outputs, dice);
}
