/* Sorting, without qsort(), which may call malloc() or take quadratic time on a crafted order. */
#ifndef DXLIFT_SORT_H
#define DXLIFT_SORT_H

#include "base/base.h"

/* Ordered by `group`, then by `key`, then by `index`, which is the caller's own. */
struct sort_item {
    uint64_t key;
    uint32_t group;
    uint32_t index;
};

INTERNAL void sort_items(struct sort_item *items, size_t count);
/* The place of the first of the sorted `items` that does not come before a group and a key. */
INTERNAL size_t search_items(
        const struct sort_item *items, size_t count, uint32_t group, uint64_t key);

#endif
