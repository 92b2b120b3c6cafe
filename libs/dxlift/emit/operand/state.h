/* What emit/operand knows of the instruction at hand. */
#ifndef DXLIFT_OPERAND_STATE_H
#define DXLIFT_OPERAND_STATE_H

#include "base/base.h"

struct factors;
struct invariance;

struct operand_state {
    uint8_t result_masks[2];
    bool is_precise;

    /* product.c */
    bool lacks_invariance; /* Until it is looked for, this is false and `invariance` is NULL. */
    struct invariance *invariance;
    struct factors *factors; /* Per invariant_op. */
};

#endif
