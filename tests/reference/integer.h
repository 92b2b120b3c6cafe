/* The operations whose sources and results are all integers. */
#ifndef DXLIFT_REFERENCE_INTEGER_H
#define DXLIFT_REFERENCE_INTEGER_H

#include "dxbc/opcodes.h"

/* False where the result is undefined. */
bool compute_integer(unsigned opcode, const uint64_t in[4], uint64_t out[2]);

/* What an atomic leaves in memory. `comparand` serves the two comparing opcodes only. */
uint32_t compute_atomic(unsigned opcode, uint32_t old, uint32_t comparand, uint32_t value);

static inline int64_t as_signed(uint64_t word)
{
    return (int64_t)(word ^ 0x80000000u) - 0x80000000;
}

static inline uint32_t as_mask(bool condition)
{
    return condition ? UINT32_MAX : 0;
}

#endif
