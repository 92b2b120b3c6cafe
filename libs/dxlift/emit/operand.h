/* Operands: swizzles, masks, modifiers and indices, over every kind of register. */
#ifndef DXLIFT_OPERAND_H
#define DXLIFT_OPERAND_H

#include "emit/constants.h"
#include "emit/input.h"
#include "emit/regs.h"

enum {
    SIGN_MODIFIERS = MODIFIER_NEGATE | MODIFIER_ABSOLUTE
};

/* The components of a destination to compute; the reference form ignores liveness. */
static inline unsigned result_mask(const struct emitter *e, const struct inst *inst, unsigned i)
{
    return e->uses_ssa ? inst->live[i] : inst->operands[i].mask;
}

/* Packs the components of `reg` that a swizzle brings to those in `mask`. Returns their number. */
static inline unsigned apply_swizzle(
        const struct lane reg[4], unsigned swizzle, unsigned mask, struct lane *lanes)
{
    unsigned count = 0;

    for (; mask; mask &= mask - 1)
        lanes[count++] = reg[swizzle_component(swizzle, lowest_bit(mask))];
    return count;
}

/* The lanes of a source for the components in `mask`, without its modifiers, and their number. */
INTERNAL unsigned fetch_src(
        struct emitter *e, const struct operand *src, unsigned mask, struct lane *lanes);
/* The same with its modifiers, which act as `type` says. */
INTERNAL unsigned fetch_as(struct emitter *e, const struct operand *src, unsigned mask,
        enum type type, struct lane *lanes);
INTERNAL struct value load_src(
        struct emitter *e, const struct operand *src, unsigned mask, enum type type);
INTERNAL struct value apply_modifiers(struct emitter *e, struct value value, unsigned modifiers);

/* The first component of a source, as an integer. */
INTERNAL struct lane load_word_src(struct emitter *e, const struct operand *src);
/* One of an operand's indices: its number plus its register. */
INTERNAL struct lane load_index(struct emitter *e, const struct operand *operand, unsigned which);
/* Whether the _z or _nz test of the first operand fails, if `*is_inverted`, or else holds. */
INTERNAL struct value load_condition(struct emitter *e, const struct inst *inst, bool *is_inverted);
/* Whether it holds. */
INTERNAL struct value load_test(struct emitter *e, const struct inst *inst);

INTERNAL struct selector load_selector(struct emitter *e, const struct operand *resource);
INTERNAL struct descriptor load_descriptor(struct emitter *e, const struct operand *resource);

/* These write the components of result_mask(), after `_sat`. */
INTERNAL void store_lanes(struct emitter *e, const struct inst *inst, const struct lane *lanes);
INTERNAL void store_result(struct emitter *e, const struct inst *inst, struct value value);
/* Both destinations' indices are read before either is written. */
INTERNAL void store_pair(struct emitter *e, const struct inst *inst, const struct lane *first,
        const struct lane *second);

#endif
