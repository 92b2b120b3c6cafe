/* What the emitters keep from one instruction to the next. */
#ifndef DXLIFT_OPS_STATE_H
#define DXLIFT_OPS_STATE_H

#include "scan/shader.h"

struct frame;
struct gradient_trace;
struct hoisted;
struct planned_inst;

struct ops_state {
    struct frame *frame;             /* flow.c: the innermost open construct. */
    uint32_t discarded;              /* discard.c */
    bool has_chosen_half_conversion; /* convert.c */
    bool has_plans;                  /* plan.c */

    /* These are NULL in most translations. */
    const struct planned_inst *plan; /* derivative.c */
    struct hoisted *hoisted;
    struct gradient_trace *gradient_trace; /* bias.c */
    const uint16_t *barriers;              /* hazard.c */

    /* geometry.c */
    uint32_t vertex_count;
    uint32_t emit_functions[MAX_STREAMS];
};

#endif
