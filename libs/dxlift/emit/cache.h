/* Remembers what was built, so that an instruction is not repeated where an earlier one dominates.
 * An entry is forgotten when another takes its place, which costs only that repetition. */
#ifndef DXLIFT_CACHE_H
#define DXLIFT_CACHE_H

#include "emit/emitter.h"

/* What a cache entry holds; the low 4 bits of its kind. */
enum cache_kind {
    CACHED_COERCION = 1,
    CACHED_EXTRACT,
    CACHED_CONSTRUCT,
    CACHED_OPERATION,
    CACHED_INPUT,
    CACHED_CONSTANTS,
    CACHED_PUSH_WORD,
    CACHED_HANDLE,
    CACHED_OFFSETS,
    CACHED_SHUFFLE, /* Plus the width less 1. */
};

static inline bool init_cache(struct emitter *e)
{
    e->cache_bits = min_u32(max_u32(bit_length(e->shader->program.count) + 1, 6), 10);
    e->cache = arena_zalloc(e->arena, sizeof(*e->cache) << e->cache_bits);
    return e->cache != NULL;
}

/* A value dominates the rest of the scope that made it: an arm, a case, a loop body, a function.
 * Ids only grow, so a stamp below the first of the scope at its depth is of one that has closed. */
static inline void open_scope(struct emitter *e)
{
    e->first_stamps[++e->scope_depth] = (e->spv.last_id + 1) << 8;
}

static inline void close_scope(struct emitter *e)
{
    e->first_stamps[e->scope_depth--] = UINT32_MAX;
}

static inline uint64_t key_of(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

/* The id that was remembered under a kind and a key, or 0. */
static ALWAYS_INLINE uint32_t recall(const struct emitter *e, uint32_t kind, uint64_t key)
{
    const struct cached_value *entry = &e->cache[hash_key(kind, key, e->cache_bits)];

    if (entry->key != key || entry->kind != kind
            || entry->stamp < e->first_stamps[entry->stamp & 0xff])
        return 0;
    return entry->stamp >> 8;
}

/* `id` must have been made in the innermost scope. Returns it. */
static ALWAYS_INLINE uint32_t remember(struct emitter *e, uint32_t kind, uint64_t key, uint32_t id)
{
    struct cached_value *entry = &e->cache[hash_key(kind, key, e->cache_bits)];

    entry->key = key;
    entry->kind = kind;
    entry->stamp = id << 8 | e->scope_depth;
    return id;
}

#endif
