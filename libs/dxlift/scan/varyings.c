/* Inputs and outputs: from the signatures first, then from what the program declares and uses. */
#include "dxbc/semantics.h"
#include "dxbc/signature.h"
#include "scan/scanner.h"

enum {
    /* In a declaration, each tessellation factor has a name of its own. */
    NAME_FIRST_FACTOR = 11,
    NAME_LAST_FACTOR = 22,
    /* Up to this many elements, comparing every pair is faster than building a set. */
    SHORT_SIGNATURE = 24,
};

static const char *file_name(const struct scanner *s, const struct io_file *file)
{
    if (file == &s->shader->inputs)
        return "input";
    return file == &s->shader->outputs ? "output" : "patch constant";
}

static COLD bool reject_element(struct scanner *s, const struct io_file *file,
        const struct dxlift_signature_element *element, const char *fault)
{
    if (element->reg == DXLIFT_NONE)
        return REJECT(s, "%s signature: semantic %.40s, index %u, with no register, %s",
                file_name(s, file), element->semantic, element->semantic_index, fault);
    return REJECT(s, "%s signature: semantic %.40s, index %u, in register %u, %s",
            file_name(s, file), element->semantic, element->semantic_index, element->reg, fault);
}

static COLD bool reject_varying(struct scanner *s, const struct io_file *file,
        const struct varying *varying, const char *fault)
{
    if (varying->element)
        return reject_element(s, file, varying->element, fault);
    return REJECT(s, "%s register %u %s", file_name(s, file), varying->reg, fault);
}

static ALWAYS_INLINE bool add_varying(
        struct scanner *s, struct io_file *file, const struct varying *varying)
{
    file->varyings = arena_extend(s->arena, file->varyings, file->count, sizeof(*varying));
    if (!file->varyings)
        return false;
    file->varyings[file->count++] = *varying;
    file->listed[varying->stream][varying->reg] |= varying->mask;
    file->register_limit = max_u32(file->register_limit, varying->reg + 1u);
    return true;
}

static unsigned register_limit_of(const struct scanner *s, const struct io_file *file)
{
    return s->stage == DXLIFT_STAGE_PIXEL && file == &s->shader->outputs ? MAX_TARGETS
                                                                         : IO_REGISTERS;
}

/* DXLIFT_NONE if the system value has no such factor. */
static uint32_t factor_position(uint32_t system_value, uint32_t index)
{
    switch (system_value) {
    case DXLIFT_SV_QUAD_EDGE:
    case DXLIFT_SV_TRIANGLE_EDGE:
        return index < FIRST_INSIDE_FACTOR ? index : DXLIFT_NONE;
    case DXLIFT_SV_QUAD_INSIDE:
    case DXLIFT_SV_TRIANGLE_INSIDE:
        return index < 2 ? FIRST_INSIDE_FACTOR + index : DXLIFT_NONE;
    default:
        return system_value == DXLIFT_SV_LINE_DETAIL;
    }
}

static bool add_element(
        struct scanner *s, struct io_file *file, const struct dxlift_signature_element *element)
{
    bool has_streams = s->stage == DXLIFT_STAGE_GEOMETRY && file == &s->shader->outputs;
    uint32_t position = UNLIKELY(is_tess_factor(element->system_value))
            ? factor_position(element->system_value, element->semantic_index)
            : 0;
    struct varying varying = {.element = element, .component_type = DXLIFT_COMPONENT_FLOAT};

    /* Depth and its like are known by their operand types. */
    if (element->reg == DXLIFT_NONE || element->system_value > DXLIFT_SV_TARGET
            || !(element->mask & 15))
        return true;
    if (element->reg >= register_limit_of(s, file))
        return reject_element(s, file, element, "is past the stage's last register");
    if (element->stream >= (has_streams ? MAX_STREAMS : 1))
        return reject_element(s, file, element, "is in a stream that the stage does not have");
    if (position == DXLIFT_NONE)
        return reject_element(s, file, element, "is not one of the tessellation factors");

    varying.reg = (uint8_t)element->reg;
    varying.mask = (uint8_t)mask_span(element->mask & 15);
    varying.stream = (uint8_t)element->stream;
    varying.system_value = (uint8_t)element->system_value;
    varying.position = (uint8_t)position;
    if (element->component_type == DXLIFT_COMPONENT_UINT
            || element->component_type == DXLIFT_COMPONENT_SINT)
        varying.component_type = (uint8_t)element->component_type;
    if (file->listed[varying.stream][varying.reg] & varying.mask)
        return reject_element(s, file, element, "shares a component with another element");
    return add_varying(s, file, &varying);
}

