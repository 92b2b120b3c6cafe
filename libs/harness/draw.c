#include "harness/layout.h"

/* A graphics pipeline's description and its attachments, which point at each other. */
struct graphics {
    const struct draw *draw;

    VkRenderingAttachmentInfo colors[MAX_TARGETS], depth;
    VkFormat color_formats[MAX_TARGETS];
    VkRenderingInfo rendering;
    VkPipelineRenderingCreateInfo formats;

    VkVertexInputBindingDescription vertex_buffers[MAX_ATTRIBUTES];
    VkVertexInputAttributeDescription attributes[MAX_ATTRIBUTES];
    VkPipelineVertexInputStateCreateInfo vertex_input;

    VkViewport viewports[MAX_VIEWPORTS];
    VkRect2D scissors[MAX_VIEWPORTS];
    VkPipelineViewportStateCreateInfo viewport;

    VkPipelineRasterizationStateStreamCreateInfoEXT stream;
    VkPipelineRasterizationConservativeStateCreateInfoEXT conservative;
    VkPipelineRasterizationStateCreateInfo rasterization;

    VkPipelineColorBlendAttachmentState blends[MAX_TARGETS];
    VkPipelineColorBlendStateCreateInfo blend;
};

struct prepared_draw {
    struct graphics graphics;
    struct layout layout;
    VkPipeline pipeline;
};

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

uint32_t draw_samples(const struct draw *draw)
{
    for (unsigned i = 0; i < MAX_TARGETS; i++) {
        if (draw->targets[i].image)
            return draw->targets[i].image->samples;
    }
    if (draw->depth.image)
        return draw->depth.image->samples;
    return draw->samples ? draw->samples : 1;
}

/* Also shrinks the render area to what the attachment covers. */
static VkRenderingAttachmentInfo attach(
        struct gpu *gpu, VkRenderingInfo *rendering, const struct view *view, VkImageUsageFlags use)
{
    VkExtent2D *area = &rendering->renderArea.extent;

    if (view->image) {
        area->width = smaller(area->width, view_extent(view).width);
        area->height = smaller(area->height, view_extent(view).height);
        rendering->layerCount = smaller(rendering->layerCount, view->layers);
    }
    return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = view_as_image(gpu, view, use),
            .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
            .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
}

static void describe_attachments(struct gpu *gpu, struct graphics *g)
{
    const struct draw *draw = g->draw;
    VkRenderingInfo *rendering = &g->rendering;

    *rendering = (VkRenderingInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
            .renderArea.extent = {UINT32_MAX, UINT32_MAX},
            .layerCount = UINT32_MAX,
            .viewMask = draw->view_mask,
            .pColorAttachments = g->colors};
    for (unsigned i = 0; i < MAX_TARGETS; i++) {
        g->colors[i] =
                attach(gpu, rendering, &draw->targets[i], VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
        if (draw->targets[i].image) {
            g->color_formats[i] = draw->targets[i].format->vulkan;
            rendering->colorAttachmentCount = i + 1;
        }
    }
    g->formats = (VkPipelineRenderingCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
            .viewMask = draw->view_mask,
            .colorAttachmentCount = rendering->colorAttachmentCount,
            .pColorAttachmentFormats = g->color_formats};

    if (draw->depth.image) {
        const struct format *format = draw->depth.image->format;

        g->depth =
                attach(gpu, rendering, &draw->depth, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
        rendering->pDepthAttachment = &g->depth;
        g->formats.depthAttachmentFormat = format->vulkan;
        if (format->aspects & VK_IMAGE_ASPECT_STENCIL_BIT) {
            rendering->pStencilAttachment = &g->depth;
            g->formats.stencilAttachmentFormat = format->vulkan;
        }
    } else if (!rendering->colorAttachmentCount) {
        rendering->renderArea.extent = draw->extent;
        rendering->layerCount = 1;
        if (!(gpu->properties.limits.framebufferNoAttachmentsSampleCounts & draw_samples(draw)))
            (void)gpu_lack(gpu, "%u-samples", draw_samples(draw));
    }
}

static void describe_vertex_input(struct gpu *gpu, struct graphics *g)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < MAX_ATTRIBUTES; i++) {
        const struct view *view = &g->draw->attributes[i];

        if (!view->buffer
                || !need_buffer_format(gpu, view->format, VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT))
            continue;
        g->vertex_buffers[count] =
                (VkVertexInputBindingDescription){count, (uint32_t)texel_size(view->format),
                        g->draw->per_instance >> i & 1 ? VK_VERTEX_INPUT_RATE_INSTANCE
                                                       : VK_VERTEX_INPUT_RATE_VERTEX};
        g->attributes[count] =
                (VkVertexInputAttributeDescription){i, count, view->format->vulkan, 0};
        count++;
    }
    g->vertex_input = (VkPipelineVertexInputStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
            .vertexBindingDescriptionCount = count,
            .pVertexBindingDescriptions = g->vertex_buffers,
            .vertexAttributeDescriptionCount = count,
            .pVertexAttributeDescriptions = g->attributes};
}

