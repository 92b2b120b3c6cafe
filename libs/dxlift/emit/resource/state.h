/* What emit/resource keeps during a translation. */
#ifndef DXLIFT_RESOURCE_STATE_H
#define DXLIFT_RESOURCE_STATE_H

#include "base/base.h"

enum {
    HOST_PARAMETERS = 8
};

struct bound_resource;
struct immediate_layout;

struct resource_state {
    /* binding.c */
    struct bound_resource *bound; /* Per resource of the shader, and then the counters. */

    /* host.c */
    struct dxlift_used_binding *used_bindings;
    uint32_t used_binding_count;
    uint32_t push_first; /* In bytes. */
    uint32_t push_end;
    uint32_t push_variable;
    uint32_t offset_variable;
    uint32_t parameters[HOST_PARAMETERS];
    uint32_t specialization_ids[HOST_PARAMETERS];
    uint32_t specializations[HOST_PARAMETERS];
    uint32_t specialization_count;

    /* icb.c */
    struct immediate_layout *immediate;

    /* buffer.c */
    uint32_t *shared_variables;
};

#endif
