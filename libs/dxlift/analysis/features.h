/* The device features that a shader cannot do without. What a module uses is the truth, but a trial
 * translation would slow every parse, so this is an upper bound from rules that emitters share. */
#ifndef DXLIFT_FEATURES_H
#define DXLIFT_FEATURES_H

#include "scan/shader.h"

/* An instruction whose results nothing reads is left out. */
static inline bool is_translated(const struct shader *shader, const struct inst *inst)
{
    return !is_pure(opcode_info(inst->opcode)) || shader->needs_variables
            || inst->live[0] | inst->live[1];
}

/* FXC passes a clamp of 0 when a program only wants the status. */
static inline bool clamps_level(const struct operand *clamp)
{
    return clamp->type != OPERAND_IMMEDIATE32 || clamp->literal[0];
}

/* A longer array could not be indexed to its end, since SPIR-V's indices are signed. */
static inline bool needs_runtime_array(uint64_t length)
{
    return length > INT32_MAX;
}

/* What lets a stage write to a UAV; 0 for compute shaders. */
static inline uint64_t store_feature(unsigned stage)
{
    if (stage == DXLIFT_STAGE_COMPUTE)
        return 0;
    return stage == DXLIFT_STAGE_PIXEL ? DXLIFT_FEATURE_PIXEL_STORES : DXLIFT_FEATURE_VERTEX_STORES;
}

/* For default options. */
INTERNAL uint64_t required_features(const struct shader *shader);

#endif
