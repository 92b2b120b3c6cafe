/* The part of a pipeline that dispatches and draws share: stages, descriptors and push data. */
#ifndef DXLIFT_HARNESS_LAYOUT_H
#define DXLIFT_HARNESS_LAYOUT_H

#include "harness/pipeline.h"

struct layout {
    const struct program *program;
    VkPipelineShaderStageCreateInfo stages[STAGE_COUNT];
    uint32_t stage_count;
    VkShaderStageFlags stage_flags;
    VkPipelineLayout handle;
    VkDescriptorSet sets[MAX_SETS];
    uint32_t set_count;
};

bool layout_create(struct gpu *gpu, const struct program *program, struct layout *layout);

/* Starts recording, with the pipeline, the descriptors and the push data bound. */
bool layout_begin(struct gpu *gpu, const struct layout *layout, VkPipeline pipeline);

#endif
