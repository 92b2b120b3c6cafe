#include "emit/resource/barrier.h"

/* In the Vulkan memory model a barrier only orders accesses, unless it asks for more. */
static uint32_t semantics_for(const struct emitter *e, uint32_t classes)
{
    if (!classes)
        return SpvMemorySemanticsMaskNone;
    if (uses_memory_model(e))
        classes |= SpvMemorySemanticsMakeAvailableMask | SpvMemorySemanticsMakeVisibleMask;
    return classes | SpvMemorySemanticsAcquireReleaseMask;
}

static void write_barrier(struct emitter *e, bool waits, SpvScope scope, uint32_t classes)
{
    struct spv *b = &e->spv;
    uint32_t scope_id = spv_u32(b, scope);
    uint32_t semantics = spv_u32(b, semantics_for(e, classes));

    if (waits)
        SPV_DO(b, SpvOpControlBarrier, spv_u32(b, SpvScopeWorkgroup), scope_id, semantics);
    else
        SPV_DO(b, SpvOpMemoryBarrier, scope_id, semantics);
}

void emit_barrier(struct emitter *e, unsigned flags)
{
    bool is_compute = e->stage == DXLIFT_STAGE_COMPUTE;
    bool waits = is_compute && flags & SYNC_THREADS;
    uint32_t classes = 0;

    if (is_compute && flags & SYNC_SHARED)
        classes |= SpvMemorySemanticsWorkgroupMemoryMask;
    if (flags & (SYNC_UAV_GROUP | SYNC_UAV_GLOBAL))
        classes |= SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask;
    if (classes || waits)
        write_barrier(e, waits,
                is_compute && !(flags & SYNC_UAV_GLOBAL) ? SpvScopeWorkgroup : device_scope(e),
                classes);
}

/* Without the Vulkan memory model, any control barrier orders them ("Tessellation Output
 * Ordering"). */
void emit_output_barrier(struct emitter *e)
{
    if (uses_memory_model(e))
        write_barrier(e, true, SpvScopeWorkgroup, SpvMemorySemanticsOutputMemoryMask);
    else
        write_barrier(e, true, SpvScopeInvocation, 0);
}
