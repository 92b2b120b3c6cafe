/* Checks the options that describe the pipeline. */
#ifndef DXLIFT_PIPELINE_STATE_H
#define DXLIFT_PIPELINE_STATE_H

#include "base/diag.h"

INTERNAL bool check_pipeline_state(
        const struct dxlift_options *options, uint32_t stage, struct diag *diag);

#endif
