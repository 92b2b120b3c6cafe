#include "emit/stage/shared.h"

#include "emit/core/cfg.h"
#include "emit/io/input.h"
#include "emit/resource/buffer.h"
#include "emit/resource/barrier.h"

static void clear_element(
        struct emitter *e, const struct shared_memory *shared, struct component index)
{
    uint32_t type = shared_element_type(e, shared);
    uint32_t variable = shared_variable(e, shared);
    uint32_t element = u32_id(e, index);
    uint32_t pointer = access_chain(e, SpvStorageClassWorkgroup, type, WORDS(variable, element));

    store_memory(e, pointer, spv_null(&e->spv, type), shared_operands(e));
}

static void clear_block(struct emitter *e, const struct shared_memory *shared, uint32_t threads)
{
    struct component thread = thread_index(e);

    if (shared->length == threads) {
        clear_element(e, shared, thread);
    } else if (shared->length < threads) {
        /* The spare threads repeat the last store, which is cheaper than a branch. */
        clear_element(e, shared, index_min(e, thread, shared->length - 1));
    } else {
        struct counted_loop loop = begin_counted_loop(e, thread, shared->length);

        clear_element(e, shared, component_of(loop.counter, 0));
        end_counted_loop(e, &loop, threads);
    }
}

void clear_shared_memory(struct emitter *e)
{
    const struct shader *shader = e->shader;
    const uint32_t *group = shader->info.thread_group;
    bool has_cleared = false;

    for (uint32_t i = 0; i < shader->shared_count; i++) {
        if (shader->shared[i].is_read)
            clear_block(e, &shader->shared[i], group[0] * group[1] * group[2]);
        has_cleared |= shader->shared[i].is_read;
    }
    if (has_cleared)
        emit_barrier(e, SYNC_THREADS | SYNC_SHARED);
}
