/* One call's request, with its chain and options gathered in one place. */
#ifndef DXLIFT_VKD3D_CALL_H
#define DXLIFT_VKD3D_CALL_H

#include "abi.h"
#include "adapter/verdict.h"

enum entry_point {
    ENTRY_COMPILE,
    ENTRY_SCAN,
    ENTRY_COUNT
};

/* The parameters that the adapter acts on. */
struct parameters {
    struct dxlift_parameter sample_count;
    float point_size;
    /* Bit n: stage n is affected by Direct3D 9 state that dxlift does not model. */
    uint32_t fixed_function_stages;
};

struct call {
    enum entry_point entry;
    const struct abi_request *request; /* NULL if the client passed something else. */

    /* Never NULL: where a struct is not chained, these point to an empty one. */
    const struct abi_interface *interface;
    const struct abi_offsets *offsets;
    const struct abi_target *target;
    const struct abi_stream_output *stream_output;

    /* NULL where not chained. */
    const struct abi_parameters *parameter_list;
    const struct abi_varyings *varyings;
    struct abi_descriptors *descriptors;
    struct abi_signatures *signatures;
    struct abi_sampler_pairs *sampler_pairs;
    struct abi_tessellation *tessellation;

    uint32_t api_version;
    bool storage_buffer_uavs;
    bool lower_left_origin;
    bool implies_late_point_size; /* By the option's default alone. */
    uint64_t features;            /* enum dxlift_feature */
    struct parameters parameters;

    struct verdict verdict;
};

/* Every step of serving a call returns false once it has given a verdict other than
 * OUTCOME_SERVED. These give one. */
bool call_fail(struct call *call, enum abi_result result, const char *reason);
bool call_pass_on(struct call *call, enum outcome outcome, const char *reason);
bool call_out_of_memory(struct call *call);

#endif
