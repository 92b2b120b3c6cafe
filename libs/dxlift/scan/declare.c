/* The first pass: declarations, wherever they stand, and what the second must know in advance. */
#include "scan/scanner.h"

enum {
    GLOBAL_REFACTORING = 1 << 11,
    GLOBAL_EARLY_DEPTH = 1 << 13,
    MAX_CONTROL_POINTS = 32,
    MAX_GROUP_THREADS = 1024,
    MAX_GEOMETRY_VERTICES = 1024,
    MAX_GEOMETRY_INSTANCES = 32,
};

static bool in_range(struct scanner *s, uint32_t value, uint32_t least, uint32_t most, uint32_t *to)
{
    *to = value;
    return (value >= least && value <= most)
            || REJECT(s, "%u is not between %u and %u", value, least, most);
}

static bool declare_indexable_temp(struct scanner *s, uint32_t number, uint32_t length)
{
    struct shader *shader = s->shader;
    uint32_t *index = map_place(&s->names, NAME_OPERAND + OPERAND_INDEXABLE_TEMP, number);
    struct indexable_temp *temp;

    if (length > MAX_ARRAY_LENGTH)
        return OVER_LIMIT(s, MAX_ARRAY_LENGTH, "elements in an indexable temp");
    if (!*index) {
        if (shader->indexable_temp_count == MAX_ARRAYS)
            return OVER_LIMIT(s, MAX_ARRAYS, "indexable temps");
        shader->indexable_temps = arena_extend(
                s->arena, shader->indexable_temps, shader->indexable_temp_count, sizeof(*temp));
        if (!shader->indexable_temps)
            return false;
        shader->indexable_temps[shader->indexable_temp_count] = (struct indexable_temp){0};
        *index = ++shader->indexable_temp_count;
    }

    /* Hull phases declare their own, but run one after another and so can share. */
    temp = &shader->indexable_temps[*index - 1];
    temp->number = number;
    temp->length = max_u32(temp->length, length);
    return true;
}

static bool declare_custom_data(struct scanner *s, const struct inst *inst)
{
    struct dxlift_reflection *info = &s->shader->info;

    if (inst->token >> TOKEN_CONTROL_SHIFT != CUSTOM_DATA_IMMEDIATE_BUFFER)
        return true;
    if (info->immediate_data)
        return REJECT(s, "a shader has only one immediate constant buffer");
    if (inst->words.count % 4)
        return REJECT(s, "the immediate constant buffer ends inside a vector");
    if (inst->words.count / 4 > MAX_IMMEDIATE_VECTORS)
        return OVER_LIMIT(s, MAX_IMMEDIATE_VECTORS, "vectors in the immediate constant buffer");
    info->immediate_data = s->shader->program.container + inst->words.offset;
    info->immediate_size = 4 * inst->words.count;
    return true;
}

static bool declare_thread_group(struct scanner *s, const struct inst *inst)
{
    uint32_t *size = s->shader->info.thread_group;

    for (unsigned i = 0; i < 3; i++) {
        if (!in_range(s, inst_word(&s->shader->program, inst, i), 1, MAX_GROUP_THREADS, &size[i]))
            return false;
    }
    return size[0] * size[1] * size[2] <= MAX_GROUP_THREADS
            || REJECT(s, "a group of %u x %u x %u threads is larger than %d", size[0], size[1],
                    size[2], MAX_GROUP_THREADS);
}

static bool declare_stream(struct scanner *s, const struct operand *operand)
{
    if (operand->type != OPERAND_STREAM || operand->index[0] >= MAX_STREAMS)
        return REJECT(s, "the operand is not one of the streams m0 to m3");
    s->stream = (uint8_t)operand->index[0];
    s->shader->info.streams |= 1u << s->stream;
    return true;
}

static NO_INLINE bool declare_geometry(struct scanner *s, const struct inst *inst, uint32_t word)
{
    struct dxlift_reflection *info = &s->shader->info;
    uint32_t control = bit_field(inst->token, TOKEN_CONTROL_SHIFT, 6);

    switch (inst->opcode) {
    case OP_DCL_INPUT_PRIMITIVE:
        if (control > DXLIFT_PRIMITIVE_TRIANGLE && control < DXLIFT_PRIMITIVE_LINE_ADJACENCY)
            return REJECT(s, "unknown primitive %u", control);
        return in_range(s, control, DXLIFT_PRIMITIVE_POINT,
                DXLIFT_PRIMITIVE_PATCH_1 + MAX_CONTROL_POINTS - 1, &info->input_primitive);
    case OP_DCL_OUTPUT_TOPOLOGY:
        info->output_topology = control;
        return control == DXLIFT_TOPOLOGY_POINT_LIST || control == DXLIFT_TOPOLOGY_LINE_STRIP
                || control == DXLIFT_TOPOLOGY_TRIANGLE_STRIP
                || REJECT(s, "topology %u is not a point list or a strip", control);
    case OP_DCL_MAX_OUTPUT:
        return in_range(s, word, 0, MAX_GEOMETRY_VERTICES, &info->max_output_vertices);
    case OP_DCL_GS_INSTANCES:
        return in_range(s, word, 1, MAX_GEOMETRY_INSTANCES, &info->geometry_instances);
    default:
        return declare_stream(s, &inst->operands[0]);
    }
}

