#include "emit/io/output.h"

#include "emit/resource/host.h"

enum {
    /* Direct3D's limit on all that a geometry shader emits (D3D11.3 §22.3.5), and many devices'. */
    MAX_EMITTED_COMPONENTS = 1024
};

struct output_part {
    const struct varying *varying;
    uint32_t variable;
    uint8_t mask;
};

/* BUILTIN_COUNT if the output is ordinary data, as all are between hull and domain shaders. */
static enum builtin output_builtin(const struct emitter *e, const struct varying *varying)
{
    if (e->stage == DXLIFT_STAGE_HULL || varying->stream != rasterized_stream(e))
        return BUILTIN_COUNT;
    switch (varying->system_value) {
    case DXLIFT_SV_POSITION:
        return OUT_POSITION;
    case DXLIFT_SV_CLIP_DISTANCE:
        return OUT_CLIP_DISTANCE;
    case DXLIFT_SV_CULL_DISTANCE:
        return OUT_CULL_DISTANCE;
    case DXLIFT_SV_LAYER:
        return OUT_LAYER;
    case DXLIFT_SV_VIEWPORT:
        return OUT_VIEWPORT;
    case DXLIFT_SV_PRIMITIVE_ID:
        return e->stage == DXLIFT_STAGE_GEOMETRY ? OUT_PRIMITIVE_ID : BUILTIN_COUNT;
    default:
        return BUILTIN_COUNT;
    }
}

/* A later stage has no built-in from which to read a layer or a viewport, so it gets a copy. */
static bool has_location(const struct emitter *e, enum builtin builtin)
{
    return builtin == BUILTIN_COUNT
            || ((builtin == OUT_LAYER || builtin == OUT_VIEWPORT)
                    && e->stage != DXLIFT_STAGE_GEOMETRY);
}

bool is_builtin_output(const struct emitter *e, const struct varying *varying)
{
    return output_builtin(e, varying) != BUILTIN_COUNT;
}

bool has_whole_variable(const struct emitter *e, const struct varying *varying)
{
    enum builtin builtin = output_builtin(e, varying);

    return builtin == OUT_POSITION ? varying->mask == 15 : has_location(e, builtin);
}

uint32_t whole_output_variable(struct emitter *e, const struct varying *varying)
{
    if (output_builtin(e, varying) == OUT_POSITION)
        return builtin_variable(e, OUT_POSITION);
    return e->io.output_variables[varying - e->shader->outputs.varyings];
}

uint32_t output_components(const struct emitter *e, const struct varying *varying)
{
    return output_builtin(e, varying) == OUT_POSITION ? 4 : mask_count(varying->mask);
}

/* Without loops and calls, each instruction runs at most once. */
static uint32_t most_emits(const struct shader *shader)
{
    const struct function *main_function = &shader->functions[0];
    uint32_t count = 0;

    if (shader->function_count > 1)
        return UINT32_MAX;
    for (uint32_t i = main_function->first; i < main_function->end; i++) {
        unsigned opcode = shader->program.insts[i].opcode;

        if (opcode == OP_LOOP)
            return UINT32_MAX;
        count += opcode == OP_EMIT || opcode == OP_EMIT_STREAM || opcode == OP_EMITTHENCUT
                || opcode == OP_EMITTHENCUT_STREAM;
    }
    return count;
}

uint32_t output_vertex_count(const struct emitter *e)
{
    const struct io_file *file = &e->shader->outputs;
    uint32_t vertices = e->shader->info.max_output_vertices;
    uint32_t components = float_bits(e->options->point_size) != 0;

    for (uint32_t i = 0; i < file->count; i++)
        components += output_components(e, &file->varyings[i]);
    if (vertices * components > MAX_EMITTED_COMPONENTS)
        vertices = min_u32(vertices, most_emits(e->shader));
    return max_u32(vertices, 1);
}

uint32_t most_output_components(const struct emitter *e)
{
    return MAX_EMITTED_COMPONENTS / output_vertex_count(e);
}

static bool has_views(const struct emitter *e)
{
    return e->stage != DXLIFT_STAGE_HULL && has_parameter(e, PARAMETER_VIEW_VIEWPORTS);
}

static bool has_distance_elsewhere(const struct emitter *e, const struct varying *varying)
{
    const struct io_file *file = &e->shader->outputs;

    for (uint32_t i = 0; i < file->count; i++) {
        const struct varying *other = &file->varyings[i];

        if (is_distance(other->system_value) && other->stream == varying->stream
                && other->reg != varying->reg)
            return true;
    }
    return false;
}

/* Whether a pixel shader could read another value from the built-in than Direct3D gives it. Each
 * register of distances has its own interpolation mode, but the array has one. */