static bool repeats_earlier_element(const struct dxlift_signature_element *elements, uint32_t index)
{
    const struct dxlift_signature_element *element = &elements[index];

    for (uint32_t i = 0; i < index; i++) {
        if (elements[i].semantic_index == element->semantic_index
                && elements[i].stream == element->stream
                && equal_without_case(elements[i].semantic, element->semantic))
            return true;
    }
    return false;
}

static bool read_signature(struct scanner *s, const struct chunk *chunk, bool is_written,
        struct dxlift_signature *signature, struct io_file *file)
{
    struct dxlift_signature_element *elements;
    struct semantic_set semantics;
    bool is_short;

    if (!signature_parse(chunk, s->arena, &elements, &signature->count))
        return false;
    is_short = signature->count <= (FAST_PATHS ? SHORT_SIGNATURE : 1);
    if (!is_short && !semantic_set_init(&semantics, s->arena, signature->count))
        return false;
    signature->elements = elements;
    s->offset = chunk->offset;
    for (uint32_t i = 0; i < signature->count; i++) {
        struct dxlift_signature_element *element = &elements[i];

        if (is_written)
            interpret_output(element, s->stage == DXLIFT_STAGE_PIXEL);
        if (is_short ? repeats_earlier_element(elements, i)
                     : semantic_add(&semantics, semantic_of(element), i) != i)
            return reject_element(s, file, element, "is listed twice");
        if (s->stage != DXLIFT_STAGE_COMPUTE && !add_element(s, file, element))
            return false;
    }
    return true;
}

bool read_signatures(struct scanner *s, const struct container *container)
{
    struct shader *shader = s->shader;
    struct dxlift_reflection *info = &shader->info;

    return read_signature(s, &container->inputs, false, &info->inputs, &shader->inputs)
            && read_signature(s, &container->outputs, true, &info->outputs, &shader->outputs)
            && (!(STAGES_TESS >> s->stage & 1)
                    || read_signature(s, &container->patch_constants, s->stage == DXLIFT_STAGE_HULL,
                            &info->patch_constants, &shader->patch_constants));
}

static void name_varying(struct varying *varying, uint32_t name)
{
    static const uint8_t factors[][2] = {{DXLIFT_SV_QUAD_EDGE, 0}, {DXLIFT_SV_QUAD_EDGE, 1},
            {DXLIFT_SV_QUAD_EDGE, 2}, {DXLIFT_SV_QUAD_EDGE, 3}, {DXLIFT_SV_QUAD_INSIDE, 0},
            {DXLIFT_SV_QUAD_INSIDE, 1}, {DXLIFT_SV_TRIANGLE_EDGE, 0}, {DXLIFT_SV_TRIANGLE_EDGE, 1},
            {DXLIFT_SV_TRIANGLE_EDGE, 2}, {DXLIFT_SV_TRIANGLE_INSIDE, 0},
            {DXLIFT_SV_LINE_DETAIL, 0}, {DXLIFT_SV_LINE_DENSITY, 0}};

    if (name < NAME_FIRST_FACTOR) {
        varying->system_value = (uint8_t)name;
    } else {
        const uint8_t *factor = factors[name - NAME_FIRST_FACTOR];

        varying->system_value = factor[0];
        varying->position = (uint8_t)factor_position(factor[0], factor[1]);
    }
}

/* Edited shaders declare components that their signature lacks, and Windows runs them. */
static NO_INLINE bool add_unlisted(
        struct scanner *s, struct io_file *file, unsigned reg, unsigned mask, uint32_t name)
{
    unsigned stream = file == &s->shader->outputs ? s->stream : 0;
    const uint8_t *listed = &file->listed[stream][reg];

    diag_warn(s->arena->diag, DXLIFT_WARNING_UNLISTED_VARYING);
    for (unsigned missing; (missing = mask & ~(unsigned)*listed) != 0;) {
        unsigned first = lowest_bit(missing);
        struct varying *before = first ? find_varying(file, stream, reg, first - 1) : NULL;
        struct varying varying = {.reg = (uint8_t)reg,
                .mask = (uint8_t)(missing & ~(missing + (1u << first))),
                .stream = (uint8_t)stream,
                .component_type = name >= DXLIFT_SV_LAYER && name <= DXLIFT_SV_SAMPLE_INDEX
                        ? DXLIFT_COMPONENT_UINT
                        : DXLIFT_COMPONENT_FLOAT};

        if (before && !name && before->system_value % DXLIFT_SV_TARGET == 0) {
            before->mask |= varying.mask;
            file->listed[stream][reg] |= varying.mask;
        } else if (!add_varying(s, file, &varying)) {
            return false;
        }
    }
    return true;
}

static bool claim_patch_constant(struct scanner *s, unsigned reg, unsigned mask)
{
    const struct io_file *file = &s->shader->patch_constants;
    unsigned taken = s->earlier_outputs[reg] & mask;

    s->phase_outputs[reg] |= (uint8_t)mask;
    return !taken
            || reject_varying(s, file, find_varying(file, 0, reg, lowest_bit(taken)),
                    "is an output of two phases");
}

