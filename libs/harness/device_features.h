/* What a physical device has, in the form that vkCreateDevice() takes and in dxlift's terms. */
#ifndef DXLIFT_HARNESS_DEVICE_FEATURES_H
#define DXLIFT_HARNESS_DEVICE_FEATURES_H

#include "harness/gpu.h"

/* Sets the feature members of `gpu`, and has `info` enable all of them. It leaves out what the
 * validation layer is too old to know. */
void enable_features(struct gpu *gpu, VkDeviceCreateInfo *info);

#endif
