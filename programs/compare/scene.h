/* All that a shader reads and writes, made from its reflection. Both sides run on the same. */
#ifndef DXLIFT_COMPARE_SCENE_H
#define DXLIFT_COMPARE_SCENE_H

#include "storage.h"
#include "translate.h"

enum {
    TARGET_SIZE = 16,
    /* A longer range of registers repeats its first few resources. */
    DISTINCT_PER_RANGE = 4
};

struct bound_resource {
    const struct dxlift_resource *resource;
    struct view views[DISTINCT_PER_RANGE];
};

struct scene {
    const struct dxlift_reflection *reflection;
    struct storage *storages;
    uint32_t storage_count;
    struct bound_resource *resources; /* Parallel to the reflection's. */

    uint32_t groups[3];
    const struct storage *inputs;
    const struct storage *vertex_outputs;
    struct view targets[MAX_TARGETS];
    struct view depth;
};

bool scene_create(struct gpu *gpu, const struct shader *shader, const struct listing *listing,
        const struct translation *sides, struct scene *scene);

void scene_seed(struct scene *scene, uint32_t seed);

/* Gives every storage its contents, with noise as in storage_restore(). */
bool scene_restore(struct gpu *gpu, const struct scene *scene, uint32_t noise, unsigned noise_bits);

/* Brings the texels of output images to their `memory`. */
bool scene_read_back(struct gpu *gpu, const struct scene *scene);

#endif
