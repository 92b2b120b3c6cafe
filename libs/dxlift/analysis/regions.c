#include "analysis/regions.h"

enum {
    /* Tracked registers times merges: this much for each token of the program. */
    MERGE_BUDGET_PER_TOKEN = 8,
    MERGE_BUDGET_BASE = 1 << 16,
    LEAST_TRACKED = 2 * REG_SSA_LIMIT, /* With the temps that scan/variables.c renumbers. */
};

/* Counts the constructs, and returns the number of places where register sets may be merged. */
static uint32_t count_merges(struct regions *regions)
{
    const struct shader *shader = regions->shader;
    uint32_t end = shader->function_count > 1 ? shader->program.count : regions->main_end;
    uint32_t merges = 1;

    for (uint32_t i = 0; i < end; i++) {
        const struct opcode_info *info = opcode_info(shader->program.insts[i].opcode);

        merges += !is_straight(info);
        regions->construct_count += info->class == CLASS_END;
    }
    for (uint32_t i = 0; i < shader->function_count; i++)
        merges += 1 + shader->functions[i].case_count;
    return merges;
}

static void note_writes(const struct regions *regions, struct region *region,
        const struct inst *inst, const struct opcode_info *info)
{
    for (unsigned i = 0; i < info->dst_count; i++) {
        uint32_t number = temp_number(regions->shader, &inst->operands[i]);

        if (number < regions->tracked_count)
            region->written[number] |= inst->operands[i].mask;
    }
}

static struct region *open_region(
        const struct regions *regions, struct region *parent, const struct inst *inst)
{
    struct region *region = construct_region(regions, inst);

    region->parent = parent;
    region->depth = parent->depth + 1;
    region->break_to = inst->opcode == OP_IF ? parent->break_to : region;
    region->continue_to = inst->opcode == OP_LOOP ? region : parent->continue_to;
    return region;
}

static void outline_function(const struct regions *regions, uint32_t index);

static void outline_call(const struct regions *regions, struct region *caller, uint32_t function)
{
    struct region *callee = function_region(regions, function);

    if (!callee->call_sites++)
        outline_function(regions, function);
    add_set(caller->written, callee->written, regions->tracked_count);
}

static void outline_function(const struct regions *regions, uint32_t index)
{
    const struct function *function = &regions->shader->functions[index];
    struct region *region = function_region(regions, index);

    for (uint32_t i = 0; i < function->case_count; i++)
        outline_call(regions, region, function->cases[i].function);
    for (uint32_t i = function->first, end = function_end(regions, index); i < end; i++) {
        const struct inst *inst = &regions->shader->program.insts[i];
        const struct opcode_info *info = opcode_info(inst->opcode);

        if (is_straight(info)) {
            note_writes(regions, region, inst, info);
        } else if (opens_construct(info)) {
            region = open_region(regions, region, inst);
        } else if (info->class == CLASS_END) {
            add_set(region->parent->written, region->written, regions->tracked_count);
            region->last = i;
            region = region->parent;
        } else if (info->class == CLASS_CALL) {
            outline_call(regions, region, inst->function);
        }
    }
}

bool find_regions(struct regions *regions, const struct shader *shader, uint32_t main_end,
        struct arena *arena)
{
    uint32_t budget = MERGE_BUDGET_BASE + MERGE_BUDGET_PER_TOKEN * shader->program.token_count;
    uint32_t affordable;
    uint8_t *sets;

    *regions = (struct regions){.shader = shader, .main_end = main_end};
    affordable = max_u32(budget / count_merges(regions), LEAST_TRACKED) & ~7u;
    regions->count = regions->construct_count + shader->function_count;
    regions->register_count = (shader->register_limit + shader->indexable_temp_count + 7) & ~7u;
    regions->tracked_count = min_u32(regions->register_count, affordable);
    regions->all = arena_alloc(arena, regions->count * sizeof(*regions->all));
    sets = arena_zalloc(arena, (size_t)regions->count * regions->tracked_count);
    if (!regions->all || !sets)
        return false;
    for (uint32_t i = 0; i < regions->count; i++)
        regions->all[i] =
                (struct region){.written = sets + (size_t)i * regions->tracked_count, .index = i};
    outline_function(regions, 0);
    return true;
}
