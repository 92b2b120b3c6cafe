/* Checks what the host says of the stage before: a module's report, or vertex attributes. */
#ifndef DXLIFT_PRODUCER_H
#define DXLIFT_PRODUCER_H

#include "base/diag.h"

enum {
    MAX_PATCH_LOCATION = 1024,
    MAX_REPORTED_VARYINGS = 2048
};

/* The outputs of `producer`, for a stage that comes after it. */
INTERNAL bool check_producer(
        const struct dxlift_stage_io *producer, uint32_t consumer, struct diag *diag);
INTERNAL bool check_attributes(const struct dxlift_options *options, struct diag *diag);

#endif