static NO_INLINE bool declare_tessellation(
        struct scanner *s, const struct inst *inst, uint32_t word)
{
    struct shader *shader = s->shader;
    struct dxlift_reflection *info = &shader->info;
    uint32_t control = bit_field(inst->token, TOKEN_CONTROL_SHIFT, 6);

    switch (inst->opcode) {
    case OP_DCL_INPUT_CONTROL_POINTS:
        return in_range(s, control, 0, MAX_CONTROL_POINTS, &info->input_control_points);
    case OP_DCL_OUTPUT_CONTROL_POINTS:
        return in_range(s, control, 0, MAX_CONTROL_POINTS, &info->output_control_points);
    case OP_DCL_TESS_DOMAIN:
        return in_range(s, control & 3, 1, DXLIFT_DOMAIN_QUAD, &info->domain);
    case OP_DCL_TESS_PARTITIONING:
        return in_range(
                s, control & 7, 1, DXLIFT_PARTITIONING_FRACTIONAL_EVEN, &info->partitioning);
    case OP_DCL_TESS_OUTPUT:
        return in_range(
                s, control & 7, 1, DXLIFT_TESSELLATOR_TRIANGLE_CCW, &info->tessellator_output);
    case OP_DCL_MAX_TESS_FACTOR:
        info->max_tess_factor = float_from_bits(word);
        return (word >= float_bits(1) && word <= float_bits(64))
                || REJECT(s, "the factor is not between 1 and 64");
    case OP_DCL_FORK_INSTANCES:
    case OP_DCL_JOIN_INSTANCES:
        shader->functions[shader->function_count - 1].instances = word;
        return s->in_patch_phase || REJECT(s, "it is not in a fork or join phase");
    default:
        return true;
    }
}

static bool declare(struct scanner *s, struct inst *inst, const struct opcode_info *info)
{
    const struct program *program = &s->shader->program;
    uint32_t word = inst->words.count ? inst_word(program, inst, 0) : 0;

    switch (inst->opcode) {
    case OP_DCL_GLOBAL_FLAGS:
        s->shader->allows_refactoring |= (inst->token & GLOBAL_REFACTORING) != 0;
        if (inst->token & GLOBAL_EARLY_DEPTH && s->stage == DXLIFT_STAGE_PIXEL)
            s->shader->info.flags |= DXLIFT_SHADER_EARLY_DEPTH;
        return true;
    case OP_DCL_TEMPS:
        /* The count is otherwise taken from use, since edited shaders go past it. */
        return word <= MAX_TEMPS || OVER_LIMIT(s, MAX_TEMPS, "temps");
    case OP_DCL_INDEXABLE_TEMP:
        return declare_indexable_temp(s, word, inst_word(program, inst, 1));
    case OP_CUSTOMDATA:
        return declare_custom_data(s, inst);
    case OP_DCL_THREAD_GROUP:
        return declare_thread_group(s, inst);
    case OP_DCL_CONSTANT_BUFFER:
    case OP_DCL_SAMPLER:
    case OP_DCL_RESOURCE:
    case OP_DCL_RESOURCE_RAW:
    case OP_DCL_RESOURCE_STRUCTURED:
    case OP_DCL_UAV_TYPED:
    case OP_DCL_UAV_RAW:
    case OP_DCL_UAV_STRUCTURED:
        return declare_resource(s, inst);
    case OP_DCL_TGSM_RAW:
    case OP_DCL_TGSM_STRUCTURED:
        return declare_shared_memory(s, inst);
    case OP_DCL_FUNCTION_BODY:
    case OP_DCL_FUNCTION_TABLE:
    case OP_DCL_INTERFACE:
        return declare_class_linkage(s, inst);
    case OP_DCL_INDEX_RANGE:
        return declare_index_range(s, inst);
    case OP_DCL_INPUT:
    case OP_DCL_INPUT_SGV:
    case OP_DCL_INPUT_SIV:
    case OP_DCL_INPUT_PS:
    case OP_DCL_INPUT_PS_SGV:
    case OP_DCL_INPUT_PS_SIV:
    case OP_DCL_OUTPUT:
    case OP_DCL_OUTPUT_SGV:
    case OP_DCL_OUTPUT_SIV:
        return declare_varying(s, inst);
    default:
        return info->stages == STAGES_GS ? declare_geometry(s, inst, word)
                                         : declare_tessellation(s, inst, word);
    }
}

