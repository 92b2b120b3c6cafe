/* Programs of one shape each that can be made at any size. */
#ifndef DXLIFT_LIMITS_SHAPES_H
#define DXLIFT_LIMITS_SHAPES_H

#include <stdio.h>

#include "dxlift_text.h"

/* Every call of these tests has the switches that add an analysis. */
#define ANALYSIS_SWITCHES                                                                          \
    (DXLIFT_SWITCH_INSERT_BARRIERS | DXLIFT_SWITCH_INSERT_UAV_BARRIERS                             \
            | DXLIFT_SWITCH_GRADIENTS_AS_BIAS)

typedef void shape_writer(FILE *out, unsigned size);

struct shape {
    const char *name;
    shape_writer *write;
    unsigned size; /* Ten times this is still within the limits. */
};

/* Ends with a NULL name. */
extern const struct shape shapes[];

/* Ends the process if the assembler refuses the text. */
struct dxlift_text_result assemble_shape(shape_writer *write, unsigned size);

/* Those that also serve to reach a limit. */
shape_writer straight_code, breaks, continues, huge_switch, deep_nesting, temps, immediate_buffer,
        indexable_temps, function_tables;

/* flow_shapes.c */
shape_writer long_slices, many_anchors, nested_selects, slow_convergence, registers_and_merges,
        sampling_subroutines, distinct_accesses, hazards_in_loops, hazards_in_subroutines;

/* The parts of a compute program in which r0 varies, and what is left in it is stored.
 * begin_compute() is the next two together, for a program with no declarations of its own. */
void begin_compute(FILE *out, unsigned temp_count);
void declare_compute(FILE *out);
void begin_body(FILE *out, unsigned temp_count);
void end_compute(FILE *out);

void repeat(FILE *out, const char *lines, unsigned count);

#endif