static void describe_viewports(struct graphics *g)
{
    VkRect2D area = g->rendering.renderArea;
    VkViewport whole = {0, 0, (float)area.extent.width, (float)area.extent.height, 0, 1};
    uint32_t count = g->draw->viewport_count ? g->draw->viewport_count : 1;

    for (uint32_t i = 0; i < count; i++) {
        VkViewport *viewport = &g->viewports[i];

        *viewport = g->draw->viewports[i].width > 0 ? g->draw->viewports[i] : whole;
        viewport->y += viewport->height;
        viewport->height = -viewport->height;
        g->scissors[i] = area;
    }
    g->viewport = (VkPipelineViewportStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
            .viewportCount = count,
            .pViewports = g->viewports,
            .scissorCount = count,
            .pScissors = g->scissors};
}

static void describe_rasterization(struct gpu *gpu, struct graphics *g)
{
    const struct draw *draw = g->draw;
    const void *next = NULL;

    if (draw->rasterized_stream && gpu_need(gpu, GPU_STREAM_SELECT)) {
        g->stream.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_STREAM_CREATE_INFO_EXT;
        g->stream.rasterizationStream = draw->rasterized_stream;
        next = &g->stream;
    }
    if (draw->conservative && gpu_need(gpu, GPU_CONSERVATIVE)) {
        g->conservative = (VkPipelineRasterizationConservativeStateCreateInfoEXT){
                .sType =
                        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_CONSERVATIVE_STATE_CREATE_INFO_EXT,
                .pNext = next,
                .conservativeRasterizationMode =
                        VK_CONSERVATIVE_RASTERIZATION_MODE_OVERESTIMATE_EXT};
        next = &g->conservative;
    }
    g->rasterization = (VkPipelineRasterizationStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .pNext = next,
            .depthClampEnable = draw->depth_clamp,
            .rasterizerDiscardEnable = draw->discard,
            .cullMode = draw->cull,
            .frontFace = draw->front_is_counter_clockwise ? VK_FRONT_FACE_COUNTER_CLOCKWISE
                                                          : VK_FRONT_FACE_CLOCKWISE,
            .lineWidth = 1};
}

static void describe_blending(struct gpu *gpu, struct graphics *g)
{
    for (unsigned i = 0; i < MAX_TARGETS; i++) {
        VkPipelineColorBlendAttachmentState *blend = &g->blends[i];

        *blend = g->draw->blends[i];
        blend->colorWriteMask = g->draw->targets[i].image ? blend->colorWriteMask ^ 15 : 0;
        if (blend->srcColorBlendFactor >= VK_BLEND_FACTOR_SRC1_COLOR
                || blend->dstColorBlendFactor >= VK_BLEND_FACTOR_SRC1_COLOR)
            (void)gpu_need(gpu, GPU_DUAL_SOURCE);
    }
    g->blend = (VkPipelineColorBlendStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
            .attachmentCount = g->rendering.colorAttachmentCount,
            .pAttachments = g->blends};
}

