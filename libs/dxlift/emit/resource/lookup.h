/* Finds the first entry of the host's table that serves a range of registers. */
#ifndef DXLIFT_LOOKUP_H
#define DXLIFT_LOOKUP_H

#include "emit/emitter.h"

/* All that decides whether an entry can serve a resource, beside its registers. */
enum need {
    NEED_SAMPLER,
    NEED_IMAGE,
    NEED_TEXELS,
    NEED_CONSTANTS,
    NEED_WORDS,
    NEED_UNALIGNED_WORDS, /* Direct3D aligns them less than the device does a storage buffer. */
    NEED_STATUS,          /* Words in a texel buffer that the host has placed. */
    NEED_VENDOR_EXTENSION,
    NEED_RANGE = 8, /* Added for several registers. */
};

INTERNAL unsigned need_of(const struct emitter *e, const struct dxlift_resource *info);
/* The enum dxlift_shape bits in which an entry can serve a need. */
INTERNAL unsigned usable_shapes(const struct dxlift_binding *entry, unsigned need);

struct entry_request {
    uint32_t space;
    uint32_t first;
    uint32_t last;
    uint8_t resource_class;
    uint8_t need;
    const struct dxlift_binding *entry; /* The answer; it must start as NULL. */
};

/* Fails only for lack of memory. */
INTERNAL bool find_entries(const struct emitter *e, struct entry_request *requests, uint32_t count);

static inline bool holds_constants(uint32_t resource_class)
{
    return resource_class == DXLIFT_CLASS_CBV || resource_class >= DXLIFT_CLASS_IMMEDIATE;
}

static inline bool has_offset_buffer(const struct dxlift_binding *entry)
{
    return entry->flags & DXLIFT_BINDING_OFFSET_BUFFER
            && (entry->kind == DXLIFT_BIND_ARRAY || entry->kind == DXLIFT_BIND_HEAP);
}

static inline bool lies_in_push_data(const struct dxlift_binding *entry)
{
    return entry->kind == DXLIFT_BIND_ROOT_CONSTANTS || entry->kind == DXLIFT_BIND_ADDRESS;
}

static inline bool has_heap_base(const struct dxlift_binding *entry)
{
    return entry->kind == DXLIFT_BIND_HEAP || entry->kind == DXLIFT_BIND_ADDRESS_TABLE;
}

static inline uint32_t last_register(uint32_t first, uint32_t count)
{
    uint32_t more = max_u32(count, 1) - 1;

    return count == DXLIFT_UNBOUNDED || more > UINT32_MAX - first ? UINT32_MAX : first + more;
}

#endif
