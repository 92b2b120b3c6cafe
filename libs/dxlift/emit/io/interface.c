#include "emit/io/interface.h"

static const struct {
    uint16_t builtin;
    uint8_t type;
    uint8_t width;
    uint8_t length; /* Of an array. */
    uint8_t capability;
    bool is_output;
    uint8_t system_value;
} builtin_table[BUILTIN_COUNT] = {
        [IN_POSITION] = {SpvBuiltInPosition, TYPE_F32, 4, 0, CAP_SHADER, false, DXLIFT_SV_POSITION},
        [IN_CLIP_DISTANCE] = {SpvBuiltInClipDistance, TYPE_F32, 1, 0, CAP_CLIP_DISTANCE, false,
                DXLIFT_SV_CLIP_DISTANCE},
        [IN_CULL_DISTANCE] = {SpvBuiltInCullDistance, TYPE_F32, 1, 0, CAP_CULL_DISTANCE, false,
                DXLIFT_SV_CULL_DISTANCE},
        [IN_VERTEX_INDEX] = {SpvBuiltInVertexIndex, TYPE_U32, 1, 0, CAP_SHADER, false,
                DXLIFT_SV_VERTEX_ID},
        [IN_BASE_VERTEX] = {SpvBuiltInBaseVertex, TYPE_U32, 1, 0, CAP_DRAW_PARAMETERS, false,
                DXLIFT_SV_NONE},
        [IN_INSTANCE_INDEX] = {SpvBuiltInInstanceIndex, TYPE_U32, 1, 0, CAP_SHADER, false,
                DXLIFT_SV_INSTANCE_ID},
        [IN_BASE_INSTANCE] = {SpvBuiltInBaseInstance, TYPE_U32, 1, 0, CAP_DRAW_PARAMETERS, false,
                DXLIFT_SV_NONE},
        [IN_PRIMITIVE_ID] = {SpvBuiltInPrimitiveId, TYPE_U32, 1, 0, CAP_SHADER, false,
                DXLIFT_SV_PRIMITIVE_ID},
        [IN_INVOCATION_ID] = {SpvBuiltInInvocationId, TYPE_U32, 1, 0, CAP_SHADER, false,
                DXLIFT_SV_NONE},
        [IN_TESS_COORD] = {SpvBuiltInTessCoord, TYPE_F32, 3, 0, CAP_SHADER, false, DXLIFT_SV_NONE},
        [IN_OUTER_FACTORS] = {SpvBuiltInTessLevelOuter, TYPE_F32, 1, 4, CAP_SHADER, false,
                DXLIFT_SV_NONE},
        [IN_INNER_FACTORS] = {SpvBuiltInTessLevelInner, TYPE_F32, 1, 2, CAP_SHADER, false,
                DXLIFT_SV_NONE},
        [IN_FRAG_COORD] = {SpvBuiltInFragCoord, TYPE_F32, 4, 0, CAP_SHADER, false,
                DXLIFT_SV_POSITION},
        [IN_FRONT_FACING] = {SpvBuiltInFrontFacing, TYPE_BOOL, 1, 0, CAP_SHADER, false,
                DXLIFT_SV_FRONT_FACE},
        [IN_LAYER] = {SpvBuiltInLayer, TYPE_U32, 1, 0, CAP_GEOMETRY, false, DXLIFT_SV_LAYER},
        [IN_VIEWPORT] = {SpvBuiltInViewportIndex, TYPE_U32, 1, 0, CAP_MULTI_VIEWPORT, false,
                DXLIFT_SV_VIEWPORT},
        [IN_SAMPLE_ID] = {SpvBuiltInSampleId, TYPE_U32, 1, 0, CAP_SAMPLE_SHADING, false,
                DXLIFT_SV_SAMPLE_INDEX},
        [IN_SAMPLE_MASK] = {SpvBuiltInSampleMask, TYPE_U32, 1, 1, CAP_SHADER, false,
                DXLIFT_SV_COVERAGE},
        [IN_FULLY_COVERED] = {SpvBuiltInFullyCoveredEXT, TYPE_BOOL, 1, 0, CAP_FULLY_COVERED, false,
                DXLIFT_SV_INNER_COVERAGE},
        [IN_HELPER] = {SpvBuiltInHelperInvocation, TYPE_BOOL, 1, 0, CAP_SHADER, false,
                DXLIFT_SV_NONE},
        [IN_THREAD_ID] = {SpvBuiltInGlobalInvocationId, TYPE_U32, 3, 0, CAP_SHADER, false,
                DXLIFT_SV_NONE},
        [IN_GROUP_ID] = {SpvBuiltInWorkgroupId, TYPE_U32, 3, 0, CAP_SHADER, false, DXLIFT_SV_NONE},
        [IN_THREAD_IN_GROUP] = {SpvBuiltInLocalInvocationId, TYPE_U32, 3, 0, CAP_SHADER, false,
                DXLIFT_SV_NONE},
        [IN_THREAD_INDEX] = {SpvBuiltInLocalInvocationIndex, TYPE_U32, 1, 0, CAP_SHADER, false,
                DXLIFT_SV_NONE},
        [IN_VIEW_INDEX] = {SpvBuiltInViewIndex, TYPE_U32, 1, 0, CAP_MULTIVIEW, false,
                DXLIFT_SV_NONE},
        [OUT_POSITION] = {SpvBuiltInPosition, TYPE_F32, 4, 0, CAP_SHADER, true, DXLIFT_SV_POSITION},
        [OUT_POINT_SIZE] = {SpvBuiltInPointSize, TYPE_F32, 1, 0, CAP_SHADER, true, DXLIFT_SV_NONE},
        [OUT_CLIP_DISTANCE] = {SpvBuiltInClipDistance, TYPE_F32, 1, 0, CAP_CLIP_DISTANCE, true,
                DXLIFT_SV_CLIP_DISTANCE},
        [OUT_CULL_DISTANCE] = {SpvBuiltInCullDistance, TYPE_F32, 1, 0, CAP_CULL_DISTANCE, true,
                DXLIFT_SV_CULL_DISTANCE},
        [OUT_LAYER] = {SpvBuiltInLayer, TYPE_U32, 1, 0, CAP_SHADER, true, DXLIFT_SV_LAYER},
        [OUT_VIEWPORT] = {SpvBuiltInViewportIndex, TYPE_U32, 1, 0, CAP_MULTI_VIEWPORT, true,
                DXLIFT_SV_VIEWPORT},
        [OUT_PRIMITIVE_ID] = {SpvBuiltInPrimitiveId, TYPE_U32, 1, 0, CAP_SHADER, true,
                DXLIFT_SV_PRIMITIVE_ID},
        [OUT_OUTER_FACTORS] = {SpvBuiltInTessLevelOuter, TYPE_F32, 1, 4, CAP_SHADER, true,
                DXLIFT_SV_NONE},
        [OUT_INNER_FACTORS] = {SpvBuiltInTessLevelInner, TYPE_F32, 1, 2, CAP_SHADER, true,
                DXLIFT_SV_NONE},
        [OUT_DEPTH] = {SpvBuiltInFragDepth, TYPE_F32, 1, 0, CAP_SHADER, true, DXLIFT_SV_DEPTH},
        [OUT_SAMPLE_MASK] = {SpvBuiltInSampleMask, TYPE_U32, 1, 1, CAP_SHADER, true,
                DXLIFT_SV_COVERAGE},
        [OUT_STENCIL] = {SpvBuiltInFragStencilRefEXT, TYPE_I32, 1, 0, CAP_STENCIL_EXPORT, true,
                DXLIFT_SV_STENCIL_REF},
};

