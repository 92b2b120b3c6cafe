/* Ending a test program as skipped, with the reason. */
#ifndef DXLIFT_LIMITS_SKIP_H
#define DXLIFT_LIMITS_SKIP_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* IS_SANITIZED comes from the build. */

enum {
    EXIT_SKIPPED = 77 /* Meson's convention. */
};

static inline void skip_if(bool condition, const char *reason)
{
    if (condition) {
        printf("%s\n0 passed, 0 failed, 1 skipped\n", reason);
        exit(EXIT_SKIPPED);
    }
}

/* For what CI must have. */
static inline _Noreturn void skip_outside_ci(const char *reason)
{
    const char *ci = getenv("CI");

    skip_if(!ci || !*ci, reason);
    printf("%s\n0 passed, 1 failed\n", reason);
    exit(EXIT_FAILURE);
}

#endif
