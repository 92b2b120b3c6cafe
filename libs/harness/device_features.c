#include "harness/device_features.h"

#include <string.h>

enum {
    MAX_EXTENSIONS = 16,
    /* VK_KHR_shader_float_controls2 is newer than the oldest headers that this builds with. */
    FLOAT_CONTROLS_2_STRUCTURE = 1000528000,
    FLOAT_CONTROLS_2_REVISION = 276
};

struct float_controls_2_features {
    VkStructureType type;
    void *next;
    VkBool32 supported;
};

struct features {
    VkPhysicalDeviceFeatures2 head;
    VkPhysicalDeviceVulkan11Features v11;
    VkPhysicalDeviceVulkan12Features v12;
    VkPhysicalDeviceVulkan13Features v13;
    VkPhysicalDeviceRobustness2FeaturesEXT robustness;
    VkPhysicalDeviceTransformFeedbackFeaturesEXT feedback;
    VkPhysicalDeviceFragmentShaderInterlockFeaturesEXT interlock;
    VkPhysicalDeviceShaderClockFeaturesKHR clock;
    struct float_controls_2_features float_controls_2;
    bool stencil_export, viewport_layer, conservative;

    VkPhysicalDeviceProperties2 properties;
    VkPhysicalDeviceFloatControlsProperties floats;
    VkPhysicalDeviceTransformFeedbackPropertiesEXT streams;
    VkPhysicalDeviceConservativeRasterizationPropertiesEXT coverage;

    VkExtensionProperties *offered;
    uint32_t offered_count;
    const char *enabled[MAX_EXTENSIONS];
    uint32_t enabled_count;
};

struct flag {
    uint64_t bit;
    bool present;
};

static void chain(void *head, void *link, VkStructureType type)
{
    VkBaseOutStructure base = {.sType = type}, first;

    memcpy(&first, head, sizeof(first));
    base.pNext = first.pNext;
    first.pNext = link;
    memcpy(link, &base, sizeof(base));
    memcpy(head, &first, sizeof(first));
}

static bool enable(struct features *f, const char *extension)
{
    for (uint32_t i = 0; i < f->offered_count; i++) {
        if (!strcmp(f->offered[i].extensionName, extension)) {
            f->enabled[f->enabled_count++] = extension;
            return true;
        }
    }
    return false;
}

