/* Chooses the entry of the host's table for each resource of the shader. */
#ifndef DXLIFT_ENTRY_H
#define DXLIFT_ENTRY_H

#include "emit/resource/lookup.h"

struct chosen_entry {
    const struct dxlift_binding *entry; /* NULL if none serves. */
    /* If no one entry serves a class instance's range: the entry, or NULL, of each register. */
    const struct entry_request *pieces;
};

static inline uint32_t count_pieces(const struct dxlift_resource *info)
{
    return info->flags & DXLIFT_RESOURCE_OF_INSTANCE ? info->count : 0;
}

/* Looks up all at once: `resources` counts them and their counters, and `pieces` theirs. Returns
 * the first answer, or NULL on failure. */
INTERNAL const struct entry_request *consult_table(
        const struct emitter *e, size_t resources, size_t pieces);
/* Call it for each resource in turn, and for a counter after its UAV. It advances `*answers`. */
INTERNAL struct chosen_entry take_entry(const struct emitter *e, const struct dxlift_resource *info,
        const struct entry_request **answers);

#endif
