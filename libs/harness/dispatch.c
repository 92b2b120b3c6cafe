#include "harness/layout.h"

bool gpu_dispatch(
        struct gpu *gpu, const struct program *program, uint32_t x, uint32_t y, uint32_t z)
{
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};
    VkPipeline pipeline = VK_NULL_HANDLE;
    struct layout layout;

    if (!layout_create(gpu, program, &layout))
        return false;
    if (layout.stage_flags != VK_SHADER_STAGE_COMPUTE_BIT)
        return gpu_fail(gpu, "a dispatch takes a compute shader and no other");
    info.stage = layout.stages[0];
    info.layout = layout.handle;
    if (!gpu_own(gpu,
                vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline),
                VK_OBJECT_TYPE_PIPELINE, &pipeline)
            || !layout_begin(gpu, &layout, pipeline))
        return false;
    vkCmdDispatch(gpu->commands, x, y, z);
    return gpu_submit(gpu);
}
