/* The variables that cross a stage's boundary: built-ins, each declared once, and locations. */
#ifndef DXLIFT_INTERFACE_H
#define DXLIFT_INTERFACE_H

#include "emit/core/index.h"
#include "emit/io/previous.h"

INTERNAL uint32_t builtin_variable(struct emitter *e, enum builtin builtin);
/* The variable and the type of a built-in, or of one element if it is an array. */
INTERNAL struct value builtin_shape(struct emitter *e, enum builtin builtin);

/* Loads from an input, or from a hull shader's output once that is complete. `shape.id` is the
 * variable, and each index is 0 where the variable has no such array. */
INTERNAL struct value load_interface(struct emitter *e, SpvStorageClass storage, struct value shape,
        uint32_t vertex, uint32_t element);
INTERNAL struct value load_builtin(struct emitter *e, enum builtin builtin);
INTERNAL void store_interface(
        struct emitter *e, uint32_t variable, uint32_t index, struct value value);

struct location {
    const struct varying *varying;
    SpvStorageClass storage;
    uint32_t number;
    uint8_t mask;
    uint8_t register_mask; /* The components of the varying's register that it holds. */
    uint8_t type;          /* enum type */
    uint8_t vertices;      /* 0 unless it is an array of them. */
    uint8_t flags;         /* enum dxlift_varying_flag */
};

INTERNAL uint32_t declare_location(struct emitter *e, const struct location *location);

static inline enum type component_type(uint32_t type)
{
    if (type == DXLIFT_COMPONENT_UINT)
        return TYPE_U32;
    return type == DXLIFT_COMPONENT_SINT ? TYPE_I32 : TYPE_F32;
}

/* A varying in the location of its register. */
static inline struct location location_of(const struct varying *varying, SpvStorageClass storage)
{
    return (struct location){varying, storage, varying->reg, varying->mask, varying->mask,
            (uint8_t)component_type(varying->component_type), 0, 0};
}

/* The stream whose outputs reach the rasterizer, and so the built-ins. */
static inline unsigned rasterized_stream(const struct emitter *e)
{
    return e->stage == DXLIFT_STAGE_GEOMETRY ? stream_for_next_stage(e->options->rasterized_stream)
                                             : 0;
}

/* The lowest run of `count` components that are not in `taken`, or 0. */
static inline unsigned free_components(unsigned taken, unsigned count)
{
    for (unsigned mask = mask_of(count); mask <= 15; mask <<= 1) {
        if (!(mask & taken))
            return mask;
    }
    return 0;
}

#endif
