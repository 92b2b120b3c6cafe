/* GLSL through glslang. This and multisample.h exist only where `have_glslang` is set. */
#ifndef DXLIFT_HARNESS_GLSL_H
#define DXLIFT_HARNESS_GLSL_H

#include "harness/pipeline.h"

/* Compiles for Vulkan 1.1. A source with no #version is version 450. */
struct spirv compile_glsl(struct gpu *gpu, enum dxlift_stage stage, const char *source);

/* A vertex shader whose first three vertices cover the viewport, clockwise, at a given depth and
 * clip-space w. Locations 0 to 3 get (u, v, 0, 1), from (0, 0) at the top left. */
struct spirv covering_vertex_shader(struct gpu *gpu, float z, float w);

#endif
