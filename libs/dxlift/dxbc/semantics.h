/* A set of semantics, whose names compare without case. It is a crit-bit tree, so adding or
 * finding a name takes time in proportion to its length, whatever the other names are. */
#ifndef DXLIFT_SEMANTICS_H
#define DXLIFT_SEMANTICS_H

#include "base/arena.h"

struct semantic {
    const char *name;
    uint32_t index;
    uint32_t stream;
};

struct semantic_node;

struct semantic_set {
    struct semantic_node *nodes;
    uint32_t count;
    uint32_t root;
};

INTERNAL bool semantic_set_init(struct semantic_set *set, struct arena *arena, uint32_t capacity);
/* Returns the value of an equal semantic. If there is none, it adds this one and returns `value`.
 * The name must last as long as the set. */
INTERNAL uint32_t semantic_add(struct semantic_set *set, struct semantic semantic, uint32_t value);
/* DXLIFT_NONE if it is absent. */
INTERNAL uint32_t semantic_find(const struct semantic_set *set, struct semantic semantic);

static inline struct semantic semantic_of(const struct dxlift_signature_element *element)
{
    return (struct semantic){element->semantic, element->semantic_index, element->stream};
}

#endif
