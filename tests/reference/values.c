/* Random numbers, the values made from them, and text. */
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "generator.h"

/* SplitMix64, under which neighbouring seeds give unrelated numbers. */
static uint32_t random_word(struct generator *g)
{
    uint64_t z = g->random += UINT64_C(0x9e3779b97f4a7c15);

    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)((z ^ z >> 31) >> 32);
}

unsigned random_below(struct generator *g, unsigned limit)
{
    return (unsigned)((uint64_t)random_word(g) * limit >> 32);
}

bool chance(struct generator *g, unsigned percent)
{
    return random_below(g, 100) < percent;
}

/* Few significant bits, so that sums and products are mostly exact. */
static double short_number(struct generator *g)
{
    static const double edges[] = {0, -0.0, 1, -1, 0.5, 2.5, 65520, 0x1p-24, 0x1p31, -0x1p31,
            0x1p32, -0x1p33, INFINITY, -INFINITY};

    if (chance(g, 6))
        return PICK(g, edges);
    return ((double)random_below(g, 49) - 20) / 8;
}

static uint32_t random_value(struct generator *g, enum kind kind)
{
    static const uint32_t edges[] = {0, 1, 2, 31, 32, 255, 0xffff, 0x10000, 0x3f800000, 0x7fffffff,
            0x80000000, 0xfffffffe, 0xffffffff, 0x7f800001};
    static const uint32_t small_edges[] = {8, 16, 30, 31, 32, 33, 63, 0xffffffff};

    switch (kind) {
    case KIND_FLOAT:
        return chance(g, 1) ? 0x7fc00000 : float_bits((float)short_number(g));
    case KIND_SMALL:
        return chance(g, 20) ? PICK(g, small_edges) : random_below(g, 6);
    case KIND_MASK:
        return chance(g, 50) ? UINT32_MAX : 0;
    default:
        if (chance(g, 30))
            return PICK(g, edges);
        return chance(g, 30) ? random_below(g, 1000) - 300 : random_word(g);
    }
}

void random_row(struct generator *g, enum kind kind, uint32_t row[4])
{
    for (unsigned i = 0; kind != KIND_DOUBLE && i < 4; i++)
        row[i] = random_value(g, kind);
    for (unsigned i = 0; kind == KIND_DOUBLE && i < 4; i += 2) {
        double value = short_number(g);
        uint64_t bits;

        /* Otherwise the low word would always be 0. */
        if (chance(g, 50))
            value += random_below(g, 1024) * 0x1p-34;
        memcpy(&bits, &value, sizeof(bits));
        row[i] = (uint32_t)bits;
        row[i + 1] = (uint32_t)(bits >> 32);
    }
}

static PRINTF_LIKE(3, 0) void print_whole(
        char *out, size_t size, const char *pattern, va_list arguments)
{
    if ((size_t)vsnprintf(out, size, pattern, arguments) >= size)
        abort();
}

struct text format(const char *pattern, ...)
{
    struct text text;
    va_list arguments;

    va_start(arguments, pattern);
    print_whole(text.chars, sizeof(text.chars), pattern, arguments);
    va_end(arguments);
    return text;
}

void add_line(struct generator *g, const char *pattern, ...)
{
    va_list arguments;

    if (g->sample->count == MAX_LINES)
        abort();
    va_start(arguments, pattern);
    print_whole(g->sample->lines[g->sample->count++], LINE_SIZE, pattern, arguments);
    va_end(arguments);
}
