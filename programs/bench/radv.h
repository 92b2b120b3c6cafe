/* Mesa's AMD compiler on its null device, which needs no GPU and can only create pipelines. */
#ifndef DXLIFT_BENCH_RADV_H
#define DXLIFT_BENCH_RADV_H

#include "bench.h"

/* Opens a `gpu` that has a device and nothing more. It needs gpu_close() even after a failure. */
bool radv_open(struct gpu *gpu, bool graphics);

/* Compiles a compute, vertex or pixel shader, and gives the seconds that it took. Counting machine
 * instructions takes time, so `instructions` may be NULL. Errors stick to `gpu`. */
double radv_compile(
        struct gpu *gpu, enum dxlift_stage stage, struct spirv code, uint64_t *instructions);

#endif
