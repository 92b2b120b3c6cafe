/* Programs of one shape each that can be made at any size. */
#ifndef DXLIFT_LIMITS_SHAPES_H
#define DXLIFT_LIMITS_SHAPES_H

#include <stdio.h>

#include "dxlift_text.h"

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

/* The parts of a compute program in which r0 varies, and what is left in it is stored.
 * begin_compute() is the next two together, for a program with no declarations of its own. */
void begin_compute(FILE *out, unsigned temp_count);
void declare_compute(FILE *out);
void begin_body(FILE *out, unsigned temp_count);
void end_compute(FILE *out);

void repeat(FILE *out, const char *lines, unsigned count);

#endif
