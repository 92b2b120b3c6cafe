/* What the stage before writes, in one form, whether the host gives a signature, a module's
 * report or vertex attributes. */
#ifndef DXLIFT_PREVIOUS_H
#define DXLIFT_PREVIOUS_H

#include "dxbc/semantics.h"
#include "emit/io/report.h"
#include "scan/stage_io.h"

struct previous_output {
    struct dxlift_varying varying;
    uint32_t variable;    /* The input that takes it, once that is declared. */
    uint8_t element_mask; /* The components of all the outputs with its semantic. */
};

struct previous_stage {
    struct previous_output *outputs;
    uint32_t count;
    const struct dxlift_stage_io *report; /* Only this form has patch constants. */
    bool by_semantic;
    struct semantic_set semantics;
    /* An index in `outputs` plus 1, for vertices and for patch constants. */
    uint16_t by_component[2][IO_REGISTERS][4];
};

INTERNAL bool init_previous_stage(struct emitter *e);

/* The output that feeds a component of an input, or NULL. `*component` becomes the component in
 * that output's register. */
INTERNAL struct previous_output *find_previous_output(
        const struct emitter *e, const struct varying *input, bool is_patch, unsigned *component);
/* The components that the stage before has in a built-in, or its array's length. */
INTERNAL uint32_t previous_builtin_size(const struct emitter *e, SpvBuiltIn builtin);

static inline bool is_distance(uint32_t system_value)
{
    return system_value == DXLIFT_SV_CLIP_DISTANCE || system_value == DXLIFT_SV_CULL_DISTANCE;
}

#endif
