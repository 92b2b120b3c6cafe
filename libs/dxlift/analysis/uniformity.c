/* The dataflow set has a mask for each register: the components that may differ between the
 * invocations that are running. So the counter of a loop that they leave at different times is
 * uniform inside it, and varying after it.
 *
 * `discard` has no effect on flow (D3D11.3 §16.8.1): a pixel is killed at once only where no
 * derivative can follow. */
#include "analysis/uniformity.h"

#include "analysis/dataflow.h"

enum {
    CONVERGED = 255
};

/* A divergence is the depth of the region at whose end all invocations are together again. */
struct region_divergence {
    uint8_t at_entry; /* Of each arm. For a function, that of its caller. */
    uint8_t at_exit;
    bool splits;        /* Invocations that enter it together may take different paths. */
    bool splits_rounds; /* They may reach a loop's next round by different paths. */
    bool has_varying_header;
};

struct uniformity_walk {
    struct dataflow flow;
    const struct shader *shader;
    uint16_t *facts;
    struct region_divergence *regions;
    uint8_t divergence;
    uint8_t thread_axes; /* Those along which a group has more than one thread. */
    uint8_t uniform_inputs[IO_REGISTERS];
};

static unsigned varying_operand(const struct uniformity_walk *w, const struct operand *operand);

static bool has_varying_index(const struct uniformity_walk *w, const struct operand *operand)
{
    for (unsigned i = 0; i < 3; i++) {
        const struct operand *index = relative_index(operand, i);

        if (index && varying_operand(w, index) & 1)
            return true;
    }
    return false;
}

static unsigned varying_register(const struct uniformity_walk *w, const struct operand *operand)
{
    switch (operand->type) {
    case OPERAND_TEMP:
    case OPERAND_INDEXABLE_TEMP:
        return w->flow.set[temp_number(w->shader, operand)];
    case OPERAND_INPUT:
        return operand->relative ? 15 : ~(unsigned)w->uniform_inputs[operand->index[0]];
    case OPERAND_THREAD_ID:
    case OPERAND_THREAD_IN_GROUP:
        return w->thread_axes;
    /* Another invocation may write between two reads of one address. */
    case OPERAND_UAV:
    case OPERAND_SHARED_MEMORY:
    case OPERAND_THREAD_INDEX:
    case OPERAND_INPUT_COVERAGE:
    case OPERAND_INNER_COVERAGE:
    case OPERAND_CYCLE_COUNTER:
    case OPERAND_OUTPUT:
        return 15;
    default:
        return 0;
    }
}

/* The components after the swizzle. */
static unsigned varying_operand(const struct uniformity_walk *w, const struct operand *operand)
{
    unsigned before = varying_register(w, operand) & 15;
    unsigned after = 0;

    if (before == 15 || (operand->relative && has_varying_index(w, operand)))
        return 15;
    for (unsigned i = 0; before && i < 4; i++)
        after |= (before >> swizzle_component(operand->swizzle, i) & 1) << i;
    return after;
}

/* Returns its facts. */
static unsigned compute_values(
        struct uniformity_walk *w, const struct inst *inst, const struct opcode_info *info)
{
    unsigned result = info->traits & TRAIT_ATOMIC_RESULT ? 15 : 0;
    unsigned facts = 0;

    for (unsigned i = info->dst_count; i < info->operand_count; i++) {
        const struct operand *source = &inst->operands[i];
        const struct letter_info *letter = letter_info(info->operands[i]);
        /* The size of a UAV does not depend on its contents. */
        unsigned mask = letter->role == ROLE_VIEW ? 15u * has_varying_index(w, source)
                                                  : varying_operand(w, source);

        if (i - info->dst_count < MASKED_SOURCES)
            facts |= mask << 4 * (i - info->dst_count);
        if (letter->extent == READS_PER_RESULT)
            result |= mask;
        else if (mask & source_mask(inst, info->operands[i]))
            result = 15;
    }
    for (unsigned i = 0; i < info->dst_count; i++)
        result |= inst->operands[i].relative && has_varying_index(w, &inst->operands[i]) ? 15 : 0;
    for (unsigned i = 0; i < info->dst_count; i++) {
        const struct operand *dst = &inst->operands[i];
        uint32_t number = temp_number(w->shader, dst);
        /* An array keeps its other elements. */
        unsigned replaced = dst->type == OPERAND_TEMP ? dst->mask : 0;

        if (number < w->flow.size)
            w->flow.set[number] =
                    (uint8_t)((w->flow.set[number] & ~replaced) | (result & dst->mask));
    }
    return facts | (result & computed_mask(inst) ? VARYING_RESULT : 0);
}

