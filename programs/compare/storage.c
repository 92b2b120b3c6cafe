#include "storage.h"

#include <math.h>
#include <stdio.h>

#include "harness/multisample.h"
#include "seed.h"

static bool create_memory(struct gpu *gpu, struct storage *storage, size_t word_count)
{
    storage->memory = buffer_create(gpu, NULL, 4 * word_count).buffer;
    storage->word_count = word_count;
    storage->contents = gpu_allocate(gpu, 4 * word_count);
    storage->is_inexact = gpu_allocate(gpu, word_count * sizeof(bool));
    return gpu_ok(gpu);
}

bool storage_create_buffer(
        struct gpu *gpu, struct storage *storage, const struct format *format, size_t word_count)
{
    if (!create_memory(gpu, storage, word_count))
        return false;
    storage->view = (struct view){format, storage->memory, .size = 4 * word_count};
    return true;
}

static struct view mip_of(const struct storage *storage, uint32_t mip)
{
    struct view view = storage->view;

    view.mip = mip;
    return view;
}

/* No copy reaches a multisampled image, so it gets its texels once, for all seeds. */
static bool fill_samples(struct gpu *gpu, struct storage *storage)
{
    struct view layer = storage->view;

    storage_seed(storage, 0, storage->name[1]);
    storage->is_seeded = false;
    for (; layer.layer < storage->view.layers; layer.layer++)
        multisample_write(
                gpu, &layer, storage->contents + layer.layer * view_layer_size(&layer) / 4);
    return gpu_ok(gpu);
}

bool storage_create_image(struct gpu *gpu, struct storage *storage, const struct image *image)
{
    size_t size = 0;

    storage->shape = SHAPE_TEXELS;
    storage->view = image_create(gpu, image, NULL);
    if (!gpu_ok(gpu))
        return false;
    for (uint32_t mip = 0; mip < storage->view.mips; mip++) {
        struct view view = mip_of(storage, mip);

        size += view_layer_size(&view) * view.layers;
    }
    return create_memory(gpu, storage, size / 4)
            && (image->samples <= 1 || fill_samples(gpu, storage));
}

uint32_t storage_use_index(const struct storage *storage, size_t word)
{
    if (storage->shape == SHAPE_REGISTERS)
        return (uint32_t)(word / 4 / VERTEX_COUNT * 4 + word % 4);
    return (uint32_t)(word % storage->uses.count);
}

void storage_seed(struct storage *storage, uint32_t seed, uint32_t key)
{
    bool is_depth = storage->view.aspect == VK_IMAGE_ASPECT_DEPTH_BIT;

    key = mix(seed, key);
    for (size_t i = 0; i < storage->word_count && storage->is_seeded; i++) {
        struct use use = storage->uses.words[storage_use_index(storage, i)];
        struct seeded_word word = seed_word(use, seed, mix(key, (uint32_t)i));

        /* Depths stay below 1, with noise too. */
        if (is_depth)
            word.bits = as_bits(fmodf(fabsf(as_float(word.bits)), 0.9f));
        storage->contents[i] = word.bits;
        storage->is_inexact[i] = word.is_inexact;
    }
}

void storage_restore(const struct storage *storage, uint32_t noise, unsigned noise_bits)
{
    uint32_t *words = (void *)storage->memory->data;

    memcpy(words, storage->contents, 4 * storage->word_count);
    for (size_t i = 0; i < storage->word_count && noise; i++) {
        if (storage->is_inexact[i])
            words[i] = as_bits(as_float(storage->contents[i])
                    * noise_factor(mix(noise, storage->contents[i]), noise_bits));
    }
}

static void record_layout(
        struct gpu *gpu, const struct view *view, VkImageLayout from, VkImageLayout to)
{
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
            .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
            .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
            .oldLayout = from,
            .newLayout = to,
            .image = view->image->handle,
            .subresourceRange = {view->aspect, 0, view->mips, 0, view->layers}};

    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
            VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void storage_record_copy(struct gpu *gpu, const struct storage *storage, bool to_image)
{
    VkImageLayout layout =
            to_image ? VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const struct image *image = storage->view.image;
    VkBuffer buffer = storage->memory->handle;
    VkDeviceSize offset = 0;

    if (!image || image->samples > 1)
        return;
    record_layout(gpu, &storage->view, VK_IMAGE_LAYOUT_GENERAL, layout);
    for (uint32_t mip = 0; mip < image->mips; mip++) {
        struct view view = mip_of(storage, mip);
        VkBufferImageCopy copy = {.bufferOffset = offset,
                .imageSubresource = {view.aspect, mip, 0, view.layers},
                .imageExtent = view_extent(&view)};

        if (to_image)
            vkCmdCopyBufferToImage(gpu->commands, buffer, image->handle, layout, 1, &copy);
        else
            vkCmdCopyImageToBuffer(gpu->commands, image->handle, layout, buffer, 1, &copy);
        offset += view_layer_size(&view) * view.layers;
    }
    record_layout(gpu, &storage->view, layout, VK_IMAGE_LAYOUT_GENERAL);
}

static void describe_texel(const struct storage *storage, size_t word, char *text, size_t size)
{
    size_t channels = storage->view.format->channels, texel = word / channels;
    char channel = "xyzw"[word % channels];
    VkExtent3D extent;

    if (!storage->view.image) {
        snprintf(text, size, "%s.%c at %zu", storage->name, channel, texel);
        return;
    }
    extent = view_extent(&storage->view);
    snprintf(text, size, "%s.%c at (%zu, %zu, %zu)", storage->name, channel, texel % extent.width,
            texel / extent.width % extent.height, texel / extent.width / extent.height);
}

void storage_describe(const struct storage *storage, size_t word, char *text, size_t size)
{
    switch (storage->shape) {
    case SHAPE_WORDS:
        snprintf(text, size, "%s at byte %zu", storage->name, 4 * word);
        break;
    case SHAPE_STRUCTURES:
        snprintf(text, size, "%s[%zu] at byte %zu", storage->name, word / storage->uses.count,
                word % storage->uses.count * 4);
        break;
    case SHAPE_TEXELS:
        describe_texel(storage, word, text, size);
        break;
    case SHAPE_REGISTERS:
        snprintf(text, size, "%s%zu.%c of vertex %zu", storage->name, word / 4 / VERTEX_COUNT,
                "xyzw"[word % 4], word / 4 % VERTEX_COUNT);
        break;
    }
}
