/* Which values and branches are the same for all the pixels of a quad or, in a compute shader, for
 * all the threads of a group. What is not known to be the same is varying (D3D11.3 §16.8.1). */
#ifndef DXLIFT_UNIFORMITY_H
#define DXLIFT_UNIFORMITY_H

#include "analysis/regions.h"

/* The facts of an instruction. The low bits have a mask for each of its first three sources: the
 * components, after the swizzle, that may differ between the invocations that run it together. */
enum {
    MASKED_SOURCES = 3,
    VARYING_RESULT = 1 << 12, /* The same for any component of a result. */
    /* Some of the invocations may not be running. `if`, `loop` and `switch` lie outside their
     * construct; `else`, `case` and the ends stand for the code that follows them. */
    VARYING_FLOW = 1 << 13,
};

struct uniformity {
    struct regions regions;
    uint16_t *facts; /* By instruction. */
};

/* For a pixel or compute shader. `main_end` is as for find_regions(). */
INTERNAL bool find_uniformity(struct uniformity *uniformity, const struct shader *shader,
        uint32_t main_end, struct arena *arena);

static inline unsigned facts_of(const struct uniformity *uniformity, const struct inst *inst)
{
    return uniformity->facts[inst - uniformity->regions.shader->program.insts];
}

static inline bool in_varying_flow(const struct uniformity *uniformity, const struct inst *inst)
{
    return facts_of(uniformity, inst) & VARYING_FLOW;
}

/* `source` counts from the first source, and must be below MASKED_SOURCES. */
static inline unsigned varying_components(
        const struct uniformity *uniformity, const struct inst *inst, unsigned source)
{
    return bit_field(facts_of(uniformity, inst), 4 * source, 4);
}

#endif