static bool is_per_vertex(enum builtin builtin)
{
    return builtin == IN_POSITION || builtin == IN_CLIP_DISTANCE || builtin == IN_CULL_DISTANCE;
}

static uint32_t builtin_type(struct emitter *e, enum builtin builtin)
{
    const struct io_file *outputs = &e->shader->outputs;
    uint32_t type = spv_type(&e->spv, builtin_table[builtin].type, builtin_table[builtin].width);
    uint32_t length = builtin_table[builtin].length;

    if (builtin == IN_CLIP_DISTANCE || builtin == IN_CULL_DISTANCE)
        length = builtin == IN_CLIP_DISTANCE ? e->io.input_clip_count : e->io.input_cull_count;
    else if (builtin == OUT_CLIP_DISTANCE)
        length = outputs->clip_count[rasterized_stream(e)];
    else if (builtin == OUT_CULL_DISTANCE)
        length = outputs->cull_count[rasterized_stream(e)];
    if (length)
        type = spv_array(&e->spv, type, length, 0);
    if (is_per_vertex(builtin) && e->io.input_vertices)
        type = spv_array(&e->spv, type, e->io.input_vertices, 0);
    return type;
}

/* Passes rely on equal arithmetic in different shaders covering equal pixels at equal depths. */
static bool decides_coverage(enum builtin builtin)
{
    return builtin == OUT_POSITION || builtin == OUT_CLIP_DISTANCE || builtin == OUT_CULL_DISTANCE
            || builtin == OUT_OUTER_FACTORS || builtin == OUT_INNER_FACTORS || builtin == OUT_DEPTH;
}