static COLD bool reject_stage(struct scanner *s, const uint8_t *at)
{
    static const char stage_names[][9] = {
            "pixel", "vertex", "geometry", "hull", "domain", "compute"};

    s->offset = (uint32_t)(at - s->shader->program.container);
    return REJECT(s, "%s: not allowed in a %s shader", opcode_name(*at), stage_names[s->stage]);
}

/* A declaration, or the start of a function. */
static bool read_declaration(struct scanner *s, const uint8_t *at, const uint8_t *end)
{
    const struct opcode_info *info = opcode_info(*at);
    struct operand operand;
    struct inst inst;

    if (decode_inst(&s->shader->program, at, end, &inst, &operand, s->arena)) {
        s->offset = inst.offset;
        if (info->class == CLASS_DECLARE ? declare(s, &inst, info) : begin_function(s, &inst))
            return true;
    }
    return diag_prefix(s->arena->diag, opcode_name(*at));
}

static inline void note_traits(struct scanner *s, const uint8_t *at, const struct opcode_info *info)
{
    s->traits |= info->traits;
    if (info->traits & TRAIT_DERIVATIVE)
        s->last_derivative = (uint32_t)(at - s->shader->program.container);
}

/* Returns the instruction's end, or NULL. */
static ALWAYS_INLINE const uint8_t *survey_inst(struct scanner *s, const uint8_t *at)
{
    const struct program *program = &s->shader->program;
    const struct opcode_info *info = opcode_info(*at);
    const uint8_t *end = measure_inst(program, at, s->arena->diag);

    if (!end || (UNLIKELY(!(info->stages >> s->stage & 1)) && !reject_stage(s, at)))
        return NULL;
    if (info->class == CLASS_DECLARE) {
        s->declaration_count++;
        s->first_code = s->first_code == at ? end : s->first_code;
    } else {
        s->operand_count += info->operand_count;
        s->construct_count += info->class == CLASS_END;
        note_traits(s, at, info);
    }
    return has_code(info) || info->class == CLASS_NOTHING || read_declaration(s, at, end) ? end
                                                                                          : NULL;
}

static NO_INLINE bool survey_program(struct scanner *s)
{
    const struct program *program = &s->shader->program;
    const uint8_t *at = program->first, *end = program->end;
    uint32_t count = 0, operands = 0, stage = s->stage;

    for (s->first_code = at; at != end; count++) {
        uint32_t token = read_u32(at);
        const struct opcode_info *info = opcode_info(token & 0xff);
        size_t size = 4 * (size_t)bit_field(token, 24, 7);

        /* Of most instructions, there is nothing to know in advance but their number. */
        if (is_straight(info) && info->stages >> stage & 1 && !bit_field(token, 8, 3)
                && size - 1 < (size_t)(end - at) && FAST_PATHS) {
            operands += info->operand_count;
            if (UNLIKELY(info->traits & HELPER_TRAITS))
                note_traits(s, at, info);
            at += size;
            continue;
        }
        at = survey_inst(s, at);
        if (!at)
            return false;
    }
    s->operand_count += operands;
    s->shader->info.instruction_count = count - s->declaration_count;
    return check_inst_count(program, count, s->arena->diag);
}

/* Windows takes a program that declares nothing, so every piece of state has a default. */
static void set_default_state(struct dxlift_reflection *info)
{
    if (info->stage == DXLIFT_STAGE_COMPUTE) {
        info->thread_group[0] = info->thread_group[1] = info->thread_group[2] = 1;
    } else if (info->stage == DXLIFT_STAGE_GEOMETRY) {
        info->input_primitive = DXLIFT_PRIMITIVE_POINT;
        info->output_topology = DXLIFT_TOPOLOGY_POINT_LIST;
        info->geometry_instances = 1;
    } else if (info->stage == DXLIFT_STAGE_HULL) {
        info->domain = DXLIFT_DOMAIN_TRIANGLE;
        info->partitioning = DXLIFT_PARTITIONING_INTEGER;
        info->tessellator_output = DXLIFT_TESSELLATOR_TRIANGLE_CW;
        info->max_tess_factor = 64;
    } else if (info->stage == DXLIFT_STAGE_DOMAIN) {
        info->domain = DXLIFT_DOMAIN_TRIANGLE;
    }
}

bool scan_declarations(struct scanner *s)
{
    struct shader *shader = s->shader;

    set_default_state(&shader->info);
    shader->functions = arena_extend(s->arena, NULL, 0, sizeof(*shader->functions));
    if (!shader->functions)
        return false;
    shader->functions[shader->function_count++] = (struct function){.kind = FUNCTION_MAIN};
    return survey_program(s);
}
