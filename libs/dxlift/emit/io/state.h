/* What emit/io keeps during a translation. */
#ifndef DXLIFT_IO_STATE_H
#define DXLIFT_IO_STATE_H

#include "base/base.h"

enum builtin {
    IN_POSITION,
    IN_CLIP_DISTANCE,
    IN_CULL_DISTANCE,
    IN_VERTEX_INDEX,
    IN_BASE_VERTEX,
    IN_INSTANCE_INDEX,
    IN_BASE_INSTANCE,
    IN_PRIMITIVE_ID,
    IN_INVOCATION_ID,
    IN_TESS_COORD,
    IN_OUTER_FACTORS,
    IN_INNER_FACTORS,
    IN_FRAG_COORD,
    IN_FRONT_FACING,
    IN_LAYER,
    IN_VIEWPORT,
    IN_SAMPLE_ID,
    IN_SAMPLE_MASK,
    IN_FULLY_COVERED,
    IN_HELPER,
    IN_THREAD_ID,
    IN_GROUP_ID,
    IN_THREAD_IN_GROUP,
    IN_THREAD_INDEX,
    OUT_POSITION,
    OUT_POINT_SIZE,
    OUT_CLIP_DISTANCE,
    OUT_CULL_DISTANCE,
    OUT_LAYER,
    OUT_VIEWPORT,
    OUT_PRIMITIVE_ID,
    OUT_OUTER_FACTORS,
    OUT_INNER_FACTORS,
    OUT_DEPTH,
    OUT_SAMPLE_MASK,
    OUT_STENCIL,
    BUILTIN_COUNT
};

struct input_source;
struct xfb_output;

struct io_state {
    /* interface.c */
    uint32_t builtins[BUILTIN_COUNT];

    /* input_map.c */
    struct input_source *input_sources;
    struct input_source *patch_sources;
    uint32_t *linked_variables;
    uint32_t input_vertices; /* 0 where inputs are not arrays. */
    uint32_t patch_location;
    uint8_t input_clip_count;
    uint8_t input_cull_count;

    /* input.c */
    uint32_t phase_instance;

    /* output.c and xfb.c */
    uint32_t *output_variables;
    struct xfb_output *xfb_outputs;
    uint32_t xfb_output_count;
    uint32_t free_location;
};

#endif
