#include "analysis/derivatives.h"

enum {
    /* The registers that may be followed through the arms of constructs, for each instruction. */
    SAVES_PER_INSTRUCTION = 1,
    SAVES_BASE = 1 << 10,
};

/* The writers of a register that a construct writes. */
struct saved_writers {
    struct step *at_entry[4];
    struct step *after_first_arm[4];
    uint32_t number;
};

struct planned_region {
    struct anchor anchor; /* At its entry. */
    const struct step *condition;
    struct saved_writers *saved; /* NULL if its arms are not told apart. */
    uint32_t saved_count;
    bool first_arm_leaves; /* Of an if. */
};

struct planner {
    struct slicer slicer;
    const struct regions *regions;
    struct planned_region *states;
    struct derivative_plan *plan;
    bool *matters; /* By instruction: its flow stays varying up to a derivative or a call. */
    uint8_t *scratch_set;
    uint32_t saves_left;
};

uint32_t end_of_nested_derivatives(const struct shader *shader)
{
    const struct function *main_function = &shader->functions[0];
    uint32_t end = 0, depth = 0;
    bool has_returned = false, is_pending = false;

    if (!shader->has_derivative_in_flow)
        return 0;
    if (shader->function_count > 1)
        return main_function->end;
    for (uint32_t i = 0; i < main_function->end; i++) {
        const struct opcode_info *info = opcode_info(shader->program.insts[i].opcode);

        if (!(info->traits & (TRAIT_FLOW | TRAIT_DERIVATIVE)))
            continue;
        depth += opens_construct(info);
        depth -= info->class == CLASS_END;
        has_returned |= info->class == CLASS_RETURN;
        is_pending |= info->traits & TRAIT_DERIVATIVE && (depth || has_returned);
        if (is_pending && !depth) {
            end = i + 1;
            is_pending = false;
        }
    }
    return end;
}

static bool is_emitted(const struct planner *p, const struct inst *inst)
{
    return !p->slicer.skips_dead || inst->live[0] || inst->live[1];
}

/* Returns whether varying flow holds any derivative. */
static bool find_what_matters(struct planner *p)
{
    const struct shader *shader = p->slicer.shader;
    uint32_t end = shader->function_count > 1 ? shader->program.count : p->regions->main_end;
    bool matters = false, has_any = false;

    for (uint32_t i = end; i--;) {
        const struct inst *inst = &shader->program.insts[i];
        const struct opcode_info *info = opcode_info(inst->opcode);
        bool is_derivative = info->traits & TRAIT_DERIVATIVE && is_emitted(p, inst);

        matters = in_varying_flow(p->slicer.uniformity, inst)
                && (matters || is_derivative || info->class == CLASS_CALL);
        has_any |= matters && is_derivative;
        p->matters[i] = matters;
    }
    return has_any;
}

/* The components of its operand that an instruction takes derivatives of. */
static unsigned differentiated_mask(const struct planner *p, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    const struct operand *resource = &inst->operands[info->dst_count + 1];
    unsigned dimension;

    if (info->class == CLASS_DERIVATIVE)
        return p->slicer.skips_dead ? inst->live[0] : inst->operands[0].mask;
    dimension = p->slicer.shader->resources[resource->ref].info.dimension;
    if (dimension == DXLIFT_DIMENSION_3D || is_cube(dimension))
        return 7;
    return dimension == DXLIFT_DIMENSION_1D || dimension == DXLIFT_DIMENSION_1D_ARRAY ? 1 : 3;
}

/* A sample takes the simplest operand, which others can share. An instruction whose result is the
 * derivative itself takes its own operand if it can, and so rounds as it would in place. */
static const struct step *plan_derivative(
        struct planner *p, const struct step *reader, uint32_t function)
{
    const struct opcode_info *info = opcode_info(reader->inst->opcode);
    struct step *step = add_step(&p->slicer, STEP_DERIVATIVE, reader->inst);
    unsigned mask = differentiated_mask(p, reader->inst);
    /* `lod` runs at the anchor as a whole, and a cube's level depends on the direction too. */
    bool is_known = info->class != CLASS_LOD || !(reader->fixed_operands >> 2);
    bool must_be_exact = info->class == CLASS_LOD && mask == 7;

    if (!step)
        return NULL;
    for (unsigned left = mask; left; left &= left - 1) {
        unsigned i = lowest_bit(left);

        step->sources[i] = exact_source(reader, info->dst_count, i);
        if (info->class == CLASS_SAMPLE || (!step->sources[i].is_known && !must_be_exact))
            step->sources[i] = parallel_source(&p->slicer, reader, info->dst_count, i);
        is_known &= step->sources[i].is_known;
    }
    step->needed = is_known ? (uint8_t)mask : 0;
    step->is_remote = function != p->slicer.anchor.function;
    return step;
}

static void plan_values(struct planner *p, const struct inst *inst, uint32_t function)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    struct step *reader = is_emitted(p, inst) ? add_reader(&p->slicer, inst) : NULL;

    if (!reader)
        return;
    if (info->traits & TRAIT_DERIVATIVE)
        p->plan->insts[inst - p->slicer.shader->program.insts].derivative =
                plan_derivative(p, reader, function);
    slice_results(&p->slicer, reader);
}

