/* The runner as dxlift's host: it translates stages and puts resources where the bindings say. */
#ifndef DXLIFT_RUNNER_HOST_H
#define DXLIFT_RUNNER_HOST_H

#include "test.h"

/* Prepares the compute shader if `draw` is NULL, and otherwise the graphics stages. */
struct program build_program(struct test *t, const struct draw *draw);

/* The members of the options come first, and then their list. */
struct dxlift_parameter *case_parameter(struct test *t, unsigned index);

#endif