static bool needs_exact_copy(
        const struct emitter *e, const struct varying *varying, enum builtin builtin)
{
    /* Built-ins count against the locations too: position, distances and the rest take four. */
    if (!has_location(e, builtin) && e->shader->outputs.register_limit + 4 > IO_REGISTERS)
        return false;
    if (builtin == OUT_CLIP_DISTANCE || builtin == OUT_CULL_DISTANCE)
        return has_distance_elsewhere(e, varying);
    if (builtin == OUT_LAYER)
        return has_parameter(e, PARAMETER_LAYER_COUNT);
    return builtin == OUT_VIEWPORT && (has_parameter(e, PARAMETER_VIEWPORT_COUNT) || has_views(e));
}

/* What a vertex has room for beside the shader's own outputs; negative if those are too many. */
static int32_t spare_components(const struct emitter *e, const struct output_layout *layout)
{
    const struct io_file *file = &e->shader->outputs;
    uint32_t count = layout->copied_components;

    if (e->stage != DXLIFT_STAGE_GEOMETRY)
        return MAX_EMITTED_COMPONENTS;
    for (uint32_t i = 0; i < file->count; i++) {
        if (!(layout->dropped_streams >> file->varyings[i].stream & 1))
            count += output_components(e, &file->varyings[i]);
    }
    count += has_views(e) && !(e->shader->info.flags & DXLIFT_SHADER_WRITES_VIEWPORT);
    return (int32_t)most_output_components(e) - (int32_t)count;
}

/* VUID-VkGraphicsPipelineCreateInfo-shaderTessellationAndGeometryPointSize-08776 */
bool must_write_point_size(const struct emitter *e)
{
    return e->shader->info.output_topology == DXLIFT_TOPOLOGY_POINT_LIST
            && float_bits(e->options->point_size) && has_feature(e, DXLIFT_FEATURE_LATE_POINT_SIZE);
}

static bool takes_point_size(struct emitter *e, int32_t spare)
{
    if (!float_bits(e->options->point_size) || e->stage == DXLIFT_STAGE_HULL)
        return false;
    if (e->stage == DXLIFT_STAGE_VERTEX || must_write_point_size(e)
            || (has_feature(e, DXLIFT_FEATURE_LATE_POINT_SIZE) && spare > 0))
        return true;
    warn(e, DXLIFT_WARNING_POINT_SIZE_DROPPED);
    return false;
}

bool declare_outputs(struct emitter *e, const struct output_layout *layout)
{
    const struct shader *shader = e->shader;
    int32_t spare = spare_components(e, layout);

    e->io.output_variables = arena_zalloc(e->arena, shader->outputs.count * sizeof(uint32_t));
    if (!e->io.output_variables)
        return false;
    if (e->stage == DXLIFT_STAGE_HULL && !shader->info.output_control_points)
        return true;
    e->io.dropped_streams = (uint8_t)layout->dropped_streams;
    e->io.writes_point_size = takes_point_size(e, spare);
    spare -= e->io.writes_point_size;
    if (spare < 0)
        warn(e, DXLIFT_WARNING_TOO_MANY_OUTPUTS);

    for (uint32_t i = 0; i < shader->outputs.count; i++) {
        const struct varying *varying = &shader->outputs.varyings[i];
        enum builtin builtin = output_builtin(e, varying);
        struct location location = location_of(varying, SpvStorageClassOutput);
        int32_t width = (int32_t)mask_count(varying->mask);

        if (layout->dropped_streams >> varying->stream & 1 || (layout->pieces && layout->pieces[i]))
            continue;
        if (builtin != BUILTIN_COUNT && needs_exact_copy(e, varying, builtin) && spare >= width) {
            location.flags = DXLIFT_VARYING_EXACT_COPY;
            spare -= width;
        } else if (!has_location(e, builtin)) {
            continue;
        }
        location.number += layout->first_locations[varying->stream];
        location.vertices = (uint8_t)shader->info.output_control_points;
        e->io.output_variables[i] = declare_location(e, &location);
    }
    return true;
}

uint32_t declare_output_part(struct emitter *e, const struct location *location)
{
    struct output_part *parts =
            arena_extend(e->arena, e->io.output_parts, e->io.output_part_count, sizeof(*parts));
    uint32_t variable = declare_location(e, location);

    if (parts) {
        e->io.output_parts = parts;
        parts[e->io.output_part_count++] =
                (struct output_part){location->varying, variable, location->register_mask};
    }
    return variable;
}

static void read_output(struct emitter *e, const struct varying *varying,
        const struct component *passed_vertex, struct component reg[4])
{
    memset(reg, 0, 4 * sizeof(*reg));
    if (passed_vertex)
        read_input(e, &(struct input_reader){&e->shader->inputs, read_input, *passed_vertex},
                varying->reg, varying->mask, reg);
    else
        read_register(e, varying->reg, varying->mask, reg);
}

/* Direct3D draws to the first layer or viewport where Vulkan's result would be undefined. */
static struct component limit_index(
        struct emitter *e, struct component index, enum host_parameter count)
{
    if (!has_parameter(e, count))
        return index;
    return index_select(e, index_below(e, index, load_parameter(e, count)), index, literal(0));
}

