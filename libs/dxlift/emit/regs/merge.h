/* Where control flow joins: the end of an if, a loop or a switch, and a loop's next iteration.
 *
 * A merge carries the components that its construct writes and that are live there. Every SSA
 * register always names a value that dominates the current block. */
#ifndef DXLIFT_MERGE_H
#define DXLIFT_MERGE_H

#include "emit/regs/regs.h"

/* The SSA registers that a construct writes. */
struct written_registers {
    const uint8_t *set;
    uint8_t *numbers;
    unsigned count;
};

/* Components of one register that cross a merge as one value. */
struct phi {
    uint8_t number;
    uint8_t mask;
    uint8_t type;
};

struct edge {
    struct edge *next;
    uint32_t block;
    uint32_t ids[]; /* One for each phi. */
};

struct merge {
    const struct written_registers *written;
    struct phi *phis;
    struct edge *edges;
    /* With one predecessor there are no phis, and these are the registers as it left them. */
    struct component *sole_source;
    uint32_t **back_edge; /* For a loop's header: the word of each phi that is still unknown. */
    uint32_t label;
    uint32_t edge_count;
    unsigned phi_count;
    bool has_one_predecessor;
};

INTERNAL void list_written(
        struct emitter *e, const struct construct *construct, struct written_registers *written);
/* The copy may be NULL, which restores nothing. */
INTERNAL struct component *save_registers(
        struct emitter *e, const struct written_registers *written);
INTERNAL void restore_registers(
        struct emitter *e, const struct written_registers *written, const struct component *saved);

INTERNAL void init_merge(struct emitter *e, struct merge *merge,
        const struct written_registers *written, const uint8_t *live, bool has_one_predecessor);
/* Call before the merge instruction and the branch that end the current block. */
INTERNAL void add_edge(struct emitter *e, struct merge *merge);
/* Starts the merge's block, with the registers as its edges leave them. */
INTERNAL void begin_merge_block(struct emitter *e, struct merge *merge);

/* `continue_target` is the merge of the loop's continue block, from which its one back edge starts.
 */
INTERNAL void begin_loop_header(struct emitter *e, struct merge *continue_target, uint32_t header);
INTERNAL void emit_back_edge(struct emitter *e, struct merge *continue_target, uint32_t header);

#endif
