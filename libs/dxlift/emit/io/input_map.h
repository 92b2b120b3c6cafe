/* Connects each component of an input register to a variable, a built-in, or nothing. */
#ifndef DXLIFT_INPUT_MAP_H
#define DXLIFT_INPUT_MAP_H

#include "emit/io/interpolation.h"

enum source_kind {
    SOURCE_UNKNOWN, /* Not looked up yet. */
    SOURCE_ZERO,
    SOURCE_MISSING, /* The stage before does not write it. */
    SOURCE_VARIABLE,
    SOURCE_INTERPOLATED, /* A variable that eval_* can interpolate again. */
    SOURCE_ELEMENT,      /* Of an array of scalars. */
    SOURCE_POSITION_XY,
    SOURCE_POSITION_W,
    SOURCE_VERTEX_ID,
    SOURCE_INSTANCE_ID,
};

/* Where one component of an input register comes from. */
struct input_source {
    struct value shape; /* The id is that of the variable. */
    uint8_t kind;
    uint8_t index;    /* Of the component or the element. */
    uint8_t siblings; /* Components known to be of the same variable, in the same order. */
    uint8_t site;     /* enum site */
};

INTERNAL bool init_inputs(struct emitter *e);

/* `file` is the shader's inputs, or a domain shader's patch constants. */
INTERNAL const struct input_source *find_input_source(
        struct emitter *e, const struct io_file *file, uint32_t number, unsigned component);

/* The length of the input arrays; 0 in a stage whose inputs are not arrays. */
static inline uint32_t input_vertex_count(const struct emitter *e)
{
    return e->io.input_vertices;
}

#endif
