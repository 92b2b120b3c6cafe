/* Images and samplers. */
#include "harness/memory.h"

static VkImageUsageFlags usage_of_format(struct gpu *gpu, const struct format *format)
{
    static const struct {
        VkFormatFeatureFlags feature;
        VkImageUsageFlags usage;
    } uses[] = {
            {VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, VK_IMAGE_USAGE_SAMPLED_BIT},
            {VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT, VK_IMAGE_USAGE_STORAGE_BIT},
            {VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT},
            {VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT,
                    VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT},
    };
    VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    VkFormatProperties properties;

    vkGetPhysicalDeviceFormatProperties(gpu->physical, format->vulkan, &properties);
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        usage |= properties.optimalTilingFeatures & uses[i].feature ? uses[i].usage : 0;
    return usage;
}

static VkImageCreateInfo describe_image(const struct image *image, bool sparse)
{
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
            .imageType = VK_IMAGE_TYPE_2D,
            .format = image->format->vulkan,
            .extent = image->extent,
            .mipLevels = image->mips,
            .arrayLayers = image->layers,
            .samples = (VkSampleCountFlagBits)image->samples,
            .usage = image->usage};

    if (image->type == VK_IMAGE_VIEW_TYPE_1D || image->type == VK_IMAGE_VIEW_TYPE_1D_ARRAY)
        info.imageType = VK_IMAGE_TYPE_1D;
    if (image->type == VK_IMAGE_VIEW_TYPE_3D)
        info.imageType = VK_IMAGE_TYPE_3D;
    if (image->type == VK_IMAGE_VIEW_TYPE_CUBE || image->type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY)
        info.flags |= VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    if (image->format->aspects == VK_IMAGE_ASPECT_COLOR_BIT)
        info.flags |= VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
    if (sparse)
        info.flags |= VK_IMAGE_CREATE_SPARSE_BINDING_BIT | VK_IMAGE_CREATE_SPARSE_RESIDENCY_BIT;
    return info;
}

static bool check_support(struct gpu *gpu, const struct image *image, const VkImageCreateInfo *info)
{
    VkImageFormatProperties limits;

    if (vkGetPhysicalDeviceImageFormatProperties(gpu->physical, info->format, info->imageType,
                info->tiling, info->usage, info->flags, &limits)
            != VK_SUCCESS)
        return gpu_lack(gpu, "%s", image->format->name);
    if (!(limits.sampleCounts & image->samples))
        return gpu_lack(gpu, "%u-samples", image->samples);
    if (image->extent.width > limits.maxExtent.width
            || image->extent.height > limits.maxExtent.height
            || image->extent.depth > limits.maxExtent.depth
            || image->layers > limits.maxArrayLayers)
        return gpu_fail(gpu, "the texture is too large for the device");
    return gpu_ok(gpu);
}

static VkImageSubresourceRange whole_image(const struct image *image)
{
    return (VkImageSubresourceRange){image->format->aspects, 0, image->mips, 0, image->layers};
}

static void change_layout(
        struct gpu *gpu, const struct image *image, VkImageLayout from, VkImageLayout to)
{
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
            .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
            .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
            .oldLayout = from,
            .newLayout = to,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = image->handle,
            .subresourceRange = whole_image(image)};

    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
            VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

