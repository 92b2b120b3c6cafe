/* Random instructions that compute registers from registers. */
#include "generator.h"

/* A letter per operand:
 *   u bits   s small number   b mask   f float   d double
 *   i, F, D: as u, f and d, with the modifiers of that type, or with _sat on a result
 *   a one random kind for the whole instruction
 *   k, h, g, o: literals that are low masks, long shifts, a float's sign or exponent, and 1.0 */
struct pattern {
    uint8_t family;
    const char *mnemonic;
    const char *results;
    const char *sources;
};

static const struct pattern patterns[] = {
        {FAMILY_MOVE, "mov", "a", "a"},
        {FAMILY_MOVE, "mov", "u", "u"},
        {FAMILY_MOVE, "mov", "f", "f"},
        {FAMILY_MOVE, "mov", "F", "F"},
        {FAMILY_MOVE, "movc", "a", "baa"},
        {FAMILY_MOVE, "movc", "u", "suu"},
        {FAMILY_MOVE, "movc", "F", "bFF"},
        {FAMILY_MOVE, "movc", "f", "bFu"},
        {FAMILY_MOVE, "swapc", "aa", "baa"},
        {FAMILY_MOVE, "swapc", "uu", "suf"},

        {FAMILY_INTEGER, "iadd", "u", "ii"},
        {FAMILY_INTEGER, "iadd", "u", "uu"},
        {FAMILY_INTEGER, "xor", "u", "uu"},
        {FAMILY_INTEGER, "ineg", "u", "u"},
        {FAMILY_INTEGER, "imad", "u", "iii"},
        {FAMILY_INTEGER, "umad", "u", "uuu"},
        {FAMILY_INTEGER, "imin", "u", "ii"},
        {FAMILY_INTEGER, "imax", "u", "ii"},
        {FAMILY_INTEGER, "umin", "u", "uu"},
        {FAMILY_INTEGER, "umax", "u", "uu"},

        {FAMILY_BITS, "and", "u", "uu"},
        {FAMILY_BITS, "or", "u", "uu"},
        {FAMILY_BITS, "not", "u", "u"},
        {FAMILY_BITS, "ishl", "u", "us"},
        {FAMILY_BITS, "ishr", "u", "us"},
        {FAMILY_BITS, "ushr", "u", "us"},
        {FAMILY_BITS, "ishl", "u", "su"},
        {FAMILY_BITS, "bfrev", "u", "u"},
        {FAMILY_BITS, "ubfe", "u", "ssu"},
        {FAMILY_BITS, "ibfe", "u", "ssu"},
        {FAMILY_BITS, "ibfe", "u", "uhu"},
        {FAMILY_BITS, "bfi", "u", "ssuu"},
        {FAMILY_BITS, "bfi", "u", "uhuu"},
        {FAMILY_BITS, "msad", "u", "uus"},

        /* Results whose leading zeros a translator can know, or might wrongly think it knows. */
        {FAMILY_NARROW, "and", "s", "uk"},
        {FAMILY_NARROW, "and", "s", "bs"},
        {FAMILY_NARROW, "or", "s", "ss"},
        {FAMILY_NARROW, "xor", "s", "sk"},
        {FAMILY_NARROW, "iadd", "s", "ss"},
        {FAMILY_NARROW, "iadd", "s", "sb"},
        {FAMILY_NARROW, "imad", "s", "sss"},
        {FAMILY_NARROW, "ushr", "s", "uh"},
        {FAMILY_NARROW, "ishr", "s", "uh"},
        {FAMILY_NARROW, "ishl", "s", "ss"},
        {FAMILY_NARROW, "ubfe", "s", "khu"},
        {FAMILY_NARROW, "bfi", "s", "ssus"},
        {FAMILY_NARROW, "umin", "s", "uk"},
        {FAMILY_NARROW, "imin", "s", "uk"},
        {FAMILY_NARROW, "umax", "s", "sk"},
        {FAMILY_NARROW, "udiv", "us", "uk"},
        {FAMILY_NARROW, "countbits", "s", "u"},
        {FAMILY_NARROW, "firstbit_lo", "s", "u"},
        {FAMILY_NARROW, "firstbit_hi", "s", "u"},
        {FAMILY_NARROW, "firstbit_shi", "s", "u"},

        {FAMILY_PAIR, "imul", "uu", "ii"},
        {FAMILY_PAIR, "umul", "uu", "uu"},
        {FAMILY_PAIR, "udiv", "uu", "uu"},
        {FAMILY_PAIR, "udiv", "us", "us"},
        {FAMILY_PAIR, "uaddc", "us", "uu"},
        {FAMILY_PAIR, "usubb", "us", "uu"},

        {FAMILY_FLOAT, "add", "F", "FF"},
        {FAMILY_FLOAT, "add", "f", "ff"},
        {FAMILY_FLOAT, "mul", "F", "FF"},
        {FAMILY_FLOAT, "mul", "f", "ff"},
        {FAMILY_FLOAT, "mad", "F", "FFF"},
        {FAMILY_FLOAT, "min", "F", "FF"},
        {FAMILY_FLOAT, "max", "F", "FF"},
        {FAMILY_FLOAT, "dp2", "F", "FF"},
        {FAMILY_FLOAT, "dp3", "F", "FF"},
        {FAMILY_FLOAT, "dp4", "F", "FF"},
        {FAMILY_FLOAT, "frc", "F", "F"},
        {FAMILY_FLOAT, "round_ne", "F", "F"},
        {FAMILY_FLOAT, "round_ni", "F", "F"},
        {FAMILY_FLOAT, "round_pi", "F", "F"},
        {FAMILY_FLOAT, "round_z", "F", "F"},

        {FAMILY_CONVERT, "itof", "f", "s"},
        {FAMILY_CONVERT, "itof", "f", "b"},
        {FAMILY_CONVERT, "itof", "f", "i"},
        {FAMILY_CONVERT, "utof", "f", "s"},
        {FAMILY_CONVERT, "ftoi", "s", "F"},
        {FAMILY_CONVERT, "ftou", "s", "F"},
        {FAMILY_CONVERT, "f32tof16", "u", "f"},
        {FAMILY_CONVERT, "f16tof32", "f", "u"},
        {FAMILY_CONVERT, "xor", "f", "fg"},
        {FAMILY_CONVERT, "iadd", "f", "fg"},
        {FAMILY_CONVERT, "and", "f", "bo"},
        {FAMILY_CONVERT, "and", "f", "fb"},

        {FAMILY_LOGIC, "ieq", "b", "ss"},
        {FAMILY_LOGIC, "ieq", "b", "bb"},
        {FAMILY_LOGIC, "ine", "b", "bs"},
        {FAMILY_LOGIC, "ilt", "b", "ii"},
        {FAMILY_LOGIC, "ige", "b", "ii"},
        {FAMILY_LOGIC, "ult", "b", "uu"},
        {FAMILY_LOGIC, "uge", "b", "ss"},
        {FAMILY_LOGIC, "eq", "b", "FF"},
        {FAMILY_LOGIC, "ne", "b", "FF"},
        {FAMILY_LOGIC, "lt", "b", "FF"},
        {FAMILY_LOGIC, "ge", "b", "FF"},
        {FAMILY_LOGIC, "and", "b", "bb"},
        {FAMILY_LOGIC, "and", "u", "bu"},
        {FAMILY_LOGIC, "or", "b", "bb"},
        {FAMILY_LOGIC, "or", "u", "sb"},
        {FAMILY_LOGIC, "xor", "b", "bb"},
        {FAMILY_LOGIC, "not", "b", "b"},
        {FAMILY_LOGIC, "movc", "b", "bbb"},
        {FAMILY_LOGIC, "movc", "b", "bbs"},

        {FAMILY_DOUBLE, "dadd", "D", "DD"},
        {FAMILY_DOUBLE, "dmul", "D", "DD"},
        {FAMILY_DOUBLE, "dfma", "D", "DDD"},
        {FAMILY_DOUBLE, "dmin", "D", "DD"},
        {FAMILY_DOUBLE, "dmax", "D", "DD"},
        {FAMILY_DOUBLE, "dmov", "D", "D"},
        {FAMILY_DOUBLE, "dmovc", "D", "bDD"},
        {FAMILY_DOUBLE, "mov", "d", "d"},
        {FAMILY_DOUBLE, "movc", "d", "bdd"},
        {FAMILY_DOUBLE, "deq", "b", "DD"},
        {FAMILY_DOUBLE, "dne", "b", "DD"},
        {FAMILY_DOUBLE, "dlt", "b", "DD"},
        {FAMILY_DOUBLE, "dge", "b", "DD"},
        {FAMILY_DOUBLE, "dtof", "f", "D"},
        {FAMILY_DOUBLE, "dtoi", "s", "D"},
        {FAMILY_DOUBLE, "dtou", "s", "D"},
        {FAMILY_DOUBLE, "ftod", "d", "F"},
        {FAMILY_DOUBLE, "itod", "d", "u"},
        {FAMILY_DOUBLE, "utod", "d", "u"},
};

