/* Read-only vectors: constant buffers and class instances. */
#ifndef DXLIFT_CONSTANTS_H
#define DXLIFT_CONSTANTS_H

#include "emit/descriptor.h"

/* Each fills at least the components of `reg` that are in `mask`. */
INTERNAL void read_constants(struct emitter *e, struct bound_resource *bound,
        struct selector selector, struct lane index, unsigned mask, struct lane reg[4]);
/* A short cut for a literal index into a buffer that is one descriptor and has been read before.
 * It returns false, having done nothing, for any other. */
INTERNAL bool read_plain_constants(
        struct emitter *e, struct bound_resource *bound, uint32_t index, struct lane reg[4]);
INTERNAL void read_instance(struct emitter *e, struct lane slot, unsigned mask, struct lane reg[4]);

/* The number of the function table that is bound to an interface slot. */
INTERNAL struct lane instance_table(struct emitter *e, struct lane slot);

#endif
