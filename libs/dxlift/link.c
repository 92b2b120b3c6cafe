/* Whether two modules link as they are: by the rules of Vulkan's "Interface Matching", and so that
 * each input gets what Direct3D's linkage by register, or by semantic, would give it. */
#include <spirv/unified1/spirv.h>
#include <stdio.h>

#include "options/producer.h"
#include "options/refuse.h"
#include "scan/stage_io.h"

struct link {
    const struct dxlift_stage_io *producer;
    const struct dxlift_stage_io *consumer;
    bool by_semantic;
    bool allows_narrow_inputs;
};

static const struct dxlift_options no_link_options;

static COLD bool refuse_input(
        struct diag *diag, const struct dxlift_varying *input, const char *fault)
{
    const char *kind = input->flags & DXLIFT_VARYING_PATCH ? "patch constant" : "input";
    char place[32] = "a built-in";

    if (input->reg != DXLIFT_NONE)
        (void)snprintf(place, sizeof(place), "register %u", input->reg);
    if (!input->semantic)
        return REFUSE("the %s in %s %s", kind, place, fault);
    return REFUSE("%s %.40s, index %u, in %s, %s", kind, input->semantic, input->semantic_index,
            place, fault);
}

static bool check_consumer(const struct dxlift_stage_io *consumer, struct diag *diag)
{
    return ((consumer->inputs || !consumer->input_count)
                   && consumer->input_count <= MAX_REPORTED_VARYINGS)
            || REFUSE("the consumer has a count of %u inputs that cannot be right",
                    consumer->input_count);
}

/* The output in an input's location or built-in that has its first component, or NULL. */
static const struct dxlift_varying *output_under(
        const struct dxlift_stage_io *producer, const struct dxlift_varying *input)
{
    for (uint32_t i = 0; i < producer->output_count; i++) {
        const struct dxlift_varying *output = &producer->outputs[i];

        if (reaches_next_stage(producer, i) && output->location == input->location
                && output->builtin == input->builtin
                && !((output->flags ^ input->flags) & DXLIFT_VARYING_PATCH)
                && input->first_component >= output->first_component
                && input->first_component < output->first_component + output->component_count)
            return output;
    }
    return NULL;
}

/* Whether Direct3D would feed the input from there too. */
static bool is_same_data(const struct link *link, const struct dxlift_varying *output,
        const struct dxlift_varying *input)
{
    unsigned skipped = (unsigned)input->first_component - output->first_component;

    if (link->by_semantic && input->semantic)
        return !skipped && output->semantic && output->semantic_index == input->semantic_index
                && equal_without_case(output->semantic, input->semantic);
    return output->reg == input->reg && output->register_mask && input->register_mask
            && lowest_bit(output->register_mask) + skipped == lowest_bit(input->register_mask);
}

/* These return NULL, or what is wrong with the input. */
static const char *location_fault(const struct link *link, const struct dxlift_varying *input)
{
    const struct dxlift_varying *output = output_under(link->producer, input);

    if (!output)
        return "is not written to its location by the stage before";
    if (!is_same_data(link, output, input))
        return "would read another output of the stage before";
    if (output->component_type != input->component_type)
        return "has another type than its output";
    if (output->vertex_count && output->vertex_count != input->vertex_count)
        return "has another number of control points than its output";
    if (output->first_component != input->first_component
            || output->component_count < input->component_count)
        return "has other components than its output";
    /* Only a vector that is in no array may be narrower, and only with maintenance4. */
    if (output->component_count > input->component_count
            && (!link->allows_narrow_inputs || input->component_count == 1 || input->vertex_count))
        return "is narrower than its output";
    return NULL;
}

static uint32_t array_length(const struct dxlift_varying *list, uint32_t count, uint32_t builtin)
{
    uint32_t length = 0;

    for (uint32_t i = 0; i < count; i++) {
        if (list[i].builtin == builtin)
            length = max_u32(length, list[i].first_component + list[i].component_count);
    }
    return length;
}

static const char *distance_fault(const struct link *link, const struct dxlift_varying *input)
{
    const struct dxlift_stage_io *producer = link->producer, *consumer = link->consumer;
    const struct dxlift_varying *output = output_under(producer, input);

    if (!output)
        return "is not written by the stage before";
    if (!is_same_data(link, output, input)
            || input->first_component + input->component_count
                    > output->first_component + output->component_count)
        return "would read another distance of the stage before";
    /* A pixel shader's built-ins need no match. */
    if (consumer->stage != DXLIFT_STAGE_PIXEL
            && array_length(producer->outputs, producer->output_count, input->builtin)
                    != array_length(consumer->inputs, consumer->input_count, input->builtin))
        return "is in an array of another length than its output's";
    return NULL;
}

