/* A mountain lake, drawn by Direct3D shaders on a Vulkan device. A compute shader makes a height
 * map; vertex, hull, domain and pixel shaders draw the land from it, upright and mirrored; and a
 * last pass adds sky and water. */
#include <stdio.h>
#include <stdlib.h>

#include "harness/picture.h"
#include "shader.h"

enum {
    WIDTH = 1200,
    HEIGHT = 480,
    SUPERSAMPLING = 2, /* As compose.ps expects. */
    MAP_SIZE = 2048,
    MAP_GROUP_SIZE = 8,
    PATCH_COUNT = 32 * 32,
    PATCH_POINTS = 4
};

/* The bindings of descriptor set 0. */
enum slot {
    SLOT_SAMPLER,
    SLOT_MAP,
    SLOT_LAND,
    SLOT_MIRROR,
    SLOT_MAP_OUTPUT
};

/* cb0 of every shader. The eye looks along +z, and y is up. */
struct camera {
    float zoom[2];
    float horizon; /* Its height in clip space. */
    float mirror;  /* 1 for the land, -1 for its image in the water. */
    float eye[3];
    float detail; /* Segments in an edge of length 1 at depth 1. */
    float to_sun[4];
};

static const struct camera camera = {
        .zoom = {1.22f, 1.22f * WIDTH / HEIGHT},
        .horizon = -0.09f,
        .mirror = 1.0f,
        .eye = {0.1f, 0.13f, 1.6f},
        .detail = 220.0f,
        .to_sun = {-0.955f, 0.27f, -0.11f},
};

static const struct dxlift_binding bindings[] = {
        {.resource_class = DXLIFT_CLASS_CBV,
                .kind = DXLIFT_BIND_ROOT_CONSTANTS,
                .size = sizeof(struct camera)},
        {.resource_class = DXLIFT_CLASS_SAMPLER, .binding = SLOT_SAMPLER},
        {.resource_class = DXLIFT_CLASS_SRV, .count = 3, .binding = SLOT_MAP},
        {.resource_class = DXLIFT_CLASS_UAV, .binding = SLOT_MAP_OUTPUT},
};

static struct spirv load(struct gpu *gpu, const char *name)
{
    return load_shader(gpu, name, bindings, COUNT_OF(bindings));
}

static struct view create_image(
        struct gpu *gpu, const char *format, uint32_t width, uint32_t height)
{
    const struct image description = {
            .format = format_find(format),
            .type = VK_IMAGE_VIEW_TYPE_2D,
            .extent = {.width = width, .height = height},
    };

    return image_create(gpu, &description, NULL);
}

static struct descriptor texture(enum slot slot, struct view view)
{
    return (struct descriptor){
            .binding = slot, .type = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, .view = view};
}

static struct descriptor make_sampler(struct gpu *gpu)
{
    const VkSamplerCreateInfo info = {
            .magFilter = VK_FILTER_LINEAR,
            .minFilter = VK_FILTER_LINEAR,
            .addressModeU = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
            .addressModeV = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
    };

    return (struct descriptor){.binding = SLOT_SAMPLER,
            .type = VK_DESCRIPTOR_TYPE_SAMPLER,
            .view = sampler_create(gpu, info)};
}

static struct view make_map(struct gpu *gpu)
{
    const struct descriptor output = {
            .binding = SLOT_MAP_OUTPUT,
            .type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
            .view = create_image(gpu, "r32_float", MAP_SIZE, MAP_SIZE),
    };
    struct program program = {.descriptors = &output, .descriptor_count = 1};

    program.stages[DXLIFT_STAGE_COMPUTE] = load(gpu, "height.cs");
    gpu_dispatch(gpu, &program, MAP_SIZE / MAP_GROUP_SIZE, MAP_SIZE / MAP_GROUP_SIZE, 1);
    return output.view;
}

/* Images start as zeros, so depth is reversed: nearer is greater. */
static struct view draw_land(struct gpu *gpu, struct program program, float mirror)
{
    const uint32_t width = WIDTH * SUPERSAMPLING, height = HEIGHT * SUPERSAMPLING;
    struct camera constants = camera;
    struct draw draw = {
            .topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST,
            .patch_points = PATCH_POINTS,
            .count = PATCH_POINTS,
            .instances = PATCH_COUNT,
            .depth_stencil = {.depthTestEnable = VK_TRUE,
                    .depthWriteEnable = VK_TRUE,
                    .depthCompareOp = VK_COMPARE_OP_GREATER},
    };

    constants.mirror = mirror;
    program.push_data = &constants;
    draw.targets[0] = create_image(gpu, "rgba16_float", width, height);
    draw.depth = create_image(gpu, "d32_float", width, height);
    gpu_draw(gpu, &program, &draw);
    return draw.targets[0];
}

static struct view draw_scene(struct gpu *gpu)
{
    struct descriptor descriptors[SLOT_MIRROR + 1];
    struct program land = {
            .descriptors = descriptors,
            .descriptor_count = SLOT_MAP + 1,
            .push_data = &camera,
            .push_size = sizeof(camera),
    };
    struct program compose = land;
    struct draw screen = {.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, .count = 3};

    descriptors[SLOT_SAMPLER] = make_sampler(gpu);
    descriptors[SLOT_MAP] = texture(SLOT_MAP, make_map(gpu));

    land.stages[DXLIFT_STAGE_VERTEX] = load(gpu, "terrain.vs");
    land.stages[DXLIFT_STAGE_HULL] = load(gpu, "terrain.hs");
    land.stages[DXLIFT_STAGE_DOMAIN] = load(gpu, "terrain.ds");
    land.stages[DXLIFT_STAGE_PIXEL] = load(gpu, "terrain.ps");
    descriptors[SLOT_LAND] = texture(SLOT_LAND, draw_land(gpu, land, 1.0f));
    descriptors[SLOT_MIRROR] = texture(SLOT_MIRROR, draw_land(gpu, land, -1.0f));

    compose.descriptor_count = COUNT_OF(descriptors);
    compose.stages[DXLIFT_STAGE_VERTEX] = load(gpu, "screen.vs");
    compose.stages[DXLIFT_STAGE_PIXEL] = load(gpu, "compose.ps");
    screen.targets[0] = create_image(gpu, "rgba8_unorm", WIDTH, HEIGHT);
    gpu_draw(gpu, &compose, &screen);
    return screen.targets[0];
}

int main(int argc, char **argv)
{
    struct gpu gpu;
    bool ok;

    if (argc != 2) {
        fputs("usage: scene OUTPUT.png\n", stderr);
        return 2;
    }
    ok = gpu_open(&gpu, NULL, false);
    if (ok) {
        struct view picture = draw_scene(&gpu);
        const void *pixels = image_read(&gpu, &picture);

        ok = pixels && save_png(&gpu, &picture, pixels, argv[1]);
    }
    if (ok)
        printf("Drawn on %s:\n%s\n", gpu.properties.deviceName, argv[1]);
    else
        fprintf(stderr, "scene: %s\n", gpu.error);
    gpu_close(&gpu);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
