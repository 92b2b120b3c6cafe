/* A forward dataflow analysis of a set of bits, which paths unite where they join.
 *
 * It repeats a loop until its header's set stops growing, and follows each call. That could take
 * exponential time, so the work has a budget. Once that is spent, every bit counts as set at a
 * loop's header and on both sides of a call, and one more visit of each instruction ends it. */
#ifndef DXLIFT_DATAFLOW_H
#define DXLIFT_DATAFLOW_H

#include "analysis/regions.h"

struct dataflow;

typedef void dataflow_hook(struct dataflow *flow, const struct inst *inst);

/* A client embeds this at the start of its own state, and sets the first five members. */
struct dataflow {
    const struct regions *regions;
    uint8_t *set; /* At the instruction at hand. */
    size_t size;  /* A multiple of 8. */
    /* Sees each instruction, before any flow that it causes. */
    dataflow_hook *visit;
    /* Sees the end of a construct, or a call, again when its paths have joined. May be NULL. */
    dataflow_hook *resume;

    const struct region *region; /* The innermost one. That of `if` and the like is the outer. */
    bool repeats;                /* `visit` may set it at `endloop`, for one more round. */
    bool is_saturated;           /* The budget is spent. */
    uint8_t *region_sets;
    int64_t budget;
};

/* Runs from the start of the main function. */
INTERNAL bool run_dataflow(struct dataflow *flow, struct arena *arena);

#endif
