/* The section on a rival: a translator that is built elsewhere and leaves its work in a folder. */
#ifndef DXLIFT_BENCH_RIVAL_H
#define DXLIFT_BENCH_RIVAL_H

#include "bench.h"

/* Fills in what index.tsv says of each shader. One that it leaves out is an error. */
bool read_rival_index(struct bench *bench);

/* The result has no code after a failure. Release it with release_module(). */
struct spirv read_rival_module(const struct bench *bench, const struct shader *shader);

/* Of the shaders that were compiled. */
void print_rival_table(const struct bench *bench, const char *device);

#endif
