/* dxlift and Vulkan's structs: options from a device, and from a module what to ask of a device.
 *
 * This header is optional and holds all its own code. It calls no Vulkan function, so it suits any
 * way of loading them. It needs Vulkan's headers from 1.3.226 on, and serves devices from 1.0 on.
 * An `api_version` is the lower of the instance's and the physical device's.
 *
 * Names that end in an underscore are private. */
#ifndef DXLIFT_VULKAN_H
#define DXLIFT_VULKAN_H

#include <stdbool.h>
#include <string.h>
#include <vulkan/vulkan_core.h>

#include "dxlift.h"

/* ---- From a device to options ---- */

/* Sets `target`, `storage_buffer_alignment` and the missing, granted and denied features, and adds
 * to `switches` the float controls that the device can apply together. Other members stay.
 *
 * `created` is what vkCreateDevice() was given. Its features, and `properties`, may be in any of
 * the structs that Vulkan has for them; one that is not in its chain counts as absent. A host that
 * binds uniform buffers with ranges over 64 KiB takes DXLIFT_FEATURE_ROBUST_BUFFER back. */
static inline void dxlift_vk_fill_options(struct dxlift_options *options, uint32_t api_version,
        const VkDeviceCreateInfo *created, const VkPhysicalDeviceProperties2 *properties);

/* The switches for each float control that the device has, even if it cannot combine them. */
static inline uint64_t dxlift_vk_float_controls(uint32_t api_version,
        const VkDeviceCreateInfo *created, const VkPhysicalDeviceProperties2 *properties);

/* ---- The features and extensions to ask for ---- */

/* The layout of the feature structs that are newer than the oldest headers. */
struct dxlift_vk_booleans {
    VkStructureType sType;
    void *pNext;
    VkBool32 values[4];
};

#define DXLIFT_VK_MAX_EXTENSIONS 32

/* A request for a device, with each struct that bears on a shader. It points into itself, so it
 * must not be copied. Only the structs that the version and the extensions allow are chained. */
struct dxlift_vk_request {
    VkDeviceCreateInfo info;                /* Add the queues, and create the device. */
    VkPhysicalDeviceFeatures2 features;     /* Heads the chain of `info`. */
    VkPhysicalDeviceProperties2 properties; /* For vkGetPhysicalDeviceProperties2(). */
    uint32_t api_version;
    const char *extensions[DXLIFT_VK_MAX_EXTENSIONS];

    VkPhysicalDeviceVulkan11Features vulkan_1_1;
    VkPhysicalDeviceVulkan12Features vulkan_1_2;
    VkPhysicalDeviceVulkan13Features vulkan_1_3;
    VkPhysicalDeviceShaderDrawParametersFeatures draw_parameters;
    VkPhysicalDeviceMultiviewFeatures multiview;
    VkPhysicalDeviceDescriptorIndexingFeatures indexing;
    VkPhysicalDeviceBufferDeviceAddressFeatures addresses;
    VkPhysicalDeviceVulkanMemoryModelFeatures memory_model;
    VkPhysicalDeviceShaderFloat16Int8Features float16;
    VkPhysicalDeviceScalarBlockLayoutFeatures scalar_layout;
    VkPhysicalDeviceShaderDemoteToHelperInvocationFeatures demote;
    VkPhysicalDeviceMaintenance4Features maintenance4;
    VkPhysicalDeviceFragmentShaderInterlockFeaturesEXT interlock;
    VkPhysicalDeviceTransformFeedbackFeaturesEXT transform_feedback;
    VkPhysicalDeviceShaderClockFeaturesKHR clock;
    VkPhysicalDeviceRobustness2FeaturesEXT robustness;
    VkPhysicalDeviceMeshShaderFeaturesEXT mesh;
    struct dxlift_vk_booleans float_controls_2, fma, raw_access_chains;

    VkPhysicalDeviceFloatControlsProperties float_controls;
    VkPhysicalDeviceConservativeRasterizationPropertiesEXT conservative;
    VkPhysicalDeviceTransformFeedbackPropertiesEXT streams;
};

/* Starts a request for nothing. With Vulkan 1.0, the instance needs
 * VK_KHR_get_physical_device_properties2, and for addresses VK_KHR_device_group_creation. */
static inline void dxlift_vk_request_init(struct dxlift_vk_request *request, uint32_t api_version);

/* Adds the extension if dxlift can use it and the version does not include it, and says whether it
 * did. To ask for all that a device has, offer each of its extensions here, and then pass
 * `features` to vkGetPhysicalDeviceFeatures2(). */
static inline bool dxlift_vk_request_extension(struct dxlift_vk_request *request, const char *name);

/* Adds the features and extensions that a module needs. Robustness, on which out-of-range accesses
 * rely, is left to the host. */
static inline void dxlift_vk_request_module(
        struct dxlift_vk_request *request, const struct dxlift_module *module);

/* ---- Pipeline layouts ---- */

/* For an enum dxlift_stage. */
static inline VkShaderStageFlagBits dxlift_vk_stage(uint32_t stage);

/* One more than the highest descriptor set that a module uses, or 0. */
static inline uint32_t dxlift_vk_set_count(const struct dxlift_module *module);

/* Merges what a module uses of one set into the `*count` entries of `bindings`, which has room for
 * `capacity`. Call it for each stage of a pipeline. A runtime array gets `heap_size` descriptors.
 *
 * Gives DXLIFT_ERROR_LIMIT if there is no room, and DXLIFT_ERROR_INVALID_ARGUMENT if one binding
 * would have two descriptor types. An entry of the mutable type, made beforehand, takes any. */
