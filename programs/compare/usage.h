/* How a shader uses each word that it reads. DXBC's memory has no types, and a float's bits as a
 * loop count, or a small integer's as a float, make a run that shows nothing. This is a guess:
 * a wrong one makes a run dull or long, and never makes two translations differ. */
#ifndef DXLIFT_COMPARE_USAGE_H
#define DXLIFT_COMPARE_USAGE_H

#include "listing.h"

enum use_flag {
    USE_FLOAT = 1 << 0,
    USE_INTEGER = 1 << 1,
    USE_BITS = 1 << 2,   /* Masked, shifted or counted. */
    USE_HALVES = 1 << 3, /* Two 16-bit floats. */
    USE_CONDITION = 1 << 4,
    USE_LOOP_EXIT = 1 << 5, /* It helps to decide when a loop ends. */
    USE_EQUALITY = 1 << 6,  /* It is compared with `literal`. */
    USE_TRUNCATED = 1 << 7, /* A float that becomes an integer. */
    USE_EXTENT = 1 << 8,    /* It limits a thread ID, or is the pitch that one is multiplied by. */
    USE_STORED_FLOAT = 1 << 9,
    USE_STORED_OTHER = 1 << 10
};

struct use {
    uint32_t flags;
    uint32_t literal;
};

/* The words of a constant buffer or of one structure. Other resources have one for all. */
struct uses {
    struct use *words;
    uint32_t count;
};

enum {
    INTERFACE_REGISTERS = 32,
    MAX_CONSTANT_BYTES = 65536
};

/* Of a typed view. Mixed and double types are read as unsigned words. */
static inline bool holds_integers(const struct dxlift_resource *resource)
{
    return resource->return_type > DXLIFT_RETURN_SNORM
            && resource->return_type != DXLIFT_RETURN_FLOAT;
}

/* One entry for each of the reflection's resources, then one for the input registers. */
const struct uses *find_uses(
        struct gpu *gpu, const struct listing *listing, const struct dxlift_reflection *reflection);

#endif
