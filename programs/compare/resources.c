#include "resources.h"

#include <stdio.h>
#include <string.h>

enum {
    BUFFER_WORDS = 8192,
    LEAST_STRUCTURES = 128,
    /* High enough to consume from, and low enough to append within the buffer. */
    FIRST_COUNT = 64
};

/* By enum dxlift_dimension. Sides differ so that swapped coordinates show. */
static const struct image textures[] = {
        [DXLIFT_DIMENSION_1D] = {.type = VK_IMAGE_VIEW_TYPE_1D, {80, 1, 1}, .mips = 4},
        [DXLIFT_DIMENSION_1D_ARRAY] = {.type = VK_IMAGE_VIEW_TYPE_1D_ARRAY, {80, 1, 1}, 4, 3},
        [DXLIFT_DIMENSION_2D] = {.type = VK_IMAGE_VIEW_TYPE_2D, {40, 32, 1}, .mips = 4},
        [DXLIFT_DIMENSION_2D_ARRAY] = {.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY, {24, 16, 1}, 4, 3},
        [DXLIFT_DIMENSION_2D_MS] = {.type = VK_IMAGE_VIEW_TYPE_2D, {40, 32, 1}, .samples = 4},
        [DXLIFT_DIMENSION_2D_MS_ARRAY] =
                {.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY, {24, 16, 1}, 1, 2, 4},
        [DXLIFT_DIMENSION_3D] = {.type = VK_IMAGE_VIEW_TYPE_3D, {16, 12, 8}, .mips = 3},
        [DXLIFT_DIMENSION_CUBE] = {.type = VK_IMAGE_VIEW_TYPE_CUBE, {8, 8, 1}, 3, 6},
        [DXLIFT_DIMENSION_CUBE_ARRAY] = {.type = VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, {8, 8, 1}, 3, 12},
};

static bool is_compared(const struct dxlift_reflection *reflection, uint32_t texture)
{
    for (uint32_t i = 0; i < reflection->sampler_pair_count; i++) {
        const struct dxlift_sampler_pair *pair = &reflection->sampler_pairs[i];

        if (pair->resource == texture && pair->sampler != DXLIFT_NONE
                && reflection->resources[pair->sampler].flags & DXLIFT_RESOURCE_COMPARISON)
            return true;
    }
    return false;
}

static bool samples_integers(const struct dxlift_reflection *reflection, uint32_t sampler)
{
    for (uint32_t i = 0; i < reflection->sampler_pair_count; i++) {
        const struct dxlift_sampler_pair *pair = &reflection->sampler_pairs[i];

        if (pair->sampler == sampler && holds_integers(&reflection->resources[pair->resource]))
            return true;
    }
    return false;
}

/* The only formats that translators declare are those of one 32-bit channel. */
static bool has_declared_format(
        const struct translation *sides, const struct dxlift_resource *resource)
{
    for (const struct translation *side = sides; side < sides + SIDE_COUNT; side++) {
        for (uint32_t i = 0; i < side->slot_count; i++) {
            if (side->slots[i].resource == resource && side->slots[i].descriptor.image_format)
                return true;
        }
    }
    return false;
}

static const struct format *choose_format(
        const struct scene *scene, const struct translation *sides, uint32_t index)
{
    const struct dxlift_resource *resource = &scene->reflection->resources[index];
    const char *integer = resource->return_type == DXLIFT_RETURN_SINT ? "sint" : "uint";
    char name[16];

    if (is_compared(scene->reflection, index))
        return format_find("d32_float");
    snprintf(name, sizeof(name), "%s32_%s", has_declared_format(sides, resource) ? "r" : "rgba",
            holds_integers(resource) ? integer : "float");
    return format_find(name);
}

static struct view create_sampler(struct gpu *gpu, const struct dxlift_reflection *reflection,
        uint32_t index, uint32_t element)
{
    const struct dxlift_resource *resource = &reflection->resources[index];
    bool filters = !samples_integers(reflection, index);
    /* Repeat, mirror and clamp in turn, so that taking the wrong sampler shows. */
    VkSamplerAddressMode mode = (VkSamplerAddressMode)((resource->first_register + element) % 3);

    return sampler_create(gpu,
            (VkSamplerCreateInfo){.magFilter = filters ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
                    .minFilter = filters ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
                    .mipmapMode = filters ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                          : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                    .addressModeU = mode,
                    .addressModeV = mode,
                    .addressModeW = mode,
                    .compareEnable = (resource->flags & DXLIFT_RESOURCE_COMPARISON) != 0,
                    .compareOp = VK_COMPARE_OP_LESS,
                    .maxLod = VK_LOD_CLAMP_NONE});
}

