/* A hash table from 96-bit keys to numbers other than 0. */
#ifndef DXLIFT_MAP_H
#define DXLIFT_MAP_H

#include "base/arena.h"

struct map_entry {
    uint64_t key;
    uint32_t kind; /* The rest of the key. Never 0, which marks a free entry. */
    uint32_t value;
};

struct map {
    struct map_entry *entries;
    uint32_t capacity; /* A power of two; until the first insertion, the one to start with. */
    uint32_t room;     /* Insertions left before the table must grow. */
    uint32_t spare;
    struct arena *arena;
};

static inline uint32_t hash_key(uint32_t kind, uint64_t key)
{
    uint64_t mixed = (key ^ key >> 29) + kind * UINT64_C(0xd6e8feb86659fd93);

    return (uint32_t)(mixed * UINT64_C(0x9e3779b97f4a7c15) >> 37);
}

static inline struct map map_make(struct arena *arena, uint32_t capacity)
{
    return (struct map){.capacity = capacity, .arena = arena};
}

INTERNAL NO_INLINE bool map_grow(struct map *map);

static ALWAYS_INLINE struct map_entry *map_probe(const struct map *map, uint32_t kind, uint64_t key)
{
    for (uint32_t i = hash_key(kind, key);; i++) {
        struct map_entry *entry = &map->entries[i & (map->capacity - 1)];

        if ((entry->key == key && entry->kind == kind) || !entry->kind)
            return entry;
    }
}

/* 0 if the key is absent. */
static inline uint32_t map_find(const struct map *map, uint32_t kind, uint64_t key)
{
    return map->entries ? map_probe(map, kind, key)->value : 0;
}

/* The place of a key's value, which is 0 for a new key. It lasts until the next call. When memory
 * runs out, the arena reports that and the value is not kept. */
static inline uint32_t *map_place(struct map *map, uint32_t kind, uint64_t key)
{
    struct map_entry *entry;

    if (UNLIKELY(!map->room) && !map_grow(map)) {
        map->spare = 0;
        return &map->spare;
    }
    entry = map_probe(map, kind, key);
    if (!entry->kind) {
        entry->kind = kind;
        entry->key = key;
        map->room--;
    }
    return &entry->value;
}

#endif
