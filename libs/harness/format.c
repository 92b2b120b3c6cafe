#include "harness/format.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define COLOR(name, vulkan, channels, bits, type)                                                  \
    {                                                                                              \
        name, VK_FORMAT_##vulkan, channels, bits, CHANNEL_##type, VK_IMAGE_ASPECT_COLOR_BIT        \
    }
#define R_RG_RGBA(n, name, vulkan, type)                                                           \
    COLOR("r" #n name, R##n##_##vulkan, 1, n, type),                                               \
            COLOR("rg" #n name, R##n##G##n##_##vulkan, 2, n, type),                                \
            COLOR("rgba" #n name, R##n##G##n##B##n##A##n##_##vulkan, 4, n, type)

static const struct format formats[] = {
        R_RG_RGBA(8, "_unorm", UNORM, UNORM),
        R_RG_RGBA(8, "_snorm", SNORM, SNORM),
        R_RG_RGBA(8, "_uint", UINT, UINT),
        R_RG_RGBA(8, "_sint", SINT, SINT),
        R_RG_RGBA(16, "_unorm", UNORM, UNORM),
        R_RG_RGBA(16, "_snorm", SNORM, SNORM),
        R_RG_RGBA(16, "_uint", UINT, UINT),
        R_RG_RGBA(16, "_sint", SINT, SINT),
        R_RG_RGBA(16, "_float", SFLOAT, FLOAT),
        R_RG_RGBA(32, "_uint", UINT, UINT),
        R_RG_RGBA(32, "_sint", SINT, SINT),
        R_RG_RGBA(32, "_float", SFLOAT, FLOAT),
        COLOR("rgb32_uint", R32G32B32_UINT, 3, 32, UINT),
        COLOR("rgb32_sint", R32G32B32_SINT, 3, 32, SINT),
        COLOR("rgb32_float", R32G32B32_SFLOAT, 3, 32, FLOAT),
        {"d16_unorm", VK_FORMAT_D16_UNORM, 1, 16, CHANNEL_UNORM, VK_IMAGE_ASPECT_DEPTH_BIT},
        {"d32_float", VK_FORMAT_D32_SFLOAT, 1, 32, CHANNEL_FLOAT, VK_IMAGE_ASPECT_DEPTH_BIT},
        {"d32_float_s8_uint", VK_FORMAT_D32_SFLOAT_S8_UINT, 1, 32, CHANNEL_FLOAT,
                VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT},
};

const struct format *format_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!strcasecmp(formats[i].name, name))
            return &formats[i];
    }
    return NULL;
}

uint32_t channel_load(const struct format *format, const void *texels, size_t index)
{
    const uint8_t *bytes = (const uint8_t *)texels + index * format->bits / 8;
    uint32_t bits = 0;

    for (unsigned i = 0; i < format->bits / 8; i++)
        bits |= (uint32_t)bytes[i] << 8 * i;
    return bits;
}

void channel_store(const struct format *format, void *texels, size_t index, uint32_t bits)
{
    uint8_t *bytes = (uint8_t *)texels + index * format->bits / 8;

    for (unsigned i = 0; i < format->bits / 8; i++)
        bytes[i] = (uint8_t)(bits >> 8 * i);
}

static double decode_half(uint32_t bits)
{
    int exponent = (int)(bits >> 10 & 31);
    double fraction = bits & 1023;
    double size = exponent ? ldexp(fraction + 1024, exponent - 25) : ldexp(fraction, -24);

    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -size : size;
}

static uint32_t encode_half(double number)
{
    uint32_t sign = signbit(number) ? 0x8000 : 0;
    double size = fabs(number);
    int exponent;

    if (isnan(number))
        return 0x7e00;
    if (size >= 65520)
        return sign | 0x7c00;
    exponent = size < 0x1p-14 ? -14 : ilogb(size);
    /* The hidden bit, and any carry from rounding, add to the exponent. */
    return sign | (((uint32_t)(exponent + 14) << 10) + (uint32_t)rint(ldexp(size, 10 - exponent)));
}

double channel_decode(const struct format *format, uint32_t bits)
{
    double range = ldexp(1, (int)format->bits);
    double as_signed = bits >= range / 2 ? bits - range : bits;
    float single;

    switch (format->type) {
    case CHANNEL_UNORM:
        return bits / (range - 1);
    case CHANNEL_SNORM:
        return fmax(as_signed / (range / 2 - 1), -1);
    case CHANNEL_UINT:
        return bits;
    case CHANNEL_SINT:
        return as_signed;
    default:
        memcpy(&single, &bits, sizeof(single));
        return format->bits == 16 ? decode_half(bits) : single;
    }
}

uint32_t channel_encode(const struct format *format, double number)
{
    uint32_t mask = UINT32_MAX >> (32 - format->bits);
    float single = (float)number;
    uint32_t bits;

    switch (format->type) {
    case CHANNEL_UNORM:
        return (uint32_t)llround(fmin(fmax(number, 0), 1) * mask);
    case CHANNEL_SNORM:
        return (uint32_t)llround(fmin(fmax(number, -1), 1) * (mask >> 1)) & mask;
    case CHANNEL_FLOAT:
        memcpy(&bits, &single, sizeof(bits));
        return format->bits == 16 ? encode_half(number) : bits;
    default:
        return (uint32_t)llround(number) & mask;
    }
}