static bool create_view(struct gpu *gpu, const struct dxlift_resource *resource,
        const struct format *format, struct storage *storage)
{
    size_t structures = BUFFER_WORDS / storage->uses.count;
    struct image texture;

    storage->is_seeded = true;
    storage->is_output = resource->flags & DXLIFT_RESOURCE_WRITTEN;
    switch (resource->dimension) {
    case DXLIFT_DIMENSION_RAW:
        return storage_create_buffer(gpu, storage, NULL, BUFFER_WORDS);
    case DXLIFT_DIMENSION_STRUCTURED:
        storage->shape = SHAPE_STRUCTURES;
        return storage_create_buffer(gpu, storage, NULL,
                (structures > LEAST_STRUCTURES ? structures : LEAST_STRUCTURES)
                        * storage->uses.count);
    case DXLIFT_DIMENSION_BUFFER:
        storage->shape = SHAPE_TEXELS;
        return storage_create_buffer(gpu, storage, format, BUFFER_WORDS);
    default:
        texture = textures[resource->dimension];
        texture.format = format;
        if (resource->resource_class == DXLIFT_CLASS_UAV)
            texture.mips = 1;
        return storage_create_image(gpu, storage, &texture);
    }
}

static bool create_storage(struct gpu *gpu, const struct scene *scene,
        const struct dxlift_resource *resource, const struct format *format,
        struct storage *storage)
{
    const struct dxlift_reflection *reflection = scene->reflection;

    switch (resource->resource_class) {
    case DXLIFT_CLASS_CBV:
        storage->is_seeded = true;
        return storage_create_buffer(gpu, storage, NULL, storage->uses.count);
    case DXLIFT_CLASS_COUNTER:
        storage->is_output = true;
        if (storage_create_buffer(gpu, storage, NULL, 1))
            storage->contents[0] = FIRST_COUNT;
        return gpu_ok(gpu);
    case DXLIFT_CLASS_IMMEDIATE:
        if (storage_create_buffer(gpu, storage, NULL, reflection->immediate_size / 4))
            memcpy(storage->contents, reflection->immediate_data, reflection->immediate_size);
        return gpu_ok(gpu);
    case DXLIFT_CLASS_INSTANCES:
        return storage_create_buffer(gpu, storage, NULL, 4 * (reflection->interface_slots + 1));
    default:
        return create_view(gpu, resource, format, storage);
    }
}

static void name_storage(
        const struct dxlift_resource *resource, uint32_t element, struct storage *storage)
{
    static const char *const prefixes[] = {"t", "u", "cb", "s", "the counter of u", "icb", "this"};

    snprintf(storage->name, sizeof(storage->name), resource->space ? "%s%u(space %u)" : "%s%u",
            prefixes[resource->resource_class], resource->first_register + element,
            resource->space);
}

bool create_resources(struct gpu *gpu, const struct uses *uses, const struct translation *sides,
        struct scene *scene)
{
    const struct dxlift_reflection *reflection = scene->reflection;

    scene->resources = gpu_allocate(gpu, reflection->resource_count * sizeof(*scene->resources));
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const struct dxlift_resource *resource = &reflection->resources[i];
        struct view *views = scene->resources[i].views;

        scene->resources[i].resource = resource;
        for (uint32_t n = 0; n < DISTINCT_PER_RANGE && n < resource->count && gpu_ok(gpu); n++) {
            struct storage *storage = &scene->storages[scene->storage_count];

            if (resource->resource_class == DXLIFT_CLASS_SAMPLER) {
                views[n] = create_sampler(gpu, reflection, i, n);
                continue;
            }
            storage->uses = uses[i];
            name_storage(resource, n, storage);
            create_storage(gpu, scene, resource, choose_format(scene, sides, i), storage);
            views[n] = storage->view;
            scene->storage_count++;
        }
    }
    return gpu_ok(gpu);
}
