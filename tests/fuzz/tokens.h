/* Changes to a program that keep most of its encoding intact, and so get past the decoder. */
#ifndef DXLIFT_FUZZ_TOKENS_H
#define DXLIFT_FUZZ_TOKENS_H

#include "dice.h"

enum {
    MAX_TOKENS = 8192
};

/* A whole program: its version, its length, then its instructions. */
struct tokens {
    uint32_t count;
    uint32_t words[MAX_TOKENS];
};

/* Adds one of any opcode, with variants of operands that the program has elsewhere. */
void add_instruction(struct tokens *program, struct dice *dice);

/* Makes one change. `donor` is another program, from which it may take instructions. */
void mutate_tokens(struct tokens *program, const struct tokens *donor, struct dice *dice);

#endif
