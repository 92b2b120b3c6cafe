/* The pipeline and the commands of a draw. A real layer would keep its pipelines. */
#include "layer.h"

#define DEVICE_CALL(gpu, name) ((PFN_##name)vkGetDeviceProcAddr((gpu)->device, #name))

static VkPipelineShaderStageCreateInfo create_stage(
        struct gpu *gpu, const struct dxlift_module *module)
{
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
            .codeSize = module->size,
            .pCode = module->code};
    VkPipelineShaderStageCreateInfo stage = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = dxlift_vk_stage(module->stage),
            .pName = "main"};

    gpu_own(gpu, vkCreateShaderModule(gpu->device, &info, NULL, &stage.module),
            VK_OBJECT_TYPE_SHADER_MODULE, &stage.module);
    return stage;
}

/* In Direct3D y points up, and dxlift leaves that to the viewport. */
static VkViewport flipped_viewport(VkRect2D area)
{
    return (VkViewport){(float)area.offset.x, (float)area.offset.y + (float)area.extent.height,
            (float)area.extent.width, -(float)area.extent.height, 0, 1};
}

static VkPipeline create_pipeline(const struct layer *layer,
        const struct dxlift_module *const *modules, VkPipelineLayout layout)
{
    const bool rasterizes = layer->target.image != NULL;
    const VkViewport viewport = flipped_viewport(layer->viewport);
    const VkVertexInputBindingDescription buffer = {.stride = layer->vertex_stride};
    const VkPipelineColorBlendAttachmentState no_blending = {.colorWriteMask = 15};
    const VkPipelineVertexInputStateCreateInfo input = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
            .vertexBindingDescriptionCount = 1,
            .pVertexBindingDescriptions = &buffer,
            .vertexAttributeDescriptionCount = layer->input_layout->count,
            .pVertexAttributeDescriptions = layer->input_layout->fetches};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewports = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
            .viewportCount = 1,
            .pViewports = &viewport,
            .scissorCount = 1,
            .pScissors = &layer->viewport};
    const VkPipelineRasterizationStateCreateInfo rasterization = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .rasterizerDiscardEnable = !rasterizes,
            .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
            .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendStateCreateInfo blend = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
            .attachmentCount = rasterizes,
            .pAttachments = &no_blending};
    const VkPipelineRenderingCreateInfo formats = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
            .colorAttachmentCount = rasterizes,
            .pColorAttachmentFormats = rasterizes ? &layer->target.format->vulkan : NULL};
    VkPipelineShaderStageCreateInfo stages[LAYER_STAGES];
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
            .pNext = &formats,
            .pStages = stages,
            .pVertexInputState = &input,
            .pInputAssemblyState = &assembly,
            .pViewportState = &viewports,
            .pRasterizationState = &rasterization,
            .pMultisampleState = &multisample,
            .pColorBlendState = &blend,
            .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;

    for (size_t i = 0; i < LAYER_STAGES; i++) {
        if (modules[i])
            stages[info.stageCount++] = create_stage(layer->gpu, modules[i]);
    }
    if (gpu_ok(layer->gpu))
        gpu_own(layer->gpu,
                vkCreateGraphicsPipelines(
                        layer->gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline),
                VK_OBJECT_TYPE_PIPELINE, &pipeline);
    return pipeline;
}

static void record_triangles(const struct layer *layer, uint32_t vertex_count)
{
    const struct buffer *captured = layer->stream_target.buffer;
    struct gpu *gpu = layer->gpu;
    const VkDeviceSize start = 0;

    vkCmdBindVertexBuffers(gpu->commands, 0, 1, &layer->vertices.buffer->handle, &start);
    if (captured) {
        DEVICE_CALL(gpu, vkCmdBindTransformFeedbackBuffersEXT)
        (gpu->commands, 0, 1, &captured->handle, &start, &(VkDeviceSize){captured->size});
        DEVICE_CALL(gpu, vkCmdBeginTransformFeedbackEXT)(gpu->commands, 0, 0, NULL, NULL);
    }
    vkCmdDraw(gpu->commands, vertex_count, 1, 0, 0);
    if (captured)
        DEVICE_CALL(gpu, vkCmdEndTransformFeedbackEXT)(gpu->commands, 0, 0, NULL, NULL);
}

bool draw(struct layer *layer, uint32_t vertex_count)
{
    struct gpu *gpu = layer->gpu;
    const VkRenderingAttachmentInfo color = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = view_as_image(gpu, &layer->target, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT),
            .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    const VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
            .renderArea = layer->viewport,
            .layerCount = 1,
            .colorAttachmentCount = layer->target.image != NULL,
            .pColorAttachments = &color};
    const struct dxlift_module *modules[LAYER_STAGES];
    struct bound_sets bound;
    VkPipeline pipeline;

    if (!gpu_ok(gpu) || !link_stages(layer, modules) || !bind_resources(layer, modules, &bound))
        return false;
    pipeline = create_pipeline(layer, modules, bound.layout);
    if (!gpu_begin(gpu))
        return false;
    vkCmdBindPipeline(gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindDescriptorSets(gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, bound.layout, 0,
            SET_COUNT, bound.sets, 0, NULL);
    if (bound.push.size)
        vkCmdPushConstants(gpu->commands, bound.layout, bound.push.stageFlags, bound.push.offset,
                bound.push.size, (const char *)layer->samplers + bound.push.offset);
    vkCmdBeginRendering(gpu->commands, &rendering);
    record_triangles(layer, vertex_count);
    vkCmdEndRendering(gpu->commands);
    return gpu_submit(gpu);
}
