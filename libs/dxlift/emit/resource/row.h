/* The type of one structure of a buffer or of shared memory: the widest vectors that its stride
 * aligns. Packing others under scalarBlockLayout gives drivers no better code. */
#ifndef DXLIFT_ROW_H
#define DXLIFT_ROW_H

#include "emit/core/build.h"

/* `count` vectors of `width` words. */
struct row {
    uint32_t count;
    uint32_t width; /* 0 for memory that is an array of plain words. */
};

/* `stride` is in words. */
static inline struct row row_of(uint32_t stride)
{
    uint32_t width = min_u32(stride & (0 - stride), 4);

    return width < 2 ? (struct row){0} : (struct row){stride / width, width};
}

static inline uint32_t row_type(struct emitter *e, struct row row, bool has_layout)
{
    uint32_t vector = spv_type(&e->spv, TYPE_U32, row.width);

    return row.count > 1 ? spv_array(&e->spv, vector, row.count, has_layout ? 4 * row.width : 0)
                         : vector;
}

#endif
