/* Checks each operand against its letter in opcodes.def, and records what it uses. */
#include "scan/scanner.h"

/* The stages that have each input and output, with a name for messages. */
static const struct {
    uint8_t stages;
    char name[27];
} io_operands[OPERAND_TYPE_LIMIT] = {
        [OPERAND_INPUT] = {STAGES_GRAPHICS, "v#"},
        [OPERAND_OUTPUT] = {STAGES_GRAPHICS, "o#"},
        [OPERAND_INPUT_CONTROL_POINT] = {STAGES_TESS, "vicp"},
        [OPERAND_OUTPUT_CONTROL_POINT] = {STAGES_TESS, "vocp"},
        [OPERAND_PATCH_CONSTANT] = {STAGES_TESS, "vpc"},
        [OPERAND_PRIMITIVE_ID] = {STAGES_GRAPHICS & ~STAGES_VS, "vPrim"},
        [OPERAND_CONTROL_POINT_ID] = {STAGES_HS, "vOutputControlPointID"},
        [OPERAND_FORK_INSTANCE] = {STAGES_HS, "vForkInstanceID"},
        [OPERAND_JOIN_INSTANCE] = {STAGES_HS, "vJoinInstanceID"},
        [OPERAND_DOMAIN_POINT] = {STAGES_DS, "vDomain"},
        [OPERAND_THREAD_ID] = {STAGES_CS, "vThreadID"},
        [OPERAND_GROUP_ID] = {STAGES_CS, "vThreadGroupID"},
        [OPERAND_THREAD_IN_GROUP] = {STAGES_CS, "vThreadIDInGroup"},
        [OPERAND_THREAD_INDEX] = {STAGES_CS, "vThreadIDInGroupFlattened"},
        [OPERAND_GS_INSTANCE] = {STAGES_GS, "vGSInstanceID"},
        [OPERAND_CYCLE_COUNTER] = {STAGES_ALL, "vCycleCounter"},
        [OPERAND_INPUT_COVERAGE] = {STAGES_PS, "vCoverage"},
        [OPERAND_INNER_COVERAGE] = {STAGES_PS, "vInnerCoverage"},
        [OPERAND_DEPTH] = {STAGES_PS, "oDepth"},
        [OPERAND_DEPTH_GREATER_EQUAL] = {STAGES_PS, "oDepthGE"},
        [OPERAND_DEPTH_LESS_EQUAL] = {STAGES_PS, "oDepthLE"},
        [OPERAND_OUTPUT_COVERAGE] = {STAGES_PS, "oMask"},
        [OPERAND_STENCIL_REF] = {STAGES_PS, "oStencilRef"},
};

static bool make_scalar_output(
        struct scanner *s, struct operand *operand, unsigned reg, enum dxlift_shader_flag flag)
{
    s->shader->info.flags |= flag;
    *operand = (struct operand){.type = OPERAND_OUTPUT,
            .mask = 1,
            .modifiers = operand->modifiers,
            .ssa_index = (uint8_t)reg,
            .ref = (uint16_t)reg};
    return true;
}

static bool classify_special(struct scanner *s, struct operand *operand)
{
    struct shader *shader = s->shader;

    if (operand->relative)
        return REJECT(s, "%s cannot be indexed", io_operands[operand->type].name);
    switch (operand->type) {
    case OPERAND_DEPTH:
    case OPERAND_DEPTH_GREATER_EQUAL:
    case OPERAND_DEPTH_LESS_EQUAL:
        if (shader->depth_output && shader->depth_output != operand->type)
            return REJECT(s, "a shader has only one depth output");
        shader->depth_output = operand->type;
        return make_scalar_output(s, operand, REG_DEPTH, DXLIFT_SHADER_WRITES_DEPTH);
    case OPERAND_OUTPUT_COVERAGE:
        return make_scalar_output(s, operand, REG_COVERAGE, DXLIFT_SHADER_WRITES_COVERAGE);
    case OPERAND_STENCIL_REF:
        return make_scalar_output(s, operand, REG_STENCIL, DXLIFT_SHADER_WRITES_STENCIL);
    case OPERAND_INNER_COVERAGE:
        shader->info.flags |= DXLIFT_SHADER_READS_INNER_COVERAGE;
        return true;
    default:
        return true;
    }
}

