/* The file of features whose lack may skip a case. Each line is "FEATURE # reason". */
#ifndef DXLIFT_RUNNER_SKIPS_H
#define DXLIFT_RUNNER_SKIPS_H

#include <stdbool.h>

/* Returns the text, from malloc(), or prints what is wrong and returns NULL. */
char *read_allowed_skips(const char *path);

bool skip_is_allowed(const char *list, const char *feature);

#endif
