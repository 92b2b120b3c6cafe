#include "emit/core/cfg.h"

bool init_functions(struct emitter *e)
{
    e->core.function_ids = arena_zalloc(e->arena, e->shader->function_count * sizeof(uint32_t));
    return e->core.function_ids != NULL;
}

uint32_t function_id(struct emitter *e, uint32_t function)
{
    if (!e->core.function_ids[function])
        e->core.function_ids[function] = spv_id(&e->spv);
    return e->core.function_ids[function];
}

void begin_procedure(struct emitter *e, uint32_t id)
{
    spv_procedure(&e->spv, id);
    open_scope(e);
}

void end_procedure(struct emitter *e)
{
    close_scope(e);
    ASSERT(has_failed(e) || e->core.scope_depth == 0);
    spv_function_end(&e->spv);
}

struct if_block push_if(struct emitter *e, struct value condition)
{
    uint32_t body = spv_id(&e->spv);
    struct if_block branch = {e->spv.block, spv_id(&e->spv)};

    SPV_DO(&e->spv, SpvOpSelectionMerge, branch.merge, SpvSelectionControlMaskNone);
    spv_branch_if(&e->spv, condition.id, body, branch.merge);
    spv_label(&e->spv, body);
    open_scope(e);
    return branch;
}

void pop_if(struct emitter *e, struct if_block branch)
{
    close_scope(e);
    if (e->spv.block)
        spv_branch(&e->spv, branch.merge);
    spv_label(&e->spv, branch.merge);
}

struct value pop_if_phi(struct emitter *e, struct if_block branch, struct value value)
{
    uint32_t body = e->spv.block;
    struct value zero = constant_like(e, value, 0);

    pop_if(e, branch);
    value.id = SPV_OP(&e->spv, SpvOpPhi, type_of(e, value), value.id, body, zero.id, branch.from);
    return value;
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

struct counted_loop begin_counted_loop(struct emitter *e, struct component first, uint32_t limit)
{
    struct spv *b = &e->spv;
    struct counted_loop loop = {.counter = scalar(e, first, TYPE_U32)};
    uint32_t type = type_of(e, loop.counter);
    uint32_t from = b->block;
    uint32_t body = spv_id(b);
    struct value goes_on;

    loop.header = spv_id(b);
    loop.continue_target = spv_id(b);
    loop.merge = spv_id(b);
    spv_branch(b, loop.header);
    spv_label(b, loop.header);
    loop.counter = make_value(
            spv_open_phi(b, type, loop.counter.id, from, loop.continue_target, &loop.back_edge),
            TYPE_U32, 1);
    goes_on = compare_const(e, SpvOpULessThan, loop.counter, limit);
    SPV_DO(b, SpvOpLoopMerge, loop.merge, loop.continue_target, SpvLoopControlMaskNone);
    spv_branch_if(b, goes_on.id, body, loop.merge);
    spv_label(b, body);
    open_scope(e);
    return loop;
}

void end_counted_loop(struct emitter *e, const struct counted_loop *loop, uint32_t step)
{
    close_scope(e);
    spv_branch(&e->spv, loop->continue_target);
    spv_label(&e->spv, loop->continue_target);
    *loop->back_edge = binary_const(e, SpvOpIAdd, loop->counter, step).id;
    spv_branch(&e->spv, loop->header);
    spv_label(&e->spv, loop->merge);
}
