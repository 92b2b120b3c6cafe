#include "seed.h"

/* Low ranges keep `log`, `sqrt` and `_sat` from hiding what went in; the others reach signs, and
 * the far side of comparisons. */
static const struct style {
    float low, high;
    unsigned negative_eighths;
    uint32_t most_integer;
    uint32_t extent;
    bool sparse_bits; /* Keeps the fields of a packed word small. */
} styles[] = {{0.05f, 1, 0, 7, 32, false}, {0.05f, 1, 2, 40, 40, false},
        {0.02f, 0.4f, 0, 3, 13, true}, {0.25f, 3, 1, 20, 32, true}};

uint32_t mix(uint32_t a, uint32_t b)
{
    uint64_t x = ((uint64_t)a << 32 | b) * 0x9e3779b97f4a7c15u + 1;

    x = (x ^ x >> 31) * 0xd6e8feb86659fd93u;
    x = (x ^ x >> 29) * 0xd6e8feb86659fd93u;
    return (uint32_t)(x >> 32);
}

static float between(float low, float high, uint32_t random)
{
    return low + (high - low) * (float)(random >> 8) * 0x1p-24f;
}

float noise_factor(uint32_t random, unsigned bits)
{
    return 1 + between(-1, 1, random) / (float)(1u << bits);
}

static float seed_float(uint32_t flags, const struct style *style, uint32_t random)
{
    float size = between(style->low, style->high, random);

    /* A step must lead to its limit, and a count must not round down to 0. */
    if (flags & USE_LOOP_EXIT)
        return between(0.5f, 3, random);
    if (flags & USE_TRUNCATED)
        size = between(0, 8, random);
    return random % 8 < style->negative_eighths ? -size : size;
}

static uint32_t seed_integer(uint32_t flags, const struct style *style, uint32_t random)
{
    uint32_t count = 1 + random % 4;

    if (flags & USE_HALVES && !(flags & USE_LOOP_EXIT))
        return (random & 0x0fff0fff) | 0x30003000; /* From 1/8 to 2. */
    if (flags & USE_INTEGER)
        return flags & USE_LOOP_EXIT ? count : 1 + random % style->most_integer;
    /* Its fields may be counts. */
    if (flags & USE_BITS && flags & USE_LOOP_EXIT)
        return count | (random & 0x30000);
    if (style->sparse_bits)
        random &= mix(random, 2) & mix(random, 3);
    return flags & USE_BITS ? random : 1;
}

struct seeded_word seed_word(struct use use, uint32_t seed, uint32_t random)
{
    const struct style *style = &styles[seed % COUNT_OF(styles)];
    uint32_t choice = mix(random, 1);
    bool is_float = !(use.flags & (USE_INTEGER | USE_BITS | USE_HALVES | USE_CONDITION));

    /* The literal may be the mark at the end of a list, so it comes often. */
    if (use.flags & USE_EQUALITY && choice % 3 == 0)
        return (struct seeded_word){use.literal, false};
    if (use.flags & USE_CONDITION && choice % 5 < 2)
        return (struct seeded_word){0, false};
    /* A word of both types is a float at times, unless a loop would then count to its bits. */
    if (use.flags & USE_FLOAT)
        is_float = !(use.flags & USE_INTEGER) || (!(use.flags & USE_LOOP_EXIT) && choice >> 31);
    if (use.flags & USE_EXTENT)
        return (struct seeded_word){
                is_float ? as_bits((float)style->extent) : style->extent, false};
    if (is_float)
        return (struct seeded_word){as_bits(seed_float(use.flags, style, random)),
                !(use.flags & (USE_INTEGER | USE_HALVES))};
    return (struct seeded_word){seed_integer(use.flags, style, random), false};
}
