/* Floats are computed as doubles, in which NaN also stands for "has no single answer". */
#include "operations.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "integer.h"

static const struct operation operations[OPCODE_LIMIT] = {
        [OP_MOV] = {"m", "m"},
        [OP_MOVC] = {"m", "umm"},
        [OP_SWAPC] = {"mm", "umm"},
        [OP_DMOV] = {"w", "w"},
        [OP_DMOVC] = {"w", "uww"},

        [OP_AND] = {"u", "uu"},
        [OP_OR] = {"u", "uu"},
        [OP_XOR] = {"u", "uu"},
        [OP_NOT] = {"u", "u"},
        [OP_IADD] = {"u", "uu"},
        [OP_INEG] = {"u", "u"},
        [OP_IMAD] = {"u", "uuu"},
        [OP_UMAD] = {"u", "uuu"},
        [OP_IMIN] = {"u", "uu"},
        [OP_IMAX] = {"u", "uu"},
        [OP_UMIN] = {"u", "uu"},
        [OP_UMAX] = {"u", "uu"},
        [OP_IEQ] = {"u", "uu"},
        [OP_INE] = {"u", "uu"},
        [OP_ILT] = {"u", "uu"},
        [OP_IGE] = {"u", "uu"},
        [OP_ULT] = {"u", "uu"},
        [OP_UGE] = {"u", "uu"},
        [OP_ISHL] = {"u", "uu"},
        [OP_ISHR] = {"u", "uu"},
        [OP_USHR] = {"u", "uu"},
        [OP_COUNTBITS] = {"u", "u"},
        [OP_BFREV] = {"u", "u"},
        [OP_FIRSTBIT_LO] = {"u", "u"},
        [OP_FIRSTBIT_HI] = {"u", "u"},
        [OP_FIRSTBIT_SHI] = {"u", "u"},
        [OP_UBFE] = {"u", "uuu"},
        [OP_IBFE] = {"u", "uuu"},
        [OP_BFI] = {"u", "uuuu"},
        [OP_MSAD] = {"u", "uuu"},
        [OP_UMUL] = {"uu", "uu"},
        [OP_IMUL] = {"uu", "uu"},
        [OP_UDIV] = {"uu", "uu"},
        [OP_UADDC] = {"uu", "uu"},
        [OP_USUBB] = {"uu", "uu"},

        [OP_ADD] = {"f", "ff"},
        [OP_MUL] = {"f", "ff"},
        [OP_MAD] = {"f", "fff"},
        [OP_MIN] = {"f", "ff"},
        [OP_MAX] = {"f", "ff"},
        [OP_FRC] = {"f", "f"},
        [OP_ROUND_NE] = {"f", "f"},
        [OP_ROUND_NI] = {"f", "f"},
        [OP_ROUND_PI] = {"f", "f"},
        [OP_ROUND_Z] = {"f", "f"},
        [OP_EQ] = {"u", "ff"},
        [OP_NE] = {"u", "ff"},
        [OP_LT] = {"u", "ff"},
        [OP_GE] = {"u", "ff"},
        [OP_FTOI] = {"u", "f"},
        [OP_FTOU] = {"u", "f"},
        [OP_F32TOF16] = {"u", "f"},
        [OP_ITOF] = {"f", "u"},
        [OP_UTOF] = {"f", "u"},
        [OP_F16TOF32] = {"f", "u"},

        [OP_DADD] = {"d", "dd"},
        [OP_DMUL] = {"d", "dd"},
        [OP_DFMA] = {"d", "ddd"},
        [OP_DMIN] = {"d", "dd"},
        [OP_DMAX] = {"d", "dd"},
        [OP_DEQ] = {"u", "dd"},
        [OP_DNE] = {"u", "dd"},
        [OP_DLT] = {"u", "dd"},
        [OP_DGE] = {"u", "dd"},
        [OP_DTOI] = {"u", "d"},
        [OP_DTOU] = {"u", "d"},
        [OP_DTOF] = {"f", "d"},
        [OP_FTOD] = {"d", "f"},
        [OP_ITOD] = {"d", "u"},
        [OP_UTOD] = {"d", "u"},
};

