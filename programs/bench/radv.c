#define _POSIX_C_SOURCE 200809L
#include "radv.h"

#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "support/spirv_module.h"

enum {
    MAX_DEVICES = 16,
    MAX_BINDINGS = 256,
    MAX_STATISTICS = 64,
};

static bool find_radv(struct gpu *gpu)
{
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;

    if (vkEnumeratePhysicalDevices(gpu->instance, &count, devices) < 0)
        count = 0;
    for (uint32_t i = 0; i < count; i++) {
        vkGetPhysicalDeviceProperties(devices[i], &gpu->properties);
        gpu->physical = devices[i];
        if (strstr(gpu->properties.deviceName, "RADV"))
            return true;
    }
    return gpu_fail(gpu, "Mesa's RADV driver is not installed");
}

/* Every feature is on, robust buffer access included, as under a Direct3D layer. */
static bool create_device(struct gpu *gpu, bool graphics)
{
    static const char *const extensions[] = {VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME,
            VK_KHR_PIPELINE_LIBRARY_EXTENSION_NAME,
            VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME};
    static const float priority = 1;
    VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT libraries = {
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT};
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics = {
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
            .pNext = graphics ? &libraries : NULL};
    VkPhysicalDeviceVulkan13Features core13 = {
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .pNext = &statistics};
    VkPhysicalDeviceVulkan11Features core11 = {
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &core13};
    VkPhysicalDeviceFeatures2 features = {
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &core11};
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
            .queueCount = 1,
            .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
            .pNext = &features,
            .queueCreateInfoCount = 1,
            .pQueueCreateInfos = &queue,
            .enabledExtensionCount = graphics ? COUNT_OF(extensions) : 1,
            .ppEnabledExtensionNames = extensions};

    vkGetPhysicalDeviceFeatures2(gpu->physical, &features);
    return gpu_check(gpu, vkCreateDevice(gpu->physical, &info, NULL, &gpu->device),
            "creating RADV's null device");
}

bool radv_open(struct gpu *gpu, bool graphics)
{
    VkApplicationInfo application = {
            .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};

    *gpu = (struct gpu){0};
    setenv("RADV_FORCE_FAMILY", "navi21", 0);
    setenv("RADV_DEBUG", "nocache", 0);
    setenv("RADV_PERFTEST", "gpl", 0); /* Before Mesa 23.1, pipeline libraries are opt-in. */
    return gpu_check(gpu, vkCreateInstance(&info, NULL, &gpu->instance), "starting Vulkan")
            && find_radv(gpu) && create_device(gpu, graphics);
}

static uint32_t list_bindings(struct spirv code, VkDescriptorSetLayoutBinding *bindings)
{
    struct spirv_module module = spirv_module_open(code.code, code.size);
    uint32_t count = 0;

    for (const uint32_t *i = module.first; i < module.end && count < MAX_BINDINGS;
            i = spirv_next(i)) {
        struct spirv_descriptor descriptor;
        uint32_t slot = 0;

        if (!spirv_descriptor_of(&module, i, &descriptor))
            continue;
        while (slot < count && bindings[slot].binding != descriptor.binding)
            slot++;
        count += slot == count;
        bindings[slot] = (VkDescriptorSetLayoutBinding){descriptor.binding,
                (VkDescriptorType)descriptor.type,
                descriptor.count == DXLIFT_UNBOUNDED ? 1024 : descriptor.count, VK_SHADER_STAGE_ALL,
                NULL};
    }
    spirv_module_close(&module);
    return count;
}

/* Automatic bindings are all in set 0. */
static VkPipelineLayout create_layout(struct gpu *gpu, struct spirv code)
{
    VkDescriptorSetLayoutBinding bindings[MAX_BINDINGS];
    VkDescriptorSetLayoutCreateInfo set_info = {
            .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
            .bindingCount = list_bindings(code, bindings),
            .pBindings = bindings};
    VkDescriptorSetLayout set = VK_NULL_HANDLE;
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
            .setLayoutCount = 1,
            .pSetLayouts = &set};
    VkPipelineLayout layout = VK_NULL_HANDLE;

    if (gpu_own(gpu, vkCreateDescriptorSetLayout(gpu->device, &set_info, NULL, &set),
                VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT, &set))
        gpu_own(gpu, vkCreatePipelineLayout(gpu->device, &info, NULL, &layout),
                VK_OBJECT_TYPE_PIPELINE_LAYOUT, &layout);
    return layout;
}

/* Vertex and pixel shaders become pipeline libraries. Linked to a made-up partner, they would lose
 * all code that serves an input or an output which the partner lacks. */
