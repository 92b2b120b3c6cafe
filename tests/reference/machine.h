/* The interpreter's state, shared by its files. */
#ifndef DXLIFT_REFERENCE_MACHINE_H
#define DXLIFT_REFERENCE_MACHINE_H

#include "dxbc/decode.h"
#include "interpreter.h"

enum {
    TEMP_COUNT = 4096,
    ARRAY_COUNT = 4,
    MAX_ARRAY_LENGTH = 16,
};

/* Who has used a word, and how; this is what finds races. */
struct word_use {
    uint16_t how; /* 0 while unused. */
    uint16_t invocation;
};

/* A raw or structured buffer. */
struct view {
    struct word_buffer *buffer; /* NULL unless declared. */
    uint32_t stride;            /* In bytes; 0 if raw. */
    struct word_use uses[MAX_BUFFER_WORDS];
};

struct machine {
    struct program program;
    struct run run;
    struct memory *memory;

    const struct inst *immediate_buffer;
    uint32_t invocation_count;
    uint32_t temp_count;
    bool has_constants[BUFFER_SLOTS];
    uint32_t array_lengths[ARRAY_COUNT];
    struct view srvs[BUFFER_SLOTS];
    struct view uavs[BUFFER_SLOTS];
    struct view shared[BUFFER_SLOTS];
    struct word_buffer shared_memory[BUFFER_SLOTS];

    uint32_t invocation;
    uint32_t temps[TEMP_COUNT][4];
    uint32_t arrays[ARRAY_COUNT][MAX_ARRAY_LENGTH][4];
};

struct vector {
    uint32_t words[4];
};

/* The first reason stands. The instruction still completes, so callers have nothing to unwind. */
static inline void stop(struct machine *m, enum outcome outcome)
{
    if (m->run.outcome == OUTCOME_FINISHED)
        m->run.outcome = outcome;
}

/* registers.c. A source comes swizzled, but without its modifiers. */
struct vector read_source(struct machine *m, const struct operand *source);
uint32_t read_scalar(struct machine *m, const struct operand *source);
void write_result(struct machine *m, const struct operand *destination, struct vector value);
void execute_arithmetic(struct machine *m, const struct inst *inst);

/* buffers.c. False if the instruction does not concern a buffer. */
bool declare_buffer(struct machine *m, const struct inst *inst);
bool execute_buffer_access(struct machine *m, const struct inst *inst);

#endif
