/* The variables of shared memory. */
#ifndef DXLIFT_SHARED_MEMORY_H
#define DXLIFT_SHARED_MEMORY_H

#include "emit/resource/row.h"

INTERNAL bool init_shared_memory(struct emitter *e);
INTERNAL uint32_t shared_variable(struct emitter *e, const struct shared_memory *shared);
INTERNAL struct row shared_row(const struct emitter *e, const struct shared_memory *shared);
/* The type of one structure, or of a word if the memory is raw. */
INTERNAL uint32_t shared_element_type(struct emitter *e, const struct shared_memory *shared);

#endif
