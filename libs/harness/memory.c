#include "harness/memory.h"

#include <string.h>

enum {
    TILE_SIZE = 65536
};

static uint32_t find_memory_type(struct gpu *gpu, uint32_t allowed, VkMemoryPropertyFlags needed)
{
    VkPhysicalDeviceMemoryProperties memory;

    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &memory);
    for (uint32_t i = 0; i < memory.memoryTypeCount; i++) {
        if ((allowed >> i & 1) && (memory.memoryTypes[i].propertyFlags & needed) == needed)
            return i;
    }
    return UINT32_MAX;
}

static VkDeviceMemory allocate(struct gpu *gpu, const VkMemoryRequirements *needs, bool for_buffer)
{
    VkMemoryAllocateFlagsInfo addressable = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
            .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
            .pNext = for_buffer ? &addressable : NULL,
            .allocationSize = needs->size,
            .memoryTypeIndex = find_memory_type(gpu, needs->memoryTypeBits,
                    for_buffer ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT
                                    | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
                               : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)};
    VkDeviceMemory memory = VK_NULL_HANDLE;

    /* Vulkan promises both types to every resource that is not sparse. */
    if (info.memoryTypeIndex == UINT32_MAX)
        (void)gpu_lack(gpu, "sparse-memory-type");
    else
        (void)gpu_own(gpu, vkAllocateMemory(gpu->device, &info, NULL, &memory),
                VK_OBJECT_TYPE_DEVICE_MEMORY, &memory);
    return memory;
}

static bool bind_sparse(struct gpu *gpu, VkBindSparseInfo info)
{
    info.sType = VK_STRUCTURE_TYPE_BIND_SPARSE_INFO;
    (void)gpu_check(gpu, vkQueueBindSparse(gpu->queue, 1, &info, VK_NULL_HANDLE), "binding tiles");
    return gpu_check(gpu, vkQueueWaitIdle(gpu->queue), "binding tiles");
}

static bool check_tile_count(struct gpu *gpu, const char *resident, size_t count)
{
    if (strlen(resident) != count || strspn(resident, "01") != count)
        return gpu_fail(gpu, "expected a 0 or a 1 for each of %zu tiles", count);
    return true;
}

