/* Finds varying control flow in a module, from its blocks and values alone. It shares nothing with
 * the library's analysis: a block is varying from a varying branch up to its post-dominator. */
#ifndef DXLIFT_TESTS_VARYING_FLOW_H
#define DXLIFT_TESTS_VARYING_FLOW_H

#include "support/spirv_module.h"

/* Instructions in varying flow. */
struct flow_census {
    /* Derivatives, explicit or implicit, of what is computed from only inputs and constants. */
    unsigned movable_derivatives;
    unsigned other_derivatives;
    unsigned control_barriers;
    unsigned memory_barriers;
};

struct flow_census take_flow_census(const struct spirv_module *module);

#endif