static void save_writers(struct planner *p, const struct region *region)
{
    struct planned_region *state = &p->states[region->index];
    uint32_t count = 0;

    for (uint32_t number = REG_FIRST_TEMP; number < p->regions->tracked_count; number++)
        count += region->written[number] != 0;
    if (count > p->saves_left)
        return;
    p->saves_left -= count;
    state->saved = arena_alloc(p->slicer.arena, count * sizeof(*state->saved));
    for (uint32_t number = REG_FIRST_TEMP; state->saved && state->saved_count < count; number++) {
        struct saved_writers *saved = &state->saved[state->saved_count];

        if (!region->written[number])
            continue;
        saved->number = number;
        memcpy(saved->at_entry, p->slicer.writers[number], sizeof(saved->at_entry));
        state->saved_count++;
    }
}

/* Another arm starts as the first one did. */
static void restore_writers(struct planner *p, const struct region *region)
{
    const struct planned_region *state = &p->states[region->index];

    if (!state->saved) {
        forget_values(&p->slicer, region->written);
        return;
    }
    for (struct saved_writers *saved = state->saved; saved < state->saved + state->saved_count;
            saved++) {
        memcpy(saved->after_first_arm, p->slicer.writers[saved->number], sizeof(saved->at_entry));
        memcpy(p->slicer.writers[saved->number], saved->at_entry, sizeof(saved->at_entry));
    }
}

/* Fills `set` with what a loop writes in any other way than by a uniform step in each round. */
static void find_reshaped(
        const struct planner *p, const struct region *loop, uint32_t first, uint8_t *set)
{
    const struct shader *shader = p->slicer.shader;
    size_t size = p->regions->tracked_count;

    memset(set, 0, size);
    for (uint32_t i = first + 1; i < loop->last; i++) {
        const struct inst *inst = &shader->program.insts[i];
        const struct opcode_info *info = opcode_info(inst->opcode);

        for (unsigned j = 0; j < info->dst_count; j++) {
            uint32_t number = temp_number(shader, &inst->operands[j]);

            if (number < size)
                set[number] |= (uint8_t)(inst->operands[j].mask
                        & ~shifted_components(&p->slicer, inst, j));
        }
        if (info->class == CLASS_CALL) {
            add_set(set, function_region(p->regions, inst->function)->written, size);
        } else if (opens_construct(info)) {
            add_set(set, construct_region(p->regions, inst)->written, size);
            i = construct_region(p->regions, inst)->last;
        }
    }
}

/* With one way back to the header, all the pixels that run a round have taken the same steps. */
static void plan_loop_header(struct planner *p, const struct inst *inst, uint32_t index)
{
    const struct region *loop = construct_region(p->regions, inst);
    uint8_t *reshaped = p->scratch_set;

    if (p->slicer.shader->constructs[inst->construct].repeats > 1) {
        forget_values(&p->slicer, loop->written);
        return;
    }
    find_reshaped(p, loop, index, reshaped);
    for (uint32_t number = REG_FIRST_TEMP; number < p->regions->tracked_count; number++) {
        unsigned shifted = loop->written[number] & ~(unsigned)reshaped[number];

        if (shifted)
            slice_shifted(&p->slicer, number, shifted);
    }
    forget_values(&p->slicer, reshaped);
}

static void plan_opening(struct planner *p, const struct inst *inst, uint32_t index)
{
    const struct region *region = construct_region(p->regions, inst);
    struct planned_region *state = &p->states[region->index];

    state->anchor = p->slicer.anchor;
    if (!in_varying_flow(p->slicer.uniformity, inst + 1))
        return;
    if (inst->opcode == OP_LOOP) {
        plan_loop_header(p, inst, index);
    } else if (p->matters[index + 1]) {
        save_writers(p, region);
        if (inst->opcode == OP_IF && (p->matters[index] || p->matters[region->last]))
            state->condition = add_reader(&p->slicer, inst);
    }
}

static void plan_arm(struct planner *p, const struct inst *inst, const struct region *region)
{
    unsigned before = inst[-1].opcode;

    p->states[region->index].first_arm_leaves = follows_jump(inst);
    if (inst->opcode == OP_ELSE || follows_jump(inst))
        restore_writers(p, region);
    else if (before != OP_SWITCH && before != OP_CASE)
        forget_values(&p->slicer, region->written);
}

/* An arm that ends in a jump gives nothing to the code after its if. */
static void plan_end(struct planner *p, const struct inst *inst, const struct region *region)
{
    const struct planned_region *state = &p->states[region->index];
    bool has_else = p->slicer.shader->constructs[inst->construct].has_else;
    bool first_leaves = has_else ? state->first_arm_leaves : follows_jump(inst);
    bool second_leaves = has_else && follows_jump(inst);

    if (inst->opcode != OP_ENDIF || !state->saved
            || !(state->condition || first_leaves || second_leaves)) {
        forget_values(&p->slicer, region->written);
        return;
    }
    if (!has_else)
        restore_writers(p, region);
    for (const struct saved_writers *saved = state->saved;
            !first_leaves && saved < state->saved + state->saved_count; saved++) {
        if (second_leaves)
            memcpy(p->slicer.writers[saved->number], saved->after_first_arm,
                    sizeof(saved->after_first_arm));
        else
            slice_select(&p->slicer, state->condition, saved->number,
                    region->written[saved->number], saved->after_first_arm);
    }
}