static void qualify_builtin(struct emitter *e, enum builtin builtin, uint32_t variable)
{
    bool is_pixel = e->stage == DXLIFT_STAGE_PIXEL;

    if (!builtin_table[builtin].is_output && is_pixel && builtin_table[builtin].type == TYPE_U32)
        SPV_DECORATE(&e->spv, variable, SpvDecorationFlat);
    if (builtin_table[builtin].is_output && e->shader->info.streams > 1)
        SPV_DECORATE(&e->spv, variable, SpvDecorationStream, rasterized_stream(e));
    if (builtin_table[builtin].length > 1)
        SPV_DECORATE(&e->spv, variable, SpvDecorationPatch);
    if (decides_coverage(builtin) && !has_switch(e, DXLIFT_SWITCH_NO_INVARIANT_POSITION))
        SPV_DECORATE(&e->spv, variable, SpvDecorationInvariant);

    if (builtin == IN_PRIMITIVE_ID && is_pixel)
        require(e, CAP_GEOMETRY);
    if ((builtin == OUT_LAYER || builtin == OUT_VIEWPORT) && e->stage != DXLIFT_STAGE_GEOMETRY)
        require(e, CAP_VIEWPORT_LAYER);
}

static uint32_t reported_type(enum type type)
{
    if (type == TYPE_F32)
        return DXLIFT_COMPONENT_FLOAT;
    return type == TYPE_I32 ? DXLIFT_COMPONENT_SINT : DXLIFT_COMPONENT_UINT;
}

/* `entry` has the semantic and the register, and for an element of an array its place there. */
static void report_builtin_part(
        struct emitter *e, enum builtin builtin, struct dxlift_varying entry)
{
    entry.builtin = builtin_table[builtin].builtin;
    entry.component_type = reported_type(builtin_table[builtin].type);
    if (!entry.component_count)
        entry.component_count =
                (uint8_t)max_u32(builtin_table[builtin].width, builtin_table[builtin].length);
    entry.vertex_count = (uint8_t)(is_per_vertex(builtin) ? e->io.input_vertices : 0);
    entry.flags = builtin_table[builtin].length > 1 ? DXLIFT_VARYING_PATCH : 0;
    report_varying(e, builtin_table[builtin].is_output, &entry);
}

