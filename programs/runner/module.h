/* What is done with a finished module: dumping, validating and disassembling it. */
#ifndef DXLIFT_RUNNER_MODULE_H
#define DXLIFT_RUNNER_MODULE_H

#include "translate.h"

void dump_module(struct test *t, const struct translation *translation);
void validate_module(struct test *t, const struct translation *translation);
/* Those of `features` whose modules a validator in use can read. */
uint64_t validated_features(const struct test *t, uint64_t features);
char *disassemble_module(struct test *t, const struct translation *translation);

#endif
