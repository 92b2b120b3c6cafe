/* Dispatching and drawing. */
#include <math.h>
#include <spirv/unified1/spirv.h>

#include "arguments.h"
#include "commands.h"
#include "harness/glsl.h"
#include "harness/multisample.h"
#include "harness/picture.h"
#include "host.h"
#include "names.h"
#include "translate.h"

enum {
    DEFAULT_TARGET_SIZE = 4,
    SPIRV_HEADER_WORDS = 5
};

void command_dispatch(struct test *t)
{
    uint32_t groups[3] = {1, 1, 1};
    struct program program;

    for (unsigned i = 0; i < 3 && peek_word(t); i++)
        groups[i] = parse_number(t, take_word(t, "a count"));
    end_arguments(t);
    check_shaders_parse(t);
    if (!t->shaders[DXLIFT_STAGE_COMPUTE])
        fail(t, "there is no compute shader");
    t->step++;
    program = build_program(t, NULL);
    (void)gpu_dispatch(t->gpu, &program, groups[0], groups[1], groups[2]);
}

static void take_primitives(struct test *t, struct draw *draw)
{
    /* By VkPrimitiveTopology. */
    static const char *const topologies[] = {"points", "lines", "line-strip", "triangles",
            "triangle-strip", "", "lines-adjacency", "line-strip-adjacency", "triangles-adjacency",
            "triangle-strip-adjacency", "patches", NULL};
    const struct shader *hull = t->shaders[DXLIFT_STAGE_HULL];

    draw->topology = take_choice(t, "a topology", topologies);
    draw->count = parse_number(t, take_word(t, "a count"));
    draw->first = key_number(t, "first", 0);
    draw->first_instance = key_number(t, "first-instance", 0);
    if (take_flag(t, "indexed")) {
        draw->indices = *resource_view(t, (struct name){.kind = NAME_INDICES});
        draw->base_vertex = (int32_t)key_number(t, "base-vertex", 0);
    }
    if (draw->topology != VK_PRIMITIVE_TOPOLOGY_PATCH_LIST)
        return;
    draw->patch_points = key_number(
            t, "points", hull && hull->reflection ? hull->reflection->input_control_points : 0);
    if (!draw->patch_points)
        fail(t, "patches need a hull shader that declares its input points, or points=");
}

static bool has_output_variable(struct spirv spirv)
{
    const uint32_t *end = spirv.code + spirv.size / 4;

    for (const uint32_t *op = spirv.code + SPIRV_HEADER_WORDS; op < end;
            op += *op >> SpvWordCountShift) {
        if ((*op & SpvOpCodeMask) == SpvOpVariable && op[3] == SpvStorageClassOutput)
            return true;
    }
    return false;
}

/* Bit n: the pixel shader writes target n. */
static uint32_t written_targets(const struct shader *pixel)
{
    if (pixel && pixel->reflection)
        return pixel->reflection->output_registers;
    return pixel && has_output_variable(pixel->glsl) ? UINT32_MAX : 0;
}

static bool has_attachment(const struct test *t)
{
    for (const struct resource *resource = t->resources; resource; resource = resource->next) {
        if (resource->name.kind == NAME_TARGET || resource->name.kind == NAME_DEPTH)
            return true;
    }
    return false;
}

static void make_default_target(struct test *t, const struct dxlift_reflection *pixel)
{
    struct image image = {.format = format_find("rgba32_float"),
            .type = VK_IMAGE_VIEW_TYPE_2D,
            .extent = {DEFAULT_TARGET_SIZE, DEFAULT_TARGET_SIZE, 1}};

    for (uint32_t i = 0; pixel && i < pixel->outputs.count; i++) {
        const struct dxlift_signature_element *output = &pixel->outputs.elements[i];

        if (!output->reg && output->component_type == DXLIFT_COMPONENT_UINT)
            image.format = format_find("rgba32_uint");
        if (!output->reg && output->component_type == DXLIFT_COMPONENT_SINT)
            image.format = format_find("rgba32_sint");
    }
    (void)define_resource(
            t, (struct name){.kind = NAME_TARGET}, image_create(t->gpu, &image, NULL));
    check_gpu(t);
}

static struct view as_attachment(struct view view)
{
    if (view.type == VK_IMAGE_VIEW_TYPE_CUBE || view.type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY)
        view.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    return view;
}