/* A tile lies at its own offset in the memory, so that the mapping mirrors the buffer. */
static bool bind_buffer_tiles(struct gpu *gpu, VkBuffer buffer, VkDeviceMemory memory,
        const VkMemoryRequirements *needs, const char *resident)
{
    size_t count = (needs->size + TILE_SIZE - 1) / TILE_SIZE;
    VkSparseMemoryBind *binds = gpu_allocate(gpu, count * sizeof(*binds));
    VkSparseBufferMemoryBindInfo info = {buffer, (uint32_t)count, binds};

    if (TILE_SIZE % needs->alignment)
        return gpu_lack(gpu, "standard-tiles");
    if (!check_tile_count(gpu, resident, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        VkDeviceSize offset = i * TILE_SIZE, rest = needs->size - offset;

        binds[i] = (VkSparseMemoryBind){.resourceOffset = offset,
                .size = rest < TILE_SIZE ? rest : TILE_SIZE,
                .memory = resident[i] == '1' ? memory : VK_NULL_HANDLE,
                .memoryOffset = offset};
    }
    return bind_sparse(gpu, (VkBindSparseInfo){.bufferBindCount = 1, .pBufferBinds = &info});
}

bool back_buffer(struct gpu *gpu, struct buffer *buffer, const char *resident)
{
    VkMemoryRequirements needs;
    VkDeviceMemory memory;
    void *data = NULL;

    vkGetBufferMemoryRequirements(gpu->device, buffer->handle, &needs);
    memory = allocate(gpu, &needs, true);
    if (!gpu_ok(gpu)
            || !gpu_check(
                    gpu, vkMapMemory(gpu->device, memory, 0, VK_WHOLE_SIZE, 0, &data), "mapping"))
        return false;
    buffer->data = data;
    if (resident)
        return bind_buffer_tiles(gpu, buffer->handle, memory, &needs, resident);
    return gpu_check(gpu, vkBindBufferMemory(gpu->device, buffer->handle, memory, 0), "binding");
}

/* Hands out the memory of a sparse image, piece by piece. */
struct tiling {
    const struct image *image;
    VkSparseImageMemoryRequirements layout;
    VkDeviceMemory memory;
    VkDeviceSize used;
};

static uint32_t clipped(uint32_t size, uint32_t start, uint32_t total)
{
    return size < total - start ? size : total - start;
}

static bool bind_mip(
        struct gpu *gpu, struct tiling *tiling, VkImageSubresource part, const char *resident)
{
    VkExtent3D tile = tiling->layout.formatProperties.imageGranularity;
    VkExtent3D size = view_extent(&(struct view){.image = tiling->image, .mip = part.mipLevel});
    uint32_t columns = (size.width + tile.width - 1) / tile.width;
    uint32_t count = columns * ((size.height + tile.height - 1) / tile.height);
    VkSparseImageMemoryBind *binds = gpu_allocate(gpu, count * sizeof(*binds));
    VkSparseImageMemoryBindInfo info = {tiling->image->handle, count, binds};

    if (resident && !check_tile_count(gpu, resident, count))
        return false;
    for (uint32_t i = 0; i < count; i++, tiling->used += TILE_SIZE) {
        uint32_t x = i % columns * tile.width, y = i / columns * tile.height;

        binds[i] = (VkSparseImageMemoryBind){.subresource = part,
                .offset = {(int32_t)x, (int32_t)y, 0},
                .extent = {clipped(tile.width, x, size.width), clipped(tile.height, y, size.height),
                        1},
                .memory = !resident || resident[i] == '1' ? tiling->memory : VK_NULL_HANDLE,
                .memoryOffset = tiling->used};
    }
    return bind_sparse(gpu, (VkBindSparseInfo){.imageBindCount = 1, .pImageBinds = &info});
}

static bool bind_mip_tail(struct gpu *gpu, struct tiling *tiling, uint32_t layer)
{
    const VkSparseImageMemoryRequirements *layout = &tiling->layout;
    VkSparseMemoryBind bind = {
            .resourceOffset = layout->imageMipTailOffset + layer * layout->imageMipTailStride,
            .size = layout->imageMipTailSize,
            .memory = tiling->memory,
            .memoryOffset = tiling->used};
    VkSparseImageOpaqueMemoryBindInfo info = {tiling->image->handle, 1, &bind};

    if (layout->imageMipTailFirstLod >= tiling->image->mips
            || (layer
                    && layout->formatProperties.flags & VK_SPARSE_IMAGE_FORMAT_SINGLE_MIPTAIL_BIT))
        return true;
    tiling->used += bind.size;
    return bind_sparse(
            gpu, (VkBindSparseInfo){.imageOpaqueBindCount = 1, .pImageOpaqueBinds = &info});
}

static bool bind_image_tiles(struct gpu *gpu, struct tiling *tiling, const char *resident)
{
    const struct image *image = tiling->image;
    uint32_t aspect_count = 0;

    /* A second aspect would be metadata, which needs memory of its own. */
    vkGetImageSparseMemoryRequirements(gpu->device, image->handle, &aspect_count, NULL);
    if (aspect_count != 1 || !gpu->properties.sparseProperties.residencyStandard2DBlockShape)
        return gpu_lack(gpu, "standard-tiles");
    vkGetImageSparseMemoryRequirements(gpu->device, image->handle, &aspect_count, &tiling->layout);
    if (!tiling->layout.imageMipTailFirstLod)
        return gpu_fail(gpu, "a sparse texture must be at least one tile in size");

    for (uint32_t layer = 0; layer < image->layers && gpu_ok(gpu); layer++) {
        /* Not the layout's aspect: lavapipe reports colour there for a depth format too. */
        VkImageSubresource part = {image->format->aspects, 0, layer};

        while (part.mipLevel < image->mips && part.mipLevel < tiling->layout.imageMipTailFirstLod
                && bind_mip(gpu, tiling, part, part.mipLevel ? NULL : resident))
            part.mipLevel++;
        if (gpu_ok(gpu))
            (void)bind_mip_tail(gpu, tiling, layer);
    }
    return gpu_ok(gpu);
}

bool back_image(struct gpu *gpu, const struct image *image, const char *resident)
{
    VkMemoryRequirements needs;
    VkDeviceMemory memory;

    vkGetImageMemoryRequirements(gpu->device, image->handle, &needs);
    memory = allocate(gpu, &needs, false);
    if (!gpu_ok(gpu))
        return false;
    if (resident)
        return bind_image_tiles(gpu, &(struct tiling){.image = image, .memory = memory}, resident);
    return gpu_check(gpu, vkBindImageMemory(gpu->device, image->handle, memory, 0), "binding");
}
