/* The standard positions of a pixel's samples. */
#ifndef DXLIFT_SAMPLES_H
#define DXLIFT_SAMPLES_H

#include "emit/core/index.h"

/* From the pixel's centre; 0 for an index out of range, or for more than 16 samples. */
INTERNAL struct value standard_sample_position(
        struct emitter *e, struct component count, struct component index);

#endif
