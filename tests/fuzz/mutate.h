/* Random changes to a target's input. */
#ifndef DXLIFT_FUZZ_MUTATE_H
#define DXLIFT_FUZZ_MUTATE_H

#include "dice.h"
#include "support/file.h"

/* Both change `input` in place, keep it within `capacity`, and may take parts of `donor`. */

void mutate_bytes(
        struct bytes *input, size_t capacity, const struct bytes *donor, struct dice *dice);

/* Changes the program, a signature or the seed of the options, and drops the chunks that nothing
 * reads. False if the input is no container with a program, or is too large. */
bool mutate_shader(
        struct bytes *input, size_t capacity, const struct bytes *donor, struct dice *dice);

/* Of those changes, only a new instruction and a new seed. */
bool extend_shader(struct bytes *input, size_t capacity, struct dice *dice);

#endif
