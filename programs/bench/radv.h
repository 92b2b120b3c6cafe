/* Mesa's AMD compiler on its null device, which needs no GPU and can only create pipelines. */
#ifndef DXLIFT_BENCH_RADV_H
#define DXLIFT_BENCH_RADV_H

#include "bench.h"

/* Opens a `gpu` that has a device and nothing more. It needs gpu_close() even after a failure. */
bool radv_open(struct gpu *gpu, bool graphics, bool robustness_2);

/* These compile a compute, vertex or pixel shader. Errors stick to `gpu`. */

/* The pipeline lasts until gpu_reset(). `seconds` may be NULL. */
VkPipeline radv_compile(struct gpu *gpu, enum dxlift_stage stage, struct spirv code,
        VkPipelineCreateFlags flags, double *seconds);

/* Keeps the best time. Counting slows the driver down, so it takes a compile of its own. */
void radv_time(struct gpu *gpu, enum dxlift_stage stage, struct spirv code, double *best);
void radv_count(
        struct gpu *gpu, enum dxlift_stage stage, struct spirv code, struct machine_code *machine);

/* Writes the module, NIR, the back end's IR and the assembly to `stem`.spv, .nir, .ir and .s. */
void radv_dump(struct gpu *gpu, enum dxlift_stage stage, struct spirv code, const char *stem);

#endif
