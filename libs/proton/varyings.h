/* Asks the host where a stage's inputs and outputs are. */
#ifndef DXLIFT_PROTON_VARYINGS_H
#define DXLIFT_PROTON_VARYINGS_H

#include "converter.h"

/* What `options` points to afterwards. Zero it first, and release it even after a failure. */
struct varying_lists {
    struct dxlift_signature moved_inputs;
    struct dxlift_signature_element *elements;
    struct dxlift_stream_output_entry *stream_output;
};

PRIVATE bool map_varyings(
        struct converter *converter, struct varying_lists *lists, struct dxlift_options *options);
PRIVATE void varying_lists_release(struct varying_lists *lists);

#endif
