/* As image_write() and image_read(), for multisampled images too. No copy command reaches those, so
 * shaders move their texels. The samples of a pixel are adjacent. */
#ifndef DXLIFT_HARNESS_MULTISAMPLE_H
#define DXLIFT_HARNESS_MULTISAMPLE_H

#include "harness/resource.h"

/* Multisampled stencil can only be given one value throughout. */
bool multisample_write(struct gpu *gpu, const struct view *view, const void *texels);
const void *multisample_read(struct gpu *gpu, const struct view *view);

#endif
