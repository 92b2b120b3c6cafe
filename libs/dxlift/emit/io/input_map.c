#include "emit/io/input_map.h"

/* Vulkan's geometry shaders take no patches, so a patch comes in as the primitive of its size. */
static uint32_t primitive_vertices(uint32_t primitive)
{
    uint32_t points = primitive - DXLIFT_PRIMITIVE_PATCH_1 + 1;

    if (primitive >= DXLIFT_PRIMITIVE_PATCH_1)
        return points > 4 ? 6 : points;
    if (primitive >= DXLIFT_PRIMITIVE_LINE_ADJACENCY)
        return primitive == DXLIFT_PRIMITIVE_LINE_ADJACENCY ? 4 : 6;
    return primitive;
}

static bool is_previous_output(
        const struct emitter *e, const struct dxlift_signature_element *output)
{
    uint32_t stream = e->options->rasterized_stream;

    return output->reg != DXLIFT_NONE && output->mask & 15
            && output->stream == (stream < MAX_STREAMS ? stream : 0);
}

static bool place_patch_constants(struct emitter *e)
{
    const struct dxlift_signature *previous = e->options->previous_outputs;
    uint32_t least = e->shader->info.patch_location;

    /* A domain shader may read fewer registers than the hull shader writes. */
    if (e->stage == DXLIFT_STAGE_DOMAIN && previous) {
        least = 0;
        for (uint32_t i = 0; i < previous->count; i++) {
            if (is_previous_output(e, &previous->elements[i]))
                least = max_u32(least, previous->elements[i].reg + 1);
        }
    }
    e->io.patch_location = e->options->patch_location ? e->options->patch_location : least;
    return e->io.patch_location >= least
            || BAD_OPTION(e, "patch_location %u lies among the control points, which end at %u",
                    e->io.patch_location, least);
}

static bool is_distance(uint32_t system_value)
{
    return system_value == DXLIFT_SV_CLIP_DISTANCE || system_value == DXLIFT_SV_CULL_DISTANCE;
}

/* The clip or cull distances that the stage before has in lower registers and components. */
static uint32_t distances_before(
        const struct emitter *e, uint32_t system_value, uint32_t reg, unsigned component)
{
    const struct dxlift_signature *previous = e->options->previous_outputs;
    uint32_t count = 0;

    for (uint32_t i = 0; i < previous->count; i++) {
        const struct dxlift_signature_element *output = &previous->elements[i];

        if (output->system_value == system_value && is_previous_output(e, output)
                && output->reg <= reg)
            count += mask_count(
                    mask_span(output->mask & 15) & (output->reg < reg ? 15 : mask_of(component)));
    }
    return count;
}

static bool count_distances(struct emitter *e)
{
    uint32_t clip = e->shader->inputs.clip_count[0], cull = e->shader->inputs.cull_count[0];

    if (e->options->previous_outputs) {
        clip = distances_before(e, DXLIFT_SV_CLIP_DISTANCE, IO_REGISTERS, 0);
        cull = distances_before(e, DXLIFT_SV_CULL_DISTANCE, IO_REGISTERS, 0);
    }
    e->io.input_clip_count = (uint8_t)clip;
    e->io.input_cull_count = (uint8_t)cull;
    return clip + cull <= MAX_DISTANCES
            || BAD_OPTION(e, "previous_outputs has more than 8 clip and cull distances");
}

bool init_inputs(struct emitter *e)
{
    const struct shader *shader = e->shader;
    const struct dxlift_signature *previous = e->options->previous_outputs;

    if (e->stage == DXLIFT_STAGE_GEOMETRY)
        e->io.input_vertices = primitive_vertices(shader->info.input_primitive);
    if (STAGES_TESS >> e->stage & 1) {
        e->io.input_vertices = max_u32(shader->info.input_control_points, 1);
        e->io.patch_sources = arena_zalloc(
                e->arena, 4 * sizeof(struct input_source) * shader->patch_constants.register_limit);
        place_patch_constants(e);
    }
    e->io.input_sources =
            arena_zalloc(e->arena, 4 * sizeof(struct input_source) * shader->inputs.register_limit);
    if (previous)
        e->io.linked_variables = arena_zalloc(e->arena, previous->count * sizeof(uint32_t));
    return count_distances(e) && !has_failed(e);
}

