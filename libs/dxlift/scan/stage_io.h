/* Terms of a module's report of its inputs and outputs, for its checks and its readers. */
#ifndef DXLIFT_STAGE_IO_H
#define DXLIFT_STAGE_IO_H

#include "scan/shader.h"

/* Direct3D's and Vulkan's limit on the control points of a patch. */
enum {
    MAX_PATCH_POINTS = 32
};

/* With no rasterized stream, the first one is still laid out for a pixel shader. */
static inline unsigned stream_for_next_stage(uint32_t rasterized_stream)
{
    return rasterized_stream < MAX_STREAMS ? rasterized_stream : 0;
}

static inline bool reaches_next_stage(const struct dxlift_stage_io *io, uint32_t output)
{
    return !(io->outputs[output].flags & DXLIFT_VARYING_CAPTURE_ONLY)
            && io->outputs[output].stream == stream_for_next_stage(io->rasterized_stream);
}

static inline bool takes_previous_io(uint32_t stage)
{
    return stage != DXLIFT_STAGE_VERTEX && stage != DXLIFT_STAGE_COMPUTE;
}

#endif
