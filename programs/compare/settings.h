#ifndef DXLIFT_COMPARE_SETTINGS_H
#define DXLIFT_COMPARE_SETTINGS_H

#include "dxlift.h"
#include "vkd3d/abi.h"

enum {
    EXIT_USAGE = 2
};

struct settings {
    /* For dxlift's side. */
    enum dxlift_target target;
    uint64_t switches;
    uint64_t granted_features;
    uint64_t withheld_features;
    bool grant_all;

    abi_compile_function *library; /* The reference, or NULL for dxlift's plainest form. */

    uint32_t first_seed;
    uint32_t seed_count;
    uint32_t noise_bits;
    uint32_t timeout; /* In seconds. */
    const char *device;
    const char *dump_folder;
    bool validate;
};

#endif