static bool previous_stage_writes(const struct emitter *e, uint32_t system_value)
{
    const struct dxlift_signature *previous = e->options->previous_outputs;

    for (uint32_t i = 0; previous && i < previous->count; i++) {
        if (previous->elements[i].system_value == system_value
                && is_previous_output(e, &previous->elements[i]))
            return true;
    }
    return !previous;
}

static struct input_source builtin_source(
        struct emitter *e, enum builtin builtin, enum source_kind kind, unsigned index)
{
    return (struct input_source){builtin_shape(e, builtin), (uint8_t)kind, (uint8_t)index, 0};
}

static struct input_source distance_source(struct emitter *e, uint32_t system_value, unsigned index)
{
    return builtin_source(e,
            system_value == DXLIFT_SV_CLIP_DISTANCE ? IN_CLIP_DISTANCE : IN_CULL_DISTANCE,
            SOURCE_ELEMENT, index);
}

/* Once a shader runs per sample FragCoord is the sample's, but Direct3D's position follows its own
 * interpolation mode. */
static enum source_kind position_kind(
        const struct emitter *e, const struct varying *varying, unsigned component)
{
    if (component < 2 && e->shader->info.flags & DXLIFT_SHADER_PER_SAMPLE
            && varying->interpolation == INTERPOLATION_NOPERSPECTIVE)
        return SOURCE_PIXEL_CENTRE;
    return component == 3 ? SOURCE_POSITION_W : SOURCE_VARIABLE;
}

static struct input_source pixel_system_source(
        struct emitter *e, const struct varying *varying, unsigned component)
{
    switch (varying->system_value) {
    case DXLIFT_SV_POSITION:
        return builtin_source(e, IN_FRAG_COORD, position_kind(e, varying, component), component);
    case DXLIFT_SV_LAYER:
        return builtin_source(e, IN_LAYER, SOURCE_VARIABLE, 0);
    case DXLIFT_SV_VIEWPORT:
        return builtin_source(e, IN_VIEWPORT, SOURCE_VARIABLE, 0);
    case DXLIFT_SV_PRIMITIVE_ID:
        return builtin_source(e, IN_PRIMITIVE_ID, SOURCE_VARIABLE, 0);
    case DXLIFT_SV_FRONT_FACE:
        return builtin_source(e, IN_FRONT_FACING, SOURCE_VARIABLE, 0);
    case DXLIFT_SV_SAMPLE_INDEX:
        return builtin_source(e, IN_SAMPLE_ID, SOURCE_VARIABLE, 0);
    default:
        return (struct input_source){0};
    }
}

/* SOURCE_UNKNOWN if the varying is ordinary data in this stage, or if the link decides. */
static struct input_source system_source(struct emitter *e, const struct io_file *file,
        const struct varying *varying, unsigned component)
{
    unsigned system_value = varying->system_value;
    bool is_inside = varying->position >= FIRST_INSIDE_FACTOR;

    if (e->stage == DXLIFT_STAGE_DOMAIN) {
        if (file == &e->shader->inputs || !is_tess_factor(system_value))
            return (struct input_source){0};
        return builtin_source(e, is_inside ? IN_INNER_FACTORS : IN_OUTER_FACTORS, SOURCE_ELEMENT,
                varying->position % FIRST_INSIDE_FACTOR);
    }
    if (e->stage == DXLIFT_STAGE_VERTEX)
        return (struct input_source){.kind = system_value == DXLIFT_SV_VERTEX_ID ? SOURCE_VERTEX_ID
                        : system_value == DXLIFT_SV_INSTANCE_ID ? SOURCE_INSTANCE_ID
                                                                : SOURCE_UNKNOWN};
    if (is_distance(system_value) && !e->options->previous_outputs)
        return distance_source(
                e, system_value, varying->position + component - lowest_bit(varying->mask));
    if (e->stage == DXLIFT_STAGE_PIXEL)
        return pixel_system_source(e, varying, component);
    if (system_value == DXLIFT_SV_POSITION && previous_stage_writes(e, system_value))
        return builtin_source(e, IN_POSITION, SOURCE_VARIABLE, component);
    return (struct input_source){0};
}

