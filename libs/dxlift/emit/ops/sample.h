/* Sampling and gathering. */
#ifndef DXLIFT_SAMPLE_H
#define DXLIFT_SAMPLE_H

#include "emit/core/compose.h"

/* What `lod` gives, before its swizzle. The sampler's operand follows `resource`. */
INTERNAL void query_levels(struct emitter *e, const struct operand *resource,
        const struct component *coordinates, struct component levels[4]);

#endif
