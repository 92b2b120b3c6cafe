#include "emit/flow.h"

#include "emit/discard.h"
#include "emit/instructions.h"
#include "emit/stages.h"

bool init_flow(struct emitter *e)
{
    e->frame = arena_alloc(e->arena, (e->shader->nesting + 1u) * sizeof(*e->frame));
    e->function_ids = arena_zalloc(e->arena, e->shader->function_count * sizeof(uint32_t));
    if (!e->frame || !e->function_ids)
        return false;
    e->frame->break_to = e->frame->continue_to = NULL;
    return true;
}

static struct frame *push_frame(struct emitter *e, const struct inst *inst)
{
    const struct construct *construct = &e->shader->constructs[inst->construct];
    struct frame *frame = ++e->frame;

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

    frame->entry_slots = has_later_arms ? save_slots(e, &frame->written) : NULL;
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
    restore_slots(e, &frame->written, frame->entry_slots);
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
    fall_into(e, &e->frame->exit);
    begin_arm(e, e->frame, e->frame->label);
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
    frame->continue_to = &frame->repeat;
    frame->label = spv_id(&e->spv);
    init_merge(e, &frame->repeat, &frame->written, frame->construct->live_at_header, false);
    begin_loop_header(e, &frame->repeat, frame->label);

    body = spv_id(&e->spv);
    SPV_DO(&e->spv, SpvOpLoopMerge, frame->exit.label, frame->repeat.label, SpvLoopControlMaskNone);
    spv_branch(&e->spv, body);
    spv_label(&e->spv, body);
    open_scope(e);
    if (frame->construct->helpers_leave)
        jump_if(e, is_helper(e), false, &frame->exit);
}

uint32_t *begin_switch(struct emitter *e, uint32_t selector, uint32_t merge, uint32_t default_label,
        uint32_t count)
{
    size_t word_count = 3 + 2 * (size_t)count;
    uint32_t *words;

    SPV_DO(&e->spv, SpvOpSelectionMerge, merge, SpvSelectionControlMaskNone);
    words = spv_reserve_long(&e->spv, SECTION_CODE, word_count);
    e->spv.block = 0;
    if (!words)
        return NULL;
    words[0] = spv_head(SpvOpSwitch, word_count);
    words[1] = selector;
    words[2] = default_label;
    return words + 3;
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
    struct frame *frame = e->frame;

    if (inst[-1].opcode != OP_CASE) {
        uint32_t label = inst->opcode == OP_DEFAULT ? frame->label : spv_id(&e->spv);

        /* The scan has put all registers in variables if a case falls through. */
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
    struct frame *frame = e->frame--;
    bool is_loop = inst->opcode == OP_ENDLOOP;

    fall_into(e, is_loop ? &frame->repeat : &frame->exit);
    close_scope(e);
    if (is_loop)
        emit_back_edge(e, &frame->repeat, frame->label);
    arrive(e, &frame->exit);
    if (!frame->construct->exits)
        spv_terminate(&e->spv, SpvOpUnreachable);
}

void emit_jump(struct emitter *e, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    struct merge *target = info->class == CLASS_BREAK ? e->frame->break_to : e->frame->continue_to;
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
    struct guard guard = {0};

    if (inst->opcode == OP_RETC)
        guard = begin_guard(e, load_test(e, inst));
    spv_terminate(&e->spv, SpvOpReturn);
    if (guard.merge)
        end_guard(e, guard);
}

uint32_t function_id(struct emitter *e, uint32_t function)
{
    if (!e->function_ids[function])
        e->function_ids[function] = spv_id(&e->spv);
    return e->function_ids[function];
}

void emit_call(struct emitter *e, const struct inst *inst)
{
    uint32_t callee = function_id(e, inst->function);
    struct guard guard = {0};

    e->last_store.block = 0;
    if (inst->opcode == OP_FCALL) {
        const struct operand *interface = &inst->operands[0];
        struct lane slot = index_add(e, load_index(e, interface, 1), literal(interface->index[0]));
        uint32_t table = u32_id(e, instance_table(e, slot));

        SPV_OP(&e->spv, SpvOpFunctionCall, spv_void(&e->spv), callee, table);
    } else {
        if (inst->opcode == OP_CALLC)
            guard = begin_guard(e, load_test(e, inst));
        spv_call(&e->spv, callee);
    }
    if (guard.merge)
        end_guard(e, guard);
    if (e->stage == DXLIFT_STAGE_GEOMETRY)
        return_after_last_vertex(e);
}

struct counted_loop begin_counted_loop(struct emitter *e, struct lane first, uint32_t limit)
{
    struct spv *b = &e->spv;
    struct counted_loop loop = {.counter = scalar(e, first, TYPE_U32)};
    uint32_t type = type_of(e, loop.counter);
    uint32_t from = b->block;
    uint32_t body = spv_id(b);
    struct value goes_on;

    loop.header = spv_id(b);
    loop.repeat = spv_id(b);
    loop.merge = spv_id(b);
    spv_branch(b, loop.header);
    spv_label(b, loop.header);
    loop.counter =
            make_value(spv_open_phi(b, type, loop.counter.id, from, loop.repeat, &loop.back_edge),
                    TYPE_U32, 1);
    goes_on = compare_const(e, SpvOpULessThan, loop.counter, limit);
    SPV_DO(b, SpvOpLoopMerge, loop.merge, loop.repeat, SpvLoopControlMaskNone);
    spv_branch_if(b, goes_on.id, body, loop.merge);
    spv_label(b, body);
    open_scope(e);
    return loop;
}

void end_counted_loop(struct emitter *e, const struct counted_loop *loop, uint32_t step)
{
    close_scope(e);
    spv_branch(&e->spv, loop->repeat);
    spv_label(&e->spv, loop->repeat);
    *loop->back_edge = binary_const(e, SpvOpIAdd, loop->counter, step).id;
    spv_branch(&e->spv, loop->header);
    spv_label(&e->spv, loop->merge);
}
