#include "harness/layout.h"

struct prepared_dispatch {
    struct layout layout;
    VkPipeline pipeline;
};

const struct prepared_dispatch *prepare_dispatch(struct gpu *gpu, const struct program *program)
{
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};
    struct prepared_dispatch *dispatch = gpu_allocate(gpu, sizeof(*dispatch));

    if (!layout_create(gpu, program, &dispatch->layout))
        return NULL;
    if (dispatch->layout.stage_flags != VK_SHADER_STAGE_COMPUTE_BIT) {
        (void)gpu_fail(gpu, "a dispatch takes a compute shader and no other");
        return NULL;
    }
    info.stage = dispatch->layout.stages[0];
    info.layout = dispatch->layout.handle;
    (void)gpu_own(gpu,
            vkCreateComputePipelines(
                    gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &dispatch->pipeline),
            VK_OBJECT_TYPE_PIPELINE, &dispatch->pipeline);
    return gpu_ok(gpu) ? dispatch : NULL;
}

bool run_dispatch(struct gpu *gpu, const struct prepared_dispatch *dispatch, uint32_t x, uint32_t y,
        uint32_t z)
{
    if (!dispatch || !layout_begin(gpu, &dispatch->layout, dispatch->pipeline))
        return false;
    vkCmdDispatch(gpu->commands, x, y, z);
    return gpu_submit(gpu);
}

bool gpu_dispatch(
        struct gpu *gpu, const struct program *program, uint32_t x, uint32_t y, uint32_t z)
{
    return run_dispatch(gpu, prepare_dispatch(gpu, program), x, y, z);
}