static inline enum dxlift_result dxlift_vk_merge_bindings(const struct dxlift_module *module,
        uint32_t set, uint32_t heap_size, VkDescriptorSetLayoutBinding *bindings, uint32_t *count,
        uint32_t capacity);

/* Widens `range`, which starts as zeros, to hold a module's push data. Not for modules that were
 * made with `use_push_buffer`. */
static inline void dxlift_vk_merge_push_range(
        const struct dxlift_module *module, VkPushConstantRange *range);

/* ---- Implementation ---- */

#define DXLIFT_VK_TYPE_(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name
#define DXLIFT_VK_NEVER_ 0xffffffffu
#define DXLIFT_VK_1_4_ VK_MAKE_API_VERSION(0, 1, 4, 0)

enum dxlift_vk_part_id_ {
    DXLIFT_VK_VULKAN_1_0_,
    DXLIFT_VK_VULKAN_1_1_,
    DXLIFT_VK_VULKAN_1_2_,
    DXLIFT_VK_VULKAN_1_3_,
    DXLIFT_VK_DRAW_PARAMETERS_,
    DXLIFT_VK_MULTIVIEW_,
    DXLIFT_VK_MAINTENANCE_3_,
    DXLIFT_VK_DEVICE_GROUP_,
    DXLIFT_VK_INDEXING_,
    DXLIFT_VK_ADDRESSES_,
    DXLIFT_VK_MEMORY_MODEL_,
    DXLIFT_VK_FLOAT16_,
    DXLIFT_VK_SCALAR_LAYOUT_,
    DXLIFT_VK_FLOAT_CONTROLS_,
    DXLIFT_VK_SPIRV_1_4_,
    DXLIFT_VK_DEMOTE_,
    DXLIFT_VK_MAINTENANCE_4_,
    DXLIFT_VK_FLOAT_CONTROLS_2_,
    DXLIFT_VK_STENCIL_EXPORT_,
    DXLIFT_VK_VIEWPORT_LAYER_,
    DXLIFT_VK_INTERLOCK_,
    DXLIFT_VK_CONSERVATIVE_,
    DXLIFT_VK_TRANSFORM_FEEDBACK_,
    DXLIFT_VK_CLOCK_,
    DXLIFT_VK_ROBUSTNESS_,
    DXLIFT_VK_MESH_,
    DXLIFT_VK_FMA_,
    DXLIFT_VK_RAW_ACCESS_CHAINS_,
    DXLIFT_VK_PART_COUNT_
};

/* An offset in the struct of a type. Offset 0 stands for no place. */
struct dxlift_vk_place_ {
    uint32_t type;
    size_t offset;
};

/* A version of Vulkan or an extension. Its places are those of its structs in a request. */
struct dxlift_vk_part_ {
    const char *extension;
    uint32_t core;   /* The version from which it needs no extension. */
    uint32_t merged; /* The one from which a VkPhysicalDeviceVulkan*Features stands in for it. */
    struct dxlift_vk_place_ features, properties;
};

/* One thing that dxlift needs of a device: a VkBool32 in either of two places, or else a part. */
struct dxlift_vk_need_ {
    uint64_t features, switches; /* Those that cannot do without it. */
    uint32_t capability;         /* If not 0, only modules with this SpvCapability need it. */
    enum dxlift_vk_part_id_ part;
    struct dxlift_vk_place_ own, merged;
};

/* clang-format off */
#define DXLIFT_VK_NO_ {0, 0}
#define DXLIFT_VK_IN_(type, member) {type, offsetof(struct dxlift_vk_request, member)}
#define DXLIFT_VK_AS_(type, member) DXLIFT_VK_IN_(DXLIFT_VK_TYPE_(type), member)

