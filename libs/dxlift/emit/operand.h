/* Operands: swizzles, masks, modifiers and indices, over every kind of register. */
#ifndef DXLIFT_OPERAND_H
#define DXLIFT_OPERAND_H

#include "emit/constants.h"
#include "emit/input.h"
#include "emit/regs.h"

enum {
    SIGN_MODIFIERS = MODIFIER_NEGATE | MODIFIER_ABSOLUTE
};

/* The components to compute for a destination of the instruction at hand. */
static inline unsigned result_mask(const struct emitter *e, unsigned i)
{
    return e->result_masks[i];
}

/* Packs the components of `reg` that a swizzle brings to those in `mask`, repeats the last up to
 * four, and returns their number. */
static ALWAYS_INLINE unsigned apply_swizzle(
        const struct lane reg[4], unsigned swizzle, unsigned mask, struct lane lanes[4])
{
    const uint8_t *components = mask_components(mask);

    UNROLLED
    for (unsigned i = 0; i < 4; i++)
        lanes[i] = reg[swizzle_component(swizzle, components[i])];
    return mask_count(mask);
}

/* The lanes of a source for the components in `mask`, as apply_swizzle() gives them. Its modifiers
 * act as `type` says. `mask` must not be empty. */
INTERNAL unsigned fetch_as(struct emitter *e, const struct operand *src, unsigned mask,
        enum type type, struct lane lanes[4]);
/* The same as a value, with `modifiers` in place of the source's own. */
INTERNAL struct value load_modified(struct emitter *e, const struct operand *src, unsigned mask,
        enum type type, unsigned modifiers);
INTERNAL struct value apply_modifiers(struct emitter *e, struct value value, unsigned modifiers);

static inline struct value load_src(
        struct emitter *e, const struct operand *src, unsigned mask, enum type type)
{
    return load_modified(e, src, mask, type, src->modifiers);
}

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

/* The same for one result that goes to every component. */
static inline void store_scalar(struct emitter *e, const struct inst *inst, struct lane result)
{
    store_lanes(e, inst, (const struct lane[4]){result, result, result, result});
}

/* Both destinations' indices are read before either is written. */
INTERNAL void store_pair(struct emitter *e, const struct inst *inst, const struct lane *first,
        const struct lane *second);

#endif
