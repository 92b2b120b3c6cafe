/* The variables that cross a stage's boundary: built-ins, each declared once, and locations. */
#ifndef DXLIFT_INTERFACE_H
#define DXLIFT_INTERFACE_H

#include "emit/core/index.h"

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
    SpvStorageClass storage;
    uint32_t number;
    unsigned mask;
    enum type type;
    uint32_t vertices; /* 0 unless it is an array of them. */
    bool is_patch;
};

INTERNAL uint32_t declare_location(struct emitter *e, const struct location *location);

static inline enum type component_type(uint32_t type)
{
    if (type == DXLIFT_COMPONENT_UINT)
        return TYPE_U32;
    return type == DXLIFT_COMPONENT_SINT ? TYPE_I32 : TYPE_F32;
}

/* The stream whose outputs reach the rasterizer, and so the built-ins. */
static inline unsigned rasterized_stream(const struct emitter *e)
{
    uint32_t stream = e->options->rasterized_stream;

    return e->stage == DXLIFT_STAGE_GEOMETRY && stream < MAX_STREAMS ? stream : 0;
}

#endif
