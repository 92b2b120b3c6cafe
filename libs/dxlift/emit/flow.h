/* Structured control flow. */
#ifndef DXLIFT_FLOW_H
#define DXLIFT_FLOW_H

#include "emit/merge.h"

/* An open if, loop or switch. The outermost frame stands for the function. */
struct frame {
    const struct construct *construct;
    struct written_registers written;
    const struct lane *entry_slots; /* Each later arm starts from these again. */
    struct merge exit;
    struct merge repeat;
    struct merge *break_to;
    struct merge *continue_to;
    uint32_t label;      /* Of an if's else, a loop's header, or a switch's default. */
    uint32_t *next_case; /* The words of OpSwitch that are still to be filled. */
};

INTERNAL bool init_flow(struct emitter *e);

/* Ids are given out on demand, since a call may come before its function. */
INTERNAL uint32_t function_id(struct emitter *e, uint32_t function);

/* Writes OpSwitch with room for `count` pairs of a value and a label, and returns the place of
 * those; NULL on failure. */
INTERNAL uint32_t *begin_switch(struct emitter *e, uint32_t selector, uint32_t merge,
        uint32_t default_label, uint32_t count);

/* A loop whose counter is not a register: from `first` in steps, while below `limit`. */
struct counted_loop {
    struct value counter;
    uint32_t *back_edge;
    uint32_t header;
    uint32_t repeat;
    uint32_t merge;
};

INTERNAL struct counted_loop begin_counted_loop(
        struct emitter *e, struct lane first, uint32_t limit);
INTERNAL void end_counted_loop(struct emitter *e, const struct counted_loop *loop, uint32_t step);

#endif
