/* What the user asks for through environment variables: counts, a log, dumps and the fallback. */
#ifndef DXLIFT_ADAPTER_REPORT_H
#define DXLIFT_ADAPTER_REPORT_H

#include "adapter/verdict.h"

enum {
    MAX_ENTRY_POINTS = 2
};

struct adapter_names {
    const char *library;   /* Starts every line. */
    const char *variables; /* Starts the name of every environment variable. */
    const char *entry_points[MAX_ENTRY_POINTS];
};

/* Comes before any other function here. The first call reads the environment. `names` is the same
 * in every call, and is kept. */
PRIVATE void report_start(const struct adapter_names *names);

PRIVATE bool fallback_is_allowed(void);

/* Whether a log or a dump will show a shader's name. If not, the adapter need not compute it. */
PRIVATE bool report_shows_names(void);

/* 64-bit FNV-1a. A container's own checksum will not do as its name, since it may be the fault. */
PRIVATE uint64_t report_hash(const void *data, size_t size);

/* Dumps the source. Call it before dxlift reads that, so that even a crash leaves it behind. */
PRIVATE void report_source(uint64_t name, const void *data, size_t size);
PRIVATE void report_module(uint64_t name, const void *data, size_t size);

/* Counts and logs the verdict. `name` is NULL where the source is not DXBC. */
PRIVATE void report_verdict(unsigned entry, const struct verdict *verdict, const uint64_t *name);

#endif
