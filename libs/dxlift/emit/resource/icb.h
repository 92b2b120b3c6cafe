/* The immediate constant buffer. */
#ifndef DXLIFT_ICB_H
#define DXLIFT_ICB_H

#include "emit/core/index.h"

/* Fills at least the components of `reg` that are in `mask`. An index past the end reads 0. */
INTERNAL void read_immediate(
        struct emitter *e, struct component index, unsigned mask, struct component reg[4]);

#endif
