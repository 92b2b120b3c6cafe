/* Checks the host's bindings and parameters. */
#ifndef DXLIFT_BINDING_TABLE_H
#define DXLIFT_BINDING_TABLE_H

#include "base/diag.h"

INTERNAL bool check_host_data(const struct dxlift_options *options,
        const struct dxlift_reflection *info, struct diag *diag);

#endif
