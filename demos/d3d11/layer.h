/* A Direct3D 11 layer in miniature: vertex and pixel shaders, and stream output. It knows shaders
 * only through dxlift's public headers, and docs/integration.md walks through it.
 *
 * The harness supplies the device, buffers and images. A failure is recorded in `gpu`, after which
 * every call does nothing, and all that is made lasts until gpu_reset(). */
#ifndef DXLIFT_DEMOS_LAYER_H
#define DXLIFT_DEMOS_LAYER_H

#include "dxlift_vulkan.h"
#include "harness/resource.h"
#include "support/file.h"

enum {
    LAYER_STAGES = DXLIFT_STAGE_GEOMETRY + 1,
    CONSTANT_SLOTS = 14,
    SAMPLER_SLOTS = 16,
    VIEW_SLOTS = 128,
    UAV_SLOTS = 64,
    INPUT_SLOTS = 32,
    HEAP_SIZE = 16,
    TABLE_SIZE = SAMPLER_SLOTS + 5,
    SET_COUNT = 2
};

struct shader {
    struct bytes dxbc;
    struct dxlift_shader *parsed; /* NULL for stream output made from another stage's code. */
    const struct dxlift_stream_output_entry *captures;
    uint32_t capture_count;
};

/* As D3D11_INPUT_ELEMENT_DESC, for one vertex buffer. */
struct input_element {
    const char *semantic;
    uint32_t semantic_index;
    const struct format *format;
    uint32_t offset;
};

struct input_layout {
    VkVertexInputAttributeDescription fetches[INPUT_SLOTS];
    struct dxlift_vertex_attribute attributes[INPUT_SLOTS];
    uint32_t count;
};

struct class_instance {
    const char *type;
    uint32_t bases;
};

struct stage {
    const struct shader *shader;
    struct view instances;
    struct view constants[CONSTANT_SLOTS];
    struct view views[VIEW_SLOTS];
    struct dxlift_binding table[TABLE_SIZE];
};

struct cached_module {
    struct cached_module *older;
    struct dxlift_key key;
    struct dxlift_module module;
};

/* The device and its context in one. A game sets the members from `stages` on. */
struct layer {
    struct gpu *gpu;
    struct dxlift_options options; /* What all translations share. */
    struct view heap[HEAP_SIZE];
    uint16_t heap_count;
    struct cached_module *cache;
    unsigned translations, cache_hits;

    struct stage stages[LAYER_STAGES];
    uint16_t samplers[LAYER_STAGES][SAMPLER_SLOTS]; /* Places in the heap: the push data. */
    struct view uavs[UAV_SLOTS], counters[UAV_SLOTS];
    const struct input_layout *input_layout;
    struct view vertices;
    uint32_t vertex_stride;
    struct view stream_target;
    struct view target; /* Without one, nothing is rasterised. */
    VkRect2D viewport;
};

/* shaders.c */
struct layer *create_layer(struct gpu *gpu);
const struct shader *create_shader(struct layer *layer, struct bytes dxbc);
const struct shader *create_stream_output(struct layer *layer, struct bytes dxbc,
        const struct dxlift_stream_output_entry *entries, uint32_t count);
const struct input_layout *create_input_layout(struct layer *layer,
        const struct input_element *elements, uint32_t count, struct bytes dxbc);
/* Gives the modules of the bound shaders by stage, with NULL where there is none. */
bool link_stages(struct layer *layer, const struct dxlift_module *modules[LAYER_STAGES]);

/* classes.c */
struct class_instance get_class_instance(
        struct layer *layer, const struct shader *shader, const char *name, uint32_t element);
/* `instances` has one for each of the shader's interface slots. */
void set_shader(struct layer *layer, enum dxlift_stage stage, const struct shader *shader,
        const struct class_instance *instances);

/* bindings.c */
struct bound_sets {
    VkPipelineLayout layout;
    VkPushConstantRange push;
    VkDescriptorSet sets[SET_COUNT];
};

void fill_table(struct layer *layer, uint32_t stage);
/* Returns its place in the heap. */
uint16_t create_sampler(struct layer *layer, VkSamplerCreateInfo info);
bool bind_resources(
        struct layer *layer, const struct dxlift_module *const *modules, struct bound_sets *bound);

/* draw.c: a list of triangles. It waits for the device. */
bool draw(struct layer *layer, uint32_t vertex_count);

#endif
