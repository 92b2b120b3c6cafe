/* Functions and blocks, for control flow that the DXBC program does not spell out. */
#ifndef DXLIFT_CFG_H
#define DXLIFT_CFG_H

#include "emit/core/compose.h"

INTERNAL bool init_functions(struct emitter *e);
/* Ids are given out on demand, since a call may come before its function. */
INTERNAL uint32_t function_id(struct emitter *e, uint32_t function);
/* Opens a function with no parameters, and closes any function. */
INTERNAL void begin_procedure(struct emitter *e, uint32_t id);
INTERNAL void end_procedure(struct emitter *e);

/* An if with no else. */
struct if_block {
    uint32_t from;
    uint32_t merge;
};

INTERNAL struct if_block push_if(struct emitter *e, struct value condition);
INTERNAL void pop_if(struct emitter *e, struct if_block branch);
/* Returns `value` where the code ran, and 0 elsewhere. */
INTERNAL struct value pop_if_phi(struct emitter *e, struct if_block branch, struct value value);

/* Writes OpSwitch with room for `count` pairs of a value and a label, and returns the place of
 * those; NULL on failure. */
INTERNAL uint32_t *begin_switch(struct emitter *e, uint32_t selector, uint32_t merge,
        uint32_t default_label, uint32_t count);

/* A loop whose counter is not a register: from `first` in steps, while below `limit`. */
struct counted_loop {
    struct value counter;
    uint32_t *back_edge;
    uint32_t header;
    uint32_t continue_target;
    uint32_t merge;
};

INTERNAL struct counted_loop begin_counted_loop(
        struct emitter *e, struct component first, uint32_t limit);
INTERNAL void end_counted_loop(struct emitter *e, const struct counted_loop *loop, uint32_t step);

#endif