static VkPipeline create_pipeline(
        struct gpu *gpu, const struct graphics *g, const struct layout *layout)
{
    const struct draw *draw = g->draw;
    VkSampleMask sample_mask[2] = {~draw->disabled_samples, UINT32_MAX};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = draw->topology};
    VkPipelineTessellationStateCreateInfo tessellation = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
            .patchControlPoints = draw->patch_points};
    VkPipelineMultisampleStateCreateInfo multisample = {
            .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
            .rasterizationSamples = (VkSampleCountFlagBits)draw_samples(draw),
            .pSampleMask = sample_mask,
            .alphaToCoverageEnable = draw->alpha_to_coverage};
    VkPipelineDepthStencilStateCreateInfo depth_stencil = draw->depth_stencil;
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
            .pNext = &g->formats,
            .stageCount = layout->stage_count,
            .pStages = layout->stages,
            .pVertexInputState = &g->vertex_input,
            .pInputAssemblyState = &assembly,
            .pTessellationState = draw->patch_points ? &tessellation : NULL,
            .pViewportState = &g->viewport,
            .pRasterizationState = &g->rasterization,
            .pMultisampleState = &multisample,
            .pDepthStencilState = &depth_stencil,
            .pColorBlendState = &g->blend,
            .layout = layout->handle};
    VkPipeline pipeline = VK_NULL_HANDLE;

    depth_stencil.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO;
    (void)gpu_own(gpu,
            vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline),
            VK_OBJECT_TYPE_PIPELINE, &pipeline);
    return pipeline;
}

static void record_primitives(struct gpu *gpu, const struct graphics *g)
{
    const struct draw *draw = g->draw;
    uint32_t instances = draw->instances ? draw->instances : 1;

    for (uint32_t i = 0; i < g->vertex_input.vertexAttributeDescriptionCount; i++) {
        const struct view *view = &draw->attributes[g->attributes[i].location];

        vkCmdBindVertexBuffers(
                gpu->commands, i, 1, &view->buffer->handle, &(VkDeviceSize){view->offset});
    }
    if (!draw->indices.buffer) {
        vkCmdDraw(gpu->commands, draw->count, instances, draw->first, draw->first_instance);
        return;
    }
    vkCmdBindIndexBuffer(gpu->commands, draw->indices.buffer->handle, draw->indices.offset,
            draw->indices.format->bits == 16 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexed(gpu->commands, draw->count, instances, draw->first, draw->base_vertex,
            draw->first_instance);
}

#define EXTENSION_CALL(gpu, name) ((PFN_##name)vkGetDeviceProcAddr((gpu)->device, #name))

static void record_rendering(struct gpu *gpu, const struct graphics *g)
{
    bool captures = false;

    vkCmdBeginRendering(gpu->commands, &g->rendering);
    for (uint32_t i = 0; i < MAX_STREAM_BUFFERS; i++) {
        const struct view *view = &g->draw->stream_buffers[i];
        VkDeviceSize offset = view->offset, size = view->size;

        if (!view->buffer)
            continue;
        EXTENSION_CALL(gpu, vkCmdBindTransformFeedbackBuffersEXT)
        (gpu->commands, i, 1, &view->buffer->handle, &offset, &size);
        captures = true;
    }
    if (captures)
        EXTENSION_CALL(gpu, vkCmdBeginTransformFeedbackEXT)(gpu->commands, 0, 0, NULL, NULL);
    record_primitives(gpu, g);
    if (captures)
        EXTENSION_CALL(gpu, vkCmdEndTransformFeedbackEXT)(gpu->commands, 0, 0, NULL, NULL);
    vkCmdEndRendering(gpu->commands);
}

const struct prepared_draw *prepare_draw(
        struct gpu *gpu, const struct program *program, const struct draw *draw)
{
    struct prepared_draw *prepared = gpu_allocate(gpu, sizeof(*prepared));
    struct graphics *g = &prepared->graphics;

    g->draw = draw;
    describe_attachments(gpu, g);
    describe_vertex_input(gpu, g);
    describe_viewports(g);
    describe_rasterization(gpu, g);
    describe_blending(gpu, g);
    if (layout_create(gpu, program, &prepared->layout))
        prepared->pipeline = create_pipeline(gpu, g, &prepared->layout);
    return gpu_ok(gpu) ? prepared : NULL;
}

bool run_draw(struct gpu *gpu, const struct prepared_draw *draw)
{
    if (!draw || !layout_begin(gpu, &draw->layout, draw->pipeline))
        return false;
    record_rendering(gpu, &draw->graphics);
    return gpu_submit(gpu);
}

bool gpu_draw(struct gpu *gpu, const struct program *program, const struct draw *draw)
{
    return run_draw(gpu, prepare_draw(gpu, program, draw));
}