static inline const struct dxlift_vk_part_ *dxlift_vk_part_at_(size_t id)
{
    static const struct dxlift_vk_part_ parts[DXLIFT_VK_PART_COUNT_] = {
        {NULL, 0, 0, DXLIFT_VK_NO_, DXLIFT_VK_NO_},
        {NULL, VK_API_VERSION_1_2, DXLIFT_VK_NEVER_, DXLIFT_VK_AS_(VULKAN_1_1_FEATURES, vulkan_1_1), DXLIFT_VK_NO_},
        {NULL, VK_API_VERSION_1_2, DXLIFT_VK_NEVER_, DXLIFT_VK_AS_(VULKAN_1_2_FEATURES, vulkan_1_2), DXLIFT_VK_NO_},
        {NULL, VK_API_VERSION_1_3, DXLIFT_VK_NEVER_, DXLIFT_VK_AS_(VULKAN_1_3_FEATURES, vulkan_1_3), DXLIFT_VK_NO_},
        {"VK_KHR_shader_draw_parameters", VK_API_VERSION_1_1, VK_API_VERSION_1_2, DXLIFT_VK_AS_(SHADER_DRAW_PARAMETERS_FEATURES, draw_parameters), DXLIFT_VK_NO_},
        {"VK_KHR_multiview", VK_API_VERSION_1_1, VK_API_VERSION_1_2, DXLIFT_VK_AS_(MULTIVIEW_FEATURES, multiview), DXLIFT_VK_NO_},
        {"VK_KHR_maintenance3", VK_API_VERSION_1_1, 0, DXLIFT_VK_NO_, DXLIFT_VK_NO_},
        {"VK_KHR_device_group", VK_API_VERSION_1_1, 0, DXLIFT_VK_NO_, DXLIFT_VK_NO_},
        {"VK_EXT_descriptor_indexing", VK_API_VERSION_1_2, VK_API_VERSION_1_2, DXLIFT_VK_AS_(DESCRIPTOR_INDEXING_FEATURES, indexing), DXLIFT_VK_NO_},
        {"VK_KHR_buffer_device_address", VK_API_VERSION_1_2, VK_API_VERSION_1_2, DXLIFT_VK_AS_(BUFFER_DEVICE_ADDRESS_FEATURES, addresses), DXLIFT_VK_NO_},
        {"VK_KHR_vulkan_memory_model", VK_API_VERSION_1_2, VK_API_VERSION_1_2, DXLIFT_VK_AS_(VULKAN_MEMORY_MODEL_FEATURES, memory_model), DXLIFT_VK_NO_},
        {"VK_KHR_shader_float16_int8", VK_API_VERSION_1_2, VK_API_VERSION_1_2, DXLIFT_VK_AS_(SHADER_FLOAT16_INT8_FEATURES, float16), DXLIFT_VK_NO_},
        {"VK_EXT_scalar_block_layout", VK_API_VERSION_1_2, VK_API_VERSION_1_2, DXLIFT_VK_AS_(SCALAR_BLOCK_LAYOUT_FEATURES, scalar_layout), DXLIFT_VK_NO_},
        {"VK_KHR_shader_float_controls", VK_API_VERSION_1_2, 0, DXLIFT_VK_NO_, DXLIFT_VK_AS_(FLOAT_CONTROLS_PROPERTIES, float_controls)},
        {"VK_KHR_spirv_1_4", VK_API_VERSION_1_2, 0, DXLIFT_VK_NO_, DXLIFT_VK_NO_},
        {"VK_EXT_shader_demote_to_helper_invocation", VK_API_VERSION_1_3, VK_API_VERSION_1_3, DXLIFT_VK_AS_(SHADER_DEMOTE_TO_HELPER_INVOCATION_FEATURES, demote), DXLIFT_VK_NO_},
        {"VK_KHR_maintenance4", VK_API_VERSION_1_3, VK_API_VERSION_1_3, DXLIFT_VK_AS_(MAINTENANCE_4_FEATURES, maintenance4), DXLIFT_VK_NO_},
        {"VK_KHR_shader_float_controls2", DXLIFT_VK_1_4_, DXLIFT_VK_NEVER_, DXLIFT_VK_IN_(1000528000, float_controls_2), DXLIFT_VK_NO_},
        {"VK_EXT_shader_stencil_export", DXLIFT_VK_NEVER_, 0, DXLIFT_VK_NO_, DXLIFT_VK_NO_},
        {"VK_EXT_shader_viewport_index_layer", DXLIFT_VK_NEVER_, 0, DXLIFT_VK_NO_, DXLIFT_VK_NO_},
        {"VK_EXT_fragment_shader_interlock", DXLIFT_VK_NEVER_, DXLIFT_VK_NEVER_, DXLIFT_VK_AS_(FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT, interlock), DXLIFT_VK_NO_},
        {"VK_EXT_conservative_rasterization", DXLIFT_VK_NEVER_, 0, DXLIFT_VK_NO_, DXLIFT_VK_AS_(CONSERVATIVE_RASTERIZATION_PROPERTIES_EXT, conservative)},
        {"VK_EXT_transform_feedback", DXLIFT_VK_NEVER_, DXLIFT_VK_NEVER_, DXLIFT_VK_AS_(TRANSFORM_FEEDBACK_FEATURES_EXT, transform_feedback), DXLIFT_VK_AS_(TRANSFORM_FEEDBACK_PROPERTIES_EXT, streams)},
        {"VK_KHR_shader_clock", DXLIFT_VK_NEVER_, DXLIFT_VK_NEVER_, DXLIFT_VK_AS_(SHADER_CLOCK_FEATURES_KHR, clock), DXLIFT_VK_NO_},
        {"VK_EXT_robustness2", DXLIFT_VK_NEVER_, DXLIFT_VK_NEVER_, DXLIFT_VK_AS_(ROBUSTNESS_2_FEATURES_EXT, robustness), DXLIFT_VK_NO_},
        {"VK_EXT_mesh_shader", DXLIFT_VK_NEVER_, DXLIFT_VK_NEVER_, DXLIFT_VK_AS_(MESH_SHADER_FEATURES_EXT, mesh), DXLIFT_VK_NO_},
        {"VK_KHR_shader_fma", DXLIFT_VK_NEVER_, DXLIFT_VK_NEVER_, DXLIFT_VK_IN_(1000579000, fma), DXLIFT_VK_NO_},
        {"VK_NV_raw_access_chains", DXLIFT_VK_NEVER_, DXLIFT_VK_NEVER_, DXLIFT_VK_IN_(1000555000, raw_access_chains), DXLIFT_VK_NO_},
    };

    return &parts[id];
}

