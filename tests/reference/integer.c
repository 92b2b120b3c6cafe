/* Bit operations go a bit at a time, so as not to share a shortcut with the translator. */
#include "integer.h"

#include <stdlib.h>

static bool bit_at(uint64_t word, unsigned position)
{
    return word >> position & 1;
}

static uint32_t count_bits(uint64_t word)
{
    uint32_t count = 0;

    for (unsigned i = 0; i < 32; i++)
        count += bit_at(word, i);
    return count;
}

static uint32_t reverse_bits(uint64_t word)
{
    uint32_t reversed = 0;

    for (unsigned i = 0; i < 32; i++)
        reversed |= (uint32_t)bit_at(word, i) << (31 - i);
    return reversed;
}

static uint32_t first_bit(uint64_t word)
{
    for (unsigned i = 0; i < 32; i++) {
        if (bit_at(word, i))
            return i;
    }
    return UINT32_MAX;
}

static uint32_t extract_field(unsigned width, unsigned offset, uint64_t word, bool extend_sign)
{
    uint32_t field = 0;
    bool bit = false;

    for (unsigned i = 0; i < 32; i++) {
        if (i < width && offset + i < 32)
            bit = bit_at(word, offset + i);
        else if (!extend_sign)
            bit = false;
        field |= (uint32_t)bit << i;
    }
    return field;
}

static uint32_t insert_field(unsigned width, unsigned offset, uint64_t field, uint64_t word)
{
    uint64_t mask = ((UINT64_C(1) << width) - 1) << offset;

    return (uint32_t)((field << offset & mask) | (word & ~mask));
}

static uint64_t masked_differences(uint64_t reference, uint64_t source)
{
    uint64_t sum = 0;

    for (unsigned shift = 0; shift < 32; shift += 8) {
        int wanted = (int)(reference >> shift & 255);

        if (wanted)
            sum += (unsigned)abs(wanted - (int)(source >> shift & 255));
    }
    return sum;
}

/* The caller keeps the low 32 bits. */
static uint64_t single_result(unsigned opcode, uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    switch (opcode) {
    case OP_AND:
        return a & b;
    case OP_OR:
        return a | b;
    case OP_XOR:
        return a ^ b;
    case OP_NOT:
        return ~a;
    case OP_IADD:
        return a + b;
    case OP_INEG:
        return 0 - a;
    case OP_IMAD:
    case OP_UMAD:
        return a * b + c;
    case OP_IMIN:
        return as_signed(a) < as_signed(b) ? a : b;
    case OP_IMAX:
        return as_signed(a) > as_signed(b) ? a : b;
    case OP_UMIN:
        return a < b ? a : b;
    case OP_UMAX:
        return a > b ? a : b;
    case OP_IEQ:
        return as_mask(a == b);
    case OP_INE:
        return as_mask(a != b);
    case OP_ILT:
        return as_mask(as_signed(a) < as_signed(b));
    case OP_IGE:
        return as_mask(as_signed(a) >= as_signed(b));
    case OP_ULT:
        return as_mask(a < b);
    case OP_UGE:
        return as_mask(a >= b);
    case OP_ISHL:
        return a << b % 32;
    case OP_USHR:
        return a >> b % 32;
    case OP_ISHR:
        return (uint64_t)as_signed(a) >> b % 32;
    case OP_COUNTBITS:
        return count_bits(a);
    case OP_BFREV:
        return reverse_bits(a);
    case OP_FIRSTBIT_LO:
        return first_bit(a);
    case OP_FIRSTBIT_HI:
        return first_bit(reverse_bits(a));
    case OP_FIRSTBIT_SHI:
        return first_bit(reverse_bits(bit_at(a, 31) ? ~a : a));
    case OP_UBFE:
    case OP_IBFE:
        return extract_field(a % 32, b % 32, c, opcode == OP_IBFE);
    case OP_BFI:
        return insert_field(a % 32, b % 32, c, d);
    default:
        abort();
    }
}

static bool set_results(uint64_t out[2], uint64_t first, uint64_t second)
{
    out[0] = (uint32_t)first;
    out[1] = (uint32_t)second;
    return true;
}

bool compute_integer(unsigned opcode, const uint64_t in[4], uint64_t out[2])
{
    uint64_t a = in[0], b = in[1];

    switch (opcode) {
    case OP_UMUL:
        return set_results(out, a * b >> 32, a * b);
    case OP_IMUL:
        return set_results(out, (uint64_t)(as_signed(a) * as_signed(b)) >> 32, a * b);
    case OP_UDIV:
        return b ? set_results(out, a / b, a % b) : set_results(out, UINT32_MAX, UINT32_MAX);
    case OP_UADDC:
        return set_results(out, a + b, a + b > UINT32_MAX);
    case OP_USUBB:
        return set_results(out, a - b, a < b);
    case OP_MSAD:
        /* On overflow it may wrap or saturate. */
        out[0] = masked_differences(a, b) + in[2];
        return out[0] <= UINT32_MAX;
    default:
        return set_results(out, single_result(opcode, a, b, in[2], in[3]), 0);
    }
}

uint32_t compute_atomic(unsigned opcode, uint32_t old, uint32_t comparand, uint32_t value)
{
    static const uint8_t plain_opcodes[OPCODE_LIMIT] = {
#define BOTH_FORMS(name) [OP_ATOMIC_##name] = OP_##name, [OP_IMM_ATOMIC_##name] = OP_##name
            BOTH_FORMS(AND), BOTH_FORMS(OR), BOTH_FORMS(XOR), BOTH_FORMS(IADD), BOTH_FORMS(IMIN),
            BOTH_FORMS(IMAX), BOTH_FORMS(UMIN), BOTH_FORMS(UMAX)
#undef BOTH_FORMS
    };

    if (opcode == OP_IMM_ATOMIC_EXCH)
        return value;
    if (opcode == OP_ATOMIC_CMP_STORE || opcode == OP_IMM_ATOMIC_CMP_EXCH)
        return old == comparand ? value : old;
    return (uint32_t)single_result(plain_opcodes[opcode], old, value, 0, 0);
}
