/* Dispatches and draws. Each call builds its pipeline, runs it and waits for it. */
#ifndef DXLIFT_HARNESS_PIPELINE_H
#define DXLIFT_HARNESS_PIPELINE_H

#include "harness/resource.h"

enum {
    STAGE_COUNT = DXLIFT_STAGE_COMPUTE + 1,
    MAX_SETS = 8,
    MAX_TARGETS = 8,
    MAX_ATTRIBUTES = 32,
    MAX_VIEWPORTS = 16,
    MAX_STREAM_BUFFERS = 4
};

struct spirv {
    const uint32_t *code;
    size_t size; /* In bytes. */
};

struct descriptor {
    uint32_t set;
    uint32_t binding;
    uint32_t element;
    VkDescriptorType type;
    struct view view;
    /* The array reaches at least this length, and past its last element given. Elements that are
     * not given are null where the device allows that, and else repeat one that is. */
    uint32_t array_length;
};

/* Shaders and all that they read. Every stage sees every descriptor and all push data. */
struct program {
    struct spirv stages[STAGE_COUNT];      /* By enum dxlift_stage. */
    const char *entry_points[STAGE_COUNT]; /* NULL means "main". */
    VkSpecializationInfo specialization;
    const struct descriptor *descriptors;
    size_t descriptor_count;
    const void *push_data;
    uint32_t push_size;
};

/* All zero is a default: no culling, no depth or stencil test, no blending, one instance. */
struct draw {
    VkPrimitiveTopology topology;
    uint32_t patch_points;
    uint32_t count; /* Of vertices or indices. */
    uint32_t first;
    uint32_t instances; /* 0 means 1. */
    uint32_t first_instance;
    int32_t base_vertex;

    struct view indices;                    /* r16_uint or r32_uint. */
    struct view attributes[MAX_ATTRIBUTES]; /* By location, each tightly packed. */
    uint32_t per_instance;                  /* Bit n: attribute n. */
    struct view stream_buffers[MAX_STREAM_BUFFERS];

    /* In Direct3D's convention: y in clip space points up. None means the whole target. */
    VkViewport viewports[MAX_VIEWPORTS];
    uint32_t viewport_count;
    bool discard; /* Nothing is rasterised. */
    uint32_t rasterized_stream;
    VkCullModeFlags cull;
    bool front_is_counter_clockwise;
    bool depth_clamp;
    bool conservative;
    bool alpha_to_coverage;
    uint32_t disabled_samples; /* The complement of the sample mask. */

    struct view targets[MAX_TARGETS];
    struct view depth;
    uint32_t view_mask; /* If not 0, multiview draws once to each of these layers. */
    VkExtent2D extent;  /* These two apply if there is no attachment. */
    uint32_t samples;
    VkPipelineDepthStencilStateCreateInfo depth_stencil; /* Needs no `sType`. */
    /* `colorWriteMask` is inverted here: it names the channels that are left alone. */
    VkPipelineColorBlendAttachmentState blends[MAX_TARGETS];
};

bool gpu_dispatch(
        struct gpu *gpu, const struct program *program, uint32_t x, uint32_t y, uint32_t z);
bool gpu_draw(struct gpu *gpu, const struct program *program, const struct draw *draw);

/* The same in two steps, to run one pipeline many times. `program` and `draw` must last as long. */
const struct prepared_dispatch *prepare_dispatch(struct gpu *gpu, const struct program *program);
bool run_dispatch(struct gpu *gpu, const struct prepared_dispatch *dispatch, uint32_t x, uint32_t y,
        uint32_t z);
const struct prepared_draw *prepare_draw(
        struct gpu *gpu, const struct program *program, const struct draw *draw);
bool run_draw(struct gpu *gpu, const struct prepared_draw *draw);

/* The number of samples that a draw rasterises. */
uint32_t draw_samples(const struct draw *draw);

#endif