#define DXLIFT_VK_F_(name) ((uint64_t)DXLIFT_FEATURE_##name)
#define DXLIFT_VK_AT_(type, name, member) {DXLIFT_VK_TYPE_(type), offsetof(VkPhysicalDevice##name, member)}
#define DXLIFT_VK_NTH_(type, n) {type, offsetof(struct dxlift_vk_booleans, values) + (n) * sizeof(VkBool32)}
/* These give a need's part and its two places. */
#define DXLIFT_VK_PART_(part) DXLIFT_VK_##part##_, DXLIFT_VK_NO_, DXLIFT_VK_NO_
#define DXLIFT_VK_CORE_(member) DXLIFT_VK_VULKAN_1_0_, DXLIFT_VK_AT_(FEATURES_2, Features2, features.member), DXLIFT_VK_NO_
#define DXLIFT_VK_EXT_(part, type, name, member) DXLIFT_VK_##part##_, DXLIFT_VK_AT_(type, name, member), DXLIFT_VK_NO_
#define DXLIFT_VK_PROMOTED_(minor, part, type, name, member) DXLIFT_VK_##part##_, DXLIFT_VK_AT_(type##_FEATURES, name##Features, member), DXLIFT_VK_AT_(VULKAN_1_##minor##_FEATURES, Vulkan1##minor##Features, member)
#define DXLIFT_VK_FLOAT_(member) DXLIFT_VK_FLOAT_CONTROLS_, DXLIFT_VK_AT_(FLOAT_CONTROLS_PROPERTIES, FloatControlsProperties, member), DXLIFT_VK_AT_(VULKAN_1_2_PROPERTIES, Vulkan12Properties, member)
/* These give a whole need. */
#define DXLIFT_VK_DYNAMIC_(name, capability, member) {DXLIFT_VK_F_(DYNAMIC_INDEXING) | DXLIFT_VK_F_(name), 0, capability, DXLIFT_VK_CORE_(member)}
#define DXLIFT_VK_INDEXED_(name, capability, member) {DXLIFT_VK_F_(DESCRIPTOR_INDEXING) | DXLIFT_VK_F_(name), 0, capability, DXLIFT_VK_PROMOTED_(2, INDEXING, DESCRIPTOR_INDEXING, DescriptorIndexing, member)}

