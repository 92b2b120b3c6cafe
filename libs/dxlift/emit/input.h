/* Reading what the stage before wrote, and the values that the system generates. */
#ifndef DXLIFT_INPUT_H
#define DXLIFT_INPUT_H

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
    uint8_t index; /* Of the component or the element. */
};

INTERNAL bool init_inputs(struct emitter *e);

/* `file` is the shader's inputs, or a domain shader's patch constants. */
INTERNAL const struct port *find_port(
        struct emitter *e, const struct io_file *file, uint32_t number, unsigned component);

/* How an instruction reads a register of a file, so that one search serves all ways. */
struct input_reader {
    const struct io_file *file;
    void (*read)(struct emitter *e, const struct input_reader *reader, uint32_t number,
            unsigned mask, struct lane reg[4]);
    struct lane argument;
};

/* A reader whose `argument` is the vertex, where inputs have one. A hull shader's outputs can be
 * its file too. */
INTERNAL void read_input(struct emitter *e, const struct input_reader *reader, uint32_t number,
        unsigned mask, struct lane reg[4]);
/* Outside the index ranges, a computed number reads 0. */
INTERNAL void read_indexed(struct emitter *e, const struct input_reader *reader, struct lane number,
        unsigned mask, struct lane reg[4]);

/* An operand with no register, such as vThreadID. */
INTERNAL void read_system_value(struct emitter *e, enum operand_type type, struct lane reg[4]);
INTERNAL struct lane thread_index(struct emitter *e);

#endif
