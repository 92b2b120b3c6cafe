/* An allocator that counts, and fails on request. Its blocks come filled with a pattern. */
#ifndef DXLIFT_LIMITS_TRACKER_H
#define DXLIFT_LIMITS_TRACKER_H

#include "dxlift.h"

struct tracker {
    size_t fail_at; /* The one request to refuse, counted from 1; 0 for none. */
    size_t requests;
    size_t blocks; /* Not yet released, as are `bytes`. */
    size_t bytes;
    size_t peak;
};

struct dxlift_options tracked_options(struct tracker *tracker);

#endif