/* The operand of a declaration, checked to be a plain input or output. */
static bool declared_register(
        struct scanner *s, struct operand *operand, struct io_file **file, uint32_t *reg)
{
    if (!classify_io(s, operand, file))
        return false;
    if (!*file)
        return true;
    *reg = operand->index[operand->index_count - 1];
    return !operand->relative || REJECT(s, "a declaration's register cannot be computed");
}

bool declare_varying(struct scanner *s, struct inst *inst)
{
    struct operand *operand = &inst->operands[0];
    bool is_output = operand->type == OPERAND_OUTPUT;
    bool is_pixel_input = inst->opcode >= OP_DCL_INPUT_PS && inst->opcode <= OP_DCL_INPUT_PS_SIV;
    uint32_t interpolation = is_pixel_input ? bit_field(inst->token, TOKEN_CONTROL_SHIFT, 4) : 0;
    uint32_t name = opcode_info(inst->opcode)->detail
            ? inst_word(&s->shader->program, inst, 0) & 0xffff
            : 0;
    struct io_file *file;
    uint32_t reg = 0;

    if (!declared_register(s, operand, &file, &reg))
        return false;
    if (!file)
        return true;
    if (name > NAME_LAST_FACTOR)
        return REJECT(s, "system value %u is not one of shader models 4.0 to 5.1", name);
    if (interpolation > INTERPOLATION_NOPERSPECTIVE_SAMPLE)
        return REJECT(s, "unknown interpolation mode %u", interpolation);
    if (operand->mask & ~file->listed[file == &s->shader->outputs ? s->stream : 0][reg]
            && !add_unlisted(s, file, reg, operand->mask, name))
        return false;
    file->used[reg] |= operand->mask;

    for (uint32_t i = 0; i < file->count; i++) {
        struct varying *varying = &file->varyings[i];

        if (varying->reg != reg || !(varying->mask & operand->mask)
                || varying->stream != (is_output ? s->stream : 0))
            continue;
        if (interpolation)
            varying->interpolation = (uint8_t)interpolation;
        /* Only the declaration tells the tessellation factors of one semantic apart for sure. */
        if (name && !(varying->mask & ~operand->mask)
                && (!varying->system_value || name >= NAME_FIRST_FACTOR))
            name_varying(varying, name);
    }
    return !is_output || !s->in_patch_phase || claim_patch_constant(s, reg, operand->mask);
}

bool declare_index_range(struct scanner *s, struct inst *inst)
{
    uint32_t count = inst_word(&s->shader->program, inst, 0);
    struct io_file *file;
    uint32_t reg = 0;

    if (!declared_register(s, &inst->operands[0], &file, &reg))
        return false;
    if (!file || count > IO_REGISTERS - reg)
        return REJECT(s, "the range is not within the input or output registers");
    file->ranged_registers |= (uint32_t)(((UINT64_C(1) << count) - 1) << reg);
    return true;
}

/* The distances of a stream fill their arrays in the order of registers and components. */
static bool number_distances(struct scanner *s, struct io_file *file, struct varying *varying)
{
    uint8_t *counts =
            varying->system_value == DXLIFT_SV_CLIP_DISTANCE ? file->clip_count : file->cull_count;

    counts[varying->stream] += (uint8_t)mask_count(varying->mask);
    if (file->clip_count[varying->stream] + file->cull_count[varying->stream] > MAX_DISTANCES)
        return reject_varying(s, file, varying, "makes more than 8 clip and cull distances");

    varying->position = 0;
    for (uint32_t i = 0; i < file->count; i++) {
        const struct varying *other = &file->varyings[i];

        if (other->system_value == varying->system_value && other->stream == varying->stream
                && (other->reg << 4 | other->mask) < (varying->reg << 4 | varying->mask))
            varying->position += (uint8_t)mask_count(other->mask);
    }
    return true;
}

static bool check_system_values(struct scanner *s, struct io_file *file)
{
    unsigned seen[MAX_STREAMS] = {0};

    for (uint32_t i = 0; i < file->count; i++) {
        struct varying *varying = &file->varyings[i];

        switch (varying->system_value) {
        case DXLIFT_SV_CLIP_DISTANCE:
        case DXLIFT_SV_CULL_DISTANCE:
            if (!number_distances(s, file, varying))
                return false;
            break;
        case DXLIFT_SV_POSITION:
        case DXLIFT_SV_LAYER:
        case DXLIFT_SV_VIEWPORT:
            if (seen[varying->stream] >> varying->system_value & 1)
                return reject_varying(s, file, varying, "repeats a system value");
            seen[varying->stream] |= 1u << varying->system_value;
            break;
        default:
            break;
        }
    }
    return true;
}

