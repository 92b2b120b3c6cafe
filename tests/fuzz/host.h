/* Random options of a host: mostly such as fit the shader, so that most calls reach a module. */
#ifndef DXLIFT_FUZZ_HOST_H
#define DXLIFT_FUZZ_HOST_H

#include "dice.h"

enum {
    MAX_HOST_BINDINGS = 64,
    MAX_HOST_ELEMENTS = 40,
    MAX_HOST_CAPTURES = 6,
    HOST_LISTED_PARAMETERS = DXLIFT_INDEX_VIEW_VIEWPORTS + 1,
};

/* Older validators cannot read a module that uses one of these, so they are granted less often. */
#define NEWEST_FEATURES                                                                            \
    (DXLIFT_FEATURE_FMA | DXLIFT_FEATURE_FMA64 | DXLIFT_FEATURE_RAW_ACCESS_CHAINS)

struct host {
    struct dxlift_options options;
    struct dxlift_binding bindings[MAX_HOST_BINDINGS];
    struct dxlift_parameter parameters[HOST_LISTED_PARAMETERS];
    struct dxlift_stage_io previous_io;
    struct dxlift_varying varyings[MAX_HOST_ELEMENTS];
    struct dxlift_vertex_attribute attributes[MAX_HOST_ELEMENTS];
    struct dxlift_signature previous;
    struct dxlift_signature_element elements[MAX_HOST_ELEMENTS];
    struct dxlift_stream_output_entry captures[MAX_HOST_CAPTURES];
};

/* The options point into `host` and into `shader`. */
void draw_host(struct host *host, const struct dxlift_reflection *shader, struct dice *dice);

#endif