static bool is_in_builtin(
        const struct emitter *e, const struct varying *varying, enum builtin builtin)
{
    bool is_inner = builtin_table[builtin].builtin == SpvBuiltInTessLevelInner;

    if (builtin_table[builtin].length > 1)
        return is_tess_factor(varying->system_value)
                && (varying->position >= FIRST_INSIDE_FACTOR) == is_inner;
    return varying->system_value && varying->system_value == builtin_table[builtin].system_value
            && varying->stream == (builtin_table[builtin].is_output ? rasterized_stream(e) : 0);
}

/* A built-in that no register holds, such as the depth. */
static void report_unregistered_builtin(struct emitter *e, enum builtin builtin)
{
    const struct dxlift_reflection *info = &e->shader->info;
    bool is_output = builtin_table[builtin].is_output;
    const struct dxlift_signature *signature = is_output ? &info->outputs : &info->inputs;
    struct dxlift_varying entry = describe_varying(NULL);

    entry.system_value = builtin_table[builtin].system_value;
    if (builtin == OUT_DEPTH && e->shader->depth_output != OPERAND_DEPTH)
        entry.system_value = e->shader->depth_output == OPERAND_DEPTH_GREATER_EQUAL
                ? DXLIFT_SV_DEPTH_GREATER_EQUAL
                : DXLIFT_SV_DEPTH_LESS_EQUAL;
    entry.stream = is_output ? rasterized_stream(e) : 0;
    for (uint32_t i = 0; entry.system_value && i < signature->count; i++) {
        if (signature->elements[i].system_value == entry.system_value) {
            entry.semantic = signature->elements[i].semantic;
            entry.semantic_index = signature->elements[i].semantic_index;
        }
    }
    report_builtin_part(e, builtin, entry);
}

/* The array of distances is the one that the stage before has. */
static void report_linked_distances(struct emitter *e, enum builtin builtin)
{
    for (uint32_t i = 0; i < e->io.previous->count; i++) {
        struct dxlift_varying entry = e->io.previous->outputs[i].varying;

        entry.stream = 0;
        if (entry.builtin == builtin_table[builtin].builtin)
            report_builtin_part(e, builtin, entry);
    }
}

static void report_builtin(struct emitter *e, enum builtin builtin)
{
    const struct shader *shader = e->shader;
    const struct io_file *file = builtin_table[builtin].length > 1 ? &shader->patch_constants
            : builtin_table[builtin].is_output                     ? &shader->outputs
                                                                   : &shader->inputs;
    bool is_listed = false;

    if ((builtin == IN_CLIP_DISTANCE || builtin == IN_CULL_DISTANCE) && e->io.previous) {
        report_linked_distances(e, builtin);
        return;
    }
    for (uint32_t i = 0; i < file->count; i++) {
        const struct varying *varying = &file->varyings[i];
        struct dxlift_varying entry;

        if (!is_in_builtin(e, varying, builtin))
            continue;
        entry = describe_varying(varying);
        if (is_distance(varying->system_value)) {
            entry.first_component = varying->position;
            entry.component_count = (uint8_t)mask_count(varying->mask);
        } else if (is_tess_factor(varying->system_value)) {
            entry.first_component = varying->position % FIRST_INSIDE_FACTOR;
            entry.component_count = 1;
        }
        report_builtin_part(e, builtin, entry);
        is_listed = true;
    }
    if (!is_listed)
        report_unregistered_builtin(e, builtin);
}

static NO_INLINE uint32_t declare_builtin(struct emitter *e, enum builtin builtin)
{
    uint32_t variable;

    require(e, builtin_table[builtin].capability);
    variable = spv_variable(&e->spv,
            builtin_table[builtin].is_output ? SpvStorageClassOutput : SpvStorageClassInput,
            builtin_type(e, builtin), 0);
    SPV_DECORATE(&e->spv, variable, SpvDecorationBuiltIn, builtin_table[builtin].builtin);
    qualify_builtin(e, builtin, variable);
    report_builtin(e, builtin);
    return variable;
}

