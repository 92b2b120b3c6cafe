#include "emit/port.h"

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
    e->patch_location = e->options->patch_location ? e->options->patch_location : least;
    return e->patch_location >= least
            || BAD_OPTION(e, "patch_location %u lies among the control points, which end at %u",
                    e->patch_location, least);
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
    e->input_clip_count = (uint8_t)clip;
    e->input_cull_count = (uint8_t)cull;
    return clip + cull <= MAX_DISTANCES
            || BAD_OPTION(e, "previous_outputs has more than 8 clip and cull distances");
}

bool init_inputs(struct emitter *e)
{
    const struct shader *shader = e->shader;
    const struct dxlift_signature *previous = e->options->previous_outputs;

    if (e->stage == DXLIFT_STAGE_GEOMETRY)
        e->input_vertices = primitive_vertices(shader->info.input_primitive);
    if (STAGES_TESS >> e->stage & 1) {
        e->input_vertices = max_u32(shader->info.input_control_points, 1);
        e->patch_ports = arena_zalloc(
                e->arena, 4 * sizeof(struct port) * shader->patch_constants.register_limit);
        place_patch_constants(e);
    }
    e->input_ports =
            arena_zalloc(e->arena, 4 * sizeof(struct port) * shader->inputs.register_limit);
    if (previous)
        e->linked_variables = arena_zalloc(e->arena, previous->count * sizeof(uint32_t));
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

static struct port builtin_port(
        struct emitter *e, enum builtin builtin, enum port_kind kind, unsigned index)
{
    return (struct port){builtin_shape(e, builtin), (uint8_t)kind, (uint8_t)index, 0};
}

static struct port distance_port(struct emitter *e, uint32_t system_value, unsigned index)
{
    return builtin_port(e,
            system_value == DXLIFT_SV_CLIP_DISTANCE ? IN_CLIP_DISTANCE : IN_CULL_DISTANCE,
            PORT_ELEMENT, index);
}

/* Once a shader runs per sample FragCoord is the sample's, but Direct3D's position follows its own
 * interpolation mode. */
static enum port_kind position_kind(
        const struct emitter *e, const struct varying *varying, unsigned component)
{
    if (component < 2 && e->shader->info.flags & DXLIFT_SHADER_PER_SAMPLE
            && varying->interpolation == INTERPOLATION_NOPERSPECTIVE)
        return PORT_PIXEL_CENTRE;
    return component == 3 ? PORT_POSITION_W : PORT_VARIABLE;
}

static struct port pixel_system_port(
        struct emitter *e, const struct varying *varying, unsigned component)
{
    switch (varying->system_value) {
    case DXLIFT_SV_POSITION:
        return builtin_port(e, IN_FRAG_COORD, position_kind(e, varying, component), component);
    case DXLIFT_SV_LAYER:
        return builtin_port(e, IN_LAYER, PORT_VARIABLE, 0);
    case DXLIFT_SV_VIEWPORT:
        return builtin_port(e, IN_VIEWPORT, PORT_VARIABLE, 0);
    case DXLIFT_SV_PRIMITIVE_ID:
        return builtin_port(e, IN_PRIMITIVE_ID, PORT_VARIABLE, 0);
    case DXLIFT_SV_FRONT_FACE:
        return builtin_port(e, IN_FRONT_FACING, PORT_VARIABLE, 0);
    case DXLIFT_SV_SAMPLE_INDEX:
        return builtin_port(e, IN_SAMPLE_ID, PORT_VARIABLE, 0);
    default:
        return (struct port){0};
    }
}

/* PORT_UNKNOWN if the varying is ordinary data in this stage, or if the link decides. */
static struct port system_port(struct emitter *e, const struct io_file *file,
        const struct varying *varying, unsigned component)
{
    unsigned system_value = varying->system_value;
    bool is_inside = varying->position >= FIRST_INSIDE_FACTOR;

    if (e->stage == DXLIFT_STAGE_DOMAIN) {
        if (file == &e->shader->inputs || !is_tess_factor(system_value))
            return (struct port){0};
        return builtin_port(e, is_inside ? IN_INNER_FACTORS : IN_OUTER_FACTORS, PORT_ELEMENT,
                varying->position % FIRST_INSIDE_FACTOR);
    }
    if (e->stage == DXLIFT_STAGE_VERTEX)
        return (struct port){.kind = system_value == DXLIFT_SV_VERTEX_ID ? PORT_VERTEX_ID
                        : system_value == DXLIFT_SV_INSTANCE_ID          ? PORT_INSTANCE_ID
                                                                         : PORT_UNKNOWN};
    if (is_distance(system_value) && !e->options->previous_outputs)
        return distance_port(
                e, system_value, varying->position + component - lowest_bit(varying->mask));
    if (e->stage == DXLIFT_STAGE_PIXEL)
        return pixel_system_port(e, varying, component);
    if (system_value == DXLIFT_SV_POSITION && previous_stage_writes(e, system_value))
        return builtin_port(e, IN_POSITION, PORT_VARIABLE, component);
    return (struct port){0};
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
        require(e, NEED_SAMPLE_SHADING);
        SPV_DECORATE(&e->spv, variable, SpvDecorationSample);
    } else if (mode == INTERPOLATION_CENTROID || mode == INTERPOLATION_NOPERSPECTIVE_CENTROID) {
        SPV_DECORATE(&e->spv, variable, SpvDecorationCentroid);
    }
}

