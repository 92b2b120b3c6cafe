/* A shader's data flow: a node for each component that an instruction writes or loads. */
#ifndef DXLIFT_COMPARE_FLOW_H
#define DXLIFT_COMPARE_FLOW_H

#include "usage.h"

enum {
    MAX_NODE_SOURCES = 4
};

struct node {
    struct use use;                     /* By the instructions that read it. */
    uint32_t passes;                    /* The flags that its sources inherit. */
    uint32_t sources[MAX_NODE_SOURCES]; /* Node 0 stands for none. */
    uint32_t other_path;                /* The same register on another path to its readers. */
    uint32_t last_read;                 /* The number of nodes at that time. */
    uint32_t factor;                    /* It is a multiple of this, if not 0. */
    bool is_float;
    bool is_position; /* It comes from a thread ID. */

    /* A load or a store names its place: `word`, and every `step` words from there if not 0. */
    char file; /* 'c', 't', 'u' or 'v', or 0. */
    uint32_t number;
    uint32_t word;
    uint32_t step;
};

/* Each node's `use` includes what it inherits. The nodes last until gpu_reset(). */
const struct node *trace_flow(struct gpu *gpu, const struct listing *listing, uint32_t *count);

#endif
