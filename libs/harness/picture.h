#ifndef DXLIFT_HARNESS_PICTURE_H
#define DXLIFT_HARNESS_PICTURE_H

#include "harness/resource.h"

/* Writes `texels`, as image_read() or multisample_read() gave them for `view`, to an RGB PNG file.
 * Samples are averaged, 0 to 1 (255 for integers) is the range, and one channel shows as grey. */
bool save_png(struct gpu *gpu, const struct view *view, const void *texels, const char *path);

#endif