bool classify_io(struct scanner *s, struct operand *operand, struct io_file **file)
{
    struct shader *shader = s->shader;
    const char *name = io_operands[operand->type].name;
    bool is_hull = s->stage == DXLIFT_STAGE_HULL;
    unsigned index_count = 1;
    unsigned limit = IO_REGISTERS;

    *file = NULL;
    if (!name[0])
        return REJECT(s, "an operand of type %u cannot stand here", operand->type);
    if (!(io_operands[operand->type].stages >> s->stage & 1))
        return REJECT(s, "this stage has no %s", name);

    if (operand->type == OPERAND_PATCH_CONSTANT
            || (operand->type == OPERAND_OUTPUT && s->in_patch_phase)) {
        operand->type = OPERAND_PATCH_CONSTANT;
        *file = &shader->patch_constants;
    } else if (operand->type == OPERAND_OUTPUT) {
        operand->ref = operand->ssa_index = operand->index[0] % IO_REGISTERS;
        limit = s->stage == DXLIFT_STAGE_PIXEL ? MAX_TARGETS : IO_REGISTERS;
        *file = &shader->outputs;
    } else if (operand->type == OPERAND_OUTPUT_CONTROL_POINT && is_hull) {
        index_count = 2;
        *file = &shader->outputs;
    } else if (operand->type == OPERAND_INPUT || operand->type == OPERAND_INPUT_CONTROL_POINT
            || operand->type == OPERAND_OUTPUT_CONTROL_POINT) {
        operand->type = OPERAND_INPUT;
        index_count += (STAGES_GS | STAGES_TESS) >> s->stage & 1;
        *file = &shader->inputs;
    } else {
        return classify_special(s, operand);
    }

    if (is_hull && !s->in_patch_phase && operand->type != OPERAND_INPUT
            && operand->type != OPERAND_OUTPUT)
        return REJECT(s, "only fork and join phases have %s", name);
    if (operand->index_count != index_count)
        return REJECT(s, "%s has %u indices, not %u", name, operand->index_count, index_count);
    if (operand->index[index_count - 1] >= limit)
        return REJECT(s, "register %u of %s is past the last, %u", operand->index[index_count - 1],
                name, limit - 1);
    return true;
}

static bool use_io(struct scanner *s, struct operand *operand, unsigned components)
{
    struct io_file *file;

    if (!classify_io(s, operand, &file))
        return false;
    if (file && relative_index(operand, operand->index_count - 1))
        file->is_indexed = true;
    else if (file)
        file->used[operand->index[operand->index_count - 1]] |= (uint8_t)components;
    return true;
}

static bool use_temp(struct scanner *s, struct operand *operand)
{
    if (UNLIKELY(operand->index_count != 1 || operand->relative))
        return REJECT(s, "r# takes one index, which cannot be computed");
    if (UNLIKELY(operand->index[0] >= MAX_TEMPS))
        return OVER_LIMIT(s, MAX_TEMPS, "temps");
    operand->ref = (uint16_t)(REG_FIRST_TEMP + operand->index[0]);
    operand->ssa_index = (uint8_t)min_u32(operand->ref, NOT_SSA);
    s->last_temp = max_u32(s->last_temp, operand->ref);
    return true;
}

static bool use_array(struct scanner *s, struct operand *operand, unsigned index_count, char prefix)
{
    uint32_t index = map_find(&s->names, NAME_OPERAND + operand->type, operand->index[0]);

    if (operand->index_count != index_count || relative_index(operand, 0))
        return REJECT(s, "%c# has the wrong indices", prefix);
    operand->ref = (uint16_t)(index - 1);
    return index || REJECT(s, "%c%u is not declared", prefix, operand->index[0]);
}

static bool use_constant_buffer(struct scanner *s, const struct inst *inst, struct operand *operand)
{
    unsigned last = s->shader->register_index + 1u;
    struct resource *resource = use_resource(s, inst, operand, DXLIFT_RESOURCE_READ);

    if (!resource)
        return false;
    if (relative_index(operand, last))
        resource->info.flags |= DXLIFT_RESOURCE_DYNAMIC;
    else if (operand->index[last] < MAX_CONSTANT_VECTORS)
        resource->extent = max_u32(resource->extent, operand->index[last] + 1);
    return true;
}

static bool check_source(
        struct scanner *s, const struct inst *inst, struct operand *operand, unsigned mask);

