#include "analysis/reflect.h"

#include "analysis/commutation.h"
#include "analysis/features.h"
#include "base/map.h"

struct reflector {
    struct shader *shader;
    struct arena *arena;
    uint32_t *public_index; /* Per resource of the shader: counters push the later ones back. */
    struct dxlift_resource *resources;
    struct accesses *accesses; /* By public index, so those of a counter follow its UAV's. */
    struct dxlift_sampler_pair *pairs;
    struct map seen_pairs;
};

static bool list_resources(struct reflector *r)
{
    struct shader *shader = r->shader;
    struct dxlift_resource *list =
            arena_alloc(r->arena, 2 * sizeof(*list) * shader->resource_count);
    uint32_t count = 0;

    r->public_index = arena_alloc(r->arena, shader->resource_count * sizeof(*r->public_index));
    if (!list || !r->public_index)
        return false;
    for (uint32_t i = 0; i < shader->resource_count; i++) {
        const struct dxlift_resource *info = &shader->resources[i].info;

        r->public_index[i] = count;
        list[count++] = *info;
        if (info->flags & DXLIFT_RESOURCE_COUNTER)
            list[count++] = counter_of(info);
    }
    shader->info.resources = r->resources = list;
    shader->info.resource_count = count;
    r->accesses = arena_zalloc(r->arena, count * sizeof(*r->accesses));
    return r->accesses != NULL;
}

static uint32_t literal_register(const struct shader *shader, const struct operand *operand)
{
    return relative_index(operand, shader->register_index) ? DXLIFT_NONE
                                                           : operand->index[shader->register_index];
}

/* `sampler` may be NULL. */
static bool add_sampler_pair(
        struct reflector *r, const struct operand *resource, const struct operand *sampler)
{
    uint32_t *count = &r->shader->info.sampler_pair_count;
    struct dxlift_sampler_pair pair = {r->public_index[resource->ref], DXLIFT_NONE,
            literal_register(r->shader, resource), DXLIFT_NONE};
    uint32_t ranges = (resource->ref + 1u) << 16 | (sampler ? sampler->ref + 1u : 0);

    if (sampler) {
        pair.sampler = r->public_index[sampler->ref];
        pair.sampler_register = literal_register(r->shader, sampler);
    }
    if ((*map_place(&r->seen_pairs, ranges,
                (uint64_t)pair.resource_register << 32 | pair.sampler_register))++)
        return true;
    r->pairs = arena_extend(r->arena, r->pairs, *count, sizeof(*r->pairs));
    if (!r->pairs)
        return false;
    r->pairs[(*count)++] = pair;
    return true;
}

static bool reflect_inst(struct reflector *r, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);

    if (!is_translated(r->shader, inst))
        return true;
    for (unsigned i = 0; i < info->operand_count; i++) {
        const struct operand *operand = &inst->operands[i];

        if (operand->type == OPERAND_UAV) {
            struct accesses *accesses = &r->accesses[r->public_index[operand->ref]];

            note_access(r->shader, inst, accesses, accesses + 1);
        }
        if (operand->type == OPERAND_RESOURCE
                && !add_sampler_pair(r, operand,
                        letter_info(info->operands[i + 1])->role == ROLE_SAMPLER ? operand + 1
                                                                                 : NULL))
            return false;
    }
    return true;
}

bool reflect_shader(struct shader *shader, struct arena *arena)
{
    struct reflector r = {.shader = shader, .arena = arena, .seen_pairs = map_make(arena, 4)};

    if (!list_resources(&r))
        return false;
    for (uint32_t i = 0; i < shader->function_count; i++) {
        const struct function *function = &shader->functions[i];

        for (uint32_t j = function->first; function->height && j < function->end; j++) {
            if (!reflect_inst(&r, &shader->program.insts[j]))
                return false;
        }
    }
    for (uint32_t i = 0; i < shader->info.resource_count; i++) {
        r.resources[i].commutation = r.accesses[i].commutation;
        r.resources[i].stored_value = r.accesses[i].stored_value;
    }
    shader->info.sampler_pairs = r.pairs;
    shader->info.required_features = required_features(shader);
    shader->info.store_features = shader->writes_uavs ? store_feature(shader->info.stage) : 0;
    return arena->diag->result == DXLIFT_OK;
}
