/* What the emitters keep from one instruction to the next. */
#ifndef DXLIFT_OPS_STATE_H
#define DXLIFT_OPS_STATE_H

#include "scan/shader.h"

struct frame;

struct ops_state {
    struct frame *frame;             /* flow.c: the innermost open construct. */
    uint32_t discarded;              /* discard.c */
    bool has_chosen_half_conversion; /* convert.c */
    uint32_t sample_positions;       /* query.c */

    /* geometry.c */
    uint32_t vertex_count;
    uint32_t emit_functions[MAX_STREAMS];
};

#endif