uint32_t builtin_variable(struct emitter *e, enum builtin builtin)
{
    if (!e->io.builtins[builtin])
        e->io.builtins[builtin] = declare_builtin(e, builtin);
    return e->io.builtins[builtin];
}

struct value builtin_shape(struct emitter *e, enum builtin builtin)
{
    return make_value(builtin_variable(e, builtin), builtin_table[builtin].type,
            builtin_table[builtin].width);
}

static NO_INLINE uint32_t load_part(struct emitter *e, SpvStorageClass storage, struct value shape,
        uint32_t vertex, uint32_t element)
{
    uint32_t pointer = shape.id;

    if (vertex && element)
        pointer = access_chain(e, storage, type_of(e, shape), WORDS(shape.id, vertex, element));
    else if (vertex || element)
        pointer = access_chain(e, storage, type_of(e, shape), WORDS(shape.id, vertex | element));
    return cse_insert(e, CSE_INPUT | element << 8, key_of(shape.id, vertex),
            SPV_OP(&e->spv, SpvOpLoad, declared_type(e, shape), pointer));
}

HOT_INLINE struct value load_interface(struct emitter *e, SpvStorageClass storage,
        struct value shape, uint32_t vertex, uint32_t element)
{
    uint32_t id = cse_find(e, CSE_INPUT | element << 8, key_of(shape.id, vertex));

    return value_like(shape, id ? id : load_part(e, storage, shape, vertex, element));
}

struct value load_builtin(struct emitter *e, enum builtin builtin)
{
    uint32_t element = builtin_table[builtin].length ? spv_u32(&e->spv, 0) : 0;

    return load_interface(e, SpvStorageClassInput, builtin_shape(e, builtin), 0, element);
}

void store_interface(struct emitter *e, uint32_t variable, uint32_t index, struct value value)
{
    if (index)
        variable =
                access_chain(e, SpvStorageClassOutput, type_of(e, value), WORDS(variable, index));
    SPV_DO(&e->spv, SpvOpStore, variable, value.id);
}

static void report_location(struct emitter *e, const struct location *location)
{
    struct dxlift_varying entry = describe_varying(location->varying);

    entry.location = location->number;
    entry.component_type = reported_type(location->type);
    entry.flags = location->flags;
    entry.register_mask = location->register_mask;
    entry.first_component = (uint8_t)lowest_bit(location->mask);
    entry.component_count = (uint8_t)mask_count(location->mask);
    entry.vertex_count = location->vertices;
    report_varying(e, location->storage == SpvStorageClassOutput, &entry);
}

uint32_t declare_location(struct emitter *e, const struct location *location)
{
    struct spv *b = &e->spv;
    uint32_t type = spv_type(b, location->type, mask_count(location->mask));
    uint32_t variable;

    if (location->vertices)
        type = spv_array(b, type, location->vertices, 0);
    variable = spv_variable(b, location->storage, type, 0);
    SPV_DECORATE(b, variable, SpvDecorationLocation, location->number);
    if (!(location->mask & 1))
        SPV_DECORATE(b, variable, SpvDecorationComponent, lowest_bit(location->mask));
    if (location->flags & DXLIFT_VARYING_PATCH)
        SPV_DECORATE(b, variable, SpvDecorationPatch);
    if (e->shader->info.streams > 1 && location->storage == SpvStorageClassOutput)
        SPV_DECORATE(b, variable, SpvDecorationStream, location->varying->stream);
    report_location(e, location);
    if (location->number >= IO_REGISTERS && location->storage == SpvStorageClassOutput)
        warn(e, DXLIFT_WARNING_TOO_MANY_OUTPUTS);
    name_variable(e, variable, location->storage == SpvStorageClassInput ? "in" : "out",
            location->number);
    return variable;
}
