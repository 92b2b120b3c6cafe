#include "analysis/barriers.h"

#include "analysis/accesses.h"
#include "analysis/dataflow.h"

/* The parts of the dataflow set: the accesses since the last control barrier, and those of the
 * current varying flow since the last barrier of any kind. */
enum {
    UNSYNCED = 0,
    UNFENCED = ACCESS_SET_SIZE,
    BARRIER_SET_SIZE = 2 * ACCESS_SET_SIZE,
};

struct barrier_walk {
    struct dataflow flow;
    const struct uniformity *uniformity;
    struct access_table table;
    /* By instruction in uniform flow: what is in conflict with the varying flow that it starts. */
    struct access_set **ahead;
    /* By region: the same for the flow that it is entered in. */
    struct access_set **ahead_of_region;
    uint16_t *barriers;
    struct arena *arena;
};

static const struct access_set *gather_conflicts(struct barrier_walk *w, uint32_t index);

static void gather_call(struct barrier_walk *w, struct access_set *ahead, uint32_t function)
{
    const struct access_set *in_callee = gather_conflicts(w, function);

    if (in_callee)
        add_set(ahead->bits, in_callee->bits, ACCESS_SET_SIZE);
}

/* Fills `ahead` for a function. Returns the part that belongs to its callers, or NULL. */
static const struct access_set *gather_conflicts(struct barrier_walk *w, uint32_t index)
{
    const struct regions *regions = &w->uniformity->regions;
    const struct function *function = &regions->shader->functions[index];
    const struct region *region = function_region(regions, index);
    struct access_set **of_callers = &w->ahead_of_region[region->index];
    struct access_set *ahead;

    if (*of_callers)
        return *of_callers;
    *of_callers = ahead = arena_zalloc(w->arena, sizeof(*ahead));
    for (uint32_t i = 0; ahead && i < function->case_count; i++)
        gather_call(w, ahead, function->cases[i].function);
    for (uint32_t i = function->first; ahead && i < function->end; i++) {
        const struct inst *inst = &regions->shader->program.insts[i];
        const struct opcode_info *info = opcode_info(inst->opcode);

        if (!in_varying_flow(w->uniformity, inst)) {
            if (!is_straight(info))
                w->ahead[i] = ahead = arena_zalloc(w->arena, sizeof(*ahead));
        } else if (starts_block(info)) {
            ahead = w->ahead_of_region[region->index];
        } else {
            add_set(ahead->bits, w->table.conflicts[w->table.numbers[i]].bits, ACCESS_SET_SIZE);
        }
        if (opens_construct(info)) {
            region = construct_region(regions, inst);
            w->ahead_of_region[region->index] = ahead;
        } else if (info->class == CLASS_END) {
            region = region->parent;
        } else if (info->class == CLASS_CALL && ahead) {
            gather_call(w, ahead, inst->function);
        }
    }
    return *of_callers;
}

static uint64_t word_at(const uint8_t *set, size_t offset)
{
    uint64_t word;

    memcpy(&word, set + offset, sizeof(word));
    return word;
}

static void remove_word(uint8_t *set, size_t offset, uint64_t removed)
{
    uint64_t word = word_at(set, offset) & ~removed;

    memcpy(set + offset, &word, sizeof(word));
}

/* The SYNC_* bits of the memories on which a part of the set has one of `conflicts`. */
static unsigned find_hazards(
        const struct barrier_walk *w, size_t part, const struct access_set *conflicts)
{
    unsigned memories = 0;

    for (size_t i = 0; i < ACCESS_SET_SIZE; i += sizeof(uint64_t)) {
        uint64_t hazards = word_at(w->flow.set, part + i) & word_at(conflicts->bits, i);

        memories |= hazards & word_at(w->table.of_shared_memory.bits, i) ? SYNC_SHARED : 0;
        memories |= hazards & word_at(w->table.of_uavs.bits, i) ? SYNC_UAV_GROUP : 0;
    }
    return memories;
}

static void pass_barrier(struct barrier_walk *w, unsigned flags)
{
    for (size_t i = 0; flags && i < ACCESS_SET_SIZE; i += sizeof(uint64_t)) {
        uint64_t ordered = (flags & SYNC_SHARED ? word_at(w->table.of_shared_memory.bits, i) : 0)
                | (flags & (SYNC_UAV_GROUP | SYNC_UAV_GLOBAL) ? word_at(w->table.of_uavs.bits, i)
                                                              : 0);

        remove_word(w->flow.set, UNFENCED + i, ordered);
        if (flags & SYNC_THREADS)
            remove_word(w->flow.set, UNSYNCED + i, ordered);
    }
}

static void visit_for_barriers(struct dataflow *flow, const struct inst *inst)
{
    struct barrier_walk *w = (struct barrier_walk *)flow;
    size_t index = (size_t)(inst - flow->regions->shader->program.insts);
    unsigned number = w->table.numbers[index];
    const struct access_set *conflicts = number ? &w->table.conflicts[number] : w->ahead[index];
    bool is_varying = in_varying_flow(w->uniformity, inst);
    unsigned memories =
            conflicts ? find_hazards(w, is_varying ? UNFENCED : UNSYNCED, conflicts) : 0;

    if (memories)
        w->barriers[index] |= (uint16_t)(is_varying ? memories : memories | SYNC_THREADS);
    pass_barrier(w, w->barriers[index]);
    if (inst->opcode == OP_SYNC)
        pass_barrier(w, inst->token);
    if (!is_varying)
        memset(flow->set + UNFENCED, 0, ACCESS_SET_SIZE);
    if (number)
        add_access(flow->set + UNSYNCED, number);
    if (number && is_varying)
        add_access(flow->set + UNFENCED, number);
}

const uint16_t *place_barriers(
        const struct uniformity *uniformity, unsigned memories, struct arena *arena)
{
    const struct regions *regions = &uniformity->regions;
    uint32_t count = regions->shader->program.count;
    uint8_t set[BARRIER_SET_SIZE] = {0};
    struct barrier_walk w = {.flow = {.regions = regions,
                                     .set = set,
                                     .size = sizeof(set),
                                     .visit = visit_for_barriers},
            .uniformity = uniformity,
            .arena = arena};

    w.ahead = arena_zalloc(arena, count * sizeof(struct access_set *));
    w.ahead_of_region = arena_zalloc(arena, regions->count * sizeof(struct access_set *));
    w.barriers = arena_zalloc(arena, count * sizeof(*w.barriers));
    if (!w.ahead || !w.ahead_of_region || !w.barriers
            || !find_accesses(&w.table, regions, memories, arena))
        return NULL;
    gather_conflicts(&w, 0);
    return arena->diag->result == DXLIFT_OK && run_dataflow(&w.flow, arena) ? w.barriers : NULL;
}
