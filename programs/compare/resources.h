/* Buffers, textures and samplers for a shader's declarations. */
#ifndef DXLIFT_COMPARE_RESOURCES_H
#define DXLIFT_COMPARE_RESOURCES_H

#include "scene.h"

/* Fills in `scene->resources`, and adds up to DISTINCT_PER_RANGE storages for each. */
bool create_resources(struct gpu *gpu, const struct uses *uses, const struct translation *sides,
        struct scene *scene);

#endif
