/* Connects each component of an input register to a variable, a built-in, or nothing. */
#ifndef DXLIFT_PORT_H
#define DXLIFT_PORT_H

#include "emit/interface.h"

enum port_kind {
    PORT_UNKNOWN, /* Not looked up yet. */
    PORT_ZERO,
    PORT_VARIABLE,
    PORT_INTERPOLATED, /* A variable that eval_* can interpolate again. */
    PORT_ELEMENT,      /* Of an array of scalars. */
    PORT_POSITION_W,
    PORT_PIXEL_CENTRE,
    PORT_VERTEX_ID,
    PORT_INSTANCE_ID,
};

/* Where one component of an input register comes from. */
struct port {
    struct value shape; /* The id is that of the variable. */
    uint8_t kind;
    uint8_t index;    /* Of the component or the element. */
    uint8_t siblings; /* Components known to be of the same variable, in the same order. */
};

INTERNAL bool init_inputs(struct emitter *e);

/* `file` is the shader's inputs, or a domain shader's patch constants. */
INTERNAL const struct port *find_port(
        struct emitter *e, const struct io_file *file, uint32_t number, unsigned component);

#endif
