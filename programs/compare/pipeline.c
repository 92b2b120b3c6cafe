#include "pipeline.h"

#include "partner.h"

enum {
    /* Above any seeded index, since one past a descriptor array may crash the device. */
    UNBOUNDED_LENGTH = 128,
    MAX_DESCRIPTORS = 8192
};

static uint32_t slot_length(const struct slot *slot)
{
    if (slot->descriptor.count != DXLIFT_UNBOUNDED)
        return slot->descriptor.count;
    return slot->resource->count != DXLIFT_UNBOUNDED ? slot->resource->count : UNBOUNDED_LENGTH;
}

/* The probe has a reflection of its own, so resources are matched by what they are. */
static const struct view *find_view(const struct scene *scene, const struct dxlift_resource *wanted,
        uint32_t element, const struct view *extra)
{
    for (uint32_t i = 0; i < scene->reflection->resource_count; i++) {
        const struct dxlift_resource *r = scene->resources[i].resource;

        if (r->resource_class == wanted->resource_class && r->space == wanted->space
                && r->first_register == wanted->first_register && r->count == wanted->count
                && r->dimension == wanted->dimension)
            return &scene->resources[i].views[element % r->count % DISTINCT_PER_RANGE];
    }
    return extra;
}

static bool bind_resources(struct gpu *gpu, const struct scene *scene, const struct translation *t,
        const struct view *extra, struct program *program)
{
    struct descriptor *descriptors;
    size_t count = 1;

    for (uint32_t i = 0; i < t->slot_count; i++)
        count += slot_length(&t->slots[i]);
    if (count > MAX_DESCRIPTORS)
        return gpu_fail(gpu, "the shader has more than %d descriptors", MAX_DESCRIPTORS);
    program->descriptors = descriptors = gpu_allocate(gpu, count * sizeof(*descriptors));
    for (const struct slot *slot = t->slots; slot < t->slots + t->slot_count; slot++) {
        for (uint32_t element = 0; element < slot_length(slot); element++) {
            const struct view *view = find_view(scene, slot->resource, element, extra);

            if (!view)
                return gpu_fail(gpu, "nothing serves binding %u", slot->descriptor.binding);
            *descriptors++ = (struct descriptor){.binding = slot->descriptor.binding,
                    .element = element,
                    .type = (VkDescriptorType)slot->descriptor.type,
                    .view = *view};
        }
    }
    if (scene->inputs)
        *descriptors++ = (struct descriptor){.set = PARTNER_SET,
                .type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                .view = scene->vertex_outputs ? scene->vertex_outputs->view : scene->inputs->view};
    program->descriptor_count = (size_t)(descriptors - program->descriptors);
    return true;
}

static void draw_points(const struct scene *scene, struct draw *draw)
{
    static const char *const formats[] = {"rgba32_float", "rgba32_uint", "rgba32_sint"};
    const struct dxlift_signature *inputs = &scene->reflection->inputs;

    *draw = (struct draw){.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
            .count = VERTEX_COUNT,
            .discard = true,
            .extent = {1, 1}};
    for (uint32_t i = 0; i < inputs->count; i++) {
        const struct dxlift_signature_element *input = &inputs->elements[i];

        if (input->reg < MAX_ATTRIBUTES && input->system_value != DXLIFT_SV_VERTEX_ID
                && input->system_value != DXLIFT_SV_INSTANCE_ID)
            draw->attributes[input->reg] = (struct view){
                    format_find(formats[input->component_type % 3]), scene->inputs->memory,
                    .offset = (size_t)input->reg * VERTEX_COUNT * 16};
    }
}

static void draw_triangles(const struct scene *scene, struct draw *draw)
{
    *draw = (struct draw){.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
            .count = FEEDER_VERTICES,
            .depth = scene->depth,
            .extent = {TARGET_SIZE, TARGET_SIZE},
            .depth_stencil = {.depthTestEnable = scene->depth.image != NULL,
                    .depthWriteEnable = scene->depth.image != NULL,
                    .depthCompareOp = VK_COMPARE_OP_ALWAYS}};
    for (unsigned i = 0; i < MAX_TARGETS; i++)
        draw->targets[i] = scene->targets[i];
}

bool pipeline_create(struct gpu *gpu, const struct scene *scene,
        const struct translation *translation, const struct view *extra, struct pipeline *pipeline)
{
    const struct dxlift_reflection *reflection = scene->reflection;
    struct program *program = gpu_allocate(gpu, sizeof(*program));
    struct draw *draw = gpu_allocate(gpu, sizeof(*draw));

    *pipeline = (struct pipeline){.scene = scene};
    program->stages[reflection->stage] = translation->code;
    if (!bind_resources(gpu, scene, translation, extra, program))
        return false;
    if (reflection->stage == DXLIFT_STAGE_COMPUTE) {
        pipeline->dispatch = prepare_dispatch(gpu, program);
        return gpu_ok(gpu);
    }
    if (reflection->stage == DXLIFT_STAGE_VERTEX) {
        program->stages[DXLIFT_STAGE_GEOMETRY] =
                make_recorder(gpu, reflection, &translation->module);
        draw_points(scene, draw);
    } else {
        program->stages[DXLIFT_STAGE_VERTEX] = make_feeder(gpu, reflection, &translation->module);
        draw_triangles(scene, draw);
    }
    pipeline->draw = prepare_draw(gpu, program, draw);
    return gpu_ok(gpu);
}

bool pipeline_run(
        struct gpu *gpu, const struct pipeline *pipeline, uint32_t noise, unsigned noise_bits)
{
    const uint32_t *groups = pipeline->scene->groups;

    return scene_restore(gpu, pipeline->scene, noise, noise_bits)
            && (pipeline->draw ? run_draw(gpu, pipeline->draw)
                               : run_dispatch(
                                       gpu, pipeline->dispatch, groups[0], groups[1], groups[2]))
            && scene_read_back(gpu, pipeline->scene);
}
