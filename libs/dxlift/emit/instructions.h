/* The emitters, one for each class of opcodes.def, by the file that holds them.
 *
 * An emitter loads its sources, builds, and stores. The scan has checked the instruction and the
 * builder remembers a failure, so it has nothing to check. */
#ifndef DXLIFT_INSTRUCTIONS_H
#define DXLIFT_INSTRUCTIONS_H

#include "emit/operand.h"

typedef void inst_emitter(struct emitter *e, const struct inst *inst);

/* move.c */
INTERNAL inst_emitter emit_move, emit_select, emit_swap;
/* float.c */
INTERNAL inst_emitter emit_unary, emit_binary, emit_math, emit_mad, emit_fraction, emit_reciprocal,
        emit_sincos, emit_derivative;
/* dot.c */
INTERNAL inst_emitter emit_dot;
/* logic.c */
INTERNAL inst_emitter emit_compare, emit_logic, emit_not;
/* integer.c */
INTERNAL inst_emitter emit_add, emit_integer_mad, emit_multiply, emit_divide, emit_carry, emit_msad;
/* bits.c */
INTERNAL inst_emitter emit_shift, emit_bit_field, emit_first_bit;
/* convert.c */
INTERNAL inst_emitter emit_to_integer, emit_to_half, emit_from_half;
/* double.c */
INTERNAL inst_emitter emit_double, emit_double_math, emit_double_compare, emit_double_move,
        emit_to_double, emit_from_double;
/* texture.c */
INTERNAL inst_emitter emit_sample, emit_lod, emit_fetch, emit_store_typed, emit_check_access;
/* query.c */
INTERNAL inst_emitter emit_size, emit_buffer_size, emit_sample_info, emit_sample_pos;
/* memory.c */
INTERNAL inst_emitter emit_load, emit_store, emit_sync;
/* atomic.c */
INTERNAL inst_emitter emit_atomic, emit_counter;
/* evaluate.c */
INTERNAL inst_emitter emit_evaluate;
/* discard.c */
INTERNAL inst_emitter emit_discard;
/* geometry.c */
INTERNAL inst_emitter emit_stream_operation;
/* flow.c */
INTERNAL inst_emitter emit_if, emit_else, emit_loop, emit_switch, emit_case, emit_end, emit_jump,
        emit_return, emit_call;

static inline unsigned detail_of(const struct inst *inst)
{
    return opcode_info(inst->opcode)->detail;
}

/* Source `i` of an instruction with one destination, for each component that it computes. */
static inline struct value load_operand(
        struct emitter *e, const struct inst *inst, unsigned i, enum type type)
{
    return load_src(e, &inst->operands[i], result_mask(e, 0), type);
}

/* For the result of float arithmetic. */
static inline struct value honor_precise(struct emitter *e, struct value value)
{
    return e->is_precise ? make_precise(e, value) : value;
}

/* The opcodes that take two masks compute each result from the sources for its own mask. */
typedef struct value pair_part(
        struct emitter *e, const struct inst *inst, unsigned mask, bool is_second);

static inline void emit_pair(struct emitter *e, const struct inst *inst, pair_part *compute)
{
    struct lane lanes[2][4] = {0};

    for (unsigned i = 0; i < 2; i++) {
        if (result_mask(e, i))
            spread(compute(e, inst, result_mask(e, i), i), lanes[i]);
    }
    store_pair(e, inst, lanes[0], lanes[1]);
}

/* Whether the lanes are comparison results, or literals that could be. At least one must be real
 * for the bool form to save anything, which `*has_bool` tells. */
static inline bool are_masks(const struct lane *lanes, unsigned count, bool *has_bool)
{
    for (unsigned i = 0; i < count; i++) {
        if (lanes[i].type == TYPE_BOOL)
            *has_bool = true;
        else if (!is_literal(lanes[i]) || (lanes[i].id && lanes[i].id != UINT32_MAX))
            return false;
    }
    return true;
}

/* move.c: selects per component, in the type that needs the fewest casts and loses no bits. */
INTERNAL struct value select_lanes(struct emitter *e, const struct inst *inst,
        struct value condition, const struct lane *yes, const struct lane *no);

#endif
