#ifndef DXLIFT_SUPPORT_PEER_OPTIONS_H
#define DXLIFT_SUPPORT_PEER_OPTIONS_H

#include "dxlift.h"

/* The options under which dxlift has the bindings and features that libvkd3d-shader 1.2 uses by
 * default, so that the two can be compared. */
static const struct dxlift_options peer_like_options = {.target = DXLIFT_TARGET_VULKAN_1_0,
        .missing_features = DXLIFT_FEATURE_DEMOTE | DXLIFT_FEATURE_READ_WITHOUT_FORMAT
                | DXLIFT_FEATURE_FLOAT32_SPECIALS | DXLIFT_FEATURE_FLOAT64_SPECIALS
                | DXLIFT_FEATURE_NARROW_INPUTS,
        .switches = DXLIFT_SWITCH_TEXEL_BUFFERS};

#endif
