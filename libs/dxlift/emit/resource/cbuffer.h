/* Read-only vectors: constant buffers and class instances. */
#ifndef DXLIFT_CBUFFER_H
#define DXLIFT_CBUFFER_H

#include "emit/resource/descriptor.h"

/* Each fills at least the components of `reg` that are in `mask`. */
INTERNAL void read_constants_at(struct emitter *e, struct bound_resource *bound,
        struct descriptor_index which, struct component base, uint32_t offset, unsigned mask,
        struct component reg[4]);

static inline void read_constants(struct emitter *e, struct bound_resource *bound,
        struct descriptor_index which, struct component index, unsigned mask,
        struct component reg[4])
{
    read_constants_at(e, bound, which, index, 0, mask, reg);
}

/* A fast path for a literal index into a buffer that is one descriptor and has been read before.
 * It returns false, having done nothing, for any other. */
INTERNAL bool read_constants_fast(
        struct emitter *e, struct bound_resource *bound, uint32_t index, struct component reg[4]);
INTERNAL void read_instance(
        struct emitter *e, struct component slot, unsigned mask, struct component reg[4]);

/* The number of the function table that is bound to an interface slot. */
INTERNAL struct component instance_table(struct emitter *e, struct component slot);

#endif