static bool check_indices(struct scanner *s, const struct inst *inst, const struct operand *operand)
{
    for (unsigned i = 0; i < 3; i++) {
        if (operand->relative->of[i] && !check_source(s, inst, operand->relative->of[i], 1))
            return false;
    }
    return true;
}

/* `mask` holds the components that are read, before the swizzle. */
static bool check_source(
        struct scanner *s, const struct inst *inst, struct operand *operand, unsigned mask)
{
    if (operand->relative && !check_indices(s, inst, operand))
        return false;
    switch (operand->type) {
    case OPERAND_TEMP:
        return use_temp(s, operand);
    case OPERAND_IMMEDIATE32:
    case OPERAND_IMMEDIATE64:
        return true;
    case OPERAND_CONSTANT_BUFFER:
        return use_constant_buffer(s, inst, operand);
    case OPERAND_INDEXABLE_TEMP:
        return use_array(s, operand, 2, 'x');
    case OPERAND_IMMEDIATE_BUFFER:
        return operand->index_count == 1 || REJECT(s, "icb takes one index");
    case OPERAND_THIS:
        return (operand->index_count == 1 && s->shader->info.interface_slots)
                || REJECT(s, "`this` takes one index, in a shader that has interfaces");
    default:
        return use_io(s, operand, swizzle_mask(operand->swizzle, mask));
    }
}

static bool check_destination(struct scanner *s, struct operand *operand, bool is_wide)
{
    if (operand->type == OPERAND_NULL) {
        operand->mask = 0;
        return true;
    }
    if (is_wide && operand->mask != 3 && operand->mask != 12 && operand->mask != 15)
        return REJECT(s, "a double is written to .xy, .zw or both");

    switch (operand->type) {
    case OPERAND_TEMP:
        return use_temp(s, operand);
    case OPERAND_INDEXABLE_TEMP:
        if (!use_array(s, operand, 2, 'x'))
            return false;
        s->shader->indexable_temps[operand->ref].written |= operand->mask;
        return true;
    case OPERAND_OUTPUT:
        return use_io(s, operand, operand->mask);
    case OPERAND_DEPTH:
    case OPERAND_DEPTH_GREATER_EQUAL:
    case OPERAND_DEPTH_LESS_EQUAL:
    case OPERAND_OUTPUT_COVERAGE:
    case OPERAND_STENCIL_REF:
        return !is_wide ? use_io(s, operand, 1) : REJECT(s, "the output cannot hold a double");
    default:
        return REJECT(s, "an operand of type %u cannot be written", operand->type);
    }
}

/* The resource operands' types that a letter allows, as a set. */
static uint32_t memory_types(char letter)
{
    const uint32_t srv = 1u << OPERAND_RESOURCE;
    const uint32_t uav = 1u << OPERAND_UAV;
    const uint32_t shared = 1u << OPERAND_SHARED_MEMORY;

    switch (letter_info(letter)->role) {
    case ROLE_SRV:
        return srv;
    case ROLE_VIEW:
        return srv | uav;
    case ROLE_READABLE:
        return srv | uav | shared;
    case ROLE_WRITABLE:
        return uav | shared;
    default:
        return uav;
    }
}

static bool suits_dimension(const struct inst *inst, const struct opcode_info *info, unsigned dim)
{
    bool is_sampled = !is_buffer(dim) && !is_multisampled(dim);

    switch (info->class) {
    case CLASS_SAMPLE:
        if (info->detail & SAMPLE_GATHER)
            return dim == DXLIFT_DIMENSION_2D || dim == DXLIFT_DIMENSION_2D_ARRAY || is_cube(dim);
        return is_sampled;
    case CLASS_LOD:
        return is_sampled;
    case CLASS_FETCH:
    case CLASS_STORE_TYPED:
        return !is_raw_or_structured(dim) && !is_cube(dim);
    case CLASS_LOAD:
    case CLASS_STORE:
        return dim
                == (inst->opcode == OP_LD_RAW || inst->opcode == OP_LD_RAW_S
                                        || inst->opcode == OP_STORE_RAW
                                ? DXLIFT_DIMENSION_RAW
                                : DXLIFT_DIMENSION_STRUCTURED);
    case CLASS_BUFFER_SIZE:
    case CLASS_COUNTER:
        return is_buffer(dim);
    case CLASS_ATOMIC:
        return true;
    default:
        return !is_buffer(dim);
    }
}

