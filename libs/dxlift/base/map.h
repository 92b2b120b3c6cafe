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
    uint32_t bits; /* Of an index; until the first insertion, those to start with. */
    uint32_t room; /* Insertions left before the table must grow. */
    uint32_t spare;
    struct arena *arena;
};

/* An index of `bits` bits, which must not be 0. */
static inline size_t hash_key(uint32_t kind, uint64_t key, unsigned bits)
{
    uint64_t mixed = key + kind * UINT64_C(0xd6e8feb86659fd93);

    return (size_t)(mixed * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits));
}

static inline struct map map_make(struct arena *arena, unsigned bits)
{
    return (struct map){.bits = bits, .arena = arena};
}

INTERNAL NO_INLINE bool map_grow(struct map *map);

static ALWAYS_INLINE struct map_entry *map_probe(const struct map *map, uint32_t kind, uint64_t key)
{
    for (size_t i = hash_key(kind, key, map->bits);; i = (i + 1) & mask_of(map->bits)) {
        struct map_entry *entry = &map->entries[i];

        if ((entry->key == key && entry->kind == kind) || !entry->kind)
            return entry;
    }
}

/* The value if it is where a search starts, as most are, and otherwise 0. The map must have grown.
 */
static ALWAYS_INLINE uint32_t map_peek(const struct map *map, uint32_t kind, uint64_t key)
{
    const struct map_entry *entry = &map->entries[hash_key(kind, key, map->bits)];

    return entry->key == key && entry->kind == kind ? entry->value : 0;
}

/* 0 if the key is absent. */
static inline uint32_t map_find(const struct map *map, uint32_t kind, uint64_t key)
{
    return map->entries ? map_probe(map, kind, key)->value : 0;
}

/* The place of a key's value, which is 0 for a new key. It lasts until the next call. When memory
 * runs out, the arena reports that and the value is not kept. */
static ALWAYS_INLINE uint32_t *map_place(struct map *map, uint32_t kind, uint64_t key)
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
