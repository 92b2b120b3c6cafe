/* Plans how to take the derivatives of varying flow before that flow, where the whole quad runs.
 *
 * Direct3D defines them if the operand is an input or a constant (D3D11.3 §16.8.2), and games
 * assume the same of what is computed from those. Vulkan defines none. So the instructions that
 * compute the operand run a second time at the anchor: the last instruction in uniform flow on
 * every path to the derivative. */
#ifndef DXLIFT_DERIVATIVES_H
#define DXLIFT_DERIVATIVES_H

#include "analysis/slice.h"

struct planned_inst {
    struct step *before; /* The steps that are anchored here, in order. */
    /* For a derivative in varying flow. Nothing of it is `needed` if it has to stay there. */
    const struct step *derivative;
};

struct derivative_plan {
    struct planned_inst *insts; /* NULL if varying flow holds no derivative. */
    uint32_t slot_count;
};

/* The index in the main function from which on no derivative can be in varying flow. */
INTERNAL uint32_t end_of_nested_derivatives(const struct shader *shader);

/* With `skips_dead`, results that nothing reads are not emitted. `is_unchecked` says for each
 * resource whether a read out of its range may fault. */
INTERNAL NO_INLINE bool plan_derivatives(struct derivative_plan *plan,
        const struct uniformity *uniformity, bool skips_dead, const bool *is_unchecked,
        struct arena *arena);

#endif
