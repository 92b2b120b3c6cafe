/* The probe: the shader, rewritten so that a constant buffer can shake what Direct3D leaves open.
 * It can add an error to the operands of each operation that rounds (Monte Carlo arithmetic), and
 * it can number the threads backwards, which changes nothing in a shader that has no race. */
#ifndef DXLIFT_COMPARE_PROBE_H
#define DXLIFT_COMPARE_PROBE_H

#include "pipeline.h"

struct probe {
    struct pipeline pipeline;
    struct view controls;
};

/* Returns false with no error in `gpu` if the shader leaves no constant buffer or temp free. */
bool probe_create(struct gpu *gpu, const struct settings *settings, const struct listing *listing,
        const struct scene *scene, struct probe *probe);

/* Unless `noise` is 0, it is the seed of the errors. */
bool probe_run(struct gpu *gpu, const struct probe *probe, bool backwards, uint32_t noise,
        unsigned noise_bits);

#endif
