/* Reading what the stage before wrote, and the values that the system generates. */
#ifndef DXLIFT_INPUT_H
#define DXLIFT_INPUT_H

#include "emit/io/input_map.h"

/* How an instruction reads a register of a file, so that one search serves all ways. */
struct input_reader {
    const struct io_file *file;
    void (*read)(struct emitter *e, const struct input_reader *reader, uint32_t number,
            unsigned mask, struct component reg[4]);
    struct component argument;
};

/* A reader whose `argument` is the vertex, where inputs have one. A hull shader's outputs can be
 * its file too. */
INTERNAL void read_input(struct emitter *e, const struct input_reader *reader, uint32_t number,
        unsigned mask, struct component reg[4]);
/* A fast path for a stage without vertices, if all of `mask` comes from one variable. It returns
 * false for any other input. */
INTERNAL bool read_input_fast(
        struct emitter *e, uint32_t number, unsigned mask, struct component reg[4]);
/* The vertices that a read can name; 0 if the file has none. */
INTERNAL uint32_t readable_vertices(const struct emitter *e, const struct io_file *file);

/* Outside the index ranges, a computed number reads 0. The reader's argument must be a word. */
INTERNAL void read_indexed(struct emitter *e, const struct input_reader *reader,
        struct component number, unsigned mask, struct component reg[4]);
/* Defines the functions that those reads call. */
INTERNAL void emit_indexed_reads(struct emitter *e);

/* An operand with no register, such as vThreadID. */
INTERNAL void read_system_value(struct emitter *e, enum operand_type type, struct component reg[4]);
INTERNAL struct component thread_index(struct emitter *e);

/* The variable behind vForkInstanceID and vJoinInstanceID. */
INTERNAL void declare_phase_instance(struct emitter *e);
INTERNAL void set_phase_instance(struct emitter *e, struct value instance);

#endif
