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
    binding.preferred_shapes = (uint16_t)(one_in(dice, 3) ? usually_below(dice, 16) : 0);
    binding.flags = usually_below(dice, 8);
    binding.set = usually_below(dice, 3);
    binding.binding = one_in(dice, 20) ? usually_below(dice, 16) : 64 * push_offset;
    binding.element = usually_below(dice, 3);
    binding.push_offset = usually(dice, push_offset);
    if (binding.kind == DXLIFT_BIND_HEAP && binding.flags & DXLIFT_BINDING_16_BIT_INDEX)
        binding.push_offset += 2 * roll_below(dice, 2);
    binding.size = one_in(dice, 2) ? 0 : 4 * usually_below(dice, 24);
    if (binding.kind == DXLIFT_BIND_ADDRESS_TABLE) {
        binding.size &= ~7u;
        binding.table_offset = 8 * usually_below(dice, binding.size / 8);
        binding.flags |= one_in(dice, 2) ? DXLIFT_BINDING_INDIRECT_TABLE : 0;
    }
    if (resource->resource_class == DXLIFT_CLASS_UAV && one_in(dice, 50))
        binding.kind = DXLIFT_BIND_VENDOR_EXTENSION;
    if (resource->count == DXLIFT_UNBOUNDED && one_in(dice, 3))
        binding.count = usually_below(dice, 4);
    binding.dimension = one_in(dice, 2) ? 0 : usually_below(dice, DXLIFT_DIMENSION_STRUCTURED + 1);
    return binding;
}

/* Turns the entry of a class instance's range into several of one register each. */
static void scatter_binding(
        struct host *host, uint32_t index, uint32_t *push_offset, struct dice *dice)
{
    struct dxlift_binding *first = &host->bindings[index];

    first->count = 1;
    for (uint32_t i = 1; i < 4 && host->options.binding_count < MAX_HOST_BINDINGS; i++) {
        struct dxlift_binding *piece = &host->bindings[host->options.binding_count++];

        *piece = *first;
        piece->first_register = usually_below(dice, 8);
        piece->element = usually_below(dice, 8);
        piece->push_offset = *push_offset;
        *push_offset += 8;
    }
}

static void draw_bindings(
        struct host *host, const struct dxlift_reflection *shader, struct dice *dice)
{
    struct dxlift_options *options = &host->options;
    uint32_t count = min_u32(shader->resource_count, MAX_HOST_BINDINGS);
    uint32_t push_offset = 8 * roll_below(dice, 3);

    options->bindings = host->bindings;
    options->binding_count = count;
    for (uint32_t i = 0; i < count; i++) {
        host->bindings[i] = draw_binding(dice, &shader->resources[i], push_offset);
        push_offset += 8;
        if (host->bindings[i].kind == DXLIFT_BIND_ROOT_CONSTANTS)
            push_offset += host->bindings[i].size ? (host->bindings[i].size + 7) & 0xf8
                                                  : shader->resources[i].size & 0xff0;
        if (shader->resources[i].flags & DXLIFT_RESOURCE_OF_INSTANCE && one_in(dice, 2))
            scatter_binding(host, i, &push_offset, dice);
    }
    options->automatic.set = usually(dice, 6);
    options->automatic.binding = usually_below(dice, 4);
    options->offset_buffer.set = usually(dice, 3);
}

static struct dxlift_parameter draw_parameter(struct dice *dice)
{
    struct dxlift_parameter parameter = {.buffer.set = 5};

