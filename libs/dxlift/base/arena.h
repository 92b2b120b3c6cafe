/* The memory of one call: taken from the host in few large blocks, and released all at once. */
#ifndef DXLIFT_ARENA_H
#define DXLIFT_ARENA_H

#include "base/diag.h"

enum {
    LEAST_ARRAY_CAPACITY = 8
};

struct arena_block;

struct arena {
    uint8_t *next;
    size_t left;
    size_t block_size; /* The least that the next block has. */
    size_t held;
    size_t limit;
    struct arena_block *blocks;
    struct dxlift_allocator allocator;
    struct diag *diag;
};

/* Takes the allocator and the limit from `options`, which may be NULL, and fails if they are
 * unusable. The arena can be released either way. Nothing is allocated until it is needed. */
INTERNAL bool arena_init(struct arena *arena, const struct dxlift_options *options,
        size_t block_size, struct diag *diag);
INTERNAL void arena_release(struct arena *arena);

INTERNAL NO_INLINE void *arena_alloc_in_new_block(struct arena *arena, size_t size);

/* These return 8-aligned memory, or NULL after reporting the failure. */
static inline void *arena_alloc(struct arena *arena, size_t size)
{
    void *memory = arena->next;

    /* `left` is a multiple of 8, so the rounded size fits too. */
    if (UNLIKELY(size >= arena->left))
        return arena_alloc_in_new_block(arena, size);
    size = (size + 7) & ~(size_t)7;
    arena->next += size;
    arena->left -= size;
    return memory;
}

static inline void *arena_zalloc(struct arena *arena, size_t size)
{
    void *memory = arena_alloc(arena, size);

    return memory && size ? memset(memory, 0, size) : memory;
}

/* A copy in twice the room. */
INTERNAL NO_INLINE void *arena_double(struct arena *arena, const void *array, size_t size);

/* Returns an array that holds the `count` items of `array` and has room for one more. `array` must
 * have grown to that count through this function alone. */
static ALWAYS_INLINE void *arena_extend(
        struct arena *arena, void *array, size_t count, size_t item_size)
{
    /* Capacities are powers of two, so the count tells when one is used up. */
    if (!count)
        return arena_alloc(arena, LEAST_ARRAY_CAPACITY * item_size);
    if (count < LEAST_ARRAY_CAPACITY || count & (count - 1))
        return array;
    return arena_double(arena, array, count * item_size);
}

/* A block of its own that outlives the arena; the arena's allocator releases it. */
INTERNAL void *arena_alloc_result(struct arena *arena, size_t size);

/* The same, but it remembers its allocator, so that owned_block_free() needs only the pointer. */
INTERNAL void *arena_alloc_owned(struct arena *arena, size_t size);
INTERNAL void owned_block_free(void *block);

#endif