const struct operation *find_operation(unsigned opcode)
{
    return operations[opcode].results ? &operations[opcode] : NULL;
}

/* Fails for a denormal, which may be flushed, and for a signalling NaN, which min and max may
 * return or drop. */
static bool decode_real(char type, uint64_t bits, double *value)
{
    if (is_wide(type))
        memcpy(value, &bits, sizeof(*value));
    else
        *value = float_from_bits((uint32_t)bits);
    if (isnan(*value))
        return bits >> (is_wide(type) ? 51 : 22) & 1;
    return *value == 0 || fabs(*value) >= (is_wide(type) ? DBL_MIN : FLT_MIN);
}

static double representable(char type, double value)
{
    if (value == 0 || isinf(value))
        return value;
    if (is_wide(type))
        return fabs(value) >= DBL_MIN ? value : NAN;
    return fabs(value) >= FLT_MIN && fabs(value) <= FLT_MAX && (float)value == value ? value : NAN;
}

static bool encode_real(char type, double value, uint64_t *bits)
{
    if (isnan(representable(type, value)))
        return false;
    if (is_wide(type))
        memcpy(bits, &value, sizeof(value));
    else
        *bits = float_bits((float)value);
    return true;
}

static double exact_sum(char type, double a, double b)
{
    double sum = a + b;

    if (isinf(a) || isinf(b))
        return sum;
    return sum - a == b && sum - b == a ? representable(type, sum) : NAN;
}

static double exact_product(char type, double a, double b)
{
    double product = a * b;

    if (a == 0 || b == 0 || isinf(a) || isinf(b))
        return product;
    /* Below the bound, the rounding error itself could underflow to 0. */
    return fabs(product) > 0x1p-900 && fma(a, b, -product) == 0 ? representable(type, product)
                                                                : NAN;
}

/* Either zero may be chosen from two of different signs. */
static double extreme(double a, double b, bool larger)
{
    if (isnan(a) || isnan(b))
        return isnan(a) ? b : a;
    if (a == b && !signbit(a) != !signbit(b))
        return NAN;
    return (a >= b) == larger ? a : b;
}

static double from_half(uint64_t half)
{
    int exponent = (int)(half >> 10 & 31);
    unsigned fraction = half & 1023;
    double magnitude = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);

    if (exponent == 31)
        magnitude = fraction ? NAN : INFINITY;
    return half & 0x8000 ? -magnitude : magnitude;
}

/* Rounds toward zero: halves are ordered as their bits are, so this finds the largest that fits. */
static uint32_t to_half(double value)
{
    uint32_t half = 0;

    for (uint32_t bit = 0x4000; bit; bit >>= 1) {
        if (from_half(half | bit) <= fabs(value))
            half |= bit;
    }
    return signbit(value) ? half | 0x8000 : half;
}

static uint32_t to_integer(double value, double lowest, double highest)
{
    return isnan(value) ? 0 : (uint32_t)(int64_t)fmin(fmax(value, lowest), highest);
}

static uint32_t integer_from_reals(unsigned opcode, double a, double b)
{
    switch (opcode) {
    case OP_EQ:
    case OP_DEQ:
        return as_mask(a == b);
    case OP_NE:
    case OP_DNE:
        return as_mask(a != b);
    case OP_LT:
    case OP_DLT:
        return as_mask(a < b);
    case OP_GE:
    case OP_DGE:
        return as_mask(a >= b);
    case OP_FTOI:
    case OP_DTOI:
        return to_integer(a, INT32_MIN, INT32_MAX);
    case OP_FTOU:
    case OP_DTOU:
        return to_integer(a, 0, UINT32_MAX);
    case OP_F32TOF16:
        return to_half(a);
    default:
        abort();
    }
}

