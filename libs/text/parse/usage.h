/* Whether instructions use inputs and outputs as integers or as floats. It follows values through
 * temporaries in the order of the text, whatever the control flow, so it is a guess: good for a
 * warning, and never used to choose a type. */
#ifndef DXLIFT_TEXT_USAGE_H
#define DXLIFT_TEXT_USAGE_H

#include "parse/parser.h"

enum {
    USAGE_REGISTERS = 32,
    USAGE_COMPONENTS = SIGNATURE_KINDS * USAGE_REGISTERS * 4,
    USAGE_TEMPS = 256,
    USAGE_RESOURCES = 128,
};

struct usage {
    /* Sets of enum use, for the components of each signature's registers. */
    uint8_t components[USAGE_COMPONENTS];
    uint16_t copies[USAGE_COMPONENTS]; /* For an output, the last input that was copied to it. */
    uint16_t temps[USAGE_TEMPS][4];    /* What each holds: an enum contents. */
    uint8_t resources[2][USAGE_RESOURCES]; /* What t# and u# return: an enum use. */
    bool in_patch_phase;
};

INTERNAL void note_usage(struct usage *usage, const struct statement *statement,
        const struct parsed_operand *operands);

/* Gives an input and an output that copies it each other's uses. */
INTERNAL void finish_usage(struct usage *usage);

/* The mask of a register's components that are used as integers, and never as floats. */
INTERNAL unsigned integer_components(
        const struct usage *usage, enum signature_kind kind, uint32_t reg);

#endif
