/* vkd3d's three lists of bindings, as one table for dxlift. */
#ifndef DXLIFT_VKD3D_BINDINGS_H
#define DXLIFT_VKD3D_BINDINGS_H

#include "call.h"

struct binding_table {
    struct dxlift_binding *entries;
    uint32_t count;
    struct dxlift_binding local[64]; /* Spares most calls an allocation. */
};

/* Release the table whether or not this succeeds. */
bool binding_table_build(struct binding_table *table, struct call *call);
void binding_table_release(struct binding_table *table);

#endif
