/* What each arithmetic instruction does to one component, by the Direct3D 11.3 specification.
 *
 * Values are raw bits. A function returns false where Direct3D or Vulkan allows more than one
 * result: for a denormal, a NaN's payload, or a float result that needs rounding. */
#ifndef DXLIFT_REFERENCE_OPERATIONS_H
#define DXLIFT_REFERENCE_OPERATIONS_H

#include "dxbc/decode.h"

/* A letter per operand: u integer, f float, d double, m and w 32 and 64 bits that are only moved.
 */
struct operation {
    const char *results;
    const char *sources;
};

static inline bool is_wide(char type)
{
    return type == 'd' || type == 'w';
}

/* NULL for an opcode that does not work component by component, or has no exact result. */
const struct operation *find_operation(unsigned opcode);

bool compute(unsigned opcode, const uint64_t in[4], uint64_t out[2]);
bool compute_dot(unsigned count, const uint64_t *a, const uint64_t *b, uint64_t *out);
bool apply_modifiers(char type, unsigned modifiers, uint64_t *bits);
bool saturate(char type, uint64_t *bits);

#endif
