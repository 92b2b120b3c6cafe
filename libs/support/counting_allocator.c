#include "support/counting_allocator.h"

#include <stdlib.h>

/* Each block keeps its size in a header of one uint64_t, which leaves it 8-aligned. */
static void *counted_allocate(void *user, size_t size)
{
    struct allocation_counts *counts = user;
    uint64_t *header;

    if (++counts->calls == counts->failing_call)
        return NULL;
    header = malloc(sizeof(*header) + size);
    if (!header)
        return NULL;
    *header = size;
    counts->held += size;
    if (counts->held > counts->peak)
        counts->peak = counts->held;
    return header + 1;
}

static void counted_release(void *user, void *block)
{
    struct allocation_counts *counts = user;
    uint64_t *header = (uint64_t *)block - 1;

    counts->held -= (size_t)*header;
    free(header);
}

struct dxlift_allocator counting_allocator(struct allocation_counts *counts)
{
    return (struct dxlift_allocator){counted_allocate, counted_release, counts};
}
