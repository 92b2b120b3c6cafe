/* Remembers which integers are multiples of a literal, as FXC makes the index of a structure. */
#ifndef DXLIFT_FACTOR_H
#define DXLIFT_FACTOR_H

#include "emit/core/index.h"

/* `product` has the components in `mask` of something times `factor`, or shifted left by it. */
INTERNAL void note_factors(struct emitter *e, struct value product, const struct operand *factor,
        unsigned mask, bool is_shift);
/* 1 if none is known. */
INTERNAL uint32_t known_factor(const struct emitter *e, struct component component);

#endif
