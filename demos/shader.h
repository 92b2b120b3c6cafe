/* From a file in demos/shaders to SPIR-V. */
#ifndef DXLIFT_DEMOS_SHADER_H
#define DXLIFT_DEMOS_SHADER_H

#include "harness/pipeline.h"

/* Assembles NAME.asm, translates it for the device, and prints its sizes and the time that the
 * translation took. The code lasts until gpu_reset(), and a failure is recorded in `gpu`. */
struct spirv load_shader(struct gpu *gpu, const char *name, const struct dxlift_binding *bindings,
        uint32_t binding_count);

#endif
