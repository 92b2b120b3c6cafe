/* The wrappers that make a converter and tell it what the host wants. */
#include <stdlib.h>

#include "options.h"

/* The interface cannot express these. vkd3d-proton either requires one of every device, or looks
 * for its capability in the module and refuses the shader itself. */
#define ASSUMED_FEATURES                                                                           \
    (DXLIFT_FEATURE_FLOAT64 | DXLIFT_FEATURE_DESCRIPTOR_INDEXING | DXLIFT_FEATURE_STENCIL_EXPORT   \
            | DXLIFT_FEATURE_VIEWPORT_LAYER | DXLIFT_FEATURE_PIXEL_INTERLOCK                       \
            | DXLIFT_FEATURE_SAMPLE_INTERLOCK | DXLIFT_FEATURE_SPARSE_RESIDENCY                    \
            | DXLIFT_FEATURE_MIN_LOD | DXLIFT_FEATURE_INNER_COVERAGE                               \
            | DXLIFT_FEATURE_TRANSFORM_FEEDBACK | DXLIFT_FEATURE_GEOMETRY_STREAMS                  \
            | DXLIFT_FEATURE_WRITE_WITHOUT_FORMAT | DXLIFT_FEATURE_DRAW_PARAMETERS                 \
            | DXLIFT_FEATURE_NARROW_INPUTS | DXLIFT_FEATURE_GEOMETRY | DXLIFT_FEATURE_TESSELLATION \
            | DXLIFT_FEATURE_CLIP_DISTANCE | DXLIFT_FEATURE_CULL_DISTANCE                          \
            | DXLIFT_FEATURE_CUBE_ARRAY | DXLIFT_FEATURE_SAMPLE_SHADING                            \
            | DXLIFT_FEATURE_GATHER_OFFSET | DXLIFT_FEATURE_MULTI_VIEWPORT                         \
            | DXLIFT_FEATURE_DYNAMIC_INDEXING)

int WRAP(create_converter)(void *blob, void **converter)
{
    const struct blob *source = own_blob(blob);
    struct converter *own;

    if (!source)
        return REAL(create_converter)(blob, converter);
    own = malloc(sizeof(*own));
    if (!own)
        return ABI_OUT_OF_MEMORY;
    *own = (struct converter){
            .shader = source->shader,
            .name = source->name,
            /* The interface's baseline. It also decides which capabilities the host looks for. */
            .options = {.target = DXLIFT_TARGET_VULKAN_1_1,
                    .missing_features = ~(uint64_t)ASSUMED_FEATURES,
                    /* vkd3d-proton creates no device without it. */
                    .granted_features = DXLIFT_FEATURE_ROBUST_BUFFER,
                    /* Direct3D leaves the overflow open, and vkd3d-proton's tests have it wrap. */
                    .switches = DXLIFT_SWITCH_WRAP_MSAD,
                    .entry_point = ENTRY_POINT_NAME},
            .model = {.address_stride = 1},
    };
    if (source->real && REAL(create_converter)(source->real, &own->real) != ABI_OK)
        own->real = NULL;
    if (source->shader)
        own->reflection = dxlift_shader_reflect(source->shader);
    else /* Parsing has reported why. */
        own->verdict = (struct verdict){.outcome = OUTCOME_FAILED, .result = ABI_INVALID_SHADER};
    *converter = handle_of(own);
    return ABI_OK;
}

void WRAP(converter_free)(void *converter)
{
    struct converter *own = own_converter(converter);

    if (to_real_converter(&converter))
        REAL(converter_free)(converter);
    if (own)
        dxlift_module_free(&own->module);
    free(own);
}

/* Under the fallback a refusal is not the host's concern, but dxil-spirv's is. */
int WRAP(converter_add_option)(void *converter, const void *option)
{
    struct converter *own = own_converter(converter);
    bool is_read = own && read_option(own, option);

    if (to_real_converter(&converter))
        return REAL(converter_add_option)(converter, option);
    return is_read ? ABI_OK : ABI_UNSUPPORTED;
}

int WRAP(converter_set_meta_descriptor)(
        void *converter, uint32_t meta, uint32_t kind, uint32_t set, uint32_t binding)
{
    struct converter *own = own_converter(converter);
    bool is_read =
            own && read_meta_descriptor(own, meta, &(struct meta_buffer){kind, {set, binding}});

    if (to_real_converter(&converter))
        return REAL(converter_set_meta_descriptor)(converter, meta, kind, set, binding);
    return is_read ? ABI_OK : ABI_UNSUPPORTED;
}

#define NUMBER_SETTER(name, member)                                                                \
    void WRAP(name)(void *converter, uint32_t count)                                               \
    {                                                                                              \
        struct converter *own = own_converter(converter);                                          \
                                                                                                   \
        if (own)                                                                                   \
            own->member = count;                                                                   \
        if (to_real_converter(&converter))                                                         \
            REAL(name)(converter, count);                                                          \
    }

NUMBER_SETTER(converter_set_root_constant_word_count, model.root_words)
NUMBER_SETTER(converter_set_root_descriptor_count, model.root_descriptors)
NUMBER_SETTER(converter_set_patch_location_offset, options.patch_location)

#define MAPPER_SETTER(name, parameter, member)                                                     \
    void WRAP(name)(void *converter, parameter, void *user)                                        \
    {                                                                                              \
        struct converter *own = own_converter(converter);                                          \
                                                                                                   \
        if (own) {                                                                                 \
            own->member.map = map;                                                                 \
            own->member.user = user;                                                               \
        }                                                                                          \
        if (to_real_converter(&converter))                                                         \
            REAL(name)(converter, map, user);                                                      \
    }

MAPPER_SETTER(converter_set_srv_remapper, abi_srv_mapper *map, srvs)
MAPPER_SETTER(converter_set_uav_remapper, abi_uav_mapper *map, uavs)
MAPPER_SETTER(converter_set_cbv_remapper, abi_cbv_mapper *map, cbvs)
MAPPER_SETTER(converter_set_sampler_remapper, abi_sampler_mapper *map, samplers)
MAPPER_SETTER(converter_set_vertex_input_remapper, abi_attribute_mapper *map, attributes)
MAPPER_SETTER(converter_set_stage_input_remapper, abi_varying_mapper *map, inputs)
MAPPER_SETTER(converter_set_stage_output_remapper, abi_varying_mapper *map, outputs)
MAPPER_SETTER(converter_set_stream_output_remapper, abi_capture_mapper *map, captures)

/* The next three annotate a module for debuggers. dxlift's modules carry no annotations. */

void WRAP(converter_add_root_parameter_mapping)(
        void *converter, uint32_t parameter, uint32_t offset)
{
    if (to_real_converter(&converter))
        REAL(converter_add_root_parameter_mapping)(converter, parameter, offset);
}

void WRAP(converter_add_root_descriptor_mapping)(
        void *converter, uint32_t parameter, uint32_t set, uint32_t binding)
{
    if (to_real_converter(&converter))
        REAL(converter_add_root_descriptor_mapping)(converter, parameter, set, binding);
}

void WRAP(converter_add_non_semantic_debug_info)(
        void *converter, const char *tag, const void *data, size_t size)
{
    if (to_real_converter(&converter))
        REAL(converter_add_non_semantic_debug_info)(converter, tag, data, size);
}