static double real_from_integer(unsigned opcode, uint64_t word)
{
    if (opcode == OP_F16TOF32)
        return from_half(word);
    return opcode == OP_ITOF || opcode == OP_ITOD ? (double)as_signed(word) : (double)word;
}

static double real_from_reals(unsigned opcode, char type, double a, double b, double c)
{
    switch (opcode) {
    case OP_ADD:
    case OP_DADD:
        return exact_sum(type, a, b);
    case OP_MUL:
    case OP_DMUL:
        return exact_product(type, a, b);
    case OP_MAD:
    case OP_DFMA:
        return exact_sum(type, exact_product(type, a, b), c);
    case OP_MIN:
    case OP_DMIN:
        return extreme(a, b, false);
    case OP_MAX:
    case OP_DMAX:
        return extreme(a, b, true);
    case OP_FRC:
        return exact_sum(type, a, -floor(a));
    case OP_ROUND_NE:
        return nearbyint(a);
    case OP_ROUND_NI:
        return floor(a);
    case OP_ROUND_PI:
        return ceil(a);
    case OP_ROUND_Z:
        return trunc(a);
    case OP_DTOF:
    case OP_FTOD:
        return a;
    default:
        abort();
    }
}

static bool compute_from_reals(unsigned opcode, const uint64_t in[4], uint64_t *out)
{
    const char *sources = operations[opcode].sources;
    char result = operations[opcode].results[0];
    double x[3] = {0};

    for (unsigned i = 0; sources[i]; i++) {
        if (!decode_real(sources[i], in[i], &x[i]))
            return false;
    }
    if (result != 'u')
        return encode_real(result, real_from_reals(opcode, result, x[0], x[1], x[2]), out);
    *out = integer_from_reals(opcode, x[0], x[1]);
    return opcode != OP_F32TOF16 || !isnan(x[0]);
}

bool compute(unsigned opcode, const uint64_t in[4], uint64_t out[2])
{
    char result = operations[opcode].results[0];

    switch (opcode) {
    case OP_MOV:
    case OP_DMOV:
        out[0] = in[0];
        return true;
    case OP_MOVC:
    case OP_DMOVC:
        out[0] = in[0] ? in[1] : in[2];
        return true;
    case OP_SWAPC:
        out[0] = in[0] ? in[2] : in[1];
        out[1] = in[0] ? in[1] : in[2];
        return true;
    default:
        break;
    }
    if (operations[opcode].sources[0] != 'u')
        return compute_from_reals(opcode, in, out);
    if (result == 'u')
        return compute_integer(opcode, in, out);
    return encode_real(result, real_from_integer(opcode, in[0]), out);
}

bool compute_dot(unsigned count, const uint64_t *a, const uint64_t *b, uint64_t *out)
{
    double sum = -0.0;

    for (unsigned i = 0; i < count; i++) {
        double x, y;

        if (!decode_real('f', a[i], &x) || !decode_real('f', b[i], &y))
            return false;
        sum = exact_sum('f', sum, exact_product('f', x, y));
    }
    return encode_real('f', sum, out);
}

bool apply_modifiers(char type, unsigned modifiers, uint64_t *bits)
{
    uint64_t sign = UINT64_C(1) << (is_wide(type) ? 63 : 31);
    double value;

    if (!(modifiers & (MODIFIER_ABSOLUTE | MODIFIER_NEGATE)))
        return true;
    if (type == 'u') {
        *bits = (uint32_t)(0 - *bits);
        return !(modifiers & MODIFIER_ABSOLUTE);
    }
    if (modifiers & MODIFIER_ABSOLUTE)
        *bits &= ~sign;
    if (modifiers & MODIFIER_NEGATE)
        *bits ^= sign;
    /* A move would show the payload of a NaN, which a modifier need not keep. */
    return type == 'f' || type == 'd' || (decode_real(type, *bits, &value) && !isnan(value));
}

bool saturate(char type, uint64_t *bits)
{
    double value;

    if (!decode_real(type, *bits, &value))
        return false;
    value = extreme(0, value, true);
    return encode_real(type, value > 1 ? 1 : value, bits);
}
