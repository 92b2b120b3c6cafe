/* Random numbers that follow from a seed alone. No two arguments of one call may both draw: C
 * leaves their order open, and a seed has to mean the same under every compiler. */
#ifndef DXLIFT_FUZZ_DICE_H
#define DXLIFT_FUZZ_DICE_H

#include "base/base.h"

struct dice {
    uint64_t state;
};

static inline uint32_t roll(struct dice *dice)
{
    uint64_t mixed = dice->state += UINT64_C(0x9e3779b97f4a7c15);

    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    return (uint32_t)((mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb) >> 32);
}

/* 0 if `limit` is. */
static inline uint32_t roll_below(struct dice *dice, size_t limit)
{
    return (uint32_t)((uint64_t)roll(dice) * limit >> 32);
}

static inline bool one_in(struct dice *dice, uint32_t count)
{
    return !roll_below(dice, count);
}

/* Small, or next to a power of two, which is where limits lie. */
static inline uint32_t roll_edge(struct dice *dice)
{
    uint32_t power = (uint32_t)(UINT64_C(1) << roll_below(dice, 33));

    return one_in(dice, 2) ? roll_below(dice, 9) : power + roll_below(dice, 3) - 1;
}

#endif