/* Field `index` of a parameter that holds fields of `bits` bits. */
static struct component parameter_field(
        struct emitter *e, enum host_parameter which, struct component index, unsigned bits)
{
    struct value shift = scalar(e, index_and(e, index_multiply(e, index, bits), 31), TYPE_U32);
    struct value fields = scalar(e, load_parameter(e, which), TYPE_U32);

    return index_and(
            e, component_of(binary(e, SpvOpShiftRightLogical, fields, shift), 0), mask_of(bits));
}

static void store_viewport(struct emitter *e, struct component index)
{
    uint32_t variable = builtin_variable(e, OUT_VIEWPORT);

    if (has_views(e)) {
        struct component view = component_of(load_builtin(e, IN_VIEW_INDEX), 0);

        if (has_parameter(e, PARAMETER_VIEW_IDS))
            view = parameter_field(e, PARAMETER_VIEW_IDS, view, 2);
        index = index_add(e, index, parameter_field(e, PARAMETER_VIEW_VIEWPORTS, view, 8));
    }
    store_interface(
            e, variable, 0, scalar(e, limit_index(e, index, PARAMETER_VIEWPORT_COUNT), TYPE_U32));
}

static void store_builtin(struct emitter *e, enum builtin builtin, const struct varying *varying,
        const struct component reg[4])
{
    uint32_t variable = builtin_variable(e, builtin);
    unsigned first = lowest_bit(varying->mask);
    struct component component = reg[first];

    if (builtin == OUT_POSITION) {
        store_interface(e, variable, 0, compose(e, reg, 4, TYPE_F32));
    } else if (builtin == OUT_CLIP_DISTANCE || builtin == OUT_CULL_DISTANCE) {
        for (unsigned i = 0; i < mask_count(varying->mask); i++) {
            uint32_t element = spv_u32(&e->spv, varying->position + i);

            store_interface(e, variable, element, scalar(e, reg[first + i], TYPE_F32));
        }
    } else if (builtin == OUT_VIEWPORT) {
        store_viewport(e, component);
    } else {
        if (builtin == OUT_LAYER)
            component = limit_index(e, component, PARAMETER_LAYER_COUNT);
        store_interface(e, variable, 0, scalar(e, component, TYPE_U32));
    }
}

static void store_point_size(struct emitter *e)
{
    uint32_t variable;

    if (e->stage != DXLIFT_STAGE_VERTEX)
        require(e,
                e->stage == DXLIFT_STAGE_DOMAIN ? CAP_DOMAIN_POINT_SIZE : CAP_GEOMETRY_POINT_SIZE);
    variable = builtin_variable(e, OUT_POINT_SIZE);
    store_interface(
            e, variable, 0, scalar(e, literal(float_bits(e->options->point_size)), TYPE_F32));
}

static struct value compose_output(struct emitter *e, const struct varying *varying,
        const struct component reg[4], unsigned mask)
{
    return compose(
            e, reg + lowest_bit(mask), mask_count(mask), component_type(varying->component_type));
}

static void store_stream(struct emitter *e, unsigned stream, const struct component *passed_vertex)
{
    const struct io_file *file = &e->shader->outputs;
    uint32_t control_point =
            e->stage == DXLIFT_STAGE_HULL ? load_builtin(e, IN_INVOCATION_ID).id : 0;
    bool has_viewport = false;
    struct component reg[4];

    for (uint32_t i = 0; i < file->count; i++) {
        const struct varying *varying = &file->varyings[i];
        enum builtin builtin = output_builtin(e, varying);

        if (varying->stream != stream)
            continue;
        read_output(e, varying, passed_vertex, reg);
        if (e->io.output_variables[i])
            store_interface(e, e->io.output_variables[i], control_point,
                    compose_output(e, varying, reg, varying->mask));
        if (builtin != BUILTIN_COUNT)
            store_builtin(e, builtin, varying, reg);
        has_viewport |= builtin == OUT_VIEWPORT;
    }
    if (has_views(e) && !has_viewport && stream == rasterized_stream(e))
        store_viewport(e, literal(0));
}

void store_outputs(struct emitter *e, unsigned stream, const struct component *passed_vertex)
{
    if (!(e->io.dropped_streams >> stream & 1))
        store_stream(e, stream, passed_vertex);
    for (uint32_t i = 0; i < e->io.output_part_count; i++) {
        const struct output_part *part = &e->io.output_parts[i];
        struct component reg[4];

        if (part->varying->stream != stream)
            continue;
        read_output(e, part->varying, passed_vertex, reg);
        store_interface(e, part->variable, 0, compose_output(e, part->varying, reg, part->mask));
    }
    /* Vulkan wants it with every vertex, of whatever stream. */
    if (e->io.writes_point_size)
        store_point_size(e);
}