/* `*variable` is 0 if the location is not declared yet. `component` counts within the location. */
static struct port location_port(struct emitter *e, const struct varying *varying,
        const struct location *location, uint32_t *variable, unsigned component)
{
    bool is_pixel = e->stage == DXLIFT_STAGE_PIXEL;

    if (!(location->mask >> component & 1))
        return (struct port){.kind = PORT_ZERO};
    if (!*variable) {
        *variable = declare_location(e, location);
        if (is_pixel)
            decorate_interpolation(e, *variable, varying, location->type);
    }
    return (struct port){make_value(*variable, location->type, mask_count(location->mask)),
            is_pixel && !is_flat(e, varying, location->type) ? PORT_INTERPOLATED : PORT_VARIABLE,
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

static struct port linked_builtin_port(
        struct emitter *e, const struct dxlift_signature_element *output, unsigned component)
{
    bool is_position = output->system_value == DXLIFT_SV_POSITION;

    if (!(mask_span(output->mask & 15) >> component & 1)
            || (is_position && e->stage == DXLIFT_STAGE_PIXEL))
        return (struct port){.kind = PORT_ZERO};
    if (is_position)
        return builtin_port(e, IN_POSITION, PORT_VARIABLE, component);
    return distance_port(e, output->system_value,
            distances_before(e, output->system_value, output->reg, component));
}

static struct port linked_port(struct emitter *e, const struct varying *varying, unsigned component)
{
    const struct dxlift_signature *previous = e->options->previous_outputs;

    for (uint32_t i = 0; i < previous->count; i++) {
        const struct dxlift_signature_element *output = &previous->elements[i];
        struct location location = {SpvStorageClassInput, output->reg, 15,
                component_type(output->component_type), e->input_vertices, false};

        if (!is_previous_output(e, output) || !feeds(e, output, varying, component))
            continue;
        /* Vulkan fills in the components that an attribute's format lacks, as Direct3D does. */
        if (e->stage != DXLIFT_STAGE_VERTEX)
            location.mask = mask_span(output->mask & 15);
        if (has_switch(e, DXLIFT_SWITCH_LINK_BY_SEMANTIC) && varying->element)
            component += lowest_bit(location.mask) - lowest_bit(varying->mask);
        if (arrives_in_builtin(e, output))
            return linked_builtin_port(e, output, component);
        return location_port(e, varying, &location, &e->linked_variables[i], component);
    }
    return (struct port){.kind = PORT_ZERO};
}

/* The stage before may write fewer components than the signature lists, if only those are read. */
static unsigned input_mask(
        struct emitter *e, const struct io_file *file, const struct varying *varying)
{
    unsigned needed = varying->mask & mask_of(bit_length(file->used[varying->reg] & varying->mask));

    if (e->stage == DXLIFT_STAGE_VERTEX || file->is_indexed || !needed || needed == varying->mask
            || !has_feature(e, DXLIFT_FEATURE_NARROW_INPUTS))
        return varying->mask;
    e->features |= DXLIFT_FEATURE_NARROW_INPUTS;
    return needed;
}

/* Fills the ports of all of a varying's components. */
static NO_INLINE void connect_varying(struct emitter *e, const struct io_file *file,
        const struct varying *varying, struct port ports[4])
{
    bool is_patch = file != &e->shader->inputs;
    bool is_linked = e->options->previous_outputs && !is_patch;
    struct location location = {SpvStorageClassInput,
            varying->reg + (is_patch ? e->patch_location : 0), 0,
            component_type(varying->component_type), is_patch ? 0 : e->input_vertices, is_patch};
    uint32_t variable = 0;

    for (unsigned mask = varying->mask; mask; mask &= mask - 1) {
        unsigned component = lowest_bit(mask);
        struct port port = {0};

        if (component && ports[component - 1].siblings >> component & 1) {
            ports[component] = ports[component - 1];
            ports[component].index++;
            continue;
        }

        if (varying->system_value)
            port = system_port(e, file, varying, component);
        if (!port.kind && is_linked)
            port = linked_port(e, varying, component);
        if (!port.kind && !location.mask)
            location.mask = input_mask(e, file, varying);
        if (!port.kind) {
            port = location_port(e, varying, &location, &variable, component);
            port.siblings = (uint8_t)(port.kind == PORT_ZERO ? 0 : location.mask);
        }
        ports[component] = port;
    }
}

HOT_INLINE const struct port *find_port(
        struct emitter *e, const struct io_file *file, uint32_t number, unsigned component)
{
    static const struct port zero = {.kind = PORT_ZERO};
    struct port *ports = file == &e->shader->inputs ? e->input_ports : e->patch_ports;

    if (!(file->listed[0][number] >> component & 1))
        return &zero;
    ports += 4 * (size_t)number;
    if (!ports[component].kind)
        connect_varying(e, file, find_varying(file, 0, number, component), ports);
    return &ports[component];
}
