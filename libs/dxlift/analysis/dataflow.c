#include "analysis/dataflow.h"

enum {
    VISITS_PER_INSTRUCTION = 8,
    VISITS_BASE = 1 << 12,
};

/* The sets of a region. No function calls itself, so a region is open once at most. */
enum region_set {
    AT_ENTRY,
    AT_EXIT,
    AT_BACK_EDGE, /* Kept from one entry to the next, which then seldom needs a second round. */
    REGION_SETS
};

static uint8_t *set_of(
        const struct dataflow *flow, const struct region *region, enum region_set which)
{
    return flow->region_sets + ((size_t)region->index * REGION_SETS + which) * flow->size;
}

static void saturate_set(const struct dataflow *flow)
{
    memset(flow->set, 0xff, flow->size);
}

static void enter_region(struct dataflow *flow, const struct region *region)
{
    flow->region = region;
    if (region->continue_to == region && flow->is_saturated)
        saturate_set(flow);
    add_set(flow->set, set_of(flow, region, AT_BACK_EDGE), flow->size);
    memcpy(set_of(flow, region, AT_ENTRY), flow->set, flow->size);
    memset(set_of(flow, region, AT_EXIT), 0, flow->size);
}

/* Nothing reaches the code after an unconditional jump, which the empty set stands for. */
static void take_edge(struct dataflow *flow, uint8_t *target, bool is_conditional)
{
    add_set(target, flow->set, flow->size);
    if (!is_conditional)
        memset(flow->set, 0, flow->size);
}

static void rejoin(struct dataflow *flow, enum region_set which)
{
    add_set(flow->set, set_of(flow, flow->region, which), flow->size);
}

/* At `endloop`: returns whether the body needs another round. */
static bool repeats_loop(struct dataflow *flow)
{
    uint8_t *back_edge = set_of(flow, flow->region, AT_BACK_EDGE);
    bool has_grown;

    take_edge(flow, back_edge, false);
    has_grown = add_set(set_of(flow, flow->region, AT_ENTRY), back_edge, flow->size);
    if (flow->is_saturated || !(has_grown || flow->repeats))
        return false;
    rejoin(flow, AT_ENTRY);
    return true;
}

/* Returns the index of the instruction after which the walk goes on. */
static uint32_t end_construct(struct dataflow *flow, const struct inst *inst, uint32_t index)
{
    const struct construct *construct = &flow->regions->shader->constructs[inst->construct];
    bool is_loop = inst->opcode == OP_ENDLOOP;
    bool repeats = is_loop && repeats_loop(flow);

    flow->repeats = false;
    if (repeats)
        return construct->first;
    if (is_loop ? construct->helpers_leave : !construct->has_else)
        rejoin(flow, AT_ENTRY);
    rejoin(flow, AT_EXIT);
    flow->region = flow->region->parent;
    if (flow->resume)
        flow->resume(flow, inst);
    return index;
}

static void follow_function(struct dataflow *flow, uint32_t index);

static void follow_call(struct dataflow *flow, const struct inst *inst)
{
    const struct region *caller = flow->region;

    if (flow->is_saturated) {
        saturate_set(flow);
    } else {
        follow_function(flow, inst->function);
        if (inst->opcode == OP_CALLC)
            rejoin(flow, AT_ENTRY);
        flow->region = caller;
    }
    if (flow->resume)
        flow->resume(flow, inst);
}

/* Returns as end_construct() does. */
static uint32_t follow_flow(
        struct dataflow *flow, const struct region *function, const struct inst *inst, uint32_t i)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    const struct region *region = flow->region;

    switch (info->class) {
    case CLASS_IF:
    case CLASS_LOOP:
        enter_region(flow, construct_region(flow->regions, inst));
        break;
    case CLASS_SWITCH:
        enter_region(flow, construct_region(flow->regions, inst));
        memset(flow->set, 0, flow->size);
        break;
    case CLASS_ELSE:
        take_edge(flow, set_of(flow, region, AT_EXIT), false);
        rejoin(flow, AT_ENTRY);
        break;
    case CLASS_CASE:
        rejoin(flow, AT_ENTRY);
        break;
    case CLASS_BREAK:
        take_edge(flow, set_of(flow, region->break_to, AT_EXIT), info->operand_count);
        break;
    case CLASS_CONTINUE:
        take_edge(flow, set_of(flow, region->continue_to, AT_BACK_EDGE), info->operand_count);
        break;
    case CLASS_RETURN:
        take_edge(flow, set_of(flow, function, AT_EXIT), info->operand_count);
        break;
    case CLASS_CALL:
        follow_call(flow, inst);
        break;
    case CLASS_END:
        return end_construct(flow, inst, i);
    default:
        break;
    }
    return i;
}

/* Stops short if the budget runs out. */
static void follow_function(struct dataflow *flow, uint32_t index)
{
    const struct function *function = &flow->regions->shader->functions[index];
    const struct inst *insts = flow->regions->shader->program.insts;
    const struct region *region = function_region(flow->regions, index);
    uint32_t end = function_end(flow->regions, index);

    enter_region(flow, region);
    /* An instance of a class that the interface does not list calls nothing. */
    for (uint32_t i = 0; i < function->case_count && flow->budget-- > 0; i++) {
        follow_function(flow, function->cases[i].function);
        flow->region = region;
        take_edge(flow, set_of(flow, region, AT_EXIT), false);
        rejoin(flow, AT_ENTRY);
    }
    for (uint32_t i = function->first; i < end && flow->budget-- > 0; i++) {
        flow->visit(flow, &insts[i]);
        if (!is_straight(opcode_info(insts[i].opcode)))
            i = follow_flow(flow, region, &insts[i], i);
    }
    rejoin(flow, AT_EXIT);
}

bool run_dataflow(struct dataflow *flow, struct arena *arena)
{
    const struct shader *shader = flow->regions->shader;

    flow->region_sets = arena_zalloc(arena, flow->size * REGION_SETS * flow->regions->count);
    if (!flow->region_sets)
        return false;
    flow->budget = VISITS_BASE + VISITS_PER_INSTRUCTION * (int64_t)shader->program.count;
    follow_function(flow, 0);
    if (flow->budget >= 0)
        return true;

    flow->is_saturated = true;
    flow->budget = INT64_MAX;
    memset(flow->set, 0, flow->size);
    for (uint32_t i = 0; i < shader->function_count; i++) {
        if (shader->functions[i].height && !shader->functions[i].case_count)
            follow_function(flow, i);
        saturate_set(flow);
    }
    return true;
}