static void diverge(struct uniformity_walk *w, uint32_t depth)
{
    w->divergence = (uint8_t)min_u32(w->divergence, depth);
}

static void begin_construct(struct uniformity_walk *w, const struct inst *inst, bool is_varying)
{
    const struct region *region = construct_region(w->flow.regions, inst);
    struct region_divergence *state = &w->regions[region->index];

    state->splits |= is_varying || w->shader->constructs[inst->construct].helpers_leave;
    if (inst->opcode == OP_LOOP) {
        state->splits |= w->flow.is_saturated;
        state->has_varying_header |= state->splits;
    }
    if (is_varying || state->has_varying_header)
        diverge(w, region->depth);
    state->at_entry = w->divergence;
    state->at_exit = CONVERGED;
}

static void begin_next_arm(struct uniformity_walk *w, const struct inst *inst)
{
    struct region_divergence *state = &w->regions[w->flow.region->index];
    bool falls_through = inst->opcode != OP_ELSE && !follows_jump(inst);

    state->at_exit = (uint8_t)min_u32(state->at_exit, w->divergence);
    if (!falls_through)
        w->divergence = state->at_entry;
}

/* A jump divides the invocations if its own condition varies, or that of a region that it leaves.
 */
static void leave_early(struct uniformity_walk *w, const struct opcode_info *info, bool is_varying)
{
    const struct region *region = w->flow.region;
    const struct region *target = info->class == CLASS_BREAK ? region->break_to
            : info->class == CLASS_CONTINUE                  ? region->continue_to
                                                             : NULL;
    struct region_divergence *state;

    for (; region != target && region->parent; region = region->parent)
        is_varying |= w->regions[region->index].splits;
    if (!is_varying)
        return;
    diverge(w, region->depth);
    state = &w->regions[region->index];
    /* Other jumps in the loop depend on this, and may have been visited. */
    if (!state->splits)
        state->has_varying_header = false;
    state->splits = true;
    state->splits_rounds |= info->class == CLASS_CONTINUE;
}

/* Invocations that left in one round are missing from the start of the next. */
static void end_round(struct uniformity_walk *w)
{
    const struct region *loop = w->flow.region;
    struct region_divergence *state = &w->regions[loop->index];

    if (state->splits_rounds)
        add_set(w->flow.set, loop->written, w->flow.size);
    if (w->divergence != CONVERGED && !state->has_varying_header
            && (state->splits || state->at_entry == CONVERGED))
        state->has_varying_header = w->flow.repeats = true;
}

static void begin_call(struct uniformity_walk *w, const struct inst *inst, bool is_varying)
{
    struct region_divergence *state =
            &w->regions[function_region(w->flow.regions, inst->function)->index];

    state->at_entry = w->divergence;
    state->splits |= is_varying;
    if (is_varying || w->divergence != CONVERGED)
        w->divergence = 0;
}

static void steer(struct uniformity_walk *w, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    bool is_varying = info->operand_count && varying_operand(w, &inst->operands[0]) & 1;

    if (opens_construct(info))
        begin_construct(w, inst, is_varying);
    else if (info->class == CLASS_ELSE || info->class == CLASS_CASE)
        begin_next_arm(w, inst);
    else if (info->class == CLASS_CALL)
        begin_call(w, inst, is_varying);
    else if (inst->opcode == OP_ENDLOOP)
        end_round(w);
    else if (is_flow(info) && info->class != CLASS_END)
        leave_early(w, info, is_varying);
}

