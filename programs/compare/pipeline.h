/* A translation, compiled once and run many times on a scene. */
#ifndef DXLIFT_COMPARE_PIPELINE_H
#define DXLIFT_COMPARE_PIPELINE_H

#include "scene.h"

struct pipeline {
    const struct scene *scene;
    const struct prepared_dispatch *dispatch;
    const struct prepared_draw *draw;
};

/* `extra` serves the one resource that the scene's shader does not declare, or is NULL. */
bool pipeline_create(struct gpu *gpu, const struct scene *scene,
        const struct translation *translation, const struct view *extra, struct pipeline *pipeline);

/* Leaves the results in the `memory` of the scene's outputs. The noise is that of the inputs. */
bool pipeline_run(
        struct gpu *gpu, const struct pipeline *pipeline, uint32_t noise, unsigned noise_bits);

#endif
