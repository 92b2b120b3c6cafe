/* A compute program, as lines of assembly, with the buffers that it starts from. */
#ifndef DXLIFT_REFERENCE_SAMPLE_H
#define DXLIFT_REFERENCE_SAMPLE_H

#include <stdbool.h>
#include <stdio.h>

#include "dxlift_text.h"
#include "interpreter.h"

/* What a shader test leaves in the part of a buffer that it gives no value. */
#define FILLER 0xcdcdcdcdu

enum {
    MAX_LINES = 1024,
    LINE_SIZE = 256,
};

struct sample {
    struct memory memory;
    size_t count;
    char lines[MAX_LINES][LINE_SIZE]; /* The version, then one instruction each. */
};

/* The same seed gives the same sample everywhere, and the interpreter runs it to its end. */
void sample_generate(struct sample *sample, uint64_t seed);

void sample_copy(struct sample *to, const struct sample *from);
void sample_remove_lines(struct sample *sample, size_t first, size_t count);

/* 1 for a line that opens a construct, -1 for one that closes it, otherwise 0. */
int line_depth_change(const char *line);
/* True for else, case and default. */
bool line_starts_arm(const char *line);

/* Ends the process if the assembler refuses the text. */
struct dxlift_text_result sample_assemble(const struct sample *sample);
struct run sample_interpret(const struct sample *sample, struct memory *result);

/* Prints the commands of a .shader_test case that expects the interpreter's results. */
void sample_print_test(const struct sample *sample, FILE *out);

/* Removes as many lines as it can, while the interpreter finishes and `still_fails` holds. */
void sample_shrink(
        struct sample *sample, bool (*still_fails)(const struct sample *, void *), void *context);

#endif
