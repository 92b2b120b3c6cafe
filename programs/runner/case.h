/* Running one case, in one variant. */
#ifndef DXLIFT_RUNNER_CASE_H
#define DXLIFT_RUNNER_CASE_H

#include "test.h"

enum verdict {
    VERDICT_PASSED,
    VERDICT_FAILED,
    VERDICT_SKIPPED,
    VERDICT_COUNT
};

/* Prints why a case fails or is skipped. It resets `gpu` afterwards. */
enum verdict run_case(struct gpu *gpu, const struct settings *settings,
        const struct test_case *test_case, const struct variant *variant);

#endif
