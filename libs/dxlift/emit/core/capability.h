/* Capabilities and extensions, declared when something first uses them. */
#ifndef DXLIFT_CAPABILITY_H
#define DXLIFT_CAPABILITY_H

#include "emit/emitter.h"

/* These are newer than the oldest SPIRV-Headers that dxlift builds with. */
enum {
    SPV_CAPABILITY_FLOAT_CONTROLS_2 = 6029,
    SPV_CAPABILITY_FMA = 6030,
    SPV_CAPABILITY_RAW_ACCESS_CHAINS = 5414,
    SPV_OP_FMA = 4427,
    SPV_OP_RAW_ACCESS_CHAIN = 5398,
    SPV_MODE_FAST_MATH_DEFAULT = 6028,
    SPV_FAST_MATH_ALLOW_CONTRACT = 0x10000,
    SPV_FAST_MATH_ALLOW_REASSOCIATE = 0x20000,
    SPV_FAST_MATH_ALLOW_TRANSFORM = 0x40000,
};

enum capability {
#define CAPABILITY(name, capability, feature, extension) CAP_##name,
#include "emit/core/capabilities.def"
#undef CAPABILITY
    CAP_COUNT
};

INTERNAL NO_INLINE void declare_capability(struct emitter *e, enum capability capability);

static inline bool has_capability(const struct emitter *e, enum capability capability)
{
    return e->core.capabilities[capability / 64] >> capability % 64 & 1;
}

/* Fails, naming the feature, if the device lacks it. */
static inline void require(struct emitter *e, enum capability capability)
{
    if (!has_capability(e, capability))
        declare_capability(e, capability);
}

/* For a variable that is not NonWritable (VUID-RuntimeSpirv-NonWritable-06340 and -06341). */
INTERNAL void require_stores(struct emitter *e);

/* Reports a device feature that the module relies on, but that no capability stands for. */
static inline void use_feature(struct emitter *e, uint64_t feature)
{
    e->core.features |= feature;
}

static inline uint64_t used_features(const struct emitter *e)
{
    return e->core.features;
}

/* Where in the container a missing feature is reported. */
static inline void set_error_offset(struct emitter *e, uint32_t offset)
{
    e->core.error_offset = offset;
}

#endif
