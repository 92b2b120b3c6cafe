/* Checks what a host passes, so that the emitters can trust it. */
#ifndef DXLIFT_OPTIONS_H
#define DXLIFT_OPTIONS_H

#include "base/diag.h"

/* Fails for options of a later release. */
INTERNAL bool check_known_options(const struct dxlift_options *options, struct diag *diag);

/* The shader decides which bindings and parameters must keep apart in push data. */
INTERNAL bool check_options(const struct dxlift_options *options,
        const struct dxlift_reflection *info, struct diag *diag);

#endif
