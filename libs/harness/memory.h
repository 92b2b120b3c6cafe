/* Device memory for buffers and images, whole or in tiles. */
#ifndef DXLIFT_HARNESS_MEMORY_H
#define DXLIFT_HARNESS_MEMORY_H

#include "harness/resource.h"

/* `resident` is as in resource.h, or NULL for a resource that is not sparse. */
bool back_buffer(struct gpu *gpu, struct buffer *buffer, const char *resident);
bool back_image(struct gpu *gpu, const struct image *image, const char *resident);

#endif
