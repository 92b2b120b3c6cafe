/* Moves and selections, which keep every bit. */
#ifndef DXLIFT_MOVE_H
#define DXLIFT_MOVE_H

#include "emit/operand/operand.h"

/* Whether the components are comparison results, or literals that could be. At least one must be
 * real for the bool form to save anything, which `*has_bool` tells. */
static inline bool are_masks(const struct component *components, unsigned count, bool *has_bool)
{
    for (unsigned i = 0; i < count; i++) {
        if (components[i].type == TYPE_BOOL)
            *has_bool = true;
        else if (!is_literal(components[i]) || (components[i].id && components[i].id != UINT32_MAX))
            return false;
    }
    return true;
}

/* Selects per component, in the type that needs the fewest casts and loses no bits. */
INTERNAL struct value select_components(struct emitter *e, const struct inst *inst,
        struct value condition, const struct component *yes, const struct component *no);

#endif
