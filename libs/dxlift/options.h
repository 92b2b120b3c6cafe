/* Checks what a host passes, so that the emitters can trust it. */
#ifndef DXLIFT_OPTIONS_H
#define DXLIFT_OPTIONS_H

#include "base/diag.h"

/* `stage` decides which bindings must keep apart in push data. */
INTERNAL bool check_options(
        const struct dxlift_options *options, uint32_t stage, struct diag *diag);

#endif
