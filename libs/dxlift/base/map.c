#include "base/map.h"

enum {
    MAP_PROBES = 16
};

struct map_node {
    struct map_entry entry;
    struct map_node *children[2];
};

/* The key's entry or a free one; NULL if all that it may take are taken. */
static ALWAYS_INLINE struct map_entry *map_probe(const struct map *map, uint32_t kind, uint64_t key)
{
    size_t first = hash_key(kind, key, map->bits);

    for (size_t i = 0; i < MAP_PROBES; i++) {
        struct map_entry *entry = &map->entries[(first + i) & mask_of(map->bits)];

        if ((entry->key == key && entry->kind == kind) || !entry->kind)
            return entry;
    }
    return NULL;
}

/* The link to the key's node, which is NULL if there is none. Level n branches on bit n of the key.
 */
static struct map_node **find_link(struct map_node **link, uint32_t kind, uint64_t key)
{
    for (unsigned bit = 0; *link && ((*link)->entry.key != key || (*link)->entry.kind != kind);
            bit++)
        link = &(*link)->children[(bit < 64 ? key >> bit : kind >> (bit - 64)) & 1];
    return link;
}

/* The key's entry, in the table or in the tree, after making one if need be. NULL if memory runs
 * out. */
static struct map_entry *claim_entry_for(struct map *map, uint32_t kind, uint64_t key)
{
    struct map_entry *entry = map_probe(map, kind, key);
    struct map_node **link;

    if (entry && entry->kind)
        return entry;
    link = find_link(&map->overflow, kind, key);
    if (*link)
        return &(*link)->entry;
    if (entry) {
        map->room--;
    } else {
        *link = arena_zalloc(map->arena, sizeof(**link));
        if (!*link)
            return NULL;
        entry = &(*link)->entry;
    }
    entry->kind = kind;
    entry->key = key;
    return entry;
}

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
    map->room = capacity / 8 * 5;
    for (uint32_t i = 0; i < old_capacity; i++) {
        struct map_entry *entry =
                old[i].kind ? claim_entry_for(map, old[i].kind, old[i].key) : NULL;

        if (entry)
            entry->value = old[i].value;
    }
    return map->arena->diag->result == DXLIFT_OK;
}

static NO_INLINE uint32_t *place_anywhere(struct map *map, uint32_t kind, uint64_t key)
{
    struct map_entry *entry = map->room || map_grow(map) ? claim_entry_for(map, kind, key) : NULL;

    map->spare = 0;
    return entry ? &entry->value : &map->spare;
}

uint32_t *map_place(struct map *map, uint32_t kind, uint64_t key)
{
    struct map_entry *entry = map->room && !map->overflow ? map_probe(map, kind, key) : NULL;

    if (UNLIKELY(!entry))
        return place_anywhere(map, kind, key);
    map->room -= !entry->kind;
    entry->kind = kind;
    entry->key = key;
    return &entry->value;
}

uint32_t map_find(const struct map *map, uint32_t kind, uint64_t key)
{
    const struct map_entry *entry = map->entries ? map_probe(map, kind, key) : NULL;
    struct map_node *root = map->overflow;
    const struct map_node *node;

    if (entry && entry->kind)
        return entry->value;
    node = *find_link(&root, kind, key);
    return node ? node->entry.value : 0;
}
