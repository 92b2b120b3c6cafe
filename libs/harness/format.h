/* Texel formats whose channels are all alike, and conversions between numbers and channel bits. */
#ifndef DXLIFT_HARNESS_FORMAT_H
#define DXLIFT_HARNESS_FORMAT_H

#include "harness/gpu.h"

enum channel_type {
    CHANNEL_UNORM,
    CHANNEL_SNORM,
    CHANNEL_UINT,
    CHANNEL_SINT,
    CHANNEL_FLOAT
};

struct format {
    const char *name;
    VkFormat vulkan;
    unsigned channels; /* Stencil does not count: it is seen as a separate r8_uint. */
    unsigned bits;     /* Per channel. */
    enum channel_type type;
    VkImageAspectFlags aspects;
};

/* By a name such as "rgba8_unorm" or "d32_float"; NULL if there is none. */
const struct format *format_find(const char *name);

static inline size_t texel_size(const struct format *format)
{
    return format->channels * format->bits / 8;
}

static inline bool format_is_integer(const struct format *format)
{
    return format->type == CHANNEL_UINT || format->type == CHANNEL_SINT;
}

/* `index` counts channels from the start of `texels`. */
uint32_t channel_load(const struct format *format, const void *texels, size_t index);
void channel_store(const struct format *format, void *texels, size_t index, uint32_t bits);

double channel_decode(const struct format *format, uint32_t bits);

/* Rounds to the nearest. Normalised channels clamp, and integer ones wrap. */
uint32_t channel_encode(const struct format *format, double number);

#endif