/* NULL past the last. */
static inline const struct dxlift_vk_need_ *dxlift_vk_need_at_(size_t index)
{
    static const struct dxlift_vk_need_ needs[] = {
        {DXLIFT_VK_F_(FLOAT64), 0, 0, DXLIFT_VK_CORE_(shaderFloat64)},
        {DXLIFT_VK_F_(SPARSE_RESIDENCY), 0, 0, DXLIFT_VK_CORE_(shaderResourceResidency)},
        {DXLIFT_VK_F_(MIN_LOD), 0, 0, DXLIFT_VK_CORE_(shaderResourceMinLod)},
        {DXLIFT_VK_F_(READ_WITHOUT_FORMAT), 0, 0, DXLIFT_VK_CORE_(shaderStorageImageReadWithoutFormat)},
        {DXLIFT_VK_F_(WRITE_WITHOUT_FORMAT), 0, 0, DXLIFT_VK_CORE_(shaderStorageImageWriteWithoutFormat)},
        {DXLIFT_VK_F_(LATE_POINT_SIZE), 0, 0, DXLIFT_VK_CORE_(shaderTessellationAndGeometryPointSize)},
        {DXLIFT_VK_F_(GEOMETRY), 0, 0, DXLIFT_VK_CORE_(geometryShader)},
        {DXLIFT_VK_F_(TESSELLATION), 0, 0, DXLIFT_VK_CORE_(tessellationShader)},
        {DXLIFT_VK_F_(CLIP_DISTANCE), 0, 0, DXLIFT_VK_CORE_(shaderClipDistance)},
        {DXLIFT_VK_F_(CULL_DISTANCE), 0, 0, DXLIFT_VK_CORE_(shaderCullDistance)},
        {DXLIFT_VK_F_(CUBE_ARRAY), 0, 0, DXLIFT_VK_CORE_(imageCubeArray)},
        {DXLIFT_VK_F_(SAMPLE_SHADING), 0, 0, DXLIFT_VK_CORE_(sampleRateShading)},
        {DXLIFT_VK_F_(GATHER_OFFSET) | DXLIFT_VK_F_(WIDE_GATHER_OFFSET), 0, 0, DXLIFT_VK_CORE_(shaderImageGatherExtended)},
        {DXLIFT_VK_F_(MULTI_VIEWPORT), 0, 0, DXLIFT_VK_CORE_(multiViewport)},
        {DXLIFT_VK_F_(PIXEL_STORES), 0, 0, DXLIFT_VK_CORE_(fragmentStoresAndAtomics)},
        {DXLIFT_VK_F_(VERTEX_STORES), 0, 0, DXLIFT_VK_CORE_(vertexPipelineStoresAndAtomics)},
        {DXLIFT_VK_F_(FLOAT16), 0, 0, DXLIFT_VK_CORE_(shaderInt16)},
        {DXLIFT_VK_F_(ROBUST_BUFFER), 0, 0, DXLIFT_VK_CORE_(robustBufferAccess)},

        DXLIFT_VK_DYNAMIC_(DYNAMIC_UNIFORM_BUFFER, 28, shaderUniformBufferArrayDynamicIndexing),
        DXLIFT_VK_DYNAMIC_(DYNAMIC_SAMPLED_IMAGE, 29, shaderSampledImageArrayDynamicIndexing),
        DXLIFT_VK_DYNAMIC_(DYNAMIC_STORAGE_BUFFER, 30, shaderStorageBufferArrayDynamicIndexing),
        DXLIFT_VK_DYNAMIC_(DYNAMIC_STORAGE_IMAGE, 31, shaderStorageImageArrayDynamicIndexing),
        DXLIFT_VK_INDEXED_(RUNTIME_ARRAY, 5302, runtimeDescriptorArray),
        DXLIFT_VK_INDEXED_(DYNAMIC_UNIFORM_TEXELS, 5304, shaderUniformTexelBufferArrayDynamicIndexing),
        DXLIFT_VK_INDEXED_(DYNAMIC_STORAGE_TEXELS, 5305, shaderStorageTexelBufferArrayDynamicIndexing),
        DXLIFT_VK_INDEXED_(NON_UNIFORM_UNIFORM_BUFFER, 5306, shaderUniformBufferArrayNonUniformIndexing),
        DXLIFT_VK_INDEXED_(NON_UNIFORM_SAMPLED_IMAGE, 5307, shaderSampledImageArrayNonUniformIndexing),
        DXLIFT_VK_INDEXED_(NON_UNIFORM_STORAGE_BUFFER, 5308, shaderStorageBufferArrayNonUniformIndexing),
        DXLIFT_VK_INDEXED_(NON_UNIFORM_STORAGE_IMAGE, 5309, shaderStorageImageArrayNonUniformIndexing),
        DXLIFT_VK_INDEXED_(NON_UNIFORM_UNIFORM_TEXELS, 5311, shaderUniformTexelBufferArrayNonUniformIndexing),
        DXLIFT_VK_INDEXED_(NON_UNIFORM_STORAGE_TEXELS, 5312, shaderStorageTexelBufferArrayNonUniformIndexing),

        {DXLIFT_VK_F_(DRAW_PARAMETERS), 0, 0, DXLIFT_VK_PROMOTED_(1, DRAW_PARAMETERS, SHADER_DRAW_PARAMETERS, ShaderDrawParameters, shaderDrawParameters)},
        {0, 0, 4439, DXLIFT_VK_PROMOTED_(1, MULTIVIEW, MULTIVIEW, Multiview, multiview)},
        {DXLIFT_VK_F_(DEVICE_ADDRESS), 0, 0, DXLIFT_VK_PROMOTED_(2, ADDRESSES, BUFFER_DEVICE_ADDRESS, BufferDeviceAddress, bufferDeviceAddress)},
        {DXLIFT_VK_F_(MEMORY_MODEL), 0, 0, DXLIFT_VK_PROMOTED_(2, MEMORY_MODEL, VULKAN_MEMORY_MODEL, VulkanMemoryModel, vulkanMemoryModel)},
        {DXLIFT_VK_F_(FLOAT16) | DXLIFT_VK_F_(HALF_CONVERSION), 0, 9, DXLIFT_VK_PROMOTED_(2, FLOAT16, SHADER_FLOAT16_INT8, ShaderFloat16Int8, shaderFloat16)},
        {DXLIFT_VK_F_(SCALAR_LAYOUT), 0, 0, DXLIFT_VK_PROMOTED_(2, SCALAR_LAYOUT, SCALAR_BLOCK_LAYOUT, ScalarBlockLayout, scalarBlockLayout)},
        {DXLIFT_VK_F_(DEMOTE), 0, 0, DXLIFT_VK_PROMOTED_(3, DEMOTE, SHADER_DEMOTE_TO_HELPER_INVOCATION, ShaderDemoteToHelperInvocation, shaderDemoteToHelperInvocation)},
        {DXLIFT_VK_F_(NARROW_INPUTS), 0, 0, DXLIFT_VK_PROMOTED_(3, MAINTENANCE_4, MAINTENANCE_4, Maintenance4, maintenance4)},

        {DXLIFT_VK_F_(STENCIL_EXPORT), 0, 0, DXLIFT_VK_PART_(STENCIL_EXPORT)},
        {DXLIFT_VK_F_(VIEWPORT_LAYER), 0, 0, DXLIFT_VK_PART_(VIEWPORT_LAYER)},
        {DXLIFT_VK_F_(PIXEL_INTERLOCK), 0, 0, DXLIFT_VK_EXT_(INTERLOCK, FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT, FragmentShaderInterlockFeaturesEXT, fragmentShaderPixelInterlock)},
        {DXLIFT_VK_F_(SAMPLE_INTERLOCK), 0, 0, DXLIFT_VK_EXT_(INTERLOCK, FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT, FragmentShaderInterlockFeaturesEXT, fragmentShaderSampleInterlock)},
        {DXLIFT_VK_F_(INNER_COVERAGE), 0, 0, DXLIFT_VK_EXT_(CONSERVATIVE, CONSERVATIVE_RASTERIZATION_PROPERTIES_EXT, ConservativeRasterizationPropertiesEXT, fullyCoveredFragmentShaderInputVariable)},
        {DXLIFT_VK_F_(TRANSFORM_FEEDBACK), 0, 0, DXLIFT_VK_EXT_(TRANSFORM_FEEDBACK, TRANSFORM_FEEDBACK_FEATURES_EXT, TransformFeedbackFeaturesEXT, transformFeedback)},
        {DXLIFT_VK_F_(GEOMETRY_STREAMS), 0, 0, DXLIFT_VK_EXT_(TRANSFORM_FEEDBACK, TRANSFORM_FEEDBACK_FEATURES_EXT, TransformFeedbackFeaturesEXT, geometryStreams)},
        {DXLIFT_VK_F_(SHADER_CLOCK), 0, 0, DXLIFT_VK_EXT_(CLOCK, SHADER_CLOCK_FEATURES_KHR, ShaderClockFeaturesKHR, shaderSubgroupClock)},
        {DXLIFT_VK_F_(ROBUST_BUFFER), 0, 0, DXLIFT_VK_EXT_(ROBUSTNESS, ROBUSTNESS_2_FEATURES_EXT, Robustness2FeaturesEXT, robustBufferAccess2)},
        {0, 0, 5283, DXLIFT_VK_EXT_(MESH, MESH_SHADER_FEATURES_EXT, MeshShaderFeaturesEXT, meshShader)},
        /* shaderFmaFloat32, shaderFmaFloat64 and shaderRawAccessChains */
        {DXLIFT_VK_F_(FMA), 0, 0, DXLIFT_VK_FMA_, DXLIFT_VK_NTH_(1000579000, 1), DXLIFT_VK_NO_},
        {DXLIFT_VK_F_(FMA64), 0, 0, DXLIFT_VK_FMA_, DXLIFT_VK_NTH_(1000579000, 2), DXLIFT_VK_NO_},
        {DXLIFT_VK_F_(RAW_ACCESS_CHAINS), 0, 0, DXLIFT_VK_RAW_ACCESS_CHAINS_, DXLIFT_VK_NTH_(1000555000, 0), DXLIFT_VK_NO_},

        {DXLIFT_VK_F_(FLOAT32_SPECIALS), 0, 0, DXLIFT_VK_FLOAT_(shaderSignedZeroInfNanPreserveFloat32)},
        {DXLIFT_VK_F_(FLOAT64_SPECIALS), 0, 0, DXLIFT_VK_FLOAT_(shaderSignedZeroInfNanPreserveFloat64)},
        {DXLIFT_VK_F_(HALF_CONVERSION), 0, 0, DXLIFT_VK_FLOAT_(shaderSignedZeroInfNanPreserveFloat16)},
        {DXLIFT_VK_F_(HALF_CONVERSION), 0, 0, DXLIFT_VK_FLOAT_(shaderDenormPreserveFloat16)},
        {DXLIFT_VK_F_(HALF_CONVERSION), 0, 0, DXLIFT_VK_FLOAT_(shaderRoundingModeRTZFloat16)},
        {0, DXLIFT_SWITCH_KEEP_DENORMS_64, 4464, DXLIFT_VK_FLOAT_(shaderDenormPreserveFloat64)},
        {0, DXLIFT_SWITCH_FLUSH_DENORMS_32, 4465, DXLIFT_VK_FLOAT_(shaderDenormFlushToZeroFloat32)},
        {0, DXLIFT_SWITCH_ROUND_EVEN_32, 4467, DXLIFT_VK_FLOAT_(shaderRoundingModeRTEFloat32)},
        {0, DXLIFT_SWITCH_ROUND_EVEN_64, 4467, DXLIFT_VK_FLOAT_(shaderRoundingModeRTEFloat64)},
        /* shaderFloatControls2, in its own struct and in VkPhysicalDeviceVulkan14Features */
        {0, DXLIFT_SWITCH_FLOAT_CONTROLS_2, 6029, DXLIFT_VK_FLOAT_CONTROLS_2_, DXLIFT_VK_NTH_(1000528000, 0), DXLIFT_VK_NTH_(55, 3)},
    };

    return index < sizeof(needs) / sizeof(*needs) ? &needs[index] : NULL;
}
/* clang-format on */