static uint32_t access_flags(const struct inst *inst, const struct opcode_info *info)
{
    uint32_t flags = DXLIFT_RESOURCE_READ;

    switch (info->class) {
    case CLASS_STORE:
    case CLASS_STORE_TYPED:
        return DXLIFT_RESOURCE_WRITTEN;
    case CLASS_ATOMIC:
        return DXLIFT_RESOURCE_READ | DXLIFT_RESOURCE_WRITTEN | DXLIFT_RESOURCE_ATOMIC;
    case CLASS_COUNTER:
        return DXLIFT_RESOURCE_COUNTER;
    case CLASS_LOAD:
    case CLASS_FETCH:
    case CLASS_SAMPLE:
        if (info->dst_count == 2 && inst->operands[1].mask)
            flags |= DXLIFT_RESOURCE_FEEDBACK;
        return flags;
    default:
        return 0;
    }
}

static bool check_memory(struct scanner *s, const struct inst *inst, const struct opcode_info *info,
        struct operand *operand, char letter)
{
    uint32_t flags = access_flags(inst, info);
    unsigned dimension;

    if (operand->type >= 32 || !(memory_types(letter) >> operand->type & 1))
        return REJECT(s, "an operand of type %u is not a resource that it can use", operand->type);
    if (operand->type == OPERAND_SHARED_MEMORY) {
        struct shared_memory *shared;

        if (!use_array(s, operand, 1, 'g'))
            return false;
        shared = &s->shader->shared[operand->ref];
        shared->is_read |= (flags & DXLIFT_RESOURCE_READ) != 0;
        dimension = shared->stride ? DXLIFT_DIMENSION_STRUCTURED : DXLIFT_DIMENSION_RAW;
    } else {
        const struct resource *resource;

        if (operand->type == OPERAND_UAV && flags & DXLIFT_RESOURCE_READ && is_marked_precise(inst))
            flags |= DXLIFT_RESOURCE_VOLATILE;
        s->shader->writes_uavs |=
                (flags & (DXLIFT_RESOURCE_WRITTEN | DXLIFT_RESOURCE_COUNTER)) != 0;
        resource = use_resource(s, inst, operand, flags);
        if (!resource)
            return false;
        if (info->class == CLASS_ATOMIC && returns_floats(&resource->info))
            return REJECT(
                    s, "u%u holds floats, but atomics need a sint or uint view", operand->index[0]);
        dimension = resource->info.dimension;
    }
    return suits_dimension(inst, info, dimension)
            || REJECT(s, "resource %u is not of a kind that it can use", operand->index[0]);
}

static bool check_name(struct scanner *s, const struct inst *inst, const struct opcode_info *info,
        struct operand *operand, char letter)
{
    switch (letter_info(letter)->role) {
    case ROLE_SAMPLER:
        return operand->type == OPERAND_SAMPLER ? use_resource(s, inst, operand, 0) != NULL
                                                : REJECT(s, "a sampler is missing");
    case ROLE_STREAM:
        if (operand->type != OPERAND_STREAM || operand->index[0] >= MAX_STREAMS)
            return REJECT(s, "the operand is not one of the streams m0 to m3");
        s->shader->info.streams |= 1u << operand->index[0];
        return true;
    case ROLE_CALLEE:
        /* resolve_call() checks these. */
        return true;
    default:
        if (letter != 'z' || operand->type != OPERAND_RASTERIZER)
            return check_memory(s, inst, info, operand, letter);
        s->shader->info.flags |= DXLIFT_SHADER_READS_SAMPLE_COUNT;
        return true;
    }
}

bool check_operand(struct scanner *s, const struct inst *inst, struct operand *operand, char letter)
{
    const struct opcode_info *info = opcode_info(inst->opcode);

    if (letter_info(letter)->role == ROLE_VALUE) {
        if ((info->class == CLASS_DOUBLE_COMPARE || info->class == CLASS_FROM_DOUBLE)
                && mask_count(computed_mask(inst)) > 2)
            return REJECT(s, "two doubles give at most two results");
        if (!check_source(s, inst, operand, source_mask(inst, letter)))
            return false;
        return letter != 'n' || operand->type == OPERAND_INPUT
                || REJECT(s, "only an input can be interpolated");
    }
    if (operand->relative && !check_indices(s, inst, operand))
        return false;
    if (letter_info(letter)->role != ROLE_RESULT)
        return check_name(s, inst, info, operand, letter);
    return check_destination(s, operand, letter_info(letter)->type == HOLDS_DOUBLE);
}
