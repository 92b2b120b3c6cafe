#include "analysis/features.h"

struct needs {
    const struct shader *shader;
    uint64_t features;
    uint8_t inputs[IO_REGISTERS]; /* The components that a translated instruction reads. */
};

static uint64_t indexing_features(
        const struct dxlift_resource *info, const struct operand *operand, const struct inst *inst)
{
    /* A raw or structured buffer whose status is read is a texel buffer too. No counter is one. */
    bool is_texel_buffer = info->dimension == DXLIFT_DIMENSION_BUFFER
            || (is_raw_or_structured(info->dimension) && info->flags & DXLIFT_RESOURCE_FEEDBACK);

    if (is_texel_buffer && opcode_info(inst->opcode)->class != CLASS_COUNTER)
        return DXLIFT_FEATURE_DESCRIPTOR_INDEXING;
    return DXLIFT_FEATURE_DYNAMIC_INDEXING
            | (operand->modifiers & MODIFIER_NON_UNIFORM ? DXLIFT_FEATURE_DESCRIPTOR_INDEXING : 0u);
}

static uint64_t resource_features(
        const struct shader *shader, const struct operand *operand, const struct inst *inst)
{
    const struct dxlift_resource *info = &shader->resources[operand->ref].info;
    uint64_t features = 0;

    if (needs_runtime_array(info->count))
        features |= DXLIFT_FEATURE_DESCRIPTOR_INDEXING;
    if (info->count > 1 && relative_index(operand, shader->register_index))
        features |= indexing_features(info, operand, inst);
    if (info->dimension == DXLIFT_DIMENSION_CUBE_ARRAY)
        features |= DXLIFT_FEATURE_CUBE_ARRAY;
    /* Atomics need a format, which then serves the stores too. */
    if (inst->opcode == OP_STORE_UAV_TYPED && operand->type == OPERAND_UAV
            && !(info->flags & DXLIFT_RESOURCE_ATOMIC))
        features |= DXLIFT_FEATURE_WRITE_WITHOUT_FORMAT;
    return features;
}

/* `mask` has the components that are read, before the swizzle. */
static void note_operand(
        struct needs *n, const struct inst *inst, const struct operand *operand, unsigned mask)
{
    switch (operand->type) {
    case OPERAND_RESOURCE:
    case OPERAND_UAV:
    case OPERAND_SAMPLER:
    case OPERAND_CONSTANT_BUFFER:
        n->features |= resource_features(n->shader, operand, inst);
        break;
    case OPERAND_INPUT:
        if (relative_index(operand, operand->index_count - 1))
            memset(n->inputs, 15, sizeof(n->inputs));
        else
            n->inputs[operand->index[operand->index_count - 1]] |=
                    (uint8_t)swizzle_mask(operand->swizzle, mask);
        break;
    case OPERAND_PRIMITIVE_ID:
        n->features |= n->shader->info.stage == DXLIFT_STAGE_PIXEL ? DXLIFT_FEATURE_GEOMETRY : 0u;
        break;
    case OPERAND_INNER_COVERAGE:
        n->features |= DXLIFT_FEATURE_INNER_COVERAGE;
        break;
    default:
        break;
    }
    for (unsigned i = 0; operand->relative && i < ARRAY_SIZE(operand->relative->of); i++) {
        if (operand->relative->of[i])
            note_operand(n, inst, operand->relative->of[i], 1);
    }
}

/* A dmov without modifiers only copies bits. */
static bool computes_doubles(const struct inst *inst)
{
    return is_double(opcode_info(inst->opcode))
            && (inst->opcode != OP_DMOV || inst->token & TOKEN_SATURATE
                    || inst->operands[1].modifiers & (MODIFIER_NEGATE | MODIFIER_ABSOLUTE));
}

static void note_inst(struct needs *n, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    unsigned sampling = info->class == CLASS_SAMPLE ? info->detail : 0;

    if (computes_doubles(inst))
        n->features |= DXLIFT_FEATURE_FLOAT64;
    if (info->class == CLASS_EVALUATE)
        n->features |= DXLIFT_FEATURE_SAMPLE_SHADING;
    if (sampling & SAMPLE_CLAMP && clamps_level(&inst->operands[info->operand_count - 1]))
        n->features |= DXLIFT_FEATURE_MIN_LOD;
    if (sampling & SAMPLE_OFFSET && inst->operands[info->dst_count + 1].type != OPERAND_IMMEDIATE32)
        n->features |= DXLIFT_FEATURE_GATHER_OFFSET;
    for (unsigned i = 0; i < info->operand_count; i++)
        note_operand(n, inst, &inst->operands[i], source_mask(inst, info->operands[i]));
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

static uint64_t interface_features(const struct needs *n)
{
    const struct shader *shader = n->shader;
    unsigned stage = shader->info.stage;
    /* A hull shader may pass its inputs on with no instruction. */
    const uint8_t *read = stage == DXLIFT_STAGE_HULL && !shader->has_control_point_phase
            ? shader->inputs.used
            : n->inputs;
    uint64_t features = 0;

    /* Between hull and domain shaders, system values are ordinary data. */
    for (uint32_t i = 0; stage != DXLIFT_STAGE_DOMAIN && i < shader->inputs.count; i++) {
        const struct varying *input = &shader->inputs.varyings[i];

        if (read[input->reg] & input->mask)
            features |= system_value_features(stage, input->system_value, false);
    }
    if (stage == DXLIFT_STAGE_HULL || stage == DXLIFT_STAGE_PIXEL)
        return features;
    for (uint32_t i = 0; i < shader->outputs.count; i++)
        features |= system_value_features(stage, shader->outputs.varyings[i].system_value, true);
    return features;
}

static uint64_t state_features(const struct dxlift_reflection *info)
{
    return (info->stage == DXLIFT_STAGE_GEOMETRY ? DXLIFT_FEATURE_GEOMETRY : 0u)
            | (STAGES_TESS >> info->stage & 1 ? DXLIFT_FEATURE_TESSELLATION : 0u)
            | (info->streams > 1 ? DXLIFT_FEATURE_GEOMETRY_STREAMS : 0u)
            | (info->flags & DXLIFT_SHADER_PER_SAMPLE ? DXLIFT_FEATURE_SAMPLE_SHADING : 0u)
            | (info->flags & DXLIFT_SHADER_WRITES_STENCIL ? DXLIFT_FEATURE_STENCIL_EXPORT : 0u)
            | (info->flags & DXLIFT_SHADER_RASTERIZER_ORDERED ? DXLIFT_FEATURE_PIXEL_INTERLOCK
                                                              : 0u);
}

uint64_t required_features(const struct shader *shader)
{
    struct needs n = {.shader = shader};

    for (uint32_t i = 0; i < shader->function_count; i++) {
        const struct function *function = &shader->functions[i];

        for (uint32_t j = function->first; function->height && j < function->end; j++) {
            if (is_translated(shader, &shader->program.insts[j]))
                note_inst(&n, &shader->program.insts[j]);
        }
    }
    return n.features | interface_features(&n) | state_features(&shader->info);
}