/* Links are copied out, since C lets no struct be read as another. */
static inline const char *dxlift_vk_find_(const void *chain, struct dxlift_vk_place_ place)
{
    while (chain && place.offset) {
        VkBaseInStructure link;
        uint32_t type;

        memcpy(&type, chain, sizeof(type));
        if (type == place.type)
            return (const char *)chain + place.offset;
        memcpy(&link, chain, sizeof(link));
        chain = link.pNext;
    }
    return NULL;
}

static inline bool dxlift_vk_is_set_(const void *chain, const struct dxlift_vk_need_ *need)
{
    const char *own = dxlift_vk_find_(chain, need->own);
    const char *merged = dxlift_vk_find_(chain, need->merged);
    VkBool32 value = VK_FALSE;

    if (own || merged)
        memcpy(&value, own ? own : merged, sizeof(value));
    return value != VK_FALSE;
}

static inline bool dxlift_vk_has_part_(
        uint32_t api_version, const VkDeviceCreateInfo *created, size_t id)
{
    const struct dxlift_vk_part_ *part = dxlift_vk_part_at_(id);

    if (!part->extension)
        return api_version >= part->core;
    for (uint32_t i = 0; i < created->enabledExtensionCount; i++) {
        if (!strcmp(created->ppEnabledExtensionNames[i], part->extension))
            return true;
    }
    return api_version >= part->core;
}

static inline bool dxlift_vk_is_met_(const struct dxlift_vk_need_ *need, uint32_t api_version,
        const VkDeviceCreateInfo *created, const VkPhysicalDeviceProperties2 *properties)
{
    if (need->part == DXLIFT_VK_VULKAN_1_0_ && created->pEnabledFeatures) {
        VkPhysicalDeviceFeatures2 features = {
                DXLIFT_VK_TYPE_(FEATURES_2), NULL, *created->pEnabledFeatures};

        return dxlift_vk_is_set_(&features, need);
    }
    if (dxlift_vk_is_set_(created->pNext, need))
        return true;
    /* The extension has no feature of its own, so Vulkan 1.1 counts only if that is enabled. */
    if (need->part == DXLIFT_VK_DRAW_PARAMETERS_)
        return dxlift_vk_has_part_(VK_API_VERSION_1_0, created, need->part);
    return dxlift_vk_has_part_(api_version, created, need->part)
            && (!need->own.offset || dxlift_vk_is_set_(properties, need));
}

static inline uint64_t dxlift_vk_float_controls(uint32_t api_version,
        const VkDeviceCreateInfo *created, const VkPhysicalDeviceProperties2 *properties)
{
    uint64_t switches = 0;

    for (size_t i = 0; dxlift_vk_need_at_(i); i++) {
        if (dxlift_vk_is_met_(dxlift_vk_need_at_(i), api_version, created, properties))
            switches |= dxlift_vk_need_at_(i)->switches;
    }
    return switches;
}

