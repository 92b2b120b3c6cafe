#include "emit/io/input_map.h"

#include "emit/io/patch.h"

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

static void count_vertices(struct emitter *e)
{
    const struct previous_stage *previous = e->io.previous;
    uint32_t declared = max_u32(e->shader->info.input_control_points, 1), length = declared;

    if (e->stage == DXLIFT_STAGE_GEOMETRY) {
        declared = length = primitive_vertices(input_primitive(e));
        if (input_primitive(e) >= DXLIFT_PRIMITIVE_PATCH_1 + length)
            warn(e, DXLIFT_WARNING_PATCH_TRUNCATED);
    } else if (e->stage == DXLIFT_STAGE_HULL) {
        /* Games draw patches that are larger than the shader declares. */
        length = MAX_PATCH_POINTS;
    } else {
        for (uint32_t i = 0; previous && i < previous->count; i++) {
            if (previous->outputs[i].varying.vertex_count)
                length = previous->outputs[i].varying.vertex_count;
        }
    }
    e->io.input_vertices = length;
    e->io.readable_vertices = min_u32(declared, length);
}

static bool count_distances(struct emitter *e)
{
    uint32_t clip = e->shader->inputs.clip_count[0], cull = e->shader->inputs.cull_count[0];

    if (e->io.previous) {
        clip = previous_builtin_size(e, SpvBuiltInClipDistance);
        cull = previous_builtin_size(e, SpvBuiltInCullDistance);
    }
    e->io.input_clip_count = (uint8_t)clip;
    e->io.input_cull_count = (uint8_t)cull;
    return clip + cull <= MAX_DISTANCES
            || BAD_OPTION(e, "previous_outputs has more than 8 clip and cull distances");
}

static bool is_linked(const struct emitter *e, bool is_patch)
{
    return e->io.previous && (!is_patch || e->io.previous->report);
}

bool init_inputs(struct emitter *e)
{
    const struct shader *shader = e->shader;

    if (!init_previous_stage(e))
        return false;
    if ((STAGES_TESS | STAGES_GS) >> e->stage & 1)
        count_vertices(e);
    if (STAGES_TESS >> e->stage & 1) {
        e->io.patch_sources = arena_zalloc(
                e->arena, 4 * sizeof(struct input_source) * shader->patch_constants.register_limit);
        if (e->stage == DXLIFT_STAGE_HULL || !is_linked(e, true))
            place_patch_constants(e);
    }
    e->io.input_sources =
            arena_zalloc(e->arena, 4 * sizeof(struct input_source) * shader->inputs.register_limit);
    return count_distances(e) && !has_failed(e);
}

static struct input_source source_of_kind(enum source_kind kind)
{
    return (struct input_source){.kind = (uint8_t)kind};
}

static struct input_source builtin_source(
        struct emitter *e, enum builtin builtin, enum source_kind kind, unsigned index)
{
    return (struct input_source){
            .shape = builtin_shape(e, builtin), .kind = (uint8_t)kind, .index = (uint8_t)index};
}

static struct input_source distance_source(
        struct emitter *e, const struct varying *varying, bool is_clip, unsigned index)
{
    enum builtin builtin = is_clip ? IN_CLIP_DISTANCE : IN_CULL_DISTANCE;

    if (e->stage == DXLIFT_STAGE_PIXEL)
        declare_interpolated_distances(e, builtin, varying);
    return builtin_source(e, builtin, SOURCE_ELEMENT, index);
}

/* Once there is a geometry shader, it alone gives the pixel shader a primitive id. */
static bool lacks_primitive_id(const struct emitter *e)
{
    const struct dxlift_stage_io *report = e->io.previous ? e->io.previous->report : NULL;

    if (!report || report->stage != DXLIFT_STAGE_GEOMETRY)
        return false;
    for (uint32_t i = 0; i < report->output_count; i++) {
        if (report->outputs[i].builtin == SpvBuiltInPrimitiveId)
            return false;
    }
    return true;
}

