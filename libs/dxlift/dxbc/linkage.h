/* The IFCE chunk: the classes, instances and interfaces of dynamic linkage. */
#ifndef DXLIFT_LINKAGE_H
#define DXLIFT_LINKAGE_H

#include "base/arena.h"
#include "dxbc/container.h"

/* The program runs without the chunk, so a damaged one gives only a warning, and empty lists. Names
 * point into the chunk. */
INTERNAL void linkage_parse(
        const struct chunk *chunk, struct arena *arena, struct dxlift_class_linkage *linkage);

#endif