/* Whether the device can give each width its own mode: for denormals, then for rounding. */
static inline void dxlift_vk_independence_(
        const VkPhysicalDeviceProperties2 *properties, VkShaderFloatControlsIndependence modes[2])
{
    static const struct dxlift_vk_need_ need = {
            0, 0, 0, DXLIFT_VK_FLOAT_(denormBehaviorIndependence)};
    const char *own = dxlift_vk_find_(properties, need.own);
    const char *merged = dxlift_vk_find_(properties, need.merged);

    modes[0] = modes[1] = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
    if (own || merged)
        memcpy(modes, own ? own : merged, 2 * sizeof(*modes));
}

static inline void dxlift_vk_fill_options(struct dxlift_options *options, uint32_t api_version,
        const VkDeviceCreateInfo *created, const VkPhysicalDeviceProperties2 *properties)
{
    const uint64_t rounding = DXLIFT_SWITCH_ROUND_EVEN_32 | DXLIFT_SWITCH_ROUND_EVEN_64;
    uint64_t switches = dxlift_vk_float_controls(api_version, created, properties);
    const VkPhysicalDeviceLimits *limits = &properties->properties.limits;
    uint64_t supported = DXLIFT_ALL_FEATURES;
    VkShaderFloatControlsIndependence modes[2];

    for (size_t i = 0; dxlift_vk_need_at_(i); i++) {
        if (!dxlift_vk_is_met_(dxlift_vk_need_at_(i), api_version, created, properties))
            supported &= ~dxlift_vk_need_at_(i)->features;
    }
    if (limits->minTexelGatherOffset > -32 || limits->maxTexelGatherOffset < 31)
        supported &= ~DXLIFT_FEATURE_WIDE_GATHER_OFFSET;

    /* VUID-RuntimeSpirv-denormBehaviorIndependence-06289 to -roundingModeIndependence-06292. */
    dxlift_vk_independence_(properties, modes);
    if (modes[0] == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE) {
        switches &= ~(uint64_t)(DXLIFT_SWITCH_FLUSH_DENORMS_32 | DXLIFT_SWITCH_KEEP_DENORMS_64);
        supported &= ~DXLIFT_FEATURE_HALF_CONVERSION;
    }
    if (modes[1] == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE) {
        if ((switches & rounding) != rounding)
            switches &= ~rounding;
        supported &= ~DXLIFT_FEATURE_HALF_CONVERSION;
    }

    options->target = api_version >= DXLIFT_VK_1_4_
            ? (uint32_t)DXLIFT_TARGET_VULKAN_1_4
            : DXLIFT_TARGET_VULKAN_1_0 + VK_API_VERSION_MINOR(api_version);
    options->storage_buffer_alignment = (uint32_t)limits->minStorageBufferOffsetAlignment;
    options->missing_features = ~supported;
    options->granted_features = supported & DXLIFT_GRANTABLE_FEATURES;
    options->denied_features =
            ~supported & (DXLIFT_FEATURE_PIXEL_STORES | DXLIFT_FEATURE_VERTEX_STORES);
    options->switches |= switches;
}

/* Puts a struct of the request after the head of a chain, unless it has its type already. */
static inline void dxlift_vk_chain_(
        struct dxlift_vk_request *request, void **head, struct dxlift_vk_place_ place)
{
    char *link = (char *)request + place.offset;

    if (!place.offset || !memcmp(link, &place.type, sizeof(place.type)))
        return;
    memcpy(link, &place.type, sizeof(place.type));
    memcpy(link + offsetof(VkBaseOutStructure, pNext), head, sizeof(*head));
    *head = link;
}

static inline void dxlift_vk_add_part_(struct dxlift_vk_request *request, size_t id)
{
    const struct dxlift_vk_part_ *part = dxlift_vk_part_at_(id);
    uint32_t version = request->api_version;

    if (part->extension && !dxlift_vk_has_part_(version, &request->info, id))
        request->extensions[request->info.enabledExtensionCount++] = part->extension;
    /* The struct for draw parameters came with Vulkan 1.1, not with the extension. */
    if (version < part->merged && (id != DXLIFT_VK_DRAW_PARAMETERS_ || version >= part->core))
        dxlift_vk_chain_(request, &request->features.pNext, part->features);
    dxlift_vk_chain_(request, &request->properties.pNext, part->properties);
}

/* Adds a part with the extensions that it depends on. */
static inline void dxlift_vk_require_part_(struct dxlift_vk_request *request, size_t id)
{
    if (id == DXLIFT_VK_INDEXING_)
        dxlift_vk_add_part_(request, DXLIFT_VK_MAINTENANCE_3_);
    if (id == DXLIFT_VK_ADDRESSES_)
        dxlift_vk_add_part_(request, DXLIFT_VK_DEVICE_GROUP_);
    if (id == DXLIFT_VK_MESH_)
        dxlift_vk_add_part_(request, DXLIFT_VK_SPIRV_1_4_);
    if (id == DXLIFT_VK_MESH_ || id == DXLIFT_VK_SPIRV_1_4_ || id == DXLIFT_VK_FLOAT_CONTROLS_2_)
        dxlift_vk_add_part_(request, DXLIFT_VK_FLOAT_CONTROLS_);
    /* VUID-VkDeviceCreateInfo-ppEnabledExtensionNames-02835 */
    if (id == DXLIFT_VK_VIEWPORT_LAYER_)
        request->vulkan_1_2.shaderOutputViewportIndex = request->vulkan_1_2.shaderOutputLayer =
                VK_TRUE;
    dxlift_vk_add_part_(request, id);
}

