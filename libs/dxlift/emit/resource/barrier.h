/* Barriers, and the scope at which an access reaches the whole device. */
#ifndef DXLIFT_BARRIER_H
#define DXLIFT_BARRIER_H

#include "emit/core/build.h"

/* `flags` holds SYNC_* bits. Outside a compute shader, only those for UAVs count. */
INTERNAL void emit_barrier(struct emitter *e, unsigned flags);
/* Waits for the other invocations of a hull shader, and makes their outputs readable. */
INTERNAL void emit_output_barrier(struct emitter *e);

/* Its extension needs SPIR-V 1.3. */
static inline bool uses_memory_model(const struct emitter *e)
{
    return has_feature(e, DXLIFT_FEATURE_MEMORY_MODEL) && e->spv.version >= SPV_VERSION_1_3;
}

/* Device scope would need vulkanMemoryModelDeviceScope as well
 * (VUID-RuntimeSpirv-vulkanMemoryModel-06265). */
static inline SpvScope device_scope(const struct emitter *e)
{
    return uses_memory_model(e) ? SpvScopeQueueFamily : SpvScopeDevice;
}

#endif