static void choose_extensions(struct features *f, uint32_t revision)
{
    f->head.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
    chain(&f->head, &f->v11, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES);
    chain(&f->head, &f->v12, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    chain(&f->head, &f->v13, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
    f->properties.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2;
    chain(&f->properties, &f->floats, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES);

    f->stencil_export = enable(f, "VK_EXT_shader_stencil_export");
    f->viewport_layer = enable(f, "VK_EXT_shader_viewport_index_layer");
    f->conservative = enable(f, "VK_EXT_conservative_rasterization");
    if (f->conservative)
        chain(&f->properties, &f->coverage,
                VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_CONSERVATIVE_RASTERIZATION_PROPERTIES_EXT);
    if (enable(f, "VK_EXT_robustness2"))
        chain(&f->head, &f->robustness,
                VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT);
    if (enable(f, "VK_EXT_transform_feedback")) {
        chain(&f->head, &f->feedback,
                VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_FEATURES_EXT);
        chain(&f->properties, &f->streams,
                VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_PROPERTIES_EXT);
    }
    if (enable(f, "VK_EXT_fragment_shader_interlock"))
        chain(&f->head, &f->interlock,
                VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT);
    if (enable(f, "VK_KHR_shader_clock"))
        chain(&f->head, &f->clock, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR);
    if (revision >= FLOAT_CONTROLS_2_REVISION && enable(f, "VK_KHR_shader_float_controls2"))
        chain(&f->head, &f->float_controls_2, (VkStructureType)FLOAT_CONTROLS_2_STRUCTURE);
}

static uint64_t absent_bits(const struct flag *flags, size_t count)
{
    uint64_t bits = 0;

    for (size_t i = 0; i < count; i++)
        bits |= flags[i].present ? 0 : flags[i].bit;
    return bits;
}

static bool has_descriptor_indexing(const VkPhysicalDeviceVulkan12Features *v12)
{
    return v12->runtimeDescriptorArray && v12->shaderUniformBufferArrayNonUniformIndexing
            && v12->shaderSampledImageArrayNonUniformIndexing
            && v12->shaderStorageBufferArrayNonUniformIndexing
            && v12->shaderStorageImageArrayNonUniformIndexing
            && v12->shaderUniformTexelBufferArrayNonUniformIndexing
            && v12->shaderStorageTexelBufferArrayNonUniformIndexing
            && v12->shaderUniformTexelBufferArrayDynamicIndexing
            && v12->shaderStorageTexelBufferArrayDynamicIndexing;
}

static uint64_t missing_features(const struct features *f)
{
    const VkPhysicalDeviceFeatures *v10 = &f->head.features;
    const struct flag flags[] = {
            {DXLIFT_FEATURE_DEMOTE, f->v13.shaderDemoteToHelperInvocation},
            {DXLIFT_FEATURE_FLOAT64, v10->shaderFloat64},
            {DXLIFT_FEATURE_DESCRIPTOR_INDEXING, has_descriptor_indexing(&f->v12)},
            {DXLIFT_FEATURE_DEVICE_ADDRESS, f->v12.bufferDeviceAddress},
            {DXLIFT_FEATURE_STENCIL_EXPORT, f->stencil_export},
            {DXLIFT_FEATURE_VIEWPORT_LAYER, f->viewport_layer},
            {DXLIFT_FEATURE_PIXEL_INTERLOCK, f->interlock.fragmentShaderPixelInterlock},
            {DXLIFT_FEATURE_SAMPLE_INTERLOCK, f->interlock.fragmentShaderSampleInterlock},
            {DXLIFT_FEATURE_SPARSE_RESIDENCY, v10->shaderResourceResidency},
            {DXLIFT_FEATURE_MIN_LOD, v10->shaderResourceMinLod},
            {DXLIFT_FEATURE_INNER_COVERAGE, f->coverage.fullyCoveredFragmentShaderInputVariable},
            {DXLIFT_FEATURE_TRANSFORM_FEEDBACK, f->feedback.transformFeedback},
            {DXLIFT_FEATURE_GEOMETRY_STREAMS, f->feedback.geometryStreams},
            {DXLIFT_FEATURE_READ_WITHOUT_FORMAT, v10->shaderStorageImageReadWithoutFormat},
            {DXLIFT_FEATURE_WRITE_WITHOUT_FORMAT, v10->shaderStorageImageWriteWithoutFormat},
            {DXLIFT_FEATURE_DRAW_PARAMETERS, f->v11.shaderDrawParameters},
            {DXLIFT_FEATURE_SHADER_CLOCK, f->clock.shaderSubgroupClock},
            {DXLIFT_FEATURE_FLOAT32_SPECIALS, f->floats.shaderSignedZeroInfNanPreserveFloat32},
            {DXLIFT_FEATURE_FLOAT64_SPECIALS, f->floats.shaderSignedZeroInfNanPreserveFloat64},
            {DXLIFT_FEATURE_NARROW_INPUTS, f->v13.maintenance4},
            {DXLIFT_FEATURE_LATE_POINT_SIZE, v10->shaderTessellationAndGeometryPointSize},
            {DXLIFT_FEATURE_GEOMETRY, v10->geometryShader},
            {DXLIFT_FEATURE_TESSELLATION, v10->tessellationShader},
            {DXLIFT_FEATURE_CLIP_DISTANCE, v10->shaderClipDistance},
            {DXLIFT_FEATURE_CULL_DISTANCE, v10->shaderCullDistance},
            {DXLIFT_FEATURE_CUBE_ARRAY, v10->imageCubeArray},
            {DXLIFT_FEATURE_SAMPLE_SHADING, v10->sampleRateShading},
            {DXLIFT_FEATURE_GATHER_OFFSET, v10->shaderImageGatherExtended},
            {DXLIFT_FEATURE_MULTI_VIEWPORT, v10->multiViewport},
            {DXLIFT_FEATURE_DYNAMIC_INDEXING,
                    v10->shaderUniformBufferArrayDynamicIndexing
                            && v10->shaderSampledImageArrayDynamicIndexing
                            && v10->shaderStorageBufferArrayDynamicIndexing
                            && v10->shaderStorageImageArrayDynamicIndexing},
    };

    return absent_bits(flags, COUNT_OF(flags));
}

static uint64_t missing_switches(const struct features *f)
{
    const struct flag flags[] = {
            {DXLIFT_SWITCH_FLUSH_DENORMS_32, f->floats.shaderDenormFlushToZeroFloat32},
            {DXLIFT_SWITCH_KEEP_DENORMS_64, f->floats.shaderDenormPreserveFloat64},
            {DXLIFT_SWITCH_ROUND_EVEN_32, f->floats.shaderRoundingModeRTEFloat32},
            {DXLIFT_SWITCH_ROUND_EVEN_64, f->floats.shaderRoundingModeRTEFloat64},
            {DXLIFT_SWITCH_FLOAT_CONTROLS_2, f->float_controls_2.supported},
    };

    return absent_bits(flags, COUNT_OF(flags));
}

static void find_abilities(const struct features *f, bool *abilities)
{
    const VkPhysicalDeviceFeatures *v10 = &f->head.features;
    const VkPhysicalDeviceProperties *properties = &f->properties.properties;

    abilities[GPU_NULL_DESCRIPTOR] = f->robustness.nullDescriptor;
    abilities[GPU_ROBUST_BUFFER] = f->robustness.robustBufferAccess2;
    abilities[GPU_ROBUST_IMAGE] = f->robustness.robustImageAccess2;
    abilities[GPU_DUAL_SOURCE] = v10->dualSrcBlend;
    abilities[GPU_SPARSE_BUFFER] = v10->sparseResidencyBuffer;
    abilities[GPU_SPARSE_IMAGE] = v10->sparseResidencyImage2D;
    abilities[GPU_SPARSE_STRICT] = properties->sparseProperties.residencyNonResidentStrict;
    abilities[GPU_CONSERVATIVE] = f->conservative;
    abilities[GPU_STREAM_SELECT] = f->streams.transformFeedbackRasterizationStreamSelect;
    abilities[GPU_STREAM_LINES_TRIANGLES] = f->streams.transformFeedbackStreamsLinesTriangles;
    abilities[GPU_STANDARD_SAMPLES] = properties->limits.standardSampleLocations;
}

void enable_features(struct gpu *gpu, VkDeviceCreateInfo *info)
{
    struct features *f = gpu_allocate(gpu, sizeof(*f));

    (void)vkEnumerateDeviceExtensionProperties(gpu->physical, NULL, &f->offered_count, NULL);
    f->offered = gpu_allocate(gpu, f->offered_count * sizeof(*f->offered));
    (void)vkEnumerateDeviceExtensionProperties(gpu->physical, NULL, &f->offered_count, f->offered);
    choose_extensions(f, gpu->validating ? gpu->layer_revision : UINT32_MAX);
    vkGetPhysicalDeviceFeatures2(gpu->physical, &f->head);
    vkGetPhysicalDeviceProperties2(gpu->physical, &f->properties);

    gpu->missing_features = missing_features(f);
    gpu->missing_switches = missing_switches(f);
    find_abilities(f, gpu->abilities);

    info->pNext = &f->head;
    info->enabledExtensionCount = f->enabled_count;
    info->ppEnabledExtensionNames = f->enabled;
}
