/* Exact conversion between decimal digits and the bits of a float or a double.
 *
 * It uses integers only. The C library's conversions depend on the locale, on the rounding and
 * flushing modes that a game has set, and on the platform. */
#ifndef DXLIFT_TEXT_DECIMAL_H
#define DXLIFT_TEXT_DECIMAL_H

#include "common/buffer.h"

enum {
    /* More than the 768 digits that a point halfway between two doubles can have. */
    MAX_DECIMAL_DIGITS = 800,
};

struct float_format {
    unsigned fraction_bits;
    unsigned exponent_bits;
};

#define FLOAT32 ((struct float_format){23, 8})
#define FLOAT64 ((struct float_format){52, 11})

/* The number 0.DIGITS times 10 to the power of `point`, without a sign or leading zeros. */
struct decimal {
    int count;
    int point;
    uint8_t digits[MAX_DECIMAL_DIGITS];
};

static inline uint64_t float_sign(struct float_format format)
{
    return UINT64_C(1) << (format.fraction_bits + format.exponent_bits);
}

static inline uint64_t float_infinity(struct float_format format)
{
    return float_sign(format) - (UINT64_C(1) << format.fraction_bits);
}

/* Rounds to the nearest value, and a tie to the even one. */
INTERNAL uint64_t decimal_to_bits(const struct decimal *decimal, struct float_format format);

/* Prints a finite value with FXC's six decimals, or as many more as it takes to read back. */
INTERNAL void buffer_add_float(struct buffer *buffer, uint64_t bits, struct float_format format);

#endif
