#include "emit/io/output.h"

#include "emit/resource/host.h"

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

uint32_t declare_stream_location(
        struct emitter *e, unsigned stream, const struct location *location)
{
    uint32_t variable = declare_location(e, location);

    if (e->shader->info.streams > 1)
        SPV_DECORATE(&e->spv, variable, SpvDecorationStream, stream);
    e->io.free_location = max_u32(e->io.free_location, location->number + 1);
    return variable;
}

static void declare_stream_outputs(struct emitter *e, unsigned stream)
{
    const struct io_file *file = &e->shader->outputs;
    uint32_t first_location = e->io.free_location;

    for (uint32_t i = 0; i < file->count; i++) {
        const struct varying *varying = &file->varyings[i];
        const struct location location = {SpvStorageClassOutput, first_location + varying->reg,
                varying->mask, component_type(varying->component_type),
                e->shader->info.output_control_points, false};

        if (varying->stream == stream && has_location(e, output_builtin(e, varying)))
            e->io.output_variables[i] = declare_stream_location(e, stream, &location);
    }
}

bool declare_outputs(struct emitter *e)
{
    const struct shader *shader = e->shader;

    e->io.output_variables = arena_zalloc(e->arena, shader->outputs.count * sizeof(uint32_t));
    if (!e->io.output_variables)
        return false;
    if (e->stage == DXLIFT_STAGE_HULL && !shader->info.output_control_points)
        return true;

    /* The rasterized stream comes first, so that the pixel shader finds it by register. */
    declare_stream_outputs(e, rasterized_stream(e));
    for (unsigned stream = 0; stream < MAX_STREAMS; stream++) {
        if (stream != rasterized_stream(e) && shader->info.streams >> stream & 1)
            declare_stream_outputs(e, stream);
    }
    return true;
}

uint32_t whole_output_variable(struct emitter *e, const struct varying *varying)
{
    if (output_builtin(e, varying) == OUT_POSITION && varying->mask == 15)
        return builtin_variable(e, OUT_POSITION);
    return e->io.output_variables[varying - e->shader->outputs.varyings];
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
    const struct dxlift_parameter *parameter =
            count == PARAMETER_LAYER_COUNT ? &e->options->layer_count : &e->options->viewport_count;

    if (parameter->source == DXLIFT_PARAMETER_DEFAULT)
        return index;
    return index_select(e, index_below(e, index, load_parameter(e, count)), index, literal(0));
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
    } else {
        if (builtin != OUT_PRIMITIVE_ID)
            component = limit_index(e, component,
                    builtin == OUT_LAYER ? PARAMETER_LAYER_COUNT : PARAMETER_VIEWPORT_COUNT);
        store_interface(e, variable, 0, scalar(e, component, TYPE_U32));
    }
}

static void store_point_size(struct emitter *e)
{
    uint32_t variable;

    if (e->stage != DXLIFT_STAGE_VERTEX) {
        if (e->stage == DXLIFT_STAGE_HULL || !has_feature(e, DXLIFT_FEATURE_LATE_POINT_SIZE))
            return;
        require(e,
                e->stage == DXLIFT_STAGE_DOMAIN ? CAP_DOMAIN_POINT_SIZE : CAP_GEOMETRY_POINT_SIZE);
    }
    variable = builtin_variable(e, OUT_POINT_SIZE);
    store_interface(
            e, variable, 0, scalar(e, literal(float_bits(e->options->point_size)), TYPE_F32));
}

static struct value output_part(struct emitter *e, const struct varying *varying,
        const struct component reg[4], unsigned mask)
{
    return compose(
            e, reg + lowest_bit(mask), mask_count(mask), component_type(varying->component_type));
}

void store_outputs(struct emitter *e, unsigned stream, const struct component *passed_vertex)
{
    const struct io_file *file = &e->shader->outputs;
    uint32_t control_point =
            e->stage == DXLIFT_STAGE_HULL ? load_builtin(e, IN_INVOCATION_ID).id : 0;
    struct component reg[4];

    for (uint32_t i = 0; i < file->count; i++) {
        const struct varying *varying = &file->varyings[i];
        enum builtin builtin = output_builtin(e, varying);

        if (varying->stream != stream)
            continue;
        read_output(e, varying, passed_vertex, reg);
        if (e->io.output_variables[i])
            store_interface(e, e->io.output_variables[i], control_point,
                    output_part(e, varying, reg, varying->mask));
        if (builtin != BUILTIN_COUNT)
            store_builtin(e, builtin, varying, reg);
    }
    for (uint32_t i = 0; i < e->io.xfb_output_count; i++) {
        const struct xfb_output *output = &e->io.xfb_outputs[i];

        if (output->varying->stream != stream)
            continue;
        read_output(e, output->varying, passed_vertex, reg);
        store_interface(e, output->variable, 0, output_part(e, output->varying, reg, output->mask));
    }
    /* Vulkan wants it with every vertex, of whatever stream. */
    if (float_bits(e->options->point_size))
        store_point_size(e);
}
