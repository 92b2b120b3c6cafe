/* Questions about a resource: its size, its samples and their positions. */
#ifndef DXLIFT_QUERY_H
#define DXLIFT_QUERY_H

#include "emit/resource/descriptor.h"

/* One of the OpImageQuery instructions that give integers. `level` is an id, or 0 for none. */
INTERNAL struct value query_image(struct emitter *e, const struct descriptor *image, SpvOp op,
        unsigned width, uint32_t level);

#endif
