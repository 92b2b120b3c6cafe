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
    IN_VIEW_INDEX,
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

struct indexed_read;
struct input_source;
struct output_part;
struct patch_place;
struct previous_stage;

struct varying_list {
    struct dxlift_varying *entries;
    uint32_t count;
};

struct io_state {
    /* report.c */
    struct varying_list reported_inputs;
    struct varying_list reported_outputs;
    size_t reported_name_size;

    /* previous.c */
    struct previous_stage *previous; /* NULL if the host does not describe it. */

    /* interface.c */
    uint32_t builtins[BUILTIN_COUNT];

    /* patch.c */
    struct patch_place *patch_places;

    /* samples.c and interpolation.c */
    uint32_t sample_positions;
    uint32_t moved_position;
    uint32_t centroid_offset;

    /* input_map.c */
    uint8_t input_clip_count;
    uint8_t input_cull_count;
    struct input_source *input_sources;
    struct input_source *patch_sources;
    uint32_t input_vertices;    /* The length of the input arrays; 0 where there are none. */
    uint32_t readable_vertices; /* Those of them that the shader can name. */

    /* input.c and indexed.c */
    uint32_t phase_instance;
    uint32_t indexed_read_count;
    struct indexed_read *indexed_reads;

    /* output.c */
    uint32_t *output_variables;
    struct output_part *output_parts;
    uint32_t output_part_count;
    uint8_t dropped_streams;
    bool writes_point_size;
};

#endif
