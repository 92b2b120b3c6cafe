/* Operands: swizzles, masks, modifiers and indices, over every kind of register. */
#ifndef DXLIFT_OPERAND_H
#define DXLIFT_OPERAND_H

#include "emit/io/input.h"
#include "emit/regs/regs.h"
#include "emit/resource/cbuffer.h"

enum {
    SIGN_MODIFIERS = MODIFIER_NEGATE | MODIFIER_ABSOLUTE
};

/* Makes `inst` the instruction at hand. Returns false if it has no effect and nothing reads its
 * results. */
static ALWAYS_INLINE bool begin_instruction(
        struct emitter *e, const struct inst *inst, bool is_all_precise)
{
    const struct opcode_info *info = opcode_info(inst->opcode);

    memcpy(e->operand.result_masks, inst->live, sizeof(inst->live));
    /* Registers in variables have no liveness. */
    for (unsigned i = 0; UNLIKELY(!e->uses_ssa) && i < 2; i++)
        e->operand.result_masks[i] = i < info->dst_count ? inst->operands[i].mask : 0;
    e->operand.is_precise = is_all_precise | is_marked_precise(inst);
    set_error_offset(e, inst->offset);
    return e->operand.result_masks[0] | e->operand.result_masks[1] || !is_pure(info);
}

/* The components to compute for a destination of the instruction at hand. */
static inline unsigned result_mask(const struct emitter *e, unsigned i)
{
    return e->operand.result_masks[i];
}

/* Packs the components of `reg` that a swizzle brings to those in `mask`, repeats the last up to
 * four, and returns their number. */
static ALWAYS_INLINE unsigned apply_swizzle(const struct component reg[4], unsigned swizzle,
        unsigned mask, struct component components[4])
{
    const uint8_t *picked = mask_components(mask);

    ASSERT(mask <= 15);
    UNROLLED
    for (unsigned i = 0; i < 4; i++)
        components[i] = reg[swizzle_component(swizzle, picked[i])];
    return mask_count(mask);
}

/* The components of a source for the components in `mask`, as apply_swizzle() gives them. Its
 * modifiers act as `type` says. `mask` must not be empty. */
INTERNAL unsigned load_src_components(struct emitter *e, const struct operand *src, unsigned mask,
        enum type type, struct component components[4]);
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
INTERNAL struct component load_word_src(struct emitter *e, const struct operand *src);
/* One of an operand's indices: its number plus its register. */
INTERNAL struct component load_index(
        struct emitter *e, const struct operand *operand, unsigned which);
/* Whether the _z or _nz test of the first operand fails, if `*is_inverted`, or else holds. */
INTERNAL struct value load_condition(struct emitter *e, const struct inst *inst, bool *is_inverted);
/* Whether it holds. */
INTERNAL struct value load_test(struct emitter *e, const struct inst *inst);

INTERNAL struct descriptor_index load_descriptor_index(
        struct emitter *e, const struct operand *resource);
INTERNAL struct descriptor load_descriptor(struct emitter *e, const struct operand *resource);

/* These write the components of result_mask(), after `_sat`. */
INTERNAL void store_components(
        struct emitter *e, const struct inst *inst, const struct component *components);
INTERNAL void store_result(struct emitter *e, const struct inst *inst, struct value value);

/* The same for one result that goes to every component. */
static inline void store_scalar(struct emitter *e, const struct inst *inst, struct component result)
{
    store_components(e, inst, (const struct component[4]){result, result, result, result});
}

/* Both destinations' indices are read before either is written. */
INTERNAL void store_pair(struct emitter *e, const struct inst *inst, const struct component *first,
        const struct component *second);

static inline unsigned detail_of(const struct inst *inst)
{
    return opcode_info(inst->opcode)->detail;
}

/* The type in which a destination is computed: `wide`, unless its minimum precision allows 16 bits
 * and the device has them (D3D11.3 §7.20.3.4). */
INTERNAL enum type narrowed_type(
        const struct emitter *e, const struct operand *dst, enum type wide);

static ALWAYS_INLINE enum type result_type(
        const struct emitter *e, const struct operand *dst, enum type wide)
{
    return UNLIKELY(dst->modifiers) ? narrowed_type(e, dst, wide) : wide;
}

static ALWAYS_INLINE enum type float_type(const struct emitter *e, const struct inst *inst)
{
    return result_type(e, &inst->operands[0], TYPE_F32);
}

/* The type in which operand `i` is read or written, if it holds 32-bit floats or integers. */
static inline enum type letter_type(const struct inst *inst, unsigned i)
{
    return letter_info(opcode_info(inst->opcode)->operands[i])->type == HOLDS_FLOAT ? TYPE_F32
                                                                                    : TYPE_U32;
}

/* Source `i` of an instruction with one destination, for each component that it computes. */
static inline struct value load_operand(
        struct emitter *e, const struct inst *inst, unsigned i, enum type type)
{
    return load_src(e, &inst->operands[i], result_mask(e, 0), type);
}

static inline bool is_precise(const struct emitter *e)
{
    return e->operand.is_precise;
}

/* For the result of float arithmetic. */
static inline struct value honor_precise(struct emitter *e, struct value value)
{
    return e->operand.is_precise ? make_precise(e, value) : value;
}

/* The opcodes that take two masks compute each result from the sources for its own mask. */
typedef struct value pair_part(
        struct emitter *e, const struct inst *inst, unsigned mask, bool is_second);

static inline void emit_pair(struct emitter *e, const struct inst *inst, pair_part *compute)
{
    struct component components[2][4] = {0};

    for (unsigned i = 0; i < 2; i++) {
        if (result_mask(e, i))
            decompose(compute(e, inst, result_mask(e, i), i), components[i]);
    }
    store_pair(e, inst, components[0], components[1]);
}

#endif
