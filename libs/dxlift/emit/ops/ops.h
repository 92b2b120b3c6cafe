/* The emitters, one for each class of opcodes.def, by the file that holds them.
 *
 * An emitter loads its sources, builds, and stores. The scan has checked the instruction and the
 * builder remembers a failure, so it has nothing to check. */
#ifndef DXLIFT_OPS_H
#define DXLIFT_OPS_H

#include "emit/operand/operand.h"

typedef void inst_emitter(struct emitter *e, const struct inst *inst);

/* move.c */
INTERNAL inst_emitter emit_move, emit_select, emit_swap;
/* float.c */
INTERNAL inst_emitter emit_unary, emit_binary, emit_math, emit_min_max, emit_fraction,
        emit_reciprocal, emit_sincos, emit_derivative;
/* multiply_add.c */
INTERNAL inst_emitter emit_float_multiply, emit_float_add, emit_mad;
/* dot.c */
INTERNAL inst_emitter emit_dot;
/* logic.c */
INTERNAL inst_emitter emit_compare, emit_logic, emit_not;
/* integer.c */
INTERNAL inst_emitter emit_add, emit_integer_mad, emit_multiply, emit_divide, emit_carry, emit_msad;
/* bits.c */
INTERNAL inst_emitter emit_shift, emit_bit_field, emit_first_bit;
/* convert.c */
INTERNAL inst_emitter emit_to_integer, emit_to_float, emit_to_half, emit_from_half;
/* double.c */
INTERNAL inst_emitter emit_double, emit_double_math, emit_double_compare, emit_double_move,
        emit_to_double, emit_from_double;
/* sample.c */
INTERNAL inst_emitter emit_sample, emit_lod;
/* texture.c */
INTERNAL inst_emitter emit_fetch, emit_store_typed, emit_check_access;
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
        emit_return;
/* call.c */
INTERNAL inst_emitter emit_call;

#endif