static enum kind kind_of(char letter, enum kind any)
{
    switch (ascii_lower(letter)) {
    case 'a':
        return any;
    case 's':
        return KIND_SMALL;
    case 'b':
        return KIND_MASK;
    case 'f':
        return KIND_FLOAT;
    case 'd':
        return KIND_DOUBLE;
    default:
        return KIND_BITS;
    }
}

static struct text special_literal(struct generator *g, char letter)
{
    static const uint32_t low_masks[] = {1, 2, 3, 3, 4, 5, 7, 31, 32, 63};
    static const uint32_t long_shifts[] = {26, 27, 28, 29, 30, 30, 31, 32, 62};
    static const uint32_t float_parts[] = {0x80000000, 0x00800000, 0};
    uint32_t words[4];

    for (unsigned i = 0; i < 4; i++) {
        if (i && chance(g, 60))
            words[i] = words[i - 1];
        else if (letter == 'k')
            words[i] = PICK(g, low_masks);
        else if (letter == 'h')
            words[i] = PICK(g, long_shifts);
        else
            words[i] = letter == 'g' ? PICK(g, float_parts) : float_bits(1);
    }
    return format("l(0x%x, 0x%x, 0x%x, 0x%x)", words[0], words[1], words[2], words[3]);
}

static struct text source_for(struct generator *g, char letter, enum kind any)
{
    struct text text;