    parameter.source = usually_below(dice, DXLIFT_PARAMETER_BUFFER_LENGTH + 1);
    parameter.value = roll_edge(dice);
    parameter.id = usually_below(dice, 2);
    parameter.offset = 4 * usually_below(dice, 4096);
    parameter.buffer.binding = roll_below(dice, 2);
    if (parameter.source == DXLIFT_PARAMETER_BUFFER_LENGTH) {
        parameter.value = 4 + 4 * usually_below(dice, 8);
        parameter.buffer.binding += 2;
    }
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

static void draw_attributes(struct host *host, struct dice *dice)
{
    struct dxlift_options *options = &host->options;

    options->attributes = host->attributes;
    for (uint32_t location = 0; location < 16; location++) {
        struct dxlift_vertex_attribute *attribute = &host->attributes[options->attribute_count];

        if (one_in(dice, 4))
            continue;
        attribute->location = one_in(dice, 8) ? usually(dice, location) : location;
        attribute->component_type = 1 + roll_below(dice, DXLIFT_COMPONENT_FLOAT);
        options->attribute_count++;
    }
}

/* The report of a stage that writes `previous`, with no built-in. */
static void report_previous_stage(struct host *host, uint32_t stage, struct dice *dice)
{
    host->options.previous_outputs = NULL;
    host->options.previous_io = &host->previous_io;
    host->previous_io.stage =
            usually(dice, stage == DXLIFT_STAGE_DOMAIN ? DXLIFT_STAGE_HULL : DXLIFT_STAGE_VERTEX);
    host->previous_io.outputs = host->varyings;
    for (uint32_t i = 0; i < host->previous.count; i++) {
        const struct dxlift_signature_element *element = &host->elements[i];
        unsigned mask = element->mask & 15;

        if (!mask || element->reg == DXLIFT_NONE)
            continue;
        host->varyings[host->previous_io.output_count++] =
                (struct dxlift_varying){.semantic = element->semantic,
                        .semantic_index = element->semantic_index,
                        .system_value = element->system_value,
                        .reg = element->reg,
                        .location = usually(dice, element->reg),
                        .builtin = DXLIFT_NONE,
                        .component_type = element->component_type,
                        .register_mask = (uint8_t)mask,
                        .first_component = (uint8_t)lowest_bit(mask),
                        .component_count = (uint8_t)(bit_length(mask) - lowest_bit(mask)),
                        .vertex_count = stage == DXLIFT_STAGE_DOMAIN ? 3 : 0};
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
    options->pass_through_primitive =
            one_in(dice, 2) ? 0 : usually_below(dice, DXLIFT_PRIMITIVE_PATCH_1);
    options->input_primitive =
            one_in(dice, 2) ? 0 : usually_below(dice, DXLIFT_PRIMITIVE_PATCH_1 + 8);
    if (options->target >= DXLIFT_TARGET_VULKAN_1_2 && one_in(dice, 4))
        options->per_primitive_inputs = few_bits(dice);
}

/* A few of the bits that have a name, so that a new one is drawn as soon as it exists. */
static uint64_t few_named_bits(struct dice *dice, const char *(*name_of)(uint64_t))
{
    uint64_t bits = few_bits(dice);

    bits |= (uint64_t)few_bits(dice) << 32;
    for (uint64_t bit = 1; bit; bit <<= 1)
        bits &= name_of(bit) ? UINT64_MAX : ~bit;
    return bits;
}

void draw_host(struct host *host, const struct dxlift_reflection *shader, struct dice *dice)
{
    struct dxlift_options *options = &host->options;

    memset(host, 0, sizeof(*host));
    options->target = usually_below(dice, DXLIFT_TARGET_VULKAN_1_4 + 1);
    options->switches = few_named_bits(dice, dxlift_switch_name);
    options->switches ^= one_in(dice, 2) ? 0 : few_named_bits(dice, dxlift_switch_name);
    options->missing_features = one_in(dice, 2) ? 0 : few_bits(dice);
    options->granted_features = few_named_bits(dice, dxlift_feature_name);
    options->granted_features ^= one_in(dice, 2) ? 0 : DXLIFT_GRANTABLE_FEATURES & ~NEWEST_FEATURES;
    options->denied_features = one_in(dice, 4) ? few_named_bits(dice, dxlift_feature_name) : 0;
    options->storage_buffer_alignment = 1u << roll_below(dice, 6);
    options->entry_point = &"any_name"[roll_below(dice, 8)];
    options->use_push_buffer = one_in(dice, 4);
    options->push_buffer.set = usually(dice, 4);
    if (one_in(dice, 2))
        draw_bindings(host, shader, dice);
    if (one_in(dice, 2))
        draw_pipeline_state(options, dice);
    options->parameters = host->parameters;
    options->parameter_count = one_in(dice, 2) ? 0 : roll_below(dice, HOST_LISTED_PARAMETERS + 1);
    for (uint32_t i = 0; i < options->parameter_count; i++)
        host->parameters[i] = draw_parameter(dice);
    if (one_in(dice, 3)) {
        draw_previous_stage(host, &shader->inputs, dice);
        if (one_in(dice, 2))
            report_previous_stage(host, shader->stage, dice);
    } else if (shader->stage == DXLIFT_STAGE_VERTEX && one_in(dice, 3)) {
        draw_attributes(host, dice);
    }
    if (shader->outputs.count && one_in(dice, 4))
        draw_stream_output(host, &shader->outputs, dice);
}
