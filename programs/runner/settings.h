/* What the command line asks for. */
#ifndef DXLIFT_RUNNER_SETTINGS_H
#define DXLIFT_RUNNER_SETTINGS_H

#include <stdbool.h>

#include "dxlift.h"

enum {
    MAX_VARIANTS = 16,
    EXIT_USAGE = 2
};

struct variant {
    const char *name; /* NULL for the defaults. */
    enum dxlift_target target;
    uint64_t switches;
    uint64_t granted_features;
};

struct settings {
    const char *device;
    const char *case_filter;
    const char *dump_folder;
    const char *search_folder;
    const char *spirv_val;
    char *allowed_skips; /* The text of that file; NULL allows all. */
    struct variant variants[MAX_VARIANTS];
    unsigned variant_count;
    unsigned timeout;
    bool verbose;
    bool expand; /* Print the cases, and run none. */
};

#endif
