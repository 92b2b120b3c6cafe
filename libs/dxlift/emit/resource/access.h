/* What a driver may assume of a resource's memory: as decorations, or in the Vulkan memory model as
 * operands of each access. */
#ifndef DXLIFT_ACCESS_H
#define DXLIFT_ACCESS_H

#include "emit/resource/binding.h"

/* enum spv_access */
INTERNAL unsigned access_of(const struct emitter *e, const struct bound_resource *bound);
/* Those of `bound->access` that are decorations. */
INTERNAL unsigned declared_access(const struct emitter *e, const struct bound_resource *bound);
/* Whether a store through one view may change what another holds. */
INTERNAL bool is_aliased(const struct emitter *e, const struct bound_resource *bound);

/* The words that end a load or a store: a mask, and its operands. */
struct memory_operands {
    uint32_t words[3];
    uint32_t count;
};

/* `alignment` may be 0. */
INTERNAL struct memory_operands buffer_operands(
        struct emitter *e, const struct bound_resource *bound, bool is_store, uint32_t alignment);
INTERNAL struct memory_operands texel_operands(
        struct emitter *e, const struct bound_resource *bound, bool is_store);
INTERNAL struct memory_operands shared_operands(const struct emitter *e);

/* Loads a value of the type and width of `shape`. */
INTERNAL struct value load_memory(
        struct emitter *e, uint32_t pointer, struct value shape, struct memory_operands operands);
INTERNAL void store_memory(
        struct emitter *e, uint32_t pointer, uint32_t value, struct memory_operands operands);

#endif