static bool is_flat(const struct emitter *e, const struct varying *varying, enum type type)
{
    return varying->interpolation == INTERPOLATION_CONSTANT || type != TYPE_F32
            || e->options->flat_inputs >> varying->reg & 1;
}

static void decorate_interpolation(
        struct emitter *e, uint32_t variable, const struct varying *varying, enum type type)
{
    unsigned mode = varying->interpolation;

    if (is_flat(e, varying, type)) {
        SPV_DECORATE(&e->spv, variable, SpvDecorationFlat);
        return;
    }
    if (mode >= INTERPOLATION_NOPERSPECTIVE && mode != INTERPOLATION_SAMPLE)
        SPV_DECORATE(&e->spv, variable, SpvDecorationNoPerspective);
    if (is_sampled_per_sample(mode) || has_switch(e, DXLIFT_SWITCH_SAMPLE_SHADING)) {
        require(e, CAP_SAMPLE_SHADING);
        SPV_DECORATE(&e->spv, variable, SpvDecorationSample);
    } else if (mode == INTERPOLATION_CENTROID || mode == INTERPOLATION_NOPERSPECTIVE_CENTROID) {
        SPV_DECORATE(&e->spv, variable, SpvDecorationCentroid);
    }
}

/* `*variable` is 0 if the location is not declared yet. `component` counts within the location. */
static struct input_source location_source(struct emitter *e, const struct varying *varying,
        const struct location *location, uint32_t *variable, unsigned component)
{
    bool is_pixel = e->stage == DXLIFT_STAGE_PIXEL;

    if (!(location->mask >> component & 1))
        return (struct input_source){.kind = SOURCE_ZERO};
    if (!*variable) {
        *variable = declare_location(e, location);
        if (is_pixel)
            decorate_interpolation(e, *variable, varying, location->type);
    }
    return (struct input_source){make_value(*variable, location->type, mask_count(location->mask)),
            is_pixel && !is_flat(e, varying, location->type) ? SOURCE_INTERPOLATED
                                                             : SOURCE_VARIABLE,
            (uint8_t)(component - lowest_bit(location->mask)), 0};
}

static bool feeds(const struct emitter *e, const struct dxlift_signature_element *output,
        const struct varying *input, unsigned component)
{
    bool is_vertex = e->stage == DXLIFT_STAGE_VERTEX;

    if (has_switch(e, DXLIFT_SWITCH_LINK_BY_SEMANTIC) && input->element)
        return output->semantic && output->semantic_index == input->element->semantic_index
                && equal_without_case(output->semantic, input->element->semantic);
    return output->reg == input->reg
            && (is_vertex || mask_span(output->mask & 15) >> component & 1);
}

/* These have no location, whatever the input calls them. */
static bool arrives_in_builtin(
        const struct emitter *e, const struct dxlift_signature_element *output)
{
    return (output->system_value == DXLIFT_SV_POSITION || is_distance(output->system_value))
            && e->stage != DXLIFT_STAGE_VERTEX && e->stage != DXLIFT_STAGE_DOMAIN;
}

static struct input_source linked_builtin_source(
        struct emitter *e, const struct dxlift_signature_element *output, unsigned component)
{
    bool is_position = output->system_value == DXLIFT_SV_POSITION;

