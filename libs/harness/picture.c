#include "harness/picture.h"

#include <math.h>
#include <png.h>

static uint8_t shade(const struct view *view, const void *texels, size_t pixel, unsigned channel)
{
    const struct format *format = view->format;
    uint32_t samples = view->image->samples;
    double sum = 0;

    if (format->channels == 1)
        channel = 0;
    for (uint32_t i = 0; i < samples && channel < format->channels; i++) {
        size_t index = (pixel * samples + i) * format->channels + channel;
        double number = channel_decode(format, channel_load(format, texels, index));

        sum += fmin(fmax(format_is_integer(format) ? number : number * 255, 0), 255);
    }
    return (uint8_t)lround(sum / samples);
}

bool save_png(struct gpu *gpu, const struct view *view, const void *texels, const char *path)
{
    png_image png = {.version = PNG_IMAGE_VERSION, .format = PNG_FORMAT_RGB};
    uint8_t *bytes;
    size_t size;

    if (!gpu_ok(gpu))
        return false;
    png.width = view_extent(view).width;
    png.height = view_extent(view).height;
    size = (size_t)png.width * png.height * 3;
    bytes = gpu_allocate(gpu, size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = shade(view, texels, i / 3, i % 3);
    if (!png_image_write_to_file(&png, path, 0, bytes, 0, NULL))
        return gpu_fail(gpu, "%s: %s", path, png.message);
    return true;
}
