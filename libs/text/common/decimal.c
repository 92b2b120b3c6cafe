#include "common/decimal.h"

enum {
    /* Beyond this power of ten, either way, every format gives infinity or zero. */
    MAX_DECIMAL_POINT = 330,
    /* Holds 10 to the power of MAX_DECIMAL_DIGITS + MAX_DECIMAL_POINT, and a few bits more. */
    BIG_LIMBS = 120,
    FXC_DECIMALS = 6,
    /* A number with more zeros than this after its point is printed with an exponent. */
    MAX_LEADING_ZEROS = 6,
};

/* An unsigned integer, least significant limb first. The highest limb is not zero. */
struct big {
    size_t count;
    uint32_t limbs[BIG_LIMBS];
};

static void big_set(struct big *big, uint64_t value)
{
    for (big->count = 0; value; value >>= 32)
        big->limbs[big->count++] = (uint32_t)value;
}

static void big_trim(struct big *big)
{
    while (big->count && !big->limbs[big->count - 1])
        big->count--;
}

static int big_length(const struct big *big)
{
    return big->count ? (int)(32 * (big->count - 1) + bit_length(big->limbs[big->count - 1])) : 0;
}

static void big_multiply_add(struct big *big, uint32_t factor, uint32_t addend)
{
    uint64_t carry = addend;

    for (size_t i = 0; i < big->count; i++, carry >>= 32) {
        carry += (uint64_t)big->limbs[i] * factor;
        big->limbs[i] = (uint32_t)carry;
    }
    if (carry)
        big->limbs[big->count++] = (uint32_t)carry;
}

/* Multiplies by a power of `base`; does nothing unless `exponent` is positive. */
static void big_scale(struct big *big, uint32_t base, int exponent)
{
    while (exponent > 0) {
        uint32_t factor = 1;

        for (; exponent > 0 && factor <= UINT32_MAX / 10; exponent--)
            factor *= base;
        big_multiply_add(big, factor, 0);
    }
}

static uint8_t big_take_last_digit(struct big *big)
{
    uint64_t rest = 0;

    for (size_t i = big->count; i--; rest %= 10) {
        rest = rest << 32 | big->limbs[i];
        big->limbs[i] = (uint32_t)(rest / 10);
    }
    big_trim(big);
    return (uint8_t)rest;
}

static bool big_less(const struct big *a, const struct big *b)
{
    if (a->count != b->count)
        return a->count < b->count;
    for (size_t i = a->count; i--;) {
        if (a->limbs[i] != b->limbs[i])
            return a->limbs[i] < b->limbs[i];
    }
    return false;
}

/* One step of long division in binary. */
static bool next_quotient_bit(struct big *rest, const struct big *divisor)
{
    bool bit = !big_less(rest, divisor);
    uint64_t borrow = 0;

    for (size_t i = 0; bit && i < rest->count; i++) {
        uint64_t difference =
                rest->limbs[i] - borrow - (i < divisor->count ? divisor->limbs[i] : 0);

        rest->limbs[i] = (uint32_t)difference;
        borrow = difference >> 63;
    }
    big_trim(rest);
    big_multiply_add(rest, 2, 0);
    return bit;
}

static int exponent_bias(struct float_format format)
{
    return (1 << (format.exponent_bits - 1)) - 1;
}

/* Makes the number a fraction from 1 up to 2, and returns the power of two that this took out. */
static int to_fraction(const struct decimal *decimal, struct big *numerator, struct big *divisor)
{
    int exponent;

    big_set(numerator, 0);
    big_set(divisor, 1);
    for (int i = 0; i < decimal->count; i++)
        big_multiply_add(numerator, 10, decimal->digits[i]);
    big_scale(numerator, 10, decimal->point - decimal->count);
    big_scale(divisor, 10, decimal->count - decimal->point);

    exponent = big_length(numerator) - big_length(divisor);
    big_scale(numerator, 2, -exponent);
    big_scale(divisor, 2, exponent);
    if (!big_less(numerator, divisor))
        return exponent;
    big_scale(numerator, 2, 1);
    return exponent - 1;
}

