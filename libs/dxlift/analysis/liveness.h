/* Which results are read, whether as floats, and which registers need phis. */
#ifndef DXLIFT_LIVENESS_H
#define DXLIFT_LIVENESS_H

#include "scan/shader.h"

/* Fills `live` and `read_as_bits` of each instruction, and the register sets of each construct. */
INTERNAL bool find_liveness(struct shader *shader, struct arena *arena);

#endif
