/* The immediate constant buffer. */
#ifndef DXLIFT_IMMEDIATE_H
#define DXLIFT_IMMEDIATE_H

#include "emit/index.h"

/* Fills at least the components of `reg` that are in `mask`. An index past the end reads 0. */
INTERNAL void read_immediate(
        struct emitter *e, struct lane index, unsigned mask, struct lane reg[4]);

#endif