static inline void dxlift_vk_request_init(struct dxlift_vk_request *request, uint32_t api_version)
{
    memset(request, 0, sizeof(*request));
    request->api_version = api_version;
    request->info.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO;
    request->info.pNext = &request->features;
    request->info.ppEnabledExtensionNames = request->extensions;
    request->features.sType = DXLIFT_VK_TYPE_(FEATURES_2);
    request->properties.sType = DXLIFT_VK_TYPE_(PROPERTIES_2);
    for (size_t id = 0; id < DXLIFT_VK_PART_COUNT_; id++) {
        if (api_version >= dxlift_vk_part_at_(id)->core)
            dxlift_vk_add_part_(request, id);
    }
}

/* A newer device offers these to an instance of Vulkan 1.0 too. */
static inline bool dxlift_vk_needs_1_1_(size_t id)
{
    return id == DXLIFT_VK_MAINTENANCE_4_ || id == DXLIFT_VK_SPIRV_1_4_ || id == DXLIFT_VK_MESH_
            || id == DXLIFT_VK_FLOAT_CONTROLS_2_;
}

static inline bool dxlift_vk_request_extension(struct dxlift_vk_request *request, const char *name)
{
    for (size_t id = 0; id < DXLIFT_VK_PART_COUNT_; id++) {
        const struct dxlift_vk_part_ *part = dxlift_vk_part_at_(id);

        if (!part->extension || strcmp(name, part->extension) != 0)
            continue;
        if (request->api_version >= part->core
                || (request->api_version < VK_API_VERSION_1_1 && dxlift_vk_needs_1_1_(id)))
            return false;
        dxlift_vk_require_part_(request, id);
        return true;
    }
    return false;
}

static inline bool dxlift_vk_module_needs_(
        const struct dxlift_module *module, const struct dxlift_vk_need_ *need)
{
    if (!need->capability)
        return (module->features & need->features) != 0;
    for (uint32_t i = 0; i < module->capability_count; i++) {
        if (module->capabilities[i] == need->capability)
            return true;
    }
    return false;
}

static inline void dxlift_vk_request_module(
        struct dxlift_vk_request *request, const struct dxlift_module *module)
{
    const VkBool32 enabled = VK_TRUE;

    for (size_t i = 0; dxlift_vk_need_at_(i); i++) {
        const struct dxlift_vk_need_ *need = dxlift_vk_need_at_(i);
        const char *place;

        if (!dxlift_vk_module_needs_(module, need))
            continue;
        dxlift_vk_require_part_(request, need->part);
        /* A property is in neither place, and takes only its extension. */
        place = dxlift_vk_find_(&request->features, need->own);
        if (!place)
            place = dxlift_vk_find_(&request->features, need->merged);
        if (place)
            memcpy((char *)place, &enabled, sizeof(enabled));
    }
}

static inline VkShaderStageFlagBits dxlift_vk_stage(uint32_t stage)
{
    static const VkShaderStageFlagBits stages[] = {VK_SHADER_STAGE_FRAGMENT_BIT,
            VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_GEOMETRY_BIT,
            VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT,
            VK_SHADER_STAGE_COMPUTE_BIT};

    return stages[stage];
}

static inline uint32_t dxlift_vk_set_count(const struct dxlift_module *module)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < module->binding_count; i++) {
        const struct dxlift_used_binding *used = &module->bindings[i];

        if (used->descriptor_type != DXLIFT_DESCRIPTOR_NONE && used->set >= count)
            count = used->set + 1;
    }
    return count;
}

static inline enum dxlift_result dxlift_vk_merge_bindings(const struct dxlift_module *module,
        uint32_t set, uint32_t heap_size, VkDescriptorSetLayoutBinding *bindings, uint32_t *count,
        uint32_t capacity)
{
    for (uint32_t i = 0; i < module->binding_count; i++) {
        const struct dxlift_used_binding *used = &module->bindings[i];
        uint32_t size = used->descriptor_count, n = 0;

        if (used->descriptor_type == DXLIFT_DESCRIPTOR_NONE || used->set != set)
            continue;
        while (n < *count && bindings[n].binding != used->binding)
            n++;
        if (n == *count) {
            if (n == capacity)
                return DXLIFT_ERROR_LIMIT;
            memset(&bindings[(*count)++], 0, sizeof(*bindings));
            bindings[n].binding = used->binding;
            bindings[n].descriptorType = (VkDescriptorType)used->descriptor_type;
        }
        if (bindings[n].descriptorType != (VkDescriptorType)used->descriptor_type
                && bindings[n].descriptorType != VK_DESCRIPTOR_TYPE_MUTABLE_VALVE)
            return DXLIFT_ERROR_INVALID_ARGUMENT;
        if (size == DXLIFT_UNBOUNDED)
            size = heap_size;
        if (size > bindings[n].descriptorCount)
            bindings[n].descriptorCount = size;
        bindings[n].stageFlags |= (VkShaderStageFlags)dxlift_vk_stage(module->stage);
    }
    return DXLIFT_OK;
}

static inline void dxlift_vk_merge_push_range(
        const struct dxlift_module *module, VkPushConstantRange *range)
{
    uint32_t end = module->push_offset + module->push_size;

    if (!module->push_size)
        return;
    if (range->offset + range->size > end)
        end = range->offset + range->size;
    if (!range->size || module->push_offset < range->offset)
        range->offset = module->push_offset;
    range->size = end - range->offset;
    range->stageFlags |= (VkShaderStageFlags)dxlift_vk_stage(module->stage);
}

#endif