static VkResult create_vertex_library(
        struct gpu *gpu, VkGraphicsPipelineCreateInfo info, VkPipeline *pipeline)
{
    VkGraphicsPipelineLibraryCreateInfoEXT parts = {
            .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT,
            .flags = VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT};
    VkViewport viewport = {.width = 64, .height = 64, .maxDepth = 1};
    VkRect2D scissor = {.extent = {64, 64}};
    VkPipelineViewportStateCreateInfo viewports = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
            .viewportCount = 1,
            .pViewports = &viewport,
            .scissorCount = 1,
            .pScissors = &scissor};
    VkPipelineRasterizationStateCreateInfo rasterization = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};

    info.pNext = &parts;
    info.pViewportState = &viewports;
    info.pRasterizationState = &rasterization;
    return vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

static VkResult create_pixel_library(
        struct gpu *gpu, VkGraphicsPipelineCreateInfo info, VkPipeline *pipeline)
{
    VkFormat formats[MAX_TARGETS];
    VkPipelineColorBlendAttachmentState targets[MAX_TARGETS];
    VkPipelineRenderingCreateInfo rendering = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
            .colorAttachmentCount = MAX_TARGETS,
            .pColorAttachmentFormats = formats,
            .depthAttachmentFormat = VK_FORMAT_D32_SFLOAT};
    VkGraphicsPipelineLibraryCreateInfoEXT parts = {
            .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT,
            .pNext = &rendering,
            .flags = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT
                    | VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT};
    VkPipelineMultisampleStateCreateInfo samples = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
            .rasterizationSamples = VK_SAMPLE_COUNT_4_BIT};
    VkPipelineDepthStencilStateCreateInfo depth = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
    VkPipelineColorBlendStateCreateInfo blend = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
            .attachmentCount = MAX_TARGETS,
            .pAttachments = targets};

    for (size_t i = 0; i < MAX_TARGETS; i++) {
        formats[i] = VK_FORMAT_R32G32B32A32_SFLOAT;
        targets[i] = (VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf};
    }
    info.pNext = &parts;
    info.pMultisampleState = &samples;
    info.pDepthStencilState = &depth;
    info.pColorBlendState = &blend;
    return vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

/* `compute` holds all that the three stages have in common. */
static VkResult create_pipeline(struct gpu *gpu, enum dxlift_stage stage,
        VkComputePipelineCreateInfo compute, VkPipeline *pipeline)
{
    VkGraphicsPipelineCreateInfo graphics = {
            .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
            .flags = compute.flags | VK_PIPELINE_CREATE_LIBRARY_BIT_KHR,
            .stageCount = 1,
            .pStages = &compute.stage,
            .layout = compute.layout};

    if (stage == DXLIFT_STAGE_VERTEX) {
        compute.stage.stage = VK_SHADER_STAGE_VERTEX_BIT;
        return create_vertex_library(gpu, graphics, pipeline);
    }
    if (stage == DXLIFT_STAGE_PIXEL) {
        compute.stage.stage = VK_SHADER_STAGE_FRAGMENT_BIT;
        return create_pixel_library(gpu, graphics, pipeline);
    }
    compute.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
    return vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &compute, NULL, pipeline);
}

static uint64_t count_instructions(struct gpu *gpu, VkPipeline pipeline)
{
    PFN_vkGetPipelineExecutableStatisticsKHR get_statistics =
            (PFN_vkGetPipelineExecutableStatisticsKHR)vkGetDeviceProcAddr(
                    gpu->device, "vkGetPipelineExecutableStatisticsKHR");
    VkPipelineExecutableInfoKHR info = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, .pipeline = pipeline};
    VkPipelineExecutableStatisticKHR statistics[MAX_STATISTICS];
    uint32_t count = MAX_STATISTICS;

    for (uint32_t i = 0; i < count; i++)
        statistics[i] = (VkPipelineExecutableStatisticKHR){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
    if (!gpu_check(
                gpu, get_statistics(gpu->device, &info, &count, statistics), "reading statistics"))
        return 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!strcmp(statistics[i].name, "Instructions"))
            return statistics[i].value.u64;
    }
    gpu_fail(gpu, "RADV reports no instruction count");
    return 0;
}

double radv_compile(
        struct gpu *gpu, enum dxlift_stage stage, struct spirv code, uint64_t *instructions)
{
    VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
            .codeSize = code.size,
            .pCode = code.code};
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
            .flags = instructions ? VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR : 0,
            .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                    .pName = "main"},
            .layout = create_layout(gpu, code)};
    VkPipeline pipeline = VK_NULL_HANDLE;
    /* RADV compiles on the calling thread, whose clock ignores other processes. */
    double start = seconds_on(CLOCK_THREAD_CPUTIME_ID), time;

    if (!gpu_own(gpu, vkCreateShaderModule(gpu->device, &module, NULL, &info.stage.module),
                VK_OBJECT_TYPE_SHADER_MODULE, &info.stage.module)
            || !gpu_own(gpu, create_pipeline(gpu, stage, info, &pipeline), VK_OBJECT_TYPE_PIPELINE,
                    &pipeline))
        return 0;
    time = seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
    if (instructions)
        *instructions = count_instructions(gpu, pipeline);
    if (gpu_ok(gpu))
        gpu_reset(gpu);
    return time;
}