    if (strchr("khgo", letter))
        return special_literal(g, letter);
    text = vector_source(g, kind_of(letter, any));
    if (strchr("FD", letter) && chance(g, 15))
        text = format("|%s|", text.chars);
    if (strchr("iFD", letter) && chance(g, 20))
        text = format("-%s", text.chars);
    return text;
}

static struct destination first_destination(struct generator *g, const struct pattern *pattern)
{
    if (kind_of(pattern->results[0], KIND_BITS) == KIND_DOUBLE)
        return double_destination(g);
    if (pattern->sources[0] == 'D')
        return scratch(g, 1 + random_below(g, 2));
    return destination(g, random_mask(g));
}

/* Either may be null, except in a swap. The interpreter finds those that overlap. */
static struct text two_destinations(struct generator *g, const struct pattern *pattern,
        const struct destination *first, enum kind any)
{
    struct destination second =
            destination(g, chance(g, 40) && first->mask < 15 ? 15 ^ first->mask : random_mask(g));

    if (pattern->family != FAMILY_MOVE && chance(g, 20))
        return format("%s, null", first->text.chars);
    note_kind(&second, kind_of(pattern->results[1], any));
    if (pattern->family != FAMILY_MOVE && chance(g, 25))
        return format("null, %s", second.text.chars);
    return format("%s, %s", first->text.chars, second.text.chars);
}

static const struct pattern *random_pattern(struct generator *g, enum family family)
{
    const struct pattern *pattern;

    do
        pattern = &PICK(g, patterns);
    while (pattern->family != family);
    return pattern;
}

void add_arithmetic(struct generator *g, enum family family)
{
    static const enum kind plain_kinds[] = {KIND_BITS, KIND_FLOAT, KIND_SMALL, KIND_MASK};
    const struct pattern *pattern = random_pattern(g, family);
    enum kind any = PICK(g, plain_kinds);
    bool saturate = strchr("FD", pattern->results[0]) && chance(g, 15);
    struct text sources[4] = {{{0}}}, results;
    struct destination first;

    for (unsigned i = 0; pattern->sources[i]; i++)
        sources[i] = format(", %s", source_for(g, pattern->sources[i], any).chars);
    first = first_destination(g, pattern);
    results = pattern->results[1] ? two_destinations(g, pattern, &first, any) : first.text;
    add_line(g, "%s%s %s%s%s%s%s", pattern->mnemonic, saturate ? "_sat" : "", results.chars,
            sources[0].chars, sources[1].chars, sources[2].chars, sources[3].chars);
    note_kind(&first, kind_of(pattern->results[0], any));
}
