/* What is done with a finished module: dumping, validating and disassembling it. */
#ifndef DXLIFT_RUNNER_MODULE_H
#define DXLIFT_RUNNER_MODULE_H

#include "translate.h"

void dump_module(struct test *t, const struct translation *translation);
void validate_module(struct test *t, const struct translation *translation);
char *disassemble_module(struct test *t, const struct translation *translation);

#endif