static void gather_resources(struct test *t, struct draw *draw)
{
    const struct shader *last = t->shaders[last_vertex_stage(t)];
    /* GLSL names its own captures. */
    bool captures = t->capture_count || (last && !last->container);

    for (const struct resource *resource = t->resources; resource; resource = resource->next) {
        uint32_t index = resource->name.index;

        if (resource->name.kind == NAME_TARGET) {
            draw->targets[index] = as_attachment(resource->view);
        } else if (resource->name.kind == NAME_DEPTH) {
            draw->depth = as_attachment(resource->view);
        } else if (resource->name.kind == NAME_STREAM && captures) {
            draw->stream_buffers[index] = resource->view;
        } else if (resource->name.kind == NAME_ATTRIBUTE) {
            draw->attributes[index] = resource->view;
            draw->per_instance |= (uint32_t)resource->per_instance << index;
        }
    }
    for (uint32_t i = 0; i < t->capture_count; i++)
        (void)resource_view(t, (struct name){.kind = NAME_STREAM, .index = t->captures[i].buffer});
}

static VkExtent2D reach_of_viewports(const struct draw *draw)
{
    float right = draw->viewport_count ? 1 : DEFAULT_TARGET_SIZE, bottom = right;

    for (uint32_t i = 0; i < draw->viewport_count; i++) {
        right = fmaxf(right, draw->viewports[i].x + draw->viewports[i].width);
        bottom = fmaxf(bottom, draw->viewports[i].y + draw->viewports[i].height);
    }
    return (VkExtent2D){(uint32_t)lroundf(ceilf(right)), (uint32_t)lroundf(ceilf(bottom))};
}

static void complete_state(struct test *t, struct draw *draw)
{
    const struct shader *pixel = t->shaders[DXLIFT_STAGE_PIXEL];
    VkPipelineDepthStencilStateCreateInfo *tests = &draw->depth_stencil;
    uint32_t written = written_targets(pixel), stream = t->options.rasterized_stream;

    if (written & 1 && !has_attachment(t))
        make_default_target(t, pixel->reflection);
    gather_resources(t, draw);
    /* Direct3D leaves alone a target that the shader does not write, and Vulkan need not. */
    for (unsigned i = 0; i < MAX_TARGETS; i++)
        draw->blends[i].colorWriteMask |= written >> i & 1 ? 0 : 15;

    draw->extent = reach_of_viewports(draw);
    draw->discard = stream == DXLIFT_NONE || (!pixel && !has_attachment(t));
    draw->rasterized_stream = draw->discard ? 0 : stream;
    tests->depthTestEnable = draw->depth.image != NULL;
    tests->depthWriteEnable &= tests->depthTestEnable;
    tests->stencilTestEnable =
            draw->depth.image && draw->depth.image->format->aspects & VK_IMAGE_ASPECT_STENCIL_BIT;
    tests->back = tests->front;
}

static void dump_attachments(struct test *t)
{
    for (const struct resource *resource = t->resources; resource; resource = resource->next) {
        const char *name = spell_name(t, resource->name);
        struct view layer = resource->view;

        if (resource->name.kind < NAME_TARGET || resource->name.kind > NAME_STENCIL)
            continue;
        for (uint32_t i = 0; i < resource->view.layers; i++, layer.layer++)
            (void)save_png(t->gpu, &layer, multisample_read(t->gpu, &layer),
                    dump_path(t, i ? format_text(t, "%s-layer%u", name, i) : name, "png"));
    }
}

/* A pipeline that rasterises nothing has neither a pixel shader nor attachments. */
static void drop_pixel_state(struct program *program, struct draw *draw)
{
    program->stages[DXLIFT_STAGE_PIXEL] = (struct spirv){0};
    draw->depth = (struct view){0};
    for (unsigned i = 0; i < MAX_TARGETS; i++)
        draw->targets[i] = (struct view){0};
}

void command_draw(struct test *t)
{
    struct draw draw = t->draw;
    struct spirv covering = {0};
    struct program program;

    draw.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    draw.count = 3;
    draw.instances = key_number(t, "instances", 1);
    if (peek_word(t))
        take_primitives(t, &draw);
    check_shaders_parse(t);
    if (!t->shaders[DXLIFT_STAGE_VERTEX]) {
        float z = (float)key_real(t, "z", 0), w = (float)key_real(t, "w", 1);

        covering = covering_vertex_shader(t->gpu, z, w);
    }
    end_arguments(t);
    if (!draw.instances)
        fail(t, "a draw needs at least one instance");
    t->step++;

    complete_state(t, &draw);
    program = build_program(t, &draw);
    if (draw.discard)
        drop_pixel_state(&program, &draw);
    if (covering.code)
        program.stages[DXLIFT_STAGE_VERTEX] = covering;
    if (gpu_draw(t->gpu, &program, &draw) && t->settings->dump_folder)
        dump_attachments(t);
}
