/* The numbers that a shader reads. Each is a function of the seed and of its place alone. */
#ifndef DXLIFT_COMPARE_SEED_H
#define DXLIFT_COMPARE_SEED_H

#include <string.h>

#include "usage.h"

struct seeded_word {
    uint32_t bits;
    bool is_inexact; /* A float that stands for no particular value, so noise may move it. */
};

static inline float as_float(uint32_t bits)
{
    float number;

    memcpy(&number, &bits, sizeof(number));
    return number;
}

static inline uint32_t as_bits(float number)
{
    uint32_t bits;

    memcpy(&bits, &number, sizeof(bits));
    return bits;
}

/* Every bit of the result depends on every bit of both arguments. */
uint32_t mix(uint32_t a, uint32_t b);

/* `random` comes from mix(). `seed` chooses the ranges, so that a few seeds in a row try all. */
struct seeded_word seed_word(struct use use, uint32_t seed, uint32_t random);

/* A number within 2 to the power of -`bits` of 1. */
float noise_factor(uint32_t random, unsigned bits);

#endif
