/* Buffers, images and samplers, and views of them. */
#ifndef DXLIFT_HARNESS_RESOURCE_H
#define DXLIFT_HARNESS_RESOURCE_H

#include "harness/format.h"

/* Fit for every use, and always mapped. */
struct buffer {
    VkBuffer handle;
    VkDeviceAddress address;
    uint8_t *data;
    size_t size;
};

/* Fit for every use that its format allows, and in the general layout between calls. */
struct image {
    const struct format *format;
    VkImageViewType type;
    VkExtent3D extent; /* This and the counts take 0 for 1. */
    uint32_t mips;
    uint32_t layers;
    uint32_t samples;

    VkImage handle; /* From here on, image_create() fills them. */
    VkImageUsageFlags usage;
};

/* What a descriptor, an attachment or a vertex input refers to. All zero is a null descriptor. */
struct view {
    const struct format *format; /* NULL for untyped words, which are r32_uint as texels. */

    const struct buffer *buffer;
    size_t offset;
    size_t size;

    const struct image *image;
    VkImageViewType type;
    VkImageAspectFlags aspect;
    uint32_t mip, mips;
    uint32_t layer, layers;

    VkSampler sampler;
};

/* These return a view of the whole, or a null one on failure. */

/* `contents` may be NULL for zeros. */
struct view buffer_create(struct gpu *gpu, const void *contents, size_t size);

/* `resident` has a '0' or a '1' for each 64 KiB tile. */
struct view buffer_create_sparse(struct gpu *gpu, size_t size, const char *resident);

/* The image starts as zeros. It is sparse unless `resident` is NULL, which then lists the tiles of
 * each layer's first mip; the other mips are resident. */
struct view image_create(struct gpu *gpu, const struct image *description, const char *resident);

/* Sets `info.sType` itself. */
struct view sampler_create(struct gpu *gpu, VkSamplerCreateInfo info);

static inline uint32_t at_least_one(uint32_t count)
{
    return count ? count : 1;
}

/* The size of a view's first mip. */
static inline VkExtent3D view_extent(const struct view *view)
{
    VkExtent3D whole = view->image->extent;

    return (VkExtent3D){at_least_one(whole.width >> view->mip),
            at_least_one(whole.height >> view->mip), at_least_one(whole.depth >> view->mip)};
}

/* The bytes in one layer of a view's first mip, with all samples. */
size_t view_layer_size(const struct view *view);

/* These move the first layer of a view's first mip, tightly packed. See also multisample.h. */
bool image_write(struct gpu *gpu, const struct view *view, const void *texels);
const void *image_read(struct gpu *gpu, const struct view *view);

/* These return a null handle for a null view, and record a lack if the format rules the use out. */
VkBufferView view_as_texels(struct gpu *gpu, const struct view *view);
VkImageView view_as_image(struct gpu *gpu, const struct view *view, VkImageUsageFlags use);

bool need_buffer_format(struct gpu *gpu, const struct format *format, VkFormatFeatureFlags use);

#endif
