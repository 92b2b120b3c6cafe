/* The accesses of a compute shader to shared memory and UAVs, and which of them can touch a word
 * that another thread of the group touches. */
#ifndef DXLIFT_ACCESSES_H
#define DXLIFT_ACCESSES_H

#include "analysis/regions.h"

enum {
    MAX_ACCESSES = 256, /* Equal ones count once, and the number 0 stands for none. */
    ACCESS_SET_SIZE = MAX_ACCESSES / 8,
};

struct access_set {
    uint8_t bits[ACCESS_SET_SIZE];
};

struct access_table {
    uint8_t *numbers; /* By instruction. */
    /* By number: those whose order against it can change a result. */
    struct access_set *conflicts;
    struct access_set of_shared_memory;
    struct access_set of_uavs;
};

/* `memories` has SYNC_SHARED, SYNC_UAV_GROUP or both: what to look at. */
INTERNAL bool find_accesses(struct access_table *table, const struct regions *regions,
        unsigned memories, struct arena *arena);

static inline void add_access(uint8_t *set, unsigned number)
{
    set[number / 8] |= (uint8_t)(1 << number % 8);
}

#endif
