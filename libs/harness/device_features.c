#include "harness/device_features.h"

#include <string.h>

/* The validation layer reports the struct of an extension that is newer than itself. */
static bool layer_knows(const struct gpu *gpu, const char *extension)
{
    static const struct {
        const char *name;
        uint32_t revision;
    } first_known[] = {
            {"VK_KHR_shader_float_controls2", 276},
            {"VK_NV_raw_access_chains", 279},
            {"VK_KHR_shader_fma", 329},
    };

    for (size_t i = 0; gpu->validating && i < COUNT_OF(first_known); i++) {
        if (!strcmp(extension, first_known[i].name))
            return gpu->layer_revision >= first_known[i].revision;
    }
    return true;
}

static void request_extensions(struct gpu *gpu)
{
    VkExtensionProperties *offered;
    uint32_t count = 0;

    (void)vkEnumerateDeviceExtensionProperties(gpu->physical, NULL, &count, NULL);
    offered = gpu_allocate(gpu, count * sizeof(*offered));
    (void)vkEnumerateDeviceExtensionProperties(gpu->physical, NULL, &count, offered);
    for (uint32_t i = 0; i < count; i++) {
        if (layer_knows(gpu, offered[i].extensionName))
            (void)dxlift_vk_request_extension(&gpu->request, offered[i].extensionName);
    }
}

static void find_abilities(const struct dxlift_vk_request *request, bool *abilities)
{
    const VkPhysicalDeviceFeatures *features = &request->features.features;
    const VkPhysicalDeviceProperties *properties = &request->properties.properties;

    abilities[GPU_NULL_DESCRIPTOR] = request->robustness.nullDescriptor;
    abilities[GPU_ROBUST_BUFFER] = request->robustness.robustBufferAccess2;
    abilities[GPU_ROBUST_IMAGE] = request->robustness.robustImageAccess2;
    abilities[GPU_DUAL_SOURCE] = features->dualSrcBlend;
    abilities[GPU_SPARSE_BUFFER] = features->sparseResidencyBuffer;
    abilities[GPU_SPARSE_IMAGE] = features->sparseResidencyImage2D;
    abilities[GPU_SPARSE_STRICT] = properties->sparseProperties.residencyNonResidentStrict;
    abilities[GPU_CONSERVATIVE] = request->conservative.sType != 0;
    abilities[GPU_STREAM_SELECT] = request->streams.transformFeedbackRasterizationStreamSelect;
    abilities[GPU_STREAM_LINES_TRIANGLES] = request->streams.transformFeedbackStreamsLinesTriangles;
    abilities[GPU_STANDARD_SAMPLES] = properties->limits.standardSampleLocations;
}

void gpu_fill_options(const struct gpu *gpu, struct dxlift_options *options)
{
    const struct dxlift_vk_request *request = &gpu->request;

    dxlift_vk_fill_options(options, request->api_version, &request->info, &request->properties);
}

void enable_features(struct gpu *gpu, VkDeviceCreateInfo *info)
{
    const uint64_t float_controls = DXLIFT_SWITCH_FLUSH_DENORMS_32 | DXLIFT_SWITCH_KEEP_DENORMS_64
            | DXLIFT_SWITCH_ROUND_EVEN_32 | DXLIFT_SWITCH_ROUND_EVEN_64
            | DXLIFT_SWITCH_FLOAT_CONTROLS_2;
    struct dxlift_vk_request *request = &gpu->request;
    struct dxlift_options options = {0};

    dxlift_vk_request_init(request, VK_API_VERSION_1_3);
    request_extensions(gpu);
    vkGetPhysicalDeviceFeatures2(gpu->physical, &request->features);
    vkGetPhysicalDeviceProperties2(gpu->physical, &request->properties);
    /* It depends on an extension that is not enabled. */
    request->mesh.primitiveFragmentShadingRateMeshShader = VK_FALSE;

    gpu_fill_options(gpu, &options);
    gpu->missing_features = options.missing_features & DXLIFT_ASSUMED_FEATURES;
    gpu->granted_features = options.granted_features;
    gpu->missing_switches = float_controls
            & ~dxlift_vk_float_controls(request->api_version, &request->info, &request->properties);
    find_abilities(request, gpu->abilities);

    info->pNext = request->info.pNext;
    info->enabledExtensionCount = request->info.enabledExtensionCount;
    info->ppEnabledExtensionNames = request->info.ppEnabledExtensionNames;
}