static unsigned flow_fact(const struct uniformity_walk *w)
{
    return w->divergence == CONVERGED ? 0 : VARYING_FLOW;
}

/* Without calls to follow, a subroutine may be entered in any flow. */
static void begin_saturated_function(struct uniformity_walk *w, const struct inst *inst)
{
    uint32_t index = w->flow.region->index - w->flow.regions->construct_count;

    if (inst == &w->shader->program.insts[w->shader->functions[index].first])
        w->divergence = index ? 0 : CONVERGED;
}

static void visit_for_uniformity(struct dataflow *flow, const struct inst *inst)
{
    struct uniformity_walk *w = (struct uniformity_walk *)flow;
    const struct opcode_info *info = opcode_info(inst->opcode);
    unsigned facts;

    if (UNLIKELY(flow->is_saturated) && !flow->region->parent)
        begin_saturated_function(w, inst);
    facts = flow_fact(w);
    if (is_straight(info)) {
        facts |= compute_values(w, inst, info);
    } else {
        steer(w, inst);
        if (info->class == CLASS_ELSE || info->class == CLASS_CASE)
            facts = flow_fact(w);
        else if (info->class == CLASS_END)
            return;
    }
    w->facts[inst - w->shader->program.insts] |= (uint16_t)facts;
}

/* What a region wrote on different paths is varying where they join. */
static void resume_for_uniformity(struct dataflow *flow, const struct inst *inst)
{
    struct uniformity_walk *w = (struct uniformity_walk *)flow;
    bool is_call = opcode_info(inst->opcode)->class == CLASS_CALL;
    const struct region *region = is_call ? function_region(flow->regions, inst->function)
                                          : construct_region(flow->regions, inst);
    const struct region_divergence *state = &w->regions[region->index];

    /* A dispatch has no instructions, so a return that split its callee is noted nowhere else. */
    if (state->splits || (inst->opcode == OP_FCALL && w->divergence != CONVERGED))
        add_set(flow->set, region->written, flow->size);
    if (is_call) {
        w->divergence = state->at_entry;
        return;
    }
    diverge(w, state->at_exit);
    if (w->divergence >= region->depth)
        w->divergence = CONVERGED;
    w->facts[inst - w->shader->program.insts] |= (uint16_t)flow_fact(w);
}

/* A quad lies in one primitive, but its pixels need not be shading the same sample. */
static void find_uniform_inputs(struct uniformity_walk *w)
{
    const struct shader *shader = w->shader;

    for (unsigned i = 0; i < 3; i++)
        w->thread_axes |= (uint8_t)((shader->info.thread_group[i] > 1) << i);
    for (uint32_t i = 0; i < shader->inputs.count; i++) {
        const struct varying *input = &shader->inputs.varyings[i];

        if (input->interpolation == INTERPOLATION_CONSTANT
                && input->system_value != DXLIFT_SV_SAMPLE_INDEX
                && input->system_value != DXLIFT_SV_POSITION)
            w->uniform_inputs[input->reg] |= input->mask;
    }
}

bool find_uniformity(struct uniformity *uniformity, const struct shader *shader, uint32_t main_end,
        struct arena *arena)
{
    const struct regions *regions = &uniformity->regions;
    struct uniformity_walk w = {.shader = shader, .divergence = CONVERGED};

    if (!find_regions(&uniformity->regions, shader, main_end, arena))
        return false;
    w.flow = (struct dataflow){.regions = regions,
            .set = arena_zalloc(arena, regions->register_count),
            .size = regions->tracked_count,
            .visit = visit_for_uniformity,
            .resume = resume_for_uniformity};
    w.facts = uniformity->facts = arena_zalloc(arena, shader->program.count * sizeof(*w.facts));
    w.regions = arena_zalloc(arena, regions->count * sizeof(*w.regions));
    if (!w.flow.set || !w.facts || !w.regions)
        return false;
    memset(w.flow.set + w.flow.size, 15, regions->register_count - regions->tracked_count);
    find_uniform_inputs(&w);
    return run_dataflow(&w.flow, arena);
}
