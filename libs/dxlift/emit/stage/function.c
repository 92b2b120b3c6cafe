#include "emit/stage/function.h"

#include "emit/core/cfg.h"
#include "emit/ops/plan.h"

#include "spirv/module.h"

static inst_emitter *const emitters[] = {
#define CLASS(name, traits, detail, emitter, forms) [CLASS_##name] = (emitter),
#include "dxbc/classes.def"
#undef CLASS
};

static bool is_all_precise(const struct emitter *e)
{
    return !e->shader->allows_refactoring || has_switch(e, DXLIFT_SWITCH_PRECISE);
}

static ALWAYS_INLINE void emit_inst(struct emitter *e, const struct inst *inst, bool all_precise)
{
    const struct opcode_info *info = opcode_info(inst->opcode);

    if (UNLIKELY(!begin_instruction(e, inst, all_precise)))
        return;
    /* The scan drops unreachable code, so only the start of a block can follow a terminator. */
    ASSERT(e->spv.block || info->class == CLASS_CASE || info->class == CLASS_ELSE
            || info->class == CLASS_END);
    emitters[info->class](e, inst);
}

static void emit_plainly(struct emitter *e, const struct inst *inst)
{
    emit_inst(e, inst, is_all_precise(e));
}

static ALWAYS_INLINE void emit_insts(
        struct emitter *e, const struct function *function, bool is_planned)
{
    const struct inst *inst = e->shader->program.insts + function->first;
    const struct inst *end = e->shader->program.insts + function->end;
    const struct diag *diag = e->arena->diag;
    bool all_precise = is_all_precise(e);

    for (; inst != end && diag->result == DXLIFT_OK; inst++) {
        if (is_planned)
            emit_by_plan(e, inst, emit_plainly);
        else
            emit_inst(e, inst, all_precise);
        if (UNLIKELY(diag->result != DXLIFT_OK || !spv_check_ids(&e->spv)))
            diag_prefix(e->arena->diag, opcode_name(inst->opcode));
    }
}

/* Two copies of the loop, so that a shader without plans does not test for them. */
static void emit_body(struct emitter *e, const struct function *function)
{
    if (UNLIKELY(has_plans(e)))
        emit_insts(e, function, true);
    else
        emit_insts(e, function, false);
    set_error_offset(e, 0);
}

/* An early return must not skip what the entry point does after it. */
static bool main_is_called(const struct emitter *e)
{
    return e->shader->functions[0].returns_early && e->stage != DXLIFT_STAGE_COMPUTE
            && e->stage != DXLIFT_STAGE_GEOMETRY;
}

void run_main_function(struct emitter *e)
{
    make_plans(e);
    if (main_is_called(e))
        spv_call(&e->spv, function_id(e, 0));
    else
        emit_body(e, &e->shader->functions[0]);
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
        clear_ssa_registers(e);
        begin_procedure(e, function_id(e, i));
        emit_body(e, function);
        end_procedure(e);
    }
}
