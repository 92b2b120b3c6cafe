/* What emit/core keeps during a translation. */
#ifndef DXLIFT_CORE_STATE_H
#define DXLIFT_CORE_STATE_H

#include "emit/core/value.h"
#include "scan/shader.h"

struct cse_entry {
    uint64_t key;
    uint32_t kind;
    uint32_t stamp; /* The id, times 256, plus the depth of the scope that made it. */
};

/* A function's own scope, its constructs, and the branches that an emitter adds within those. */
enum {
    MAX_SCOPES = MAX_NESTING + 4
};

struct core_state {
    /* capability.c */
    uint64_t capabilities[2]; /* A bit for each enum capability that is declared. */
    uint64_t features;
    uint32_t extensions;
    uint32_t error_offset; /* Of the instruction at hand, or 0. */

    /* cse.h */
    struct cse_entry *cse;
    uint32_t cse_bits;
    uint32_t scope_depth;
    uint32_t first_stamps[MAX_SCOPES]; /* Of each open scope. */

    /* cfg.c */
    uint32_t *function_ids;
};

#endif
