#include "base/map.h"

bool map_grow(struct map *map)
{
    const struct map_entry *old = map->entries;
    uint32_t old_capacity = old ? 1u << map->bits : 0;
    uint32_t capacity = old ? 2 * old_capacity : 1u << map->bits;
    struct map_entry *entries;

    if (map->arena->diag->result != DXLIFT_OK)
        return false;
    entries = arena_zalloc(map->arena, capacity * sizeof(*entries));
    if (!entries)
        return false;
    map->entries = entries;
    map->bits += old != NULL;
    map->room = (capacity - old_capacity) / 8 * 5;
    for (uint32_t i = 0; i < old_capacity; i++) {
        if (old[i].kind)
            *map_probe(map, old[i].kind, old[i].key) = old[i];
    }
    return true;
}
