/* One sample on the device, against the interpreter. */
#ifndef DXLIFT_REFERENCE_COMPARE_H
#define DXLIFT_REFERENCE_COMPARE_H

#include "harness/gpu.h"
#include "sample.h"

enum verdict {
    VERDICT_SAME,
    VERDICT_REFUSED,
    VERDICT_INVALID,
    VERDICT_NOT_RUN,
    VERDICT_DIFFERENT,
};

struct trial {
    struct gpu *gpu;
    enum dxlift_target target;
    uint64_t switches; /* Those that change no result of a program without races. */
    uint64_t granted_features;
    bool variables; /* Translate with DXLIFT_SWITCH_VARIABLES. */
};

struct comparison {
    enum verdict verdict;
    char reason[200]; /* One line; empty for VERDICT_SAME. */
};

/* The interpreter must be able to finish the sample. */
struct comparison compare(const struct trial *trial, const struct sample *sample);

#endif
