#include "analysis/reflect.h"

#include "analysis/commutation.h"
#include "base/map.h"

struct reflector {
    struct shader *shader;
    struct arena *arena;
    uint32_t *public_index; /* Per resource of the shader: counters push the later ones back. */
    struct dxlift_resource *resources;
    struct accesses *accesses; /* By public index, so those of a counter follow its UAV's. */
    struct dxlift_sampler_pair *pairs;
    struct map seen_pairs;
    uint64_t features;
};

static uint64_t resource_features(const struct dxlift_resource *info)
{
    bool is_typed_uav =
            info->resource_class == DXLIFT_CLASS_UAV && !is_raw_or_structured(info->dimension);
    uint64_t features = 0;

    if (!(info->flags & DXLIFT_RESOURCE_USED))
        return 0;
    if (info->count == DXLIFT_UNBOUNDED)
        features |= DXLIFT_FEATURE_DESCRIPTOR_INDEXING;
    if (info->dimension == DXLIFT_DIMENSION_CUBE_ARRAY)
        features |= DXLIFT_FEATURE_CUBE_ARRAY;
    if (is_typed_uav && info->flags & DXLIFT_RESOURCE_WRITTEN
            && !(info->flags & DXLIFT_RESOURCE_ATOMIC))
        features |= DXLIFT_FEATURE_WRITE_WITHOUT_FORMAT;
    return features;
}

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

        r->features |= resource_features(info);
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

static uint64_t operand_features(const struct shader *shader, const struct operand *operand)
{
    const struct dxlift_resource *info;

    if (operand->type != OPERAND_RESOURCE && operand->type != OPERAND_UAV
            && operand->type != OPERAND_SAMPLER && operand->type != OPERAND_CONSTANT_BUFFER)
        return 0;
    info = &shader->resources[operand->ref].info;
    if (!relative_index(operand, shader->register_index) || info->count == 1)
        return 0;
    return operand->modifiers & MODIFIER_NON_UNIFORM || info->dimension == DXLIFT_DIMENSION_BUFFER
            ? DXLIFT_FEATURE_DESCRIPTOR_INDEXING
            : DXLIFT_FEATURE_DYNAMIC_INDEXING;
}

static uint64_t inst_features(const struct inst *inst, const struct opcode_info *info)
{
    const struct operand *last = &inst->operands[info->operand_count - 1];
    uint64_t features = 0;

    if (is_double(info))
        return DXLIFT_FEATURE_FLOAT64;
    if (info->class == CLASS_EVALUATE)
        return DXLIFT_FEATURE_SAMPLE_SHADING;
    if (info->class != CLASS_SAMPLE)
        return 0;
    if (info->detail & SAMPLE_CLAMP && (last->type != OPERAND_IMMEDIATE32 || last->literal[0]))
        features |= DXLIFT_FEATURE_MIN_LOD;
    if (info->detail & SAMPLE_OFFSET
            && inst->operands[info->dst_count + 1].type != OPERAND_IMMEDIATE32)
        features |= DXLIFT_FEATURE_GATHER_OFFSET;
    return features;
}

static bool reflect_inst(struct reflector *r, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);

    /* An instruction whose results nothing reads is not translated. */
    if (!info->operand_count
            || (is_pure(info) && !r->shader->needs_variables && !(inst->live[0] | inst->live[1])))
        return true;
    r->features |= inst_features(inst, info);
    for (unsigned i = 0; i < info->operand_count; i++) {
        const struct operand *operand = &inst->operands[i];

        if (operand->relative)
            r->features |= operand_features(r->shader, operand);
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

static uint64_t system_value_features(unsigned stage, unsigned system_value, bool is_output)
{
    bool is_pixel_input = stage == DXLIFT_STAGE_PIXEL;
    uint64_t early_layer =
            is_output && stage != DXLIFT_STAGE_GEOMETRY ? DXLIFT_FEATURE_VIEWPORT_LAYER : 0;

    if (stage == DXLIFT_STAGE_VERTEX && !is_output)
        return system_value == DXLIFT_SV_VERTEX_ID || system_value == DXLIFT_SV_INSTANCE_ID
                ? DXLIFT_FEATURE_DRAW_PARAMETERS
                : 0;
    switch (system_value) {
    case DXLIFT_SV_CLIP_DISTANCE:
        return DXLIFT_FEATURE_CLIP_DISTANCE;
    case DXLIFT_SV_CULL_DISTANCE:
        return DXLIFT_FEATURE_CULL_DISTANCE;
    case DXLIFT_SV_LAYER:
    case DXLIFT_SV_PRIMITIVE_ID:
        return is_pixel_input ? DXLIFT_FEATURE_GEOMETRY
                              : early_layer * (system_value == DXLIFT_SV_LAYER);
    case DXLIFT_SV_VIEWPORT:
        return is_pixel_input || is_output ? DXLIFT_FEATURE_MULTI_VIEWPORT | early_layer : 0;
    default:
        return 0;
    }
}

static uint64_t interface_features(const struct shader *shader)
{
    const struct dxlift_reflection *info = &shader->info;
    uint64_t features = 0;

    /* Between hull and domain shaders, system values are ordinary data. */
    for (uint32_t i = 0; info->stage != DXLIFT_STAGE_DOMAIN && i < shader->inputs.count; i++) {
        const struct varying *input = &shader->inputs.varyings[i];

        if (shader->inputs.used[input->reg] & input->mask)
            features |= system_value_features(info->stage, input->system_value, false);
    }
    if (info->stage == DXLIFT_STAGE_HULL || info->stage == DXLIFT_STAGE_PIXEL)
        return features;
    for (uint32_t i = 0; i < shader->outputs.count; i++)
        features |=
                system_value_features(info->stage, shader->outputs.varyings[i].system_value, true);
    return features;
}

static uint64_t state_features(const struct dxlift_reflection *info)
{
    return (info->stage == DXLIFT_STAGE_GEOMETRY ? DXLIFT_FEATURE_GEOMETRY : 0u)
            | (STAGES_TESS >> info->stage & 1 ? DXLIFT_FEATURE_TESSELLATION : 0u)
            | (info->streams > 1 ? DXLIFT_FEATURE_GEOMETRY_STREAMS : 0u)
            | (info->flags & DXLIFT_SHADER_PER_SAMPLE ? DXLIFT_FEATURE_SAMPLE_SHADING : 0u)
            | (info->flags & DXLIFT_SHADER_WRITES_STENCIL ? DXLIFT_FEATURE_STENCIL_EXPORT : 0u)
            | (info->flags & DXLIFT_SHADER_READS_INNER_COVERAGE ? DXLIFT_FEATURE_INNER_COVERAGE
                                                                : 0u)
            | (info->flags & DXLIFT_SHADER_RASTERIZER_ORDERED ? DXLIFT_FEATURE_PIXEL_INTERLOCK
                                                              : 0u);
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
    shader->info.required_features =
            r.features | interface_features(shader) | state_features(&shader->info);
    return arena->diag->result == DXLIFT_OK;
}
