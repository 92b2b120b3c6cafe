/* An allocator that counts what the library asks of it, and can refuse one call. */
#ifndef DXLIFT_SUPPORT_COUNTING_ALLOCATOR_H
#define DXLIFT_SUPPORT_COUNTING_ALLOCATOR_H

#include "dxlift.h"

struct allocation_counts {
    size_t failing_call; /* Counted from 1; 0 means that none fails. */
    size_t calls;
    size_t held; /* In bytes. */
    size_t peak;
};

/* For one thread at a time. `counts` must outlast every block. */
struct dxlift_allocator counting_allocator(struct allocation_counts *counts);

/* The most that translating a container of this size may hold at a time. */
static inline size_t promised_peak_memory(size_t container_size)
{
    return ((size_t)128 << 10) + 24 * container_size;
}

#endif
