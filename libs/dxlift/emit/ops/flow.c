#include "emit/ops/flow.h"

#include "emit/ops/discard.h"
#include "emit/ops/ops.h"
#include "emit/regs/merge.h"

/* An open if, loop or switch. The outermost frame stands for the function. */
struct frame {
    const struct construct *construct;
    struct written_registers written;
    const struct component *entry_registers; /* Each later arm starts from these again. */
    struct merge exit;
    struct merge continue_target;
    struct merge *break_to;
    struct merge *continue_to;
    uint32_t label;      /* Of an if's else, a loop's header, or a switch's default. */
    uint32_t *next_case; /* The words of OpSwitch that are still to be filled. */
};

bool init_flow(struct emitter *e)
{
    e->ops.frame = arena_alloc(e->arena, (e->shader->nesting + 1u) * sizeof(*e->ops.frame));
    if (!e->ops.frame)
        return false;
    e->ops.frame->break_to = e->ops.frame->continue_to = NULL;
    return true;
}

bool in_loop(const struct emitter *e)
{
    return e->ops.frame->continue_to != NULL;
}

static struct frame *push_frame(struct emitter *e, const struct inst *inst)
{
    const struct construct *construct = &e->shader->constructs[inst->construct];
    struct frame *frame = ++e->ops.frame;

    frame->construct = construct;
    frame->break_to = frame[-1].break_to;
    frame->continue_to = frame[-1].continue_to;
    list_written(e, construct, &frame->written);
    init_merge(e, &frame->exit, &frame->written, construct->live_after, construct->exits <= 1);
    return frame;
}

/* For an if or a switch. Returns the label to go to when no arm applies. */
static uint32_t prepare_arms(struct emitter *e, struct frame *frame)
{
    bool has_later_arms = frame->construct->has_else || frame->construct->case_count;

    frame->entry_registers = has_later_arms ? save_registers(e, &frame->written) : NULL;
    if (frame->construct->has_else)
        return frame->label = spv_id(&e->spv);
    add_edge(e, &frame->exit);
    return frame->exit.label;
}

static void branch_on(
        struct emitter *e, struct value condition, bool is_inverted, uint32_t yes, uint32_t no)
{
    spv_branch_if(&e->spv, condition.id, is_inverted ? no : yes, is_inverted ? yes : no);
}

static void fall_into(struct emitter *e, struct merge *merge)
{
    if (!e->spv.block)
        return;
    add_edge(e, merge);
    spv_branch(&e->spv, merge->label);
}

static void begin_arm(struct emitter *e, const struct frame *frame, uint32_t label)
{
    close_scope(e);
    open_scope(e);
    spv_label(&e->spv, label);
    restore_registers(e, &frame->written, frame->entry_registers);
}

void emit_if(struct emitter *e, const struct inst *inst)
{
    bool is_inverted;
    struct value condition = load_condition(e, inst, &is_inverted);
    struct frame *frame = push_frame(e, inst);
    uint32_t otherwise = prepare_arms(e, frame);
    uint32_t then = spv_id(&e->spv);

    SPV_DO(&e->spv, SpvOpSelectionMerge, frame->exit.label, SpvSelectionControlMaskNone);
    branch_on(e, condition, is_inverted, then, otherwise);
    spv_label(&e->spv, then);
    open_scope(e);
}

void emit_else(struct emitter *e, const struct inst *inst)
{
    (void)inst;
    fall_into(e, &e->ops.frame->exit);
    begin_arm(e, e->ops.frame, e->ops.frame->label);
}

/* A branch to a loop's or a switch's own targets needs no selection around it. */
static void jump_if(
        struct emitter *e, struct value condition, bool is_inverted, struct merge *target)
{
    uint32_t next = spv_id(&e->spv);

    add_edge(e, target);
    branch_on(e, condition, is_inverted, target->label, next);
    spv_label(&e->spv, next);
}

void emit_loop(struct emitter *e, const struct inst *inst)
{
    struct frame *frame = push_frame(e, inst);
    uint32_t body;

    frame->break_to = &frame->exit;
    frame->continue_to = &frame->continue_target;
    frame->label = spv_id(&e->spv);
    init_merge(
            e, &frame->continue_target, &frame->written, frame->construct->live_at_header, false);
    begin_loop_header(e, &frame->continue_target, frame->label);

    body = spv_id(&e->spv);
    SPV_DO(&e->spv, SpvOpLoopMerge, frame->exit.label, frame->continue_target.label,
            has_switch(e, DXLIFT_SWITCH_NO_UNROLL) ? SpvLoopControlDontUnrollMask
                                                   : SpvLoopControlMaskNone);
    spv_branch(&e->spv, body);
    spv_label(&e->spv, body);
    open_scope(e);
    if (frame->construct->helpers_leave)
        jump_if(e, is_helper(e), false, &frame->exit);
}

void emit_switch(struct emitter *e, const struct inst *inst)
{
    uint32_t selector = u32_id(e, load_word_src(e, &inst->operands[0]));
    struct frame *frame = push_frame(e, inst);
    uint32_t otherwise = prepare_arms(e, frame);

    frame->break_to = &frame->exit;
    frame->next_case =
            begin_switch(e, selector, frame->exit.label, otherwise, frame->construct->case_count);
    open_scope(e);
}

void emit_case(struct emitter *e, const struct inst *inst)
{
    struct frame *frame = e->ops.frame;

    if (inst[-1].opcode != OP_CASE) {
        uint32_t label = inst->opcode == OP_DEFAULT ? frame->label : spv_id(&e->spv);

        /* If a case falls through, the scan has put what the switch writes in variables. */
        if (e->spv.block)
            spv_branch(&e->spv, label);
        begin_arm(e, frame, label);
    }
    if (inst->opcode == OP_CASE) {
        *frame->next_case++ = inst->operands[0].literal[0];
        *frame->next_case++ = e->spv.block;
    }
}

void emit_end(struct emitter *e, const struct inst *inst)
{
    struct frame *frame = e->ops.frame--;
    bool is_loop = inst->opcode == OP_ENDLOOP;

    fall_into(e, is_loop ? &frame->continue_target : &frame->exit);
    close_scope(e);
    if (is_loop)
        emit_back_edge(e, &frame->continue_target, frame->label);
    begin_merge_block(e, &frame->exit);
    if (!frame->construct->exits)
        spv_terminate(&e->spv, SpvOpUnreachable);
}

void emit_jump(struct emitter *e, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    struct merge *target =
            info->class == CLASS_BREAK ? e->ops.frame->break_to : e->ops.frame->continue_to;
    struct value condition;
    bool is_inverted;

    if (!info->operand_count) {
        fall_into(e, target);
        return;
    }
    condition = load_condition(e, inst, &is_inverted);
    jump_if(e, condition, is_inverted, target);
}

void emit_return(struct emitter *e, const struct inst *inst)
{
    struct if_block branch = {0};

    if (inst->opcode == OP_RETC)
        branch = push_if(e, load_test(e, inst));
    spv_terminate(&e->spv, SpvOpReturn);
    if (branch.merge)
        pop_if(e, branch);
}
