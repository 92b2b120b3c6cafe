#include "harness/memory.h"

#include <string.h>

static struct view create(struct gpu *gpu, size_t size, const char *resident)
{
    struct buffer *buffer = gpu_allocate(gpu, sizeof(*buffer));
    VkBufferDeviceAddressInfo address = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO};
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
            .size = size,
            .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT
                    | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT
                    | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
                    | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT
                    | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT
                    | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};

    if (!(gpu->missing_features & DXLIFT_FEATURE_TRANSFORM_FEEDBACK))
        info.usage |= VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT;
    if (resident && gpu_need(gpu, GPU_SPARSE_BUFFER))
        info.flags = VK_BUFFER_CREATE_SPARSE_BINDING_BIT | VK_BUFFER_CREATE_SPARSE_RESIDENCY_BIT;
    if (!gpu_ok(gpu)
            || !gpu_own(gpu, vkCreateBuffer(gpu->device, &info, NULL, &buffer->handle),
                    VK_OBJECT_TYPE_BUFFER, &buffer->handle)
            || !back_buffer(gpu, buffer, resident))
        return (struct view){0};

    address.buffer = buffer->handle;
    buffer->address = vkGetBufferDeviceAddress(gpu->device, &address);
    buffer->size = size;
    memset(buffer->data, 0, size);
    return (struct view){.buffer = buffer, .size = size};
}

struct view buffer_create(struct gpu *gpu, const void *contents, size_t size)
{
    struct view view = create(gpu, size, NULL);

    if (view.buffer && contents)
        memcpy(view.buffer->data, contents, size);
    return view;
}

struct view buffer_create_sparse(struct gpu *gpu, size_t size, const char *resident)
{
    return create(gpu, size, resident);
}

bool need_buffer_format(struct gpu *gpu, const struct format *format, VkFormatFeatureFlags use)
{
    VkFormatProperties properties;

    vkGetPhysicalDeviceFormatProperties(gpu->physical, format->vulkan, &properties);
    return properties.bufferFeatures & use ? gpu_ok(gpu) : gpu_lack(gpu, "%s", format->name);
}

VkBufferView view_as_texels(struct gpu *gpu, const struct view *view)
{
    const struct format *format = view->format ? view->format : format_find("r32_uint");
    VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
            .format = format->vulkan,
            .offset = view->offset,
            .range = view->size};
    VkBufferView handle = VK_NULL_HANDLE;

    /* The buffer allows both kinds of texel access, so a view's format must too. */
    if (view->buffer && need_buffer_format(gpu, format, VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT)
            && need_buffer_format(gpu, format, VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT)) {
        info.buffer = view->buffer->handle;
        (void)gpu_own(gpu, vkCreateBufferView(gpu->device, &info, NULL, &handle),
                VK_OBJECT_TYPE_BUFFER_VIEW, &handle);
    }
    return handle;
}
