#include "emit/ops/hazard.h"

#include "analysis/barriers.h"
#include "emit/resource/barrier.h"

bool init_hazards(struct emitter *e)
{
    const struct shader *shader = e->shader;
    const uint32_t *group = shader->info.thread_group;
    struct uniformity uniformity;
    unsigned memories = 0;

    if (has_switch(e, DXLIFT_SWITCH_INSERT_BARRIERS) && shader->shared_count)
        memories |= SYNC_SHARED;
    if (has_switch(e, DXLIFT_SWITCH_INSERT_UAV_BARRIERS))
        memories |= SYNC_UAV_GROUP;
    if (memories && group[0] * group[1] * group[2] > 1
            && find_uniformity(&uniformity, shader, shader->functions[0].end, e->arena))
        e->ops.barriers = place_barriers(&uniformity, memories, e->arena);
    return e->ops.barriers != NULL;
}

void resolve_hazard(struct emitter *e, const struct inst *inst)
{
    unsigned flags = e->ops.barriers ? e->ops.barriers[inst - e->shader->program.insts] : 0;

    if (!flags)
        return;
    if (!(flags & SYNC_THREADS))
        warn(e, DXLIFT_WARNING_VARYING_BARRIER);
    emit_barrier(e, flags);
}
