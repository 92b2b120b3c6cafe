/* Running one shader under both translations, and judging the results. */
#ifndef DXLIFT_COMPARE_JUDGE_H
#define DXLIFT_COMPARE_JUDGE_H

#include "harness/gpu.h"
#include "settings.h"

enum verdict {
    VERDICT_SAME,
    VERDICT_EMPTY,
    VERDICT_NOT_DETERMINISTIC,
    VERDICT_DIFFERENT,
    VERDICT_SKIPPED,
    VERDICT_FAILED,
    VERDICT_COUNT
};

struct report {
    /* What is being done, for whoever finds the process dead. Each step sets an alarm. */
    char step[64];
    enum verdict verdict;
    char details[512];
};

/* `gpu` needs gpu_reset() afterwards. */
void judge_shader(
        struct gpu *gpu, const struct settings *settings, const char *path, struct report *report);

#endif