static void plan_function(struct planner *p, uint32_t index);

static void plan_call(struct planner *p, uint32_t index);

static void plan_callee(struct planner *p, uint32_t index)
{
    const struct function *function = &p->slicer.shader->functions[index];
    const struct region *region = function_region(p->regions, index);

    plan_function(p, index);
    if (function->case_count)
        save_writers(p, region);
    for (uint32_t i = 0; i < function->case_count; i++) {
        plan_call(p, function->cases[i].function);
        restore_writers(p, region);
    }
}

/* A function with one caller goes on from that caller's steps and anchor. */
static void plan_call(struct planner *p, uint32_t index)
{
    const struct function *function = &p->slicer.shader->functions[index];
    const struct region *region = function_region(p->regions, index);
    struct anchor anchor = p->slicer.anchor;

    if (region->call_sites == 1)
        plan_callee(p, index);
    if (region->call_sites > 1 || function->returns_early || function->case_count)
        forget_values(&p->slicer, region->written);
    p->slicer.anchor = anchor;
}

static void plan_function(struct planner *p, uint32_t index)
{
    const struct shader *shader = p->slicer.shader;
    const struct region *region = function_region(p->regions, index);
    uint32_t end = function_end(p->regions, index);

    for (uint32_t i = shader->functions[index].first; i < end; i++) {
        const struct inst *inst = &shader->program.insts[i];
        const struct opcode_info *info = opcode_info(inst->opcode);
        /* What a subroutine leaves may matter to its caller. */
        bool matters = p->matters[i] || (index && in_varying_flow(p->slicer.uniformity, inst));

        if (is_straight(info)) {
            if (matters)
                plan_values(p, inst, index);
            continue;
        }
        if (!in_varying_flow(p->slicer.uniformity, inst))
            p->slicer.anchor = (struct anchor){i, index, p->slicer.serial};
        else if (starts_block(info))
            p->slicer.anchor = p->states[region->index].anchor;

        if (opens_construct(info)) {
            plan_opening(p, inst, i);
            region = construct_region(p->regions, inst);
        } else if (info->class == CLASS_CALL) {
            plan_call(p, inst->function);
            if (inst->opcode == OP_CALLC)
                forget_values(&p->slicer, function_region(p->regions, inst->function)->written);
        } else if (info->class == CLASS_END) {
            if (matters)
                plan_end(p, inst, region);
            region = region->parent;
        } else if (matters && starts_block(info)) {
            plan_arm(p, inst, region);
        }
    }
}

/* A function with several callers knows nothing of its temps, so what it can move depends on no
 * flow, and goes to the start of the shader. */
static void plan_shared_functions(struct planner *p)
{
    const struct shader *shader = p->slicer.shader;

    for (uint32_t i = 1; i < shader->function_count; i++) {
        if (function_region(p->regions, i)->call_sites < 2)
            continue;
        p->slicer.anchor = (struct anchor){shader->functions[0].first, 0, p->slicer.serial};
        forget_values(&p->slicer, function_region(p->regions, 0)->written);
        plan_callee(p, i);
    }
}

/* From the newest step back, so that all of a step's readers come before it. */
static void schedule_steps(struct planner *p)
{
    for (struct step *step = p->slicer.last, *earlier; step; step = earlier) {
        earlier = step->next;
        if (!step->needed)
            continue;
        need_sources(step);
        step->slot = p->plan->slot_count++;
        step->next = p->plan->insts[step->anchor].before;
        p->plan->insts[step->anchor].before = step;
    }
}

bool plan_derivatives(struct derivative_plan *plan, const struct uniformity *uniformity,
        bool skips_dead, const bool *is_unchecked, struct arena *arena)
{
    uint32_t count = uniformity->regions.shader->program.count;
    struct planner p = {.regions = &uniformity->regions,
            .plan = plan,
            .matters = arena_zalloc(arena, count * sizeof(*p.matters)),
            .saves_left = SAVES_BASE + SAVES_PER_INSTRUCTION * count};

    *plan = (struct derivative_plan){0};
    if (!p.matters || !init_slicer(&p.slicer, uniformity, skips_dead, is_unchecked, arena))
        return false;
    if (!find_what_matters(&p))
        return true;
    p.states = arena_zalloc(arena, p.regions->count * sizeof(*p.states));
    plan->insts = arena_zalloc(arena, count * sizeof(*plan->insts));
    p.scratch_set = arena_alloc(arena, p.regions->tracked_count);
    if (!p.states || !plan->insts || !p.scratch_set)
        return false;
    plan_function(&p, 0);
    plan_shared_functions(&p);
    schedule_steps(&p);
    return arena->diag->result == DXLIFT_OK;
}