static struct input_source pixel_system_source(
        struct emitter *e, uint32_t system_value, unsigned component)
{
    switch (system_value) {
    case DXLIFT_SV_POSITION:
        return (struct input_source){.shape = position_shape(e),
                .kind = component < 2    ? SOURCE_POSITION_XY
                        : component == 2 ? SOURCE_VARIABLE
                                         : SOURCE_POSITION_W,
                .index = (uint8_t)component};
    case DXLIFT_SV_LAYER:
        return builtin_source(e, IN_LAYER, SOURCE_VARIABLE, 0);
    case DXLIFT_SV_VIEWPORT:
        return builtin_source(e, IN_VIEWPORT, SOURCE_VARIABLE, 0);
    case DXLIFT_SV_PRIMITIVE_ID:
        return lacks_primitive_id(e) ? source_of_kind(SOURCE_MISSING)
                                     : builtin_source(e, IN_PRIMITIVE_ID, SOURCE_VARIABLE, 0);
    case DXLIFT_SV_FRONT_FACE:
        return builtin_source(e, IN_FRONT_FACING, SOURCE_VARIABLE, 0);
    case DXLIFT_SV_SAMPLE_INDEX:
        return builtin_source(e, IN_SAMPLE_ID, SOURCE_VARIABLE, 0);
    default:
        return source_of_kind(SOURCE_UNKNOWN);
    }
}

static bool has_exact_copy(
        const struct emitter *e, const struct varying *varying, unsigned component)
{
    const struct previous_output *output =
            e->io.previous ? find_previous_output(e, varying, false, &component) : NULL;

    return output && output->varying.flags & DXLIFT_VARYING_EXACT_COPY
            && output->varying.system_value == varying->system_value;
}

/* SOURCE_UNKNOWN if the varying is ordinary data in this stage, or if the link decides. */
static struct input_source system_source(
        struct emitter *e, const struct varying *varying, bool is_patch, unsigned component)
{
    unsigned system_value = varying->system_value;
    bool is_inside = varying->position >= FIRST_INSIDE_FACTOR;

    if (e->stage == DXLIFT_STAGE_VERTEX)
        return source_of_kind(system_value == DXLIFT_SV_VERTEX_ID ? SOURCE_VERTEX_ID
                        : system_value == DXLIFT_SV_INSTANCE_ID   ? SOURCE_INSTANCE_ID
                                                                  : SOURCE_UNKNOWN);
    if (e->stage == DXLIFT_STAGE_DOMAIN) {
        if (!is_patch || !is_tess_factor(system_value) || is_linked(e, is_patch))
            return source_of_kind(SOURCE_UNKNOWN);
        return builtin_source(e, is_inside ? IN_INNER_FACTORS : IN_OUTER_FACTORS, SOURCE_ELEMENT,
                varying->position % FIRST_INSIDE_FACTOR);
    }
    if (has_exact_copy(e, varying, component))
        return source_of_kind(SOURCE_UNKNOWN);
    if (is_distance(system_value) && !e->io.previous)
        return distance_source(e, varying, system_value == DXLIFT_SV_CLIP_DISTANCE,
                varying->position + component - lowest_bit(varying->mask));
    if (e->stage == DXLIFT_STAGE_PIXEL)
        return pixel_system_source(e, system_value, component);
    if (system_value == DXLIFT_SV_POSITION
            && (!e->io.previous || previous_builtin_size(e, SpvBuiltInPosition)))
        return builtin_source(e, IN_POSITION, SOURCE_VARIABLE, component);
    return source_of_kind(SOURCE_UNKNOWN);
}

static bool is_per_primitive(const struct emitter *e, uint32_t location)
{
    return location < IO_REGISTERS && e->options->per_primitive_inputs >> location & 1;
}

/* `*variable` is 0 if the location is not declared yet. `index` counts from its first component. */
static struct input_source location_source(
        struct emitter *e, struct location location, uint32_t *variable, unsigned index)
{
    bool is_pixel = e->stage == DXLIFT_STAGE_PIXEL;
    unsigned mode = interpolation_of(e, location.varying);
    struct input_source source = {.kind = SOURCE_VARIABLE, .index = (uint8_t)index};

    if (is_pixel) {
        if (location.type != TYPE_F32 || is_per_primitive(e, location.number))
            mode = INTERPOLATION_CONSTANT;
        if (mode == INTERPOLATION_CONSTANT) {
            location.flags |= DXLIFT_VARYING_FLAT;
        } else {
            source.kind = SOURCE_INTERPOLATED;
            source.site = (uint8_t)site_for(e, mode);
        }
    }
    if (!*variable) {
        *variable = declare_location(e, &location);
        if (is_pixel)
            decorate_interpolation(e, *variable, mode);
        if (is_pixel && is_per_primitive(e, location.number)) {
            require(e, CAP_MESH_SHADING);
            SPV_DECORATE(&e->spv, *variable, SpvDecorationPerPrimitiveEXT);
        }
    }
    source.shape = make_value(*variable, location.type, mask_count(location.mask));
    return source;
}

