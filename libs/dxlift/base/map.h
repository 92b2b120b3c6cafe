/* A hash table from 96-bit keys to numbers other than 0.
 *
 * Keys come from the shader, so they can be chosen to collide. A key that finds no place within a
 * few probes goes to a digital search tree, whose depth the length of the key bounds. */
#ifndef DXLIFT_MAP_H
#define DXLIFT_MAP_H

#include "base/arena.h"

struct map_entry {
    uint64_t key;
    uint32_t kind; /* The rest of the key. Never 0, which marks a free entry. */
    uint32_t value;
};

struct map_node;

struct map {
    struct map_entry *entries;
    struct map_node *overflow;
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

/* The value if it is where a search starts, as most are, and otherwise 0. The map must have grown.
 */
static ALWAYS_INLINE uint32_t map_peek(const struct map *map, uint32_t kind, uint64_t key)
{
    const struct map_entry *entry = &map->entries[hash_key(kind, key, map->bits)];

    return entry->key == key && entry->kind == kind ? entry->value : 0;
}

/* 0 if the key is absent. */
INTERNAL uint32_t map_find(const struct map *map, uint32_t kind, uint64_t key);

/* The place of a key's value, which is 0 for a new key. It lasts until the next call. When memory
 * runs out, the arena reports that and the value is not kept. */
INTERNAL NO_INLINE uint32_t *map_place(struct map *map, uint32_t kind, uint64_t key);

#endif
