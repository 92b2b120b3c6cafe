/* Compiling one shader alone. */
#include "radv.h"
#include "support/spirv_module.h"

enum {
    MAX_BINDINGS = 256
};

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

VkPipeline radv_compile(struct gpu *gpu, enum dxlift_stage stage, struct spirv code,
        VkPipelineCreateFlags flags, double *seconds)
{
    VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
            .codeSize = code.size,
            .pCode = code.code};
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
            .flags = flags,
            .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                    .pName = "main"},
            .layout = create_layout(gpu, code)};
    VkPipeline pipeline = VK_NULL_HANDLE;
    /* RADV compiles on the calling thread. */
    double start = thread_seconds();

    if (gpu_own(gpu, vkCreateShaderModule(gpu->device, &module, NULL, &info.stage.module),
                VK_OBJECT_TYPE_SHADER_MODULE, &info.stage.module))
        gpu_own(gpu, create_pipeline(gpu, stage, info, &pipeline), VK_OBJECT_TYPE_PIPELINE,
                &pipeline);
    if (seconds)
        *seconds = thread_seconds_since(start);
    return pipeline;
}

void radv_time(struct gpu *gpu, enum dxlift_stage stage, struct spirv code, double *best)
{
    double seconds;

    if (radv_compile(gpu, stage, code, 0, &seconds) && gpu_ok(gpu)) {
        keep_best(best, seconds);
        gpu_reset(gpu);
    }
}
