/* Random options of a host: mostly such as fit the shader, so that most calls reach a module. */
#ifndef DXLIFT_FUZZ_HOST_H
#define DXLIFT_FUZZ_HOST_H

#include "dice.h"

enum {
    MAX_HOST_BINDINGS = 64,
    MAX_HOST_ELEMENTS = 40,
    MAX_HOST_CAPTURES = 6,
};

struct host {
    struct dxlift_options options;
    struct dxlift_binding bindings[MAX_HOST_BINDINGS];
    struct dxlift_signature previous;
    struct dxlift_signature_element elements[MAX_HOST_ELEMENTS];
    struct dxlift_stream_output_entry captures[MAX_HOST_CAPTURES];
};

/* The options point into `host` and into `shader`. */
void draw_host(struct host *host, const struct dxlift_reflection *shader, struct dice *dice);

#endif
