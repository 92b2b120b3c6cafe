/* What `leading_zeros` says of a float. Any count but 0 rules out NaN and values below 0, and
 * bounds the value, not its bits. The two least counts have wider bounds than they do for an
 * integer. */
#ifndef DXLIFT_FLOAT_RANGE_H
#define DXLIFT_FLOAT_RANGE_H

#include "emit/core/value.h"

enum {
    FLOAT_UP_TO_INFINITY = 1,
    FLOAT_UP_TO_2_32 = 2,
};

static inline bool is_finite(struct value value)
{
    return value.leading_zeros > FLOAT_UP_TO_INFINITY;
}

static inline bool fits_integer(struct value value)
{
    return value.leading_zeros > FLOAT_UP_TO_2_32;
}

/* A float below 2^n is at most 2^n (1 - 2^-24), so rounding cannot take a product or a sum up to
 * its bound. Infinity times 0 is NaN. */
static ALWAYS_INLINE unsigned float_product_zeros(struct value a, struct value b)
{
    unsigned sum = (unsigned)a.leading_zeros + b.leading_zeros;

    return sum > 32 + FLOAT_UP_TO_INFINITY ? sum - 32 : 0;
}

static ALWAYS_INLINE unsigned float_sum_zeros(unsigned a, unsigned b)
{
    return max_u32(min_u32(a, b), 1) - 1;
}

/* NMin and NMax pass over a NaN, so one known operand bounds a maximum from below. */
static inline unsigned float_min_max_zeros(bool is_min, struct value a, struct value b)
{
    unsigned least = min_u32(a.leading_zeros, b.leading_zeros);
    unsigned most = max_u32(a.leading_zeros, b.leading_zeros);

    if (is_min)
        return least ? most : 0;
    return least ? least : min_u32(most, FLOAT_UP_TO_INFINITY);
}

/* Of an integer that is not negative. One of more than 24 bits can round up to a power of two. */
static inline unsigned converted_zeros(struct value integer)
{
    unsigned zeros = integer.leading_zeros;

    return zeros >= 8 ? zeros : max_u32(zeros, FLOAT_UP_TO_2_32 + 1) - 1;
}

#endif
