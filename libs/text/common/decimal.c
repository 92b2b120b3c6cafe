#include "common/decimal.h"

enum {
    /* Beyond this power of ten, either way, every format gives infinity or zero. */
    MAX_DECIMAL_POINT = 330,
    /* Holds 10 to the power of MAX_DECIMAL_DIGITS + MAX_DECIMAL_POINT, and a few bits more. */
    BIG_LIMBS = 120,
    FXC_DECIMALS = 6,
    /* Digits to work out beyond a value's last binary place: FXC's six, and a margin. */
    SPARE_DECIMALS = 8,
    QUOTIENT_BITS = 28, /* Of one step of a long division. */
    LIMB_DIGITS = 9,
    LIMB_POWER_OF_TEN = 1000000000,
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

/* This and the next do nothing unless `exponent` is positive. */
static void big_scale_by_fives(struct big *big, int exponent)
{
    static const uint32_t powers[] = {1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125,
            9765625, 48828125, 244140625, 1220703125};
    const int most = (int)ARRAY_SIZE(powers) - 1;

    for (; exponent > 0; exponent -= most)
        big_multiply_add(big, powers[exponent < most ? exponent : most], 0);
}

static void big_scale_by_twos(struct big *big, int exponent)
{
    size_t whole = (size_t)exponent / 32;

    if (exponent <= 0 || !big->count)
        return;
    big_multiply_add(big, 1u << exponent % 32, 0);
    memmove(big->limbs + whole, big->limbs, big->count * sizeof(*big->limbs));
    memset(big->limbs, 0, whole * sizeof(*big->limbs));
    big->count += whole;
}

/* Returns whether a bit that was dropped was set. */
static bool big_shift_right(struct big *big, unsigned bits)
{
    size_t whole = bits / 32 < big->count ? bits / 32 : big->count;
    uint32_t dropped = whole < big->count ? big->limbs[whole] & mask_of(bits % 32) : 0;

    for (size_t i = 0; i < whole; i++)
        dropped |= big->limbs[i];
    for (size_t i = whole; i < big->count; i++) {
        uint64_t above = i + 1 < big->count ? big->limbs[i + 1] : 0;

        big->limbs[i - whole] = (uint32_t)((above << 32 | big->limbs[i]) >> bits % 32);
    }
    big->count -= whole;
    big_trim(big);
    return dropped != 0;
}

/* Divides by LIMB_POWER_OF_TEN, and returns the remainder. */
static uint32_t big_take_last_digits(struct big *big)
{
    uint64_t rest = 0;

    for (size_t i = big->count; i--; rest %= LIMB_POWER_OF_TEN) {
        rest = rest << 32 | big->limbs[i];
        big->limbs[i] = (uint32_t)(rest / LIMB_POWER_OF_TEN);
    }
    big_trim(big);
    return (uint32_t)rest;
}

static void big_multiply(struct big *product, const struct big *big, uint64_t factor)
{
    uint64_t carry = 0;

    /* The factor has at most 56 bits, so the carry cannot overflow. */
    for (size_t i = 0; i < big->count; i++) {
        uint64_t low = (factor & UINT32_MAX) * big->limbs[i] + (carry & UINT32_MAX);

        carry = (factor >> 32) * big->limbs[i] + (carry >> 32) + (low >> 32);
        product->limbs[i] = (uint32_t)low;
    }
    for (product->count = big->count; carry; carry >>= 32)
        product->limbs[product->count++] = (uint32_t)carry;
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

/* The 64 bits from bit `first` on. */
static uint64_t big_bits(const struct big *big, unsigned first)
{
    uint32_t limbs[3];

    for (size_t i = 0; i < 3; i++)
        limbs[i] = first / 32 + i < big->count ? big->limbs[first / 32 + i] : 0;
    return ((uint64_t)limbs[2] << 32 | limbs[1]) << (32 - first % 32) | limbs[0] >> first % 32;
}

/* The result must not be negative. */
static void big_subtract_multiple(struct big *big, const struct big *other, uint32_t factor)
{
    uint64_t owed = 0;

    for (size_t i = 0; i < big->count; i++) {
        uint32_t limb = big->limbs[i];

        owed += i < other->count ? (uint64_t)other->limbs[i] * factor : 0;
        big->limbs[i] = limb - (uint32_t)owed;
        owed = (owed >> 32) + (limb < (uint32_t)owed);
    }
    big_trim(big);
}

/* Leaves the remainder in `rest`. The quotient must have at most QUOTIENT_BITS + 1 bits. An
 * estimate from the divisor's first 32 bits is then too low by at most one. */
static uint32_t big_divide(struct big *rest, const struct big *divisor)
{
    unsigned cut = divisor->count > 1 ? (unsigned)big_length(divisor) - 32 : 0;
    uint64_t rounded_up = cut ? big_bits(divisor, cut) + 1 : divisor->limbs[0];
    uint32_t quotient = (uint32_t)(big_bits(rest, cut) / rounded_up);

    big_subtract_multiple(rest, divisor, quotient);
    if (big_less(rest, divisor))
        return quotient;
    big_subtract_multiple(rest, divisor, 1);
    return quotient + 1;
}

static int exponent_bias(struct float_format format)
{
    return (1 << (format.exponent_bits - 1)) - 1;
}

/* Makes the number a fraction from 1 up to 2, and returns the power of two that this took out. */
static int to_fraction(const struct decimal *decimal, struct big *numerator, struct big *divisor)
{
    int twos = decimal->point - decimal->count, exponent;

    big_set(numerator, 0);
    big_set(divisor, 1);
    for (int i = 0; i < decimal->count; i++)
        big_multiply_add(numerator, 10, decimal->digits[i]);
    /* The twos in the power of ten go straight to the result. */
    big_scale_by_fives(numerator, twos);
    big_scale_by_fives(divisor, -twos);

    exponent = big_length(numerator) - big_length(divisor);
    big_scale_by_twos(numerator, -exponent);
    big_scale_by_twos(divisor, exponent);
    if (!big_less(numerator, divisor))
        return twos + exponent;
    big_scale_by_twos(numerator, 1);
    return twos + exponent - 1;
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

    /* This takes one bit more than the result has, to round by. */
    do {
        int bits = precision < QUOTIENT_BITS ? precision : QUOTIENT_BITS;

        big_multiply_add(&rest, 1u << bits, 0);
        significand = (significand << bits) + big_divide(&rest, &divisor);
        precision -= bits;
    } while (precision);
    significand = (significand + (rest.count || significand & 2)) >> 1;
    /* The leading bit adds one to the exponent, and so does a carry out of the rounding. */
    return ((uint64_t)(exponent - 1) << format.fraction_bits) + significand;
}

/* A value, and the points halfway to its neighbours. Whatever lies between those reads back as the
 * value. Digits that printing cannot need are left out, and a last 1 stands for them. */
struct interval {
    struct decimal low, value, high;
    bool has_ends; /* A tie goes to the even neighbour. */
};

/* Multiplying by `factor` and shifting right moves a value's point by `decimals` places. */
struct scale {
    struct big factor;
    unsigned shift;
    int decimals;
};

static void expand(uint64_t significand, const struct scale *scale, struct decimal *decimal)
{
    uint8_t *end = decimal->digits + MAX_DECIMAL_DIGITS, *first = end;
    struct big big;
    bool is_cut;

    big_multiply(&big, &scale->factor, significand);
    is_cut = big_shift_right(&big, scale->shift);
    while (big.count) {
        uint32_t digits = big_take_last_digits(&big);

        for (int i = 0; i < LIMB_DIGITS && (digits || big.count); i++, digits /= 10)
            *--first = (uint8_t)(digits % 10);
    }
    decimal->count = (int)(end - first);
    decimal->point = decimal->count - scale->decimals;
    memmove(decimal->digits, first, (size_t)decimal->count);
    if (is_cut)
        decimal->digits[decimal->count++] = 1;
}

/* `magnitude` must not be zero. */
static void find_interval(uint64_t magnitude, struct float_format format, struct interval *interval)
{
    uint64_t leading_bit = UINT64_C(1) << format.fraction_bits;
    int stored = (int)(magnitude >> format.fraction_bits);
    /* In quarters of the last place, since the step below a power of two is half as wide. */
    uint64_t quarters = 4 * ((magnitude & (leading_bit - 1)) | (stored ? leading_bit : 0));
    int exponent = (stored ? stored : 1) - exponent_bias(format) - (int)format.fraction_bits - 2;
    struct scale scale;

    /* 0.302 is just above log10(2). */
    scale.decimals = SPARE_DECIMALS + (exponent < 0 ? -exponent * 302 / 1000 : 0);
    scale.shift = exponent + scale.decimals < 0 ? (unsigned)-(exponent + scale.decimals) : 0;
    big_set(&scale.factor, 1);
    big_scale_by_fives(&scale.factor, scale.decimals);
    big_scale_by_twos(&scale.factor, exponent + scale.decimals);

    expand(quarters - (quarters == 4 * leading_bit && stored > 1 ? 1 : 2), &scale, &interval->low);
    expand(quarters, &scale, &interval->value);
    expand(quarters + 2, &scale, &interval->high);
    interval->has_ends = !(magnitude & 1);
}

/* Positions outside the digits are zeros. */
static int digit_at(const struct decimal *decimal, int position)
{
    return position >= 0 && position < decimal->count ? decimal->digits[position] : 0;
}

/* As strcmp(). Neither may be zero. */
static int compare_decimals(const struct decimal *a, const struct decimal *b)
{
    int order = a->point - b->point;

    for (int i = 0; !order && (i < a->count || i < b->count); i++)
        order = digit_at(a, i) - digit_at(b, i);
    return order;
}

static bool lies_within(const struct decimal *decimal, const struct interval *interval)
{
    int least = !interval->has_ends;

    return compare_decimals(decimal, &interval->low) >= least
            && compare_decimals(&interval->high, decimal) >= least;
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

static void shortest_decimal(
        uint64_t magnitude, struct float_format format, struct decimal *rounded)
{
    struct interval interval;
    int count;

    rounded->count = rounded->point = 0;
    if (!magnitude)
        return;
    find_interval(magnitude, format, &interval);
    count = interval.value.point + FXC_DECIMALS > 1 ? interval.value.point + FXC_DECIMALS : 1;
    do {
        round_to_digits(&interval.value, count++, rounded);
    } while (!lies_within(rounded, &interval));
}

static void add_digits(struct buffer *buffer, const struct decimal *decimal, int first, int end)
{
    for (int i = first; i < end; i++)
        buffer_add_char(buffer, (char)('0' + digit_at(decimal, i)));
}

void buffer_add_float(struct buffer *buffer, uint64_t bits, struct float_format format)
{
    uint64_t magnitude = bits & ~float_sign(format);
    struct decimal rounded;
    int point;

    shortest_decimal(magnitude, format, &rounded);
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
