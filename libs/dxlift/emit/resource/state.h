/* What emit/resource keeps during a translation. */
#ifndef DXLIFT_RESOURCE_STATE_H
#define DXLIFT_RESOURCE_STATE_H

#include "base/base.h"

enum {
    HOST_PARAMETERS = 8,
    KNOWN_PRODUCTS = 32
};

struct bound_resource;
struct immediate_layout;

struct product {
    uint32_t id;
    uint8_t factors[4];
};

struct resource_state {
    /* binding.c */
    struct bound_resource *bound; /* Per resource of the shader, and then the counters. */
    uint32_t bound_count;
    bool has_wrapped;
    bool has_typed_stores; /* To a UAV with no atomic, which would give it a format. */
    uint32_t uav_flags[2]; /* Of all the used UAVs that are textures, and that are buffers. */
    uint32_t uav_counts[2];
    bool has_read_only_uav[2];

    /* host.c */
    struct dxlift_used_binding *used_bindings;
    uint32_t used_binding_count;
    uint32_t host_buffer_count;
    uint32_t loaded_parameters; /* A bit for each. */
    uint32_t push_first;        /* In bytes. */
    uint32_t push_end;
    uint32_t push_variable;
    uint32_t offset_variable;
    uint32_t parameters[HOST_PARAMETERS];
    uint32_t specialization_ids[HOST_PARAMETERS];
    uint32_t specializations[HOST_PARAMETERS];
    uint32_t specialization_count;

    /* factor.c; a later product may take an earlier one's place. */
    struct product products[KNOWN_PRODUCTS];

    /* cbuffer.c */
    uint32_t found_constants;

    /* icb.c */
    struct immediate_layout *immediate;

    /* shared_memory.c */
    uint32_t *shared_variables;
};

#endif
