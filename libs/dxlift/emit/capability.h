/* Capabilities and extensions, declared when something first uses them. */
#ifndef DXLIFT_CAPABILITY_H
#define DXLIFT_CAPABILITY_H

#include "emit/emitter.h"

/* SPV_KHR_float_controls2 is newer than the oldest SPIRV-Headers that dxlift builds with. */
enum {
    SPV_CAPABILITY_FLOAT_CONTROLS_2 = 6029,
    SPV_MODE_FAST_MATH_DEFAULT = 6028,
    SPV_FAST_MATH_ALLOW_CONTRACT = 0x10000,
    SPV_FAST_MATH_ALLOW_REASSOCIATE = 0x20000,
    SPV_FAST_MATH_ALLOW_TRANSFORM = 0x40000,
};

enum need {
#define NEED(name, capability, feature, extension) NEED_##name,
#include "emit/capabilities.def"
#undef NEED
    NEED_COUNT
};

INTERNAL NO_INLINE void declare_need(struct emitter *e, enum need need);

static inline bool is_needed(const struct emitter *e, enum need need)
{
    return e->needs >> need & 1;
}

/* Fails, naming the feature, if the device lacks it. */
static inline void require(struct emitter *e, enum need need)
{
    if (!is_needed(e, need))
        declare_need(e, need);
}

#endif