/* These have no location, whatever the input calls them. */
static struct input_source linked_builtin_source(struct emitter *e, const struct varying *varying,
        const struct dxlift_varying *output, unsigned component)
{
    unsigned element = output->first_component + component - lowest_bit(output->register_mask);
    bool is_pixel = e->stage == DXLIFT_STAGE_PIXEL;

    switch (output->builtin) {
    case SpvBuiltInPosition:
        return is_pixel ? source_of_kind(SOURCE_MISSING)
                        : builtin_source(e, IN_POSITION, SOURCE_VARIABLE, component);
    case SpvBuiltInClipDistance:
    case SpvBuiltInCullDistance:
        return distance_source(e, varying, output->builtin == SpvBuiltInClipDistance, element);
    case SpvBuiltInTessLevelOuter:
        return builtin_source(e, IN_OUTER_FACTORS, SOURCE_ELEMENT, output->first_component);
    case SpvBuiltInTessLevelInner:
        return builtin_source(e, IN_INNER_FACTORS, SOURCE_ELEMENT, output->first_component);
    default:
        return is_pixel ? pixel_system_source(e, output->system_value, component)
                        : source_of_kind(SOURCE_UNKNOWN);
    }
}

static struct input_source linked_source(
        struct emitter *e, const struct varying *varying, bool is_patch, unsigned component)
{
    unsigned theirs = component;
    struct previous_output *found = find_previous_output(e, varying, is_patch, &theirs);
    const struct dxlift_varying *output = found ? &found->varying : NULL;
    struct location location = location_of(varying, SpvStorageClassInput);
    struct input_source source = {0};

    if (!output || output->location == DXLIFT_NONE) {
        if (output)
            source = linked_builtin_source(e, varying, output, theirs);
        return source.kind ? source : source_of_kind(SOURCE_MISSING);
    }
    location.number = output->location;
    location.mask = (uint8_t)(mask_of(output->component_count) << output->first_component);
    location.type = (uint8_t)component_type(output->component_type);
    location.vertices = (uint8_t)(is_patch ? 0 : e->io.input_vertices);
    location.flags = is_patch ? DXLIFT_VARYING_PATCH : 0;
    if (theirs == component)
        location.register_mask = output->register_mask;
    source = location_source(
            e, location, &found->variable, theirs - lowest_bit(output->register_mask));
    if (theirs == component && !source.site)
        source.siblings = output->register_mask & varying->mask;
    return source;
}

/* The stage before may write fewer components than the signature lists, if only those are read.
 * Only a vector that is in no array can be narrower than its output ("Interface Matching"). */
static unsigned input_width(
        struct emitter *e, const struct io_file *file, const struct location *location)
{
    const struct varying *varying = location->varying;
    unsigned width = mask_count(varying->mask);
    unsigned used = (file->used[varying->reg] & varying->mask) >> lowest_bit(varying->mask);
    unsigned needed = max_u32(bit_length(used), 2);

    if (needed >= width || !used || e->stage == DXLIFT_STAGE_VERTEX || location->vertices
            || file->is_indexed || !has_feature(e, DXLIFT_FEATURE_NARROW_INPUTS))
        return width;
    use_feature(e, DXLIFT_FEATURE_NARROW_INPUTS);
    return needed;
}

static struct input_source unlinked_source(struct emitter *e, const struct io_file *file,
        const struct varying *varying, uint32_t *variable, unsigned component)
{
    bool is_patch = file != &e->shader->inputs;
    struct location location = is_patch ? patch_constant_location(e, varying)
                                        : location_of(varying, SpvStorageClassInput);
    unsigned first = lowest_bit(varying->mask), width;
    struct input_source source;

    location.vertices = (uint8_t)(is_patch ? 0 : e->io.input_vertices);
    width = input_width(e, file, &location);
    if (component - first >= width)
        return source_of_kind(SOURCE_ZERO);
    location.mask = (uint8_t)(mask_of(width) << lowest_bit(location.mask));
    location.register_mask = (uint8_t)(mask_of(width) << first);
    source = location_source(e, location, variable, component - first);
    source.siblings = source.site ? 0 : location.register_mask;
    return source;
}

/* Fills the sources of all of a varying's components. */
static NO_INLINE void connect_varying(struct emitter *e, const struct io_file *file,
        const struct varying *varying, struct input_source sources[4])
{
    bool is_patch = file != &e->shader->inputs;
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
            source = system_source(e, varying, is_patch, component);
        if (!source.kind)
            source = is_linked(e, is_patch)
                    ? linked_source(e, varying, is_patch, component)
                    : unlinked_source(e, file, varying, &variable, component);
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