static bool clear_image(struct gpu *gpu, const struct image *image)
{
    VkImageSubresourceRange all = whole_image(image);

    if (!gpu_begin(gpu))
        return false;
    change_layout(gpu, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    if (all.aspectMask == VK_IMAGE_ASPECT_COLOR_BIT)
        vkCmdClearColorImage(gpu->commands, image->handle, VK_IMAGE_LAYOUT_GENERAL,
                &(VkClearColorValue){.uint32 = {0}}, 1, &all);
    else
        vkCmdClearDepthStencilImage(gpu->commands, image->handle, VK_IMAGE_LAYOUT_GENERAL,
                &(VkClearDepthStencilValue){0}, 1, &all);
    return gpu_submit(gpu);
}

struct view image_create(struct gpu *gpu, const struct image *description, const char *resident)
{
    struct image *image = gpu_allocate(gpu, sizeof(*image));
    VkImageCreateInfo info;

    *image = *description;
    image->extent = view_extent(&(struct view){.image = description});
    image->mips = at_least_one(image->mips);
    image->layers = at_least_one(image->layers);
    image->samples = at_least_one(image->samples);
    image->usage = usage_of_format(gpu, image->format);
    /* Direct3D has no multisampled UAVs, and many devices have no such storage images. */
    if (image->samples > 1)
        image->usage &= ~(VkImageUsageFlags)VK_IMAGE_USAGE_STORAGE_BIT;
    info = describe_image(image, resident != NULL);

    if ((resident && !gpu_need(gpu, GPU_SPARSE_IMAGE)) || !check_support(gpu, image, &info)
            || !gpu_own(gpu, vkCreateImage(gpu->device, &info, NULL, &image->handle),
                    VK_OBJECT_TYPE_IMAGE, &image->handle)
            || !back_image(gpu, image, resident) || !clear_image(gpu, image))
        return (struct view){0};
    return (struct view){.format = image->format,
            .image = image,
            .type = image->type,
            .aspect = image->format->aspects & ~(VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT,
            .mips = image->mips,
            .layers = image->layers};
}

size_t view_layer_size(const struct view *view)
{
    VkExtent3D size = view_extent(view);

    return texel_size(view->format) * size.width * size.height * size.depth * view->image->samples;
}

/* Writes `texels`, or reads if that is NULL. Returns the bytes that went through. */
static const void *copy_layer(struct gpu *gpu, const struct view *view, const void *texels)
{
    VkImageLayout layout =
            texels ? VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    VkBufferImageCopy copy = {.imageSubresource = {view->aspect, view->mip, view->layer, 1},
            .imageExtent = view_extent(view)};
    const struct buffer *staging = buffer_create(gpu, texels, view_layer_size(view)).buffer;
    const struct image *image = view->image;

    if (!gpu_begin(gpu))
        return NULL;
    change_layout(gpu, image, VK_IMAGE_LAYOUT_GENERAL, layout);
    if (texels)
        vkCmdCopyBufferToImage(gpu->commands, staging->handle, image->handle, layout, 1, &copy);
    else
        vkCmdCopyImageToBuffer(gpu->commands, image->handle, layout, staging->handle, 1, &copy);
    change_layout(gpu, image, layout, VK_IMAGE_LAYOUT_GENERAL);
    return gpu_submit(gpu) ? staging->data : NULL;
}

bool image_write(struct gpu *gpu, const struct view *view, const void *texels)
{
    return gpu_ok(gpu) && copy_layer(gpu, view, texels);
}

const void *image_read(struct gpu *gpu, const struct view *view)
{
    return gpu_ok(gpu) ? copy_layer(gpu, view, NULL) : NULL;
}

VkImageView view_as_image(struct gpu *gpu, const struct view *view, VkImageUsageFlags use)
{
    VkImageViewUsageCreateInfo usage = {
            .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, .usage = use};
    VkImageViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
            .pNext = &usage,
            .viewType = view->type,
            .subresourceRange = {view->aspect, view->mip, view->mips, view->layer, view->layers}};
    VkImageView handle = VK_NULL_HANDLE;
    const struct format *format;

    if (!view->image)
        return handle;
    format = view->aspect == VK_IMAGE_ASPECT_COLOR_BIT ? view->format : view->image->format;
    if (!(view->image->usage & usage_of_format(gpu, format) & use))
        (void)gpu_lack(gpu, "%s", format->name);
    if (use != VK_IMAGE_USAGE_SAMPLED_BIT) {
        info.subresourceRange.aspectMask = format->aspects;
        info.subresourceRange.levelCount = 1;
    }
    info.image = view->image->handle;
    info.format = format->vulkan;
    if (gpu_ok(gpu))
        (void)gpu_own(gpu, vkCreateImageView(gpu->device, &info, NULL, &handle),
                VK_OBJECT_TYPE_IMAGE_VIEW, &handle);
    return handle;
}

struct view sampler_create(struct gpu *gpu, VkSamplerCreateInfo info)
{
    struct view view = {0};

    info.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO;
    if (gpu_ok(gpu))
        (void)gpu_own(gpu, vkCreateSampler(gpu->device, &info, NULL, &view.sampler),
                VK_OBJECT_TYPE_SAMPLER, &view.sampler);
    return view;
}
