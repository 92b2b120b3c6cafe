#include "emit/stage/shared.h"

#include "emit/core/cfg.h"
#include "emit/io/input.h"
#include "emit/resource/buffer.h"
#include "emit/resource/barrier.h"

enum {
    MOST_UNROLLED_STORES = 128 /* Enough for 64 threads and Direct3D's 32 KiB. */
};

static void clear_element(
        struct emitter *e, const struct shared_memory *shared, struct component index)
{
    uint32_t type = shared_element_type(e, shared);
    uint32_t variable = shared_variable(e, shared);
    uint32_t element = u32_id(e, index);
    uint32_t pointer = access_chain(e, SpvStorageClassWorkgroup, type, WORDS(variable, element));

    store_memory(e, pointer, spv_null(&e->spv, type), shared_operands(e));
}

/* `*budget` is the number of stores that may still be written out, instead of looped over. */
static void clear_block(
        struct emitter *e, const struct shared_memory *shared, uint32_t threads, uint32_t *budget)
{
    struct component thread = thread_index(e);
    uint32_t rounds = (shared->length + threads - 1) / threads;
    struct counted_loop loop;

    if (rounds > 1 && rounds > *budget) {
        loop = begin_counted_loop(e, thread, shared->length);
        clear_element(e, shared, component_of(loop.counter, 0));
        end_counted_loop(e, &loop, threads);
        return;
    }
    *budget -= min_u32(rounds, *budget);
    /* The last round overlaps the one before it, and spare threads repeat the last store. Both are
     * cheaper than a branch. */
    if (shared->length < threads) {
        clear_element(e, shared, index_min(e, thread, shared->length - 1));
        return;
    }
    for (uint32_t i = 0; i < rounds; i++)
        clear_element(e, shared,
                index_add(e, thread, literal(min_u32(i * threads, shared->length - threads))));
}

void clear_shared_memory(struct emitter *e)
{
    const struct shader *shader = e->shader;
    const uint32_t *group = shader->info.thread_group;
    uint32_t budget = e->optimizes ? MOST_UNROLLED_STORES : 0;
    bool has_cleared = false;

    for (uint32_t i = 0; i < shader->shared_count; i++) {
        if (shader->shared[i].is_read)
            clear_block(e, &shader->shared[i], group[0] * group[1] * group[2], &budget);
        has_cleared |= shader->shared[i].is_read;
    }
    if (has_cleared)
        emit_barrier(e, SYNC_THREADS | SYNC_SHARED);
}
