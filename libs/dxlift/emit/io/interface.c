#include "emit/io/interface.h"

static const struct {
    uint16_t builtin;
    uint8_t type;
    uint8_t width;
    uint8_t length; /* Of an array. */
    uint8_t capability;
    bool is_output;
} builtin_table[BUILTIN_COUNT] = {
        [IN_POSITION] = {SpvBuiltInPosition, TYPE_F32, 4, 0, CAP_SHADER, false},
        [IN_CLIP_DISTANCE] = {SpvBuiltInClipDistance, TYPE_F32, 1, 0, CAP_CLIP_DISTANCE, false},
        [IN_CULL_DISTANCE] = {SpvBuiltInCullDistance, TYPE_F32, 1, 0, CAP_CULL_DISTANCE, false},
        [IN_VERTEX_INDEX] = {SpvBuiltInVertexIndex, TYPE_U32, 1, 0, CAP_SHADER, false},
        [IN_BASE_VERTEX] = {SpvBuiltInBaseVertex, TYPE_U32, 1, 0, CAP_DRAW_PARAMETERS, false},
        [IN_INSTANCE_INDEX] = {SpvBuiltInInstanceIndex, TYPE_U32, 1, 0, CAP_SHADER, false},
        [IN_BASE_INSTANCE] = {SpvBuiltInBaseInstance, TYPE_U32, 1, 0, CAP_DRAW_PARAMETERS, false},
        [IN_PRIMITIVE_ID] = {SpvBuiltInPrimitiveId, TYPE_U32, 1, 0, CAP_SHADER, false},
        [IN_INVOCATION_ID] = {SpvBuiltInInvocationId, TYPE_U32, 1, 0, CAP_SHADER, false},
        [IN_TESS_COORD] = {SpvBuiltInTessCoord, TYPE_F32, 3, 0, CAP_SHADER, false},
        [IN_OUTER_FACTORS] = {SpvBuiltInTessLevelOuter, TYPE_F32, 1, 4, CAP_SHADER, false},
        [IN_INNER_FACTORS] = {SpvBuiltInTessLevelInner, TYPE_F32, 1, 2, CAP_SHADER, false},
        [IN_FRAG_COORD] = {SpvBuiltInFragCoord, TYPE_F32, 4, 0, CAP_SHADER, false},
        [IN_FRONT_FACING] = {SpvBuiltInFrontFacing, TYPE_BOOL, 1, 0, CAP_SHADER, false},
        [IN_LAYER] = {SpvBuiltInLayer, TYPE_U32, 1, 0, CAP_GEOMETRY, false},
        [IN_VIEWPORT] = {SpvBuiltInViewportIndex, TYPE_U32, 1, 0, CAP_MULTI_VIEWPORT, false},
        [IN_SAMPLE_ID] = {SpvBuiltInSampleId, TYPE_U32, 1, 0, CAP_SAMPLE_SHADING, false},
        [IN_SAMPLE_MASK] = {SpvBuiltInSampleMask, TYPE_U32, 1, 1, CAP_SHADER, false},
        [IN_FULLY_COVERED] = {SpvBuiltInFullyCoveredEXT, TYPE_BOOL, 1, 0, CAP_FULLY_COVERED, false},
        [IN_HELPER] = {SpvBuiltInHelperInvocation, TYPE_BOOL, 1, 0, CAP_SHADER, false},
        [IN_THREAD_ID] = {SpvBuiltInGlobalInvocationId, TYPE_U32, 3, 0, CAP_SHADER, false},
        [IN_GROUP_ID] = {SpvBuiltInWorkgroupId, TYPE_U32, 3, 0, CAP_SHADER, false},
        [IN_THREAD_IN_GROUP] = {SpvBuiltInLocalInvocationId, TYPE_U32, 3, 0, CAP_SHADER, false},
        [IN_THREAD_INDEX] = {SpvBuiltInLocalInvocationIndex, TYPE_U32, 1, 0, CAP_SHADER, false},
        [OUT_POSITION] = {SpvBuiltInPosition, TYPE_F32, 4, 0, CAP_SHADER, true},
        [OUT_POINT_SIZE] = {SpvBuiltInPointSize, TYPE_F32, 1, 0, CAP_SHADER, true},
        [OUT_CLIP_DISTANCE] = {SpvBuiltInClipDistance, TYPE_F32, 1, 0, CAP_CLIP_DISTANCE, true},
        [OUT_CULL_DISTANCE] = {SpvBuiltInCullDistance, TYPE_F32, 1, 0, CAP_CULL_DISTANCE, true},
        [OUT_LAYER] = {SpvBuiltInLayer, TYPE_U32, 1, 0, CAP_SHADER, true},
        [OUT_VIEWPORT] = {SpvBuiltInViewportIndex, TYPE_U32, 1, 0, CAP_MULTI_VIEWPORT, true},
        [OUT_PRIMITIVE_ID] = {SpvBuiltInPrimitiveId, TYPE_U32, 1, 0, CAP_SHADER, true},
        [OUT_OUTER_FACTORS] = {SpvBuiltInTessLevelOuter, TYPE_F32, 1, 4, CAP_SHADER, true},
        [OUT_INNER_FACTORS] = {SpvBuiltInTessLevelInner, TYPE_F32, 1, 2, CAP_SHADER, true},
        [OUT_DEPTH] = {SpvBuiltInFragDepth, TYPE_F32, 1, 0, CAP_SHADER, true},
        [OUT_SAMPLE_MASK] = {SpvBuiltInSampleMask, TYPE_U32, 1, 1, CAP_SHADER, true},
        [OUT_STENCIL] = {SpvBuiltInFragStencilRefEXT, TYPE_I32, 1, 0, CAP_STENCIL_EXPORT, true},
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

static void qualify_builtin(struct emitter *e, enum builtin builtin, uint32_t variable)
{
    bool is_pixel = e->stage == DXLIFT_STAGE_PIXEL;

    if (!builtin_table[builtin].is_output && is_pixel && builtin_table[builtin].type == TYPE_U32)
        SPV_DECORATE(&e->spv, variable, SpvDecorationFlat);
    if (builtin_table[builtin].is_output && e->shader->info.streams > 1)
        SPV_DECORATE(&e->spv, variable, SpvDecorationStream, rasterized_stream(e));
    if (builtin_table[builtin].length > 1)
        SPV_DECORATE(&e->spv, variable, SpvDecorationPatch);
    /* Depth pre-passes rely on equal arithmetic giving equal positions in different shaders. */
    if (builtin == OUT_POSITION && !has_switch(e, DXLIFT_SWITCH_NO_INVARIANT_POSITION))
        SPV_DECORATE(&e->spv, variable, SpvDecorationInvariant);

    if (builtin == IN_PRIMITIVE_ID && is_pixel)
        require(e, CAP_GEOMETRY);
    if ((builtin == OUT_LAYER || builtin == OUT_VIEWPORT) && e->stage != DXLIFT_STAGE_GEOMETRY)
        require(e, CAP_VIEWPORT_LAYER);
}

uint32_t builtin_variable(struct emitter *e, enum builtin builtin)
{
    uint32_t *variable = &e->io.builtins[builtin];

    if (*variable)
        return *variable;
    require(e, builtin_table[builtin].capability);
    *variable = spv_variable(&e->spv,
            builtin_table[builtin].is_output ? SpvStorageClassOutput : SpvStorageClassInput,
            builtin_type(e, builtin), 0);
    SPV_DECORATE(&e->spv, *variable, SpvDecorationBuiltIn, builtin_table[builtin].builtin);
    qualify_builtin(e, builtin, *variable);
    return *variable;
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
    if (location->is_patch)
        SPV_DECORATE(b, variable, SpvDecorationPatch);
    name_variable(e, variable, location->storage == SpvStorageClassInput ? "in" : "out",
            location->number);
    return variable;
}