uint64_t decimal_to_bits(const struct decimal *decimal, struct float_format format)
{
    int precision = (int)format.fraction_bits + 1;
    struct big rest, divisor;
    uint64_t significand = 0;
    int exponent;

    if (!decimal->count || decimal->point < -MAX_DECIMAL_POINT)
        return 0;
    if (decimal->point > MAX_DECIMAL_POINT)
        return float_infinity(format);
    exponent = to_fraction(decimal, &rest, &divisor) + exponent_bias(format);
    if (exponent > 2 * exponent_bias(format))
        return float_infinity(format);
    if (exponent < 1) {
        precision -= 1 - exponent;
        exponent = 1;
    }
    if (precision < 0)
        return 0;

    while (precision--)
        significand = significand << 1 | next_quotient_bit(&rest, &divisor);
    if (next_quotient_bit(&rest, &divisor) && (rest.count || significand & 1))
        significand++;
    /* The leading bit adds one to the exponent, and so does a carry out of the rounding. */
    return ((uint64_t)(exponent - 1) << format.fraction_bits) + significand;
}

static void expand_exactly(uint64_t magnitude, struct float_format format, struct decimal *decimal)
{
    uint64_t leading_bit = UINT64_C(1) << format.fraction_bits;
    int stored = (int)(magnitude >> format.fraction_bits);
    int exponent = (stored ? stored : 1) - exponent_bias(format) - (int)format.fraction_bits;
    uint64_t significand = (magnitude & (leading_bit - 1)) | (stored ? leading_bit : 0);
    uint8_t *end = decimal->digits + MAX_DECIMAL_DIGITS;
    struct big big;

    for (; exponent < 0 && !(significand & 1); exponent++)
        significand >>= 1;
    big_set(&big, significand);
    big_scale(&big, 2, exponent);
    big_scale(&big, 5, -exponent);
    for (decimal->count = 0; big.count;)
        end[-++decimal->count] = big_take_last_digit(&big);
    memmove(decimal->digits, end - decimal->count, (size_t)decimal->count);
    decimal->point = decimal->count + (exponent < 0 ? exponent : 0);
}

static void round_to_digits(const struct decimal *exact, int count, struct decimal *rounded)
{
    rounded->point = exact->point;
    rounded->count = count < exact->count ? count : exact->count;
    memcpy(rounded->digits, exact->digits, (size_t)rounded->count);
    if (count >= exact->count || exact->digits[count] < 5)
        return;

    while (rounded->count && rounded->digits[rounded->count - 1] == 9)
        rounded->count--;
    if (rounded->count) {
        rounded->digits[rounded->count - 1]++;
    } else {
        rounded->digits[rounded->count++] = 1;
        rounded->point++;
    }
}

/* Positions outside the digits are zeros. */
static void add_digits(struct buffer *buffer, const struct decimal *decimal, int first, int end)
{
    for (int i = first; i < end; i++)
        buffer_add_char(
                buffer, (char)('0' + (i >= 0 && i < decimal->count ? decimal->digits[i] : 0)));
}

void buffer_add_float(struct buffer *buffer, uint64_t bits, struct float_format format)
{
    uint64_t magnitude = bits & ~float_sign(format);
    struct decimal exact, rounded;
    int count, point;

    expand_exactly(magnitude, format, &exact);
    count = exact.point + FXC_DECIMALS > 1 ? exact.point + FXC_DECIMALS : 1;
    do {
        round_to_digits(&exact, count++, &rounded);
    } while (rounded.count < exact.count && decimal_to_bits(&rounded, format) != magnitude);

    point = rounded.point < -MAX_LEADING_ZEROS ? 1 : rounded.point;
    if (bits != magnitude)
        buffer_add_char(buffer, '-');
    add_digits(buffer, &rounded, point > 0 ? 0 : point - 1, point);
    buffer_add_char(buffer, '.');
    add_digits(buffer, &rounded, point,
            rounded.count > point + FXC_DECIMALS ? rounded.count : point + FXC_DECIMALS);
    if (point != rounded.point) {
        buffer_add_string(buffer, "e-");
        buffer_add_decimal(buffer, (uint32_t)(point - rounded.point));
    }
}
