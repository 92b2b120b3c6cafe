/* Walks the instructions of each function, and hands each to its emitter. */
#include "emit/flow.h"
#include "emit/instructions.h"
#include "emit/stages.h"
#include "spirv/module.h"

static inst_emitter *const emitters[] = {
        [CLASS_IF] = emit_if,
        [CLASS_ELSE] = emit_else,
        [CLASS_LOOP] = emit_loop,
        [CLASS_SWITCH] = emit_switch,
        [CLASS_CASE] = emit_case,
        [CLASS_END] = emit_end,
        [CLASS_BREAK] = emit_jump,
        [CLASS_CONTINUE] = emit_jump,
        [CLASS_RETURN] = emit_return,
        [CLASS_CALL] = emit_call,
        [CLASS_DISCARD] = emit_discard,
        [CLASS_EMIT] = emit_stream_operation,
        [CLASS_SYNC] = emit_sync,
        [CLASS_STORE] = emit_store,
        [CLASS_STORE_TYPED] = emit_store_typed,
        [CLASS_ATOMIC] = emit_atomic,
        [CLASS_COUNTER] = emit_counter,
        [CLASS_MOVE] = emit_move,
        [CLASS_SELECT] = emit_select,
        [CLASS_SWAP] = emit_swap,
        [CLASS_UNARY] = emit_unary,
        [CLASS_BINARY] = emit_binary,
        [CLASS_MATH] = emit_math,
        [CLASS_COMPARE] = emit_compare,
        [CLASS_MAD] = emit_mad,
        [CLASS_DOT] = emit_dot,
        [CLASS_FRACTION] = emit_fraction,
        [CLASS_RECIPROCAL] = emit_reciprocal,
        [CLASS_SINCOS] = emit_sincos,
        [CLASS_DERIVATIVE] = emit_derivative,
        [CLASS_ADD] = emit_add,
        [CLASS_INTEGER_MAD] = emit_integer_mad,
        [CLASS_MULTIPLY] = emit_multiply,
        [CLASS_DIVIDE] = emit_divide,
        [CLASS_CARRY] = emit_carry,
        [CLASS_LOGIC] = emit_logic,
        [CLASS_NOT] = emit_not,
        [CLASS_SHIFT] = emit_shift,
        [CLASS_BIT_FIELD] = emit_bit_field,
        [CLASS_FIRST_BIT] = emit_first_bit,
        [CLASS_MSAD] = emit_msad,
        [CLASS_TO_INTEGER] = emit_to_integer,
        [CLASS_TO_HALF] = emit_to_half,
        [CLASS_FROM_HALF] = emit_from_half,
        [CLASS_DOUBLE] = emit_double,
        [CLASS_DOUBLE_MATH] = emit_double_math,
        [CLASS_DOUBLE_COMPARE] = emit_double_compare,
        [CLASS_DOUBLE_MOVE] = emit_double_move,
        [CLASS_TO_DOUBLE] = emit_to_double,
        [CLASS_FROM_DOUBLE] = emit_from_double,
        [CLASS_SAMPLE] = emit_sample,
        [CLASS_LOD] = emit_lod,
        [CLASS_FETCH] = emit_fetch,
        [CLASS_SIZE] = emit_size,
        [CLASS_BUFFER_SIZE] = emit_buffer_size,
        [CLASS_SAMPLE_INFO] = emit_sample_info,
        [CLASS_SAMPLE_POS] = emit_sample_pos,
        [CLASS_CHECK_ACCESS] = emit_check_access,
        [CLASS_LOAD] = emit_load,
        [CLASS_EVALUATE] = emit_evaluate,
};

static void emit_body(struct emitter *e, const struct function *function)
{
    const struct inst *inst = e->shader->program.insts + function->first;
    const struct inst *end = e->shader->program.insts + function->end;
    const struct diag *diag = e->arena->diag;
    uint32_t precise = !e->shader->allows_refactoring || has_switch(e, DXLIFT_SWITCH_PRECISE);

    for (; inst != end && diag->result == DXLIFT_OK; inst++) {
        const struct opcode_info *info = opcode_info(inst->opcode);

        memcpy(e->result_masks, inst->live, sizeof(inst->live));
        /* The reference form ignores liveness. */
        for (unsigned i = 0; UNLIKELY(!e->uses_ssa) && i < 2; i++)
            e->result_masks[i] = i < info->dst_count ? inst->operands[i].mask : 0;
        if (UNLIKELY(!(result_mask(e, 0) | result_mask(e, 1) << 8)) && info->class >= CLASS_MOVE)
            continue;
        e->inst = inst;
        e->is_precise = precise | (inst->token & 15u << TOKEN_PRECISE_SHIFT);
        emitters[info->class](e, inst);
        if (UNLIKELY(diag->result != DXLIFT_OK || !spv_check_ids(&e->spv)))
            diag_prefix(e->arena->diag, opcode_name(inst->opcode));
    }
    e->inst = NULL;
}

/* An early return must not skip what the entry point does after it. */
static bool main_is_called(const struct emitter *e)
{
    return e->shader->functions[0].returns_early && e->stage != DXLIFT_STAGE_COMPUTE
            && e->stage != DXLIFT_STAGE_GEOMETRY;
}

void run_main_function(struct emitter *e)
{
    if (main_is_called(e))
        spv_call(&e->spv, function_id(e, 0));
    else
        emit_body(e, &e->shader->functions[0]);
}

void begin_procedure(struct emitter *e, uint32_t id)
{
    spv_procedure(&e->spv, id);
    open_scope(e);
}

void end_procedure(struct emitter *e)
{
    close_scope(e);
    spv_function_end(&e->spv);
}

/* SPIR-V has no function pointers. A table that the interface does not list calls nothing. */
static void emit_dispatch(struct emitter *e, uint32_t id, const struct function *dispatch)
{
    struct spv *b = &e->spv;
    uint32_t table_type = spv_type(b, TYPE_U32, 1);
    uint32_t merge = spv_id(b);
    uint32_t table = 0;
    uint32_t *cases;

    spv_function(b, id, spv_void(b), table_type, &table, 1);
    cases = begin_switch(e, table, merge, merge, dispatch->case_count);
    for (uint32_t i = 0; cases && i < dispatch->case_count; i++) {
        spv_label(b, spv_id(b));
        *cases++ = dispatch->cases[i].table;
        *cases++ = b->block;
        spv_call(b, function_id(e, dispatch->cases[i].function));
        spv_branch(b, merge);
    }
    spv_label(b, merge);
    spv_function_end(b);
}

void emit_functions(struct emitter *e)
{
    for (uint32_t i = !main_is_called(e); i < e->shader->function_count && !has_failed(e); i++) {
        const struct function *function = &e->shader->functions[i];

        if (!function->height)
            continue;
        if (function->kind == FUNCTION_DISPATCH) {
            emit_dispatch(e, function_id(e, i), function);
            continue;
        }
        clear_slots(e);
        begin_procedure(e, function_id(e, i));
        emit_body(e, function);
        end_procedure(e);
    }
}
