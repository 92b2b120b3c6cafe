/* What emit/regs keeps during a translation. */
#ifndef DXLIFT_REGS_STATE_H
#define DXLIFT_REGS_STATE_H

#include "emit/core/value.h"

/* Registers in memory: a Private variable that holds a vector, or an array of them. */
struct register_array {
    uint32_t variable;
    uint32_t length; /* 0 for a single vector. */
    uint8_t width;
};

/* Components that take the place of a register's variable for a moment. */
struct stand_in {
    struct component reg[4];
    uint32_t number;
    unsigned mask; /* Those that have been written. */
};

struct regs_state {
    struct component (*values)[4]; /* By register number. */
    uint32_t first_ssa_register;
    uint32_t ssa_register_count;
    uint32_t *register_variables;
    struct register_array *indexable_temps;
    struct register_array output_array;
    struct register_array patch_array;
    struct stand_in *stand_ins;
    unsigned stand_in_count;
    struct {
        uint32_t block; /* 0 if there is none, or the variable may have changed since. */
        uint32_t number;
        struct value value;
    } last_store; /* Of a whole register to its variable. */
};

#endif
