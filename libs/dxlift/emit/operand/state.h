/* What emit/operand knows of the instruction at hand. */
#ifndef DXLIFT_OPERAND_STATE_H
#define DXLIFT_OPERAND_STATE_H

#include "base/base.h"

struct operand_state {
    uint8_t result_masks[2];
    bool is_precise;
};

#endif
