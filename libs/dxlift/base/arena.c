#include "base/arena.h"

#include <stdlib.h>

struct arena_block {
    struct arena_block *previous;
};

enum {
    BLOCK_HEADER_SIZE = 8,
    LATER_BLOCK_SIZE = 16 << 10,
    OWNER_HEADER_SIZE = (sizeof(struct dxlift_allocator) + 7) & ~7u,
};

static void *default_allocate(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void default_release(void *user, void *block)
{
    (void)user;
    free(block);
}

bool arena_init(struct arena *arena, const struct dxlift_options *options, size_t block_size,
        struct diag *diag)
{
    *arena = (struct arena){.block_size = block_size,
            .limit = options && options->memory_limit ? options->memory_limit : SIZE_MAX / 2,
            .allocator = {default_allocate, default_release, NULL},
            .diag = diag};
    if (arena->limit > SIZE_MAX / 2)
        arena->limit = SIZE_MAX / 2;
    if (!options || (!options->allocator.allocate && !options->allocator.release))
        return true;
    if (!options->allocator.allocate || !options->allocator.release)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0,
                "an allocator needs both its allocate and its release function");
    arena->allocator = options->allocator;
    return true;
}

void arena_release(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;

        arena->blocks = block->previous;
        arena->allocator.release(arena->allocator.user, block);
    }
    arena->left = 0;
}

void *arena_alloc_result(struct arena *arena, size_t size)
{
    void *block;

    if (size > arena->limit - arena->held) {
        diag_fail(arena->diag, DXLIFT_ERROR_OUT_OF_MEMORY, 0,
                "out of memory: the call needs more than its limit of %.0f bytes",
                (double)arena->limit);
        return NULL;
    }
    block = arena->allocator.allocate(arena->allocator.user, size);
    if (block)
        arena->held += size;
    else
        diag_fail(arena->diag, DXLIFT_ERROR_OUT_OF_MEMORY, 0,
                "out of memory: allocating %.0f bytes failed", (double)size);
    return block;
}

void *arena_alloc_in_new_block(struct arena *arena, size_t size)
{
    size_t needed = size < SIZE_MAX / 2 ? (size + 7) & ~(size_t)7 : SIZE_MAX / 2;
    /* Growing with the total keeps the number of blocks logarithmic. */
    size_t wanted = arena->block_size > arena->held / 8 ? arena->block_size : arena->held / 8;
    size_t capacity;
    struct arena_block *block;

    /* Under a limit, spare room must not be what makes a call fail. */
    if (wanted > (arena->limit - arena->held) / 8)
        wanted = (arena->limit - arena->held) / 8;
#ifdef DXLIFT_FUZZING
    /* With a block each, ASan sees where every object ends, and every request can fail. */
    wanted = 0;
#endif
    capacity = needed > wanted ? needed : (wanted + 7) & ~(size_t)7;
    block = arena_alloc_result(arena, BLOCK_HEADER_SIZE + capacity);
    if (!block)
        return NULL;
    /* The first size was a guess at the whole call, which a second block need not repeat. */
    arena->block_size = arena->block_size < LATER_BLOCK_SIZE ? arena->block_size : LATER_BLOCK_SIZE;
    block->previous = arena->blocks;
    arena->blocks = block;
    if (capacity - needed > arena->left) {
        arena->next = (uint8_t *)block + BLOCK_HEADER_SIZE + needed;
        arena->left = capacity - needed;
    }
    return (uint8_t *)block + BLOCK_HEADER_SIZE;
}

void *arena_double(struct arena *arena, const void *array, size_t size)
{
    void *larger = arena_alloc(arena, 2 * size);

    return larger ? memcpy(larger, array, size) : NULL;
}

void *arena_alloc_owned(struct arena *arena, size_t size)
{
    uint8_t *block =
            arena_alloc_result(arena, size < SIZE_MAX / 2 ? OWNER_HEADER_SIZE + size : size);

    if (!block)
        return NULL;
    memcpy(block, &arena->allocator, sizeof(arena->allocator));
    return block + OWNER_HEADER_SIZE;
}

void owned_block_free(void *block)
{
    struct dxlift_allocator allocator;

    if (!block)
        return;
    block = (uint8_t *)block - OWNER_HEADER_SIZE;
    memcpy(&allocator, block, sizeof(allocator));
    allocator.release(allocator.user, block);
}
