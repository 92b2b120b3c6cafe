#include "base/sort.h"

static bool item_precedes(struct sort_item a, struct sort_item b)
{
    if (a.group != b.group)
        return a.group < b.group;
    return a.key != b.key ? a.key < b.key : a.index < b.index;
}

/* Puts `item` into a heap whose slot `hole` is free. */
static void sift_down(struct sort_item *heap, size_t count, size_t hole, struct sort_item item)
{
    for (size_t child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
        if (child + 1 < count && item_precedes(heap[child], heap[child + 1]))
            child++;
        if (!item_precedes(item, heap[child]))
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = item;
}

void sort_items(struct sort_item *items, size_t count)
{
    for (size_t i = count / 2; i > 0; i--)
        sift_down(items, count, i - 1, items[i - 1]);
    for (; count > 1; count--) {
        struct sort_item last = items[count - 1];

        items[count - 1] = items[0];
        sift_down(items, count - 1, 0, last);
    }
}

size_t search_items(const struct sort_item *items, size_t count, uint32_t group, uint64_t key)
{
    size_t low = 0;

    while (low < count) {
        size_t middle = low + (count - low) / 2;

        if (item_precedes(items[middle], (struct sort_item){key, group, 0}))
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}
