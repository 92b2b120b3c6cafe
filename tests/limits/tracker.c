#include "tracker.h"

#include <stdlib.h>
#include <string.h>

/* Blocks get the 8-byte alignment that the interface asks for, and no more. */
static void *tracked_allocate(void *user, size_t size)
{
    struct tracker *tracker = user;
    uint64_t *header;

    if (++tracker->requests == tracker->fail_at)
        return NULL;
    header = malloc(sizeof(*header) + size);
    if (!header)
        abort();
    *header = size;
    tracker->blocks++;
    tracker->bytes += size;
    if (tracker->peak < tracker->bytes)
        tracker->peak = tracker->bytes;
    return memset(header + 1, 0xa5, size);
}

static void tracked_release(void *user, void *block)
{
    struct tracker *tracker = user;
    uint64_t *header = (uint64_t *)block - 1;

    tracker->blocks--;
    tracker->bytes -= (size_t)*header;
    free(header);
}

struct dxlift_options tracked_options(struct tracker *tracker)
{
    return (struct dxlift_options){.allocator = {tracked_allocate, tracked_release, tracker}};
}
