/* Runs one thread group of a DXBC compute program on the CPU.
 *
 * It follows the Direct3D 11.3 specification, and where that is silent, what dxlift promises:
 * registers and shared memory start as 0, and out of range, x# and the immediate constant buffer
 * read 0 and drop stores. It stops at anything that has more than one right result. */
#ifndef DXLIFT_REFERENCE_INTERPRETER_H
#define DXLIFT_REFERENCE_INTERPRETER_H

#include <stddef.h>
#include <stdint.h>

enum {
    BUFFER_SLOTS = 2,
    MAX_BUFFER_WORDS = 256,
};

struct word_buffer {
    uint32_t count;
    uint32_t words[MAX_BUFFER_WORDS];
};

struct memory {
    struct word_buffer constants[BUFFER_SLOTS]; /* cb# */
    struct word_buffer views[BUFFER_SLOTS];     /* t# */
    struct word_buffer uavs[BUFFER_SLOTS];      /* u# */
};

enum outcome {
    OUTCOME_FINISHED,
    OUTCOME_UNDEFINED, /* An inexact result, a race, or an access outside a buffer. */
    OUTCOME_ENDLESS,
    OUTCOME_REFUSED, /* Malformed, or beyond the interpreter. */
};

struct run {
    enum outcome outcome;
    uint32_t instruction; /* Where it stopped, counting declarations. */
    uint32_t steps;       /* Of all invocations. */
};

struct run interpret(const void *dxbc, size_t size, struct memory *memory);

#endif
