/* A game for the layer: it draws two pixels with two class instances, captures a triangle, and
 * prints the results. */
#include <errno.h>
#include <stdlib.h>

#include "layer.h"

/* One triangle covers the viewport. Its texture coordinate lies past the texture's right edge. */
static const struct vertex {
    float position[2], coordinate[2];
} vertices[] = {{{-2, -2}, {1.25f, 0.5f}}, {{-2, 6}, {1.25f, 0.5f}}, {{6, -2}, {1.25f, 0.5f}}};

static struct bytes load(struct gpu *gpu, const char *name)
{
    char path[FILENAME_MAX];
    struct bytes dxbc;

    snprintf(path, sizeof(path), "%s/%s", SHADER_FOLDER, name);
    if (!read_file(path, &dxbc))
        gpu_fail(gpu, "%s: %s", path, strerror(errno));
    gpu_defer(gpu, free, dxbc.data);
    return dxbc;
}

static void print_floats(const char *title, const void *data, size_t count)
{
    printf("%s:", title);
    for (size_t i = 0; i < count; i++)
        printf(" %g", (double)((const float *)data)[i]);
    putchar('\n');
}

static struct view create_two_texels(struct gpu *gpu)
{
    const struct image image = {.format = format_find("rgba32_float"),
            .type = VK_IMAGE_VIEW_TYPE_2D,
            .extent.width = 2};

    return image_create(gpu, &image, NULL);
}

static bool set_up_vertices(struct layer *layer)
{
    const struct input_element elements[] = {
            {"TexCoord", 0, format_find("rg32_float"), offsetof(struct vertex, coordinate)},
            {"Position", 0, format_find("rg32_float"), offsetof(struct vertex, position)},
    };
    static const float scale[4] = {0.5f, 0.5f};
    struct gpu *gpu = layer->gpu;

    layer->input_layout =
            create_input_layout(layer, elements, COUNT_OF(elements), load(gpu, "sprite.inputs"));
    layer->vertices = buffer_create(gpu, vertices, sizeof(vertices));
    layer->vertex_stride = sizeof(*vertices);
    layer->stages[DXLIFT_STAGE_VERTEX].constants[0] = buffer_create(gpu, scale, sizeof(scale));
    set_shader(layer, DXLIFT_STAGE_VERTEX, create_shader(layer, load(gpu, "sprite.vs")), NULL);
    return gpu_ok(gpu);
}

static bool draw_pixel(struct layer *layer, const struct shader *shader, int32_t x,
        struct class_instance instance, VkSamplerAddressMode mode)
{
    layer->viewport = (VkRect2D){{x, 0}, {1, 1}};
    layer->samplers[DXLIFT_STAGE_PIXEL][1] =
            create_sampler(layer, (VkSamplerCreateInfo){.addressModeU = mode});
    set_shader(layer, DXLIFT_STAGE_PIXEL, shader, &instance);
    return draw(layer, COUNT_OF(vertices));
}

static bool draw_pixels(struct layer *layer)
{
    static const float texels[2][4] = {{1, 0.5f, 0.25f, 1}, {0, 1, 0.5f, 1}};
    /* The first vector belongs to no instance. */
    static const float tints[3][4] = {{9, 9, 9, 9}, {3, 3, 3, 3}, {0.5f, 0.5f, 2, 1}};
    struct gpu *gpu = layer->gpu;
    struct stage *stage = &layer->stages[DXLIFT_STAGE_PIXEL];
    const struct shader *shader = create_shader(layer, load(gpu, "sprite.ps"));
    const void *pixels;

    stage->constants[2] = buffer_create(gpu, tints, sizeof(tints));
    stage->views[3] = create_two_texels(gpu);
    layer->uavs[1] = buffer_create(gpu, NULL, 2 * sizeof(float));
    layer->counters[1] = buffer_create(gpu, NULL, sizeof(uint32_t));
    layer->target = create_two_texels(gpu);
    if (!gpu_ok(gpu) || !image_write(gpu, &stage->views[3], texels)
            || !draw_pixel(layer, shader, 0, get_class_instance(layer, shader, "tints", 1),
                    VK_SAMPLER_ADDRESS_MODE_REPEAT)
            || !draw_pixel(layer, shader, 1, get_class_instance(layer, shader, "negative", 0),
                    VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE))
        return false;
    pixels = image_read(gpu, &layer->target);
    if (!pixels)
        return false;
    print_floats("pixels", pixels, 8);
    printf("counter: %u\n", *(const uint32_t *)layer->counters[1].buffer->data);
    print_floats("appended", layer->uavs[1].buffer->data, 2);
    return true;
}

static bool capture_triangle(struct layer *layer)
{
    static const struct dxlift_stream_output_entry entries[] = {
            {.semantic = "SV_Position", .component_count = 2},
            {.semantic = "TEXCOORD", .component_count = 1},
    };
    struct gpu *gpu = layer->gpu;

    set_shader(layer, DXLIFT_STAGE_GEOMETRY,
            create_stream_output(layer, load(gpu, "sprite.outputs"), entries, COUNT_OF(entries)),
            NULL);
    set_shader(layer, DXLIFT_STAGE_PIXEL, NULL, NULL);
    layer->target = (struct view){0};
    layer->stream_target = buffer_create(gpu, NULL, 9 * sizeof(float));
    if (!draw(layer, COUNT_OF(vertices)))
        return false;
    print_floats("captured", layer->stream_target.buffer->data, 9);
    return true;
}

static bool play(struct layer *layer)
{
    if (!set_up_vertices(layer) || !draw_pixels(layer) || !capture_triangle(layer))
        return false;
    printf("translations: %u, cache hits: %u\n", layer->translations, layer->cache_hits);
    return true;
}

int main(void)
{
    struct gpu gpu;
    bool ok = gpu_open(&gpu, NULL, true) && play(create_layer(&gpu));

    if (ok)
        fprintf(stderr, "Drawn on %s, %s the validation layer\n", gpu.properties.deviceName,
                gpu.validating ? "under" : "without");
    else
        fprintf(stderr, "d3d11: %s\n", gpu.error);
    gpu_close(&gpu);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
