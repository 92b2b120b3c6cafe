#include "emit/io/previous.h"

static void add_previous_output(struct previous_stage *previous, const struct dxlift_varying *added)
{
    bool is_patch = added->flags & DXLIFT_VARYING_PATCH;
    uint32_t index = previous->count++;

    previous->outputs[index] = (struct previous_output){*added, 0, added->register_mask};
    for (unsigned mask = added->register_mask; mask; mask &= mask - 1) {
        uint16_t *slot = &previous->by_component[is_patch][added->reg][lowest_bit(mask)];

        /* A built-in's copy serves any input that the built-in can, and more. */
        if (!*slot || added->location != DXLIFT_NONE)
            *slot = (uint16_t)(index + 1);
    }
    if (previous->by_semantic && added->semantic) {
        const struct semantic semantic = {added->semantic, added->semantic_index, is_patch};

        previous->outputs[semantic_add(&previous->semantics, semantic, index)].element_mask |=
                added->register_mask;
    }
}

static struct dxlift_varying located_output(uint32_t reg, unsigned mask, uint32_t type)
{
    return (struct dxlift_varying){.reg = reg,
            .location = reg,
            .builtin = DXLIFT_NONE,
            .component_type = type,
            .register_mask = (uint8_t)mask,
            .first_component = (uint8_t)lowest_bit(mask),
            .component_count = (uint8_t)mask_count(mask)};
}

/* Distances fill their arrays in the order of registers and components. */
static void number_previous_distances(struct previous_stage *previous)
{
    unsigned counts[2] = {0};

    for (unsigned i = 0; i < 4 * IO_REGISTERS; i++) {
        unsigned slot = previous->by_component[0][i / 4][i % 4];
        struct dxlift_varying *output = slot ? &previous->outputs[slot - 1].varying : NULL;
        unsigned *count;

        if (!output || output->builtin == DXLIFT_NONE || !is_distance(output->system_value))
            continue;
        count = &counts[output->system_value == DXLIFT_SV_CULL_DISTANCE];
        if (i % 4 == lowest_bit(output->register_mask))
            output->first_component = (uint8_t)*count;
        ++*count;
    }
}

static void add_signature(const struct emitter *e, const struct dxlift_signature *signature)
{
    static const uint16_t builtins[] = {[DXLIFT_SV_POSITION] = SpvBuiltInPosition,
            [DXLIFT_SV_CLIP_DISTANCE] = SpvBuiltInClipDistance,
            [DXLIFT_SV_CULL_DISTANCE] = SpvBuiltInCullDistance};
    /* Only a pixel shader can follow a stage that has several streams. */
    uint32_t stream = e->stage == DXLIFT_STAGE_PIXEL
            ? stream_for_next_stage(e->options->rasterized_stream)
            : 0;
    bool is_vertex = e->stage == DXLIFT_STAGE_VERTEX;

    for (uint32_t i = 0; i < signature->count; i++) {
        const struct dxlift_signature_element *element = &signature->elements[i];
        struct dxlift_varying output;

        if (element->reg == DXLIFT_NONE || !(element->mask & 15) || element->stream != stream)
            continue;
        /* Vulkan fills in the components that an attribute's format lacks, as Direct3D does. */
        output = located_output(element->reg, is_vertex ? 15 : mask_span(element->mask & 15),
                element->component_type);
        output.semantic = element->semantic;
        output.semantic_index = element->semantic_index;
        output.system_value = element->system_value;
        if ((output.system_value == DXLIFT_SV_POSITION || is_distance(output.system_value))
                && !is_vertex && e->stage != DXLIFT_STAGE_DOMAIN) {
            output.location = DXLIFT_NONE;
            output.builtin = builtins[output.system_value];
        }
        add_previous_output(e->io.previous, &output);
    }
    number_previous_distances(e->io.previous);
}

static void add_report(struct previous_stage *previous, const struct dxlift_stage_io *report)
{
    for (uint32_t i = 0; i < report->output_count; i++) {
        if (report->outputs[i].reg != DXLIFT_NONE && reaches_next_stage(report, i))
            add_previous_output(previous, &report->outputs[i]);
    }
}

static void add_attributes(struct previous_stage *previous, const struct dxlift_options *options)
{
    for (uint32_t i = 0; i < options->attribute_count; i++) {
        const struct dxlift_vertex_attribute *attribute = &options->attributes[i];
        struct dxlift_varying output =
                located_output(attribute->location, 15, attribute->component_type);

        if (attribute->location < IO_REGISTERS)
            add_previous_output(previous, &output);
    }
}

bool init_previous_stage(struct emitter *e)
{
    const struct dxlift_options *options = e->options;
    const struct dxlift_signature *signature = options->previous_outputs;
    const struct dxlift_stage_io *report =
            takes_previous_io(e->stage) ? options->previous_io : NULL;
    bool has_attributes = options->attributes && e->stage == DXLIFT_STAGE_VERTEX;
    struct previous_stage *previous;
    uint32_t count;

    if (!signature && !report && !has_attributes)
        return true;
    count = signature ? signature->count : report ? report->output_count : options->attribute_count;
    e->io.previous = previous = arena_zalloc(e->arena, sizeof(*previous));
    if (!previous)
        return false;
    previous->outputs = arena_alloc(e->arena, count * sizeof(*previous->outputs));
    previous->report = report;
    previous->by_semantic = has_switch(e, DXLIFT_SWITCH_LINK_BY_SEMANTIC) && !has_attributes;
    if (!previous->outputs
            || (previous->by_semantic && !semantic_set_init(&previous->semantics, e->arena, count)))
        return false;
    if (signature)
        add_signature(e, signature);
    else if (report)
        add_report(previous, report);
    else
        add_attributes(previous, options);
    return true;
}

struct previous_output *find_previous_output(
        const struct emitter *e, const struct varying *input, bool is_patch, unsigned *component)
{
    const struct previous_stage *previous = e->io.previous;
    uint32_t reg = input->reg;
    unsigned slot;

    if (previous->by_semantic && input->element) {
        uint32_t first = semantic_find(&previous->semantics,
                (struct semantic){
                        input->element->semantic, input->element->semantic_index, is_patch});
        unsigned mask;

        if (first == DXLIFT_NONE)
            return NULL;
        mask = previous->outputs[first].element_mask;
        reg = previous->outputs[first].varying.reg;
        *component += lowest_bit(mask) - lowest_bit(input->mask);
        if (!(mask >> *component & 1))
            return NULL;
    }
    slot = previous->by_component[is_patch][reg][*component];
    return slot ? &previous->outputs[slot - 1] : NULL;
}

uint32_t previous_builtin_size(const struct emitter *e, SpvBuiltIn builtin)
{
    uint32_t size = 0;

    for (uint32_t i = 0; i < e->io.previous->count; i++) {
        const struct dxlift_varying *output = &e->io.previous->outputs[i].varying;

        if (output->builtin == (uint32_t)builtin)
            size = max_u32(size, output->first_component + output->component_count);
    }
    return size;
}
