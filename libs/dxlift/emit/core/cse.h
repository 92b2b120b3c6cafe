/* Common subexpression elimination: an instruction is not repeated where an equal one dominates it.
 * The table is direct-mapped, so an entry is lost when another takes its place, which costs only a
 * repeated instruction. */
#ifndef DXLIFT_CSE_H
#define DXLIFT_CSE_H

#include "emit/emitter.h"

/* What an entry holds; the low 4 bits of its kind. */
enum cse_kind {
    CSE_COERCION = 1,
    CSE_EXTRACT,
    CSE_CONSTRUCT,
    CSE_OPERATION,
    CSE_INPUT,
    CSE_CONSTANTS,
    CSE_PUSH_WORD,
    CSE_HANDLE,
    CSE_OFFSETS,
    CSE_SHUFFLE, /* Plus the width less 1. */
};

static inline bool init_cse(struct emitter *e)
{
    e->core.cse_bits = min_u32(max_u32(bit_length(e->shader->program.count) + 1, 6), 10);
    e->core.cse = arena_zalloc(e->arena, sizeof(*e->core.cse) << e->core.cse_bits);
    return e->core.cse != NULL;
}

/* A value dominates the rest of the scope that made it: an arm, a case, a loop body, a function.
 * An entry's stamp holds its id and its scope's depth. Ids only grow, so an entry is from a closed
 * scope if its id is below the first id of the scope that is now open at that depth. */
static inline void open_scope(struct emitter *e)
{
    ASSERT(e->core.scope_depth + 1 < MAX_SCOPES);
    e->core.first_stamps[++e->core.scope_depth] = (e->spv.last_id + 1) << 8;
}

static inline void close_scope(struct emitter *e)
{
    ASSERT(e->core.scope_depth > 0);
    e->core.first_stamps[e->core.scope_depth--] = UINT32_MAX;
}

static inline uint64_t key_of(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

/* The id that was inserted under a kind and a key, or 0. */
static ALWAYS_INLINE uint32_t cse_find(const struct emitter *e, uint32_t kind, uint64_t key)
{
    const struct cse_entry *entry = &e->core.cse[hash_key(kind, key, e->core.cse_bits)];

    if (entry->key != key || entry->kind != kind
            || entry->stamp < e->core.first_stamps[entry->stamp & 0xff])
        return 0;
    return entry->stamp >> 8;
}

/* `id` must have been made in the innermost scope. Returns it. */
static ALWAYS_INLINE uint32_t cse_insert(
        struct emitter *e, uint32_t kind, uint64_t key, uint32_t id)
{
    struct cse_entry *entry = &e->core.cse[hash_key(kind, key, e->core.cse_bits)];

    ASSERT(has_failed(e) || id > SPV_MAX_ID
            || id << 8 >= e->core.first_stamps[e->core.scope_depth]);
    entry->key = key;
    entry->kind = kind;
    entry->stamp = id << 8 | e->core.scope_depth;
    return id;
}

#endif