static bool is_copied(const struct link *link, const struct dxlift_varying *input)
{
    for (uint32_t i = 0; i < link->producer->output_count; i++) {
        const struct dxlift_varying *output = &link->producer->outputs[i];

        if (output->flags & DXLIFT_VARYING_EXACT_COPY && reaches_next_stage(link->producer, i)
                && output->system_value == input->system_value && output->reg == input->reg)
            return true;
    }
    return false;
}

static const char *builtin_fault(const struct link *link, const struct dxlift_varying *input)
{
    bool is_distance_input =
            input->builtin == SpvBuiltInClipDistance || input->builtin == SpvBuiltInCullDistance;
    bool needs_output = input->builtin == SpvBuiltInPosition
            || input->builtin == SpvBuiltInTessLevelOuter
            || input->builtin == SpvBuiltInTessLevelInner
            || (input->builtin == SpvBuiltInPrimitiveId
                    && link->producer->stage == DXLIFT_STAGE_GEOMETRY);

    /* Only interpolation can make a distance differ from its copy. */
    if (is_copied(link, input)
            && (!is_distance_input || link->consumer->stage == DXLIFT_STAGE_PIXEL))
        return "reads a built-in, though only the copy in a location has Direct3D's value";
    if (is_distance_input)
        return distance_fault(link, input);
    return needs_output && !output_under(link->producer, input)
            ? "is not written by the stage before"
            : NULL;
}

static bool check_link(const struct link *link, struct diag *diag)
{
    const struct dxlift_stage_io *consumer = link->consumer;

    if (!link->producer || !consumer)
        return REFUSE("the producer or the consumer is NULL");
    if (!check_producer(link->producer, consumer->stage, diag) || !check_consumer(consumer, diag))
        return false;
    for (uint32_t i = 0; i < consumer->input_count; i++) {
        const struct dxlift_varying *input = &consumer->inputs[i];
        const char *fault = input->location == DXLIFT_NONE ? builtin_fault(link, input)
                                                           : location_fault(link, input);

        if (fault)
            return refuse_input(diag, input, fault);
    }
    return true;
}

enum dxlift_result dxlift_stages_link(const struct dxlift_stage_io *producer,
        const struct dxlift_stage_io *consumer, const struct dxlift_options *options,
        struct dxlift_error *error)
{
    struct link link = {producer, consumer, false, true};
    struct diag diag;

    if (options) {
        link.by_semantic = options->switches & DXLIFT_SWITCH_LINK_BY_SEMANTIC;
        link.allows_narrow_inputs = !(options->missing_features & DXLIFT_FEATURE_NARROW_INPUTS);
    }
    diag_start(&diag, error);
    check_link(&link, &diag);
    return diag_finish(&diag, error);
}

/* Vulkan fills in the components that a format lacks, so only an attribute's type must match
 * (VUID-VkGraphicsPipelineCreateInfo-Input-07904, -08733). */
static bool check_attribute_link(const struct dxlift_stage_io *shader,
        const struct dxlift_options *options, struct diag *diag)
{
    uint32_t types[IO_REGISTERS] = {0};

    if (!shader || shader->stage != DXLIFT_STAGE_VERTEX)
        return REFUSE("the report is NULL, or not that of a vertex shader");
    if (!check_attributes(options, diag) || !check_consumer(shader, diag))
        return false;
    for (uint32_t i = 0; i < options->attribute_count; i++) {
        if (options->attributes[i].location < IO_REGISTERS)
            types[options->attributes[i].location] = options->attributes[i].component_type;
    }
    for (uint32_t i = 0; i < shader->input_count; i++) {
        const struct dxlift_varying *input = &shader->inputs[i];

        if (input->location == DXLIFT_NONE)
            continue;
        if (input->location >= IO_REGISTERS || !types[input->location])
            return refuse_input(diag, input, "has no attribute");
        if (types[input->location] != input->component_type)
            return refuse_input(diag, input, "has another type than its attribute");
    }
    return true;
}

enum dxlift_result dxlift_attributes_link(const struct dxlift_stage_io *vertex_shader,
        const struct dxlift_options *options, struct dxlift_error *error)
{
    struct diag diag;

    diag_start(&diag, error);
    check_attribute_link(vertex_shader, options ? options : &no_link_options, &diag);
    return diag_finish(&diag, error);
}