    if (!(mask_span(output->mask & 15) >> component & 1)
            || (is_position && e->stage == DXLIFT_STAGE_PIXEL))
        return (struct input_source){.kind = SOURCE_ZERO};
    if (is_position)
        return builtin_source(e, IN_POSITION, SOURCE_VARIABLE, component);
    return distance_source(e, output->system_value,
            distances_before(e, output->system_value, output->reg, component));
}

static struct input_source linked_source(
        struct emitter *e, const struct varying *varying, unsigned component)
{
    const struct dxlift_signature *previous = e->options->previous_outputs;

    for (uint32_t i = 0; i < previous->count; i++) {
        const struct dxlift_signature_element *output = &previous->elements[i];
        struct location location = {SpvStorageClassInput, output->reg, 15,
                component_type(output->component_type), e->io.input_vertices, false};

        if (!is_previous_output(e, output) || !feeds(e, output, varying, component))
            continue;
        /* Vulkan fills in the components that an attribute's format lacks, as Direct3D does. */
        if (e->stage != DXLIFT_STAGE_VERTEX)
            location.mask = mask_span(output->mask & 15);
        if (has_switch(e, DXLIFT_SWITCH_LINK_BY_SEMANTIC) && varying->element)
            component += lowest_bit(location.mask) - lowest_bit(varying->mask);
        if (arrives_in_builtin(e, output))
            return linked_builtin_source(e, output, component);
        return location_source(e, varying, &location, &e->io.linked_variables[i], component);
    }
    return (struct input_source){.kind = SOURCE_ZERO};
}

/* The stage before may write fewer components than the signature lists, if only those are read. */
static unsigned input_mask(
        struct emitter *e, const struct io_file *file, const struct varying *varying)
{
    unsigned needed = varying->mask & mask_of(bit_length(file->used[varying->reg] & varying->mask));

    if (e->stage == DXLIFT_STAGE_VERTEX || file->is_indexed || !needed || needed == varying->mask
            || !has_feature(e, DXLIFT_FEATURE_NARROW_INPUTS))
        return varying->mask;
    use_feature(e, DXLIFT_FEATURE_NARROW_INPUTS);
    return needed;
}

/* Fills the sources of all of a varying's components. */
static NO_INLINE void connect_varying(struct emitter *e, const struct io_file *file,
        const struct varying *varying, struct input_source sources[4])
{
    bool is_patch = file != &e->shader->inputs;
    bool is_linked = e->options->previous_outputs && !is_patch;
    struct location location = {SpvStorageClassInput,
            varying->reg + (is_patch ? e->io.patch_location : 0), 0,
            component_type(varying->component_type), is_patch ? 0 : e->io.input_vertices, is_patch};
    uint32_t variable = 0;

    for (unsigned mask = varying->mask; mask; mask &= mask - 1) {
        unsigned component = lowest_bit(mask);
        struct input_source source = {0};

        if (component && sources[component - 1].siblings >> component & 1) {
            sources[component] = sources[component - 1];
            sources[component].index++;
            continue;
        }

        if (varying->system_value)
            source = system_source(e, file, varying, component);
        if (!source.kind && is_linked)
            source = linked_source(e, varying, component);
        if (!source.kind && !location.mask)
            location.mask = input_mask(e, file, varying);
        if (!source.kind) {
            source = location_source(e, varying, &location, &variable, component);
            source.siblings = (uint8_t)(source.kind == SOURCE_ZERO ? 0 : location.mask);
        }
        sources[component] = source;
    }
}

HOT_INLINE const struct input_source *find_input_source(
        struct emitter *e, const struct io_file *file, uint32_t number, unsigned component)
{
    static const struct input_source zero = {.kind = SOURCE_ZERO};
    struct input_source *sources =
            file == &e->shader->inputs ? e->io.input_sources : e->io.patch_sources;

    if (!(file->listed[0][number] >> component & 1))
        return &zero;
    sources += 4 * (size_t)number;
    if (!sources[component].kind)
        connect_varying(e, file, find_varying(file, 0, number, component), sources);
    return &sources[component];
}
