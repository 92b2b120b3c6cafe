/* The state of one translation. Each layer owns one member, and reaches the others' through their
 * functions. This is the only header that includes from later layers, and those includes are data.
 */
#ifndef DXLIFT_EMITTER_H
#define DXLIFT_EMITTER_H

#include "emit/core/state.h"
#include "emit/io/state.h"
#include "emit/operand/state.h"
#include "emit/ops/state.h"
#include "emit/regs/state.h"
#include "emit/resource/state.h"
#include "spirv/types.h"

struct emitter {
    /* Set once, by stage/module.c. */
    const struct shader *shader;
    const struct dxlift_options *options;
    struct arena *arena;
    uint64_t features; /* Those that the device has. */
    uint32_t entry_point;
    uint8_t stage;
    bool uses_ssa;
    bool optimizes;

    struct operand_state operand;
    struct regs_state regs;
    struct core_state core;
    struct resource_state resource;
    struct io_state io;
    struct ops_state ops;

    struct spv spv; /* Last, since spv_init() sets it and it needs no clearing. */
};

static inline bool has_switch(const struct emitter *e, uint64_t bit)
{
    return (e->options->switches & bit) != 0;
}

/* Whether the device has a feature, by assumption or by the host's grant. */
static inline bool has_feature(const struct emitter *e, uint64_t bit)
{
    return (e->features & bit) != 0;
}

static inline void warn(struct emitter *e, enum dxlift_warning warning)
{
    diag_warn(e->arena->diag, warning);
}

static inline bool has_failed(const struct emitter *e)
{
    return e->arena->diag->result != DXLIFT_OK;
}

#define BAD_OPTION(e, ...)                                                                         \
    diag_fail((e)->arena->diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0, __VA_ARGS__)

#endif