/* Bit n is set if byte n is not 0. No byte may be over 15. */
static uint32_t nonzero_bytes(const uint8_t bytes[IO_REGISTERS])
{
    uint32_t bits = 0;

    UNROLLED
    for (size_t i = 0; i < IO_REGISTERS; i += 8) {
        uint64_t word = read_u32(bytes + i) | (uint64_t)read_u32(bytes + i + 4) << 32;

        /* The sum carries into bit 4 of such a byte, and the product collects those bits. */
        word = (word + UINT64_C(0x0f0f0f0f0f0f0f0f)) >> 4 & UINT64_C(0x0101010101010101);
        bits |= (uint32_t)(word * UINT64_C(0x0102040810204080) >> 56) << i;
    }
    return bits;
}

/* Returns the registers that are used, after giving four floats to each that nothing lists. */
static bool finish_file(struct scanner *s, struct io_file *file, uint32_t *used_registers)
{
    *used_registers = nonzero_bytes(file->used);
    for (uint32_t left = *used_registers; left; left &= left - 1) {
        unsigned reg = lowest_bit(left);

        if (!(file->listed[0][reg] | file->listed[1][reg] | file->listed[2][reg]
                    | file->listed[3][reg])
                && !add_unlisted(s, file, reg, 15, 0))
            return false;
    }
    if (file->is_indexed && !file->ranged_registers)
        file->ranged_registers = UINT32_MAX;
    return true;
}

/* A computed index reaches the whole range, declared or not. */
static bool may_be_read(const struct io_file *file, const struct varying *varying)
{
    return file->used[varying->reg] & varying->mask
            || (file->is_indexed && file->ranged_registers >> varying->reg & 1);
}

static void summarize_varyings(struct shader *shader)
{
    struct dxlift_reflection *info = &shader->info;

    for (uint32_t i = 0; info->stage == DXLIFT_STAGE_PIXEL && i < shader->inputs.count; i++) {
        const struct varying *input = &shader->inputs.varyings[i];

        if (is_sampled_per_sample(input->interpolation)
                || (input->system_value == DXLIFT_SV_SAMPLE_INDEX
                        && may_be_read(&shader->inputs, input)))
            info->flags |= DXLIFT_SHADER_PER_SAMPLE;
        /* Vulkan has no position at the centroid, so it is worked out from the samples'. */
        if (input->system_value == DXLIFT_SV_POSITION
                && (input->interpolation == INTERPOLATION_CENTROID
                        || input->interpolation == INTERPOLATION_NOPERSPECTIVE_CENTROID))
            info->flags |= DXLIFT_SHADER_READS_SAMPLE_COUNT;
    }
    if (info->stage == DXLIFT_STAGE_PIXEL || info->stage == DXLIFT_STAGE_HULL)
        return;
    for (uint32_t i = 0; i < shader->outputs.count; i++) {
        const struct varying *output = &shader->outputs.varyings[i];

        if (output->system_value == DXLIFT_SV_LAYER)
            info->flags |= DXLIFT_SHADER_WRITES_LAYER;
        if (output->system_value == DXLIFT_SV_VIEWPORT)
            info->flags |= DXLIFT_SHADER_WRITES_VIEWPORT;
        if (info->stage == DXLIFT_STAGE_GEOMETRY)
            info->streams |= 1u << output->stream;
    }
}

bool finish_varyings(struct scanner *s)
{
    struct shader *shader = s->shader;
    struct dxlift_reflection *info = &shader->info;
    uint32_t patch_registers = 0;

    if (s->stage == DXLIFT_STAGE_COMPUTE)
        return true;
    s->stream = 0;
    if (!finish_file(s, &shader->inputs, &info->input_registers))
        return false;
    if (s->stage == DXLIFT_STAGE_HULL && !shader->has_control_point_phase
            && info->output_control_points && !shader->outputs.count) {
        for (uint32_t i = 0; i < shader->inputs.count; i++) {
            if (!add_varying(s, &shader->outputs, &shader->inputs.varyings[i]))
                return false;
        }
    }
    if (!finish_file(s, &shader->outputs, &info->output_registers))
        return false;

    if (STAGES_TESS >> s->stage & 1) {
        if (!finish_file(s, &shader->patch_constants, &patch_registers))
            return false;
        info->patch_location = s->stage == DXLIFT_STAGE_HULL ? shader->outputs.register_limit
                                                             : shader->inputs.register_limit;
    }
    summarize_varyings(shader);
    /* To a vertex shader, a system value's name on an attribute means nothing. */
    return (s->stage == DXLIFT_STAGE_VERTEX || check_system_values(s, &shader->inputs))
            && check_system_values(s, &shader->outputs);
}
