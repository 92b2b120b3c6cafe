#include "parse/usage.h"

enum use {
    USE_UNKNOWN = 0,
    USE_INTEGER = 1,
    USE_FLOAT = 2,
};

/* What a component holds is an enum use, or one of these. */
enum contents {
    CONTENTS_COMPARISON = 3, /* All ones or zero, which also selects floats. */
    CONTENTS_INPUT = 4,      /* Plus an index in `components`: a copy of that one. */
};

enum {
    NO_COMPONENT = -1,
    RETURN_TYPE_SINT = 3,
    RETURN_TYPE_UINT = 4,
    RESINFO_UINT = 1 << 12,
    SAMPLEINFO_UINT = 1 << 11,
};

static int component_index(
        const struct usage *usage, const struct parsed_operand *operand, unsigned component)
{
    enum signature_kind kind = SIGNATURE_INPUT;

    if (operand->type == OPERAND_PATCH_CONSTANT
            || (operand->type == OPERAND_OUTPUT && usage->in_patch_phase))
        kind = SIGNATURE_PATCH;
    else if (operand->type == OPERAND_OUTPUT || operand->type == OPERAND_OUTPUT_CONTROL_POINT)
        kind = SIGNATURE_OUTPUT;
    else if (operand->type != OPERAND_INPUT && operand->type != OPERAND_INPUT_CONTROL_POINT)
        return NO_COMPONENT;
    if (operand->last_index >= USAGE_REGISTERS)
        return NO_COMPONENT;
    return (int)((kind * USAGE_REGISTERS + operand->last_index) * 4 + component);
}

/* As floats, small integers of either sign would be denormals and NaNs. */
static enum use literal_use(uint32_t bits)
{
    uint32_t magnitude = bits & 0x7fffffff;

    if (!magnitude)
        return USE_UNKNOWN;
    return magnitude < 0x00800000 || magnitude > 0x7fc00000 ? USE_INTEGER : USE_FLOAT;
}

/* `position` is in the operand's swizzle. */
static unsigned contents_of(
        const struct usage *usage, const struct parsed_operand *operand, unsigned position)
{
    unsigned component = bit_field(operand->swizzle, 2 * position, 2);
    int index = component_index(usage, operand, component);

    if (operand->type == OPERAND_IMMEDIATE32)
        return literal_use(operand->values[operand->value_count == 1 ? 0 : position]);
    if (operand->type == OPERAND_TEMP && operand->last_index < USAGE_TEMPS)
        return usage->temps[operand->last_index][component];
    if (register_syntax(operand->type)->shape == SHAPE_ID
            || operand->type == OPERAND_INPUT_COVERAGE)
        return USE_INTEGER;
    return index == NO_COMPONENT ? USE_UNKNOWN : CONTENTS_INPUT + (unsigned)index;
}

static void read_as(struct usage *usage, unsigned contents, enum use use)
{
    if (contents >= CONTENTS_INPUT)
        usage->components[contents - CONTENTS_INPUT] |= (uint8_t)use;
}

static void write_contents(struct usage *usage, const struct parsed_operand *operand,
        unsigned component, unsigned contents)
{
    int index = component_index(usage, operand, component);

    if (operand->type == OPERAND_TEMP && operand->last_index < USAGE_TEMPS)
        usage->temps[operand->last_index][component] = (uint16_t)contents;
    else if (index != NO_COMPONENT && contents >= CONTENTS_INPUT)
        usage->copies[index] = (uint16_t)contents;
    else if (index != NO_COMPONENT)
        usage->components[index] |= contents == CONTENTS_COMPARISON ? USE_INTEGER : contents;
}

static enum use use_of_letter(char letter)
{
    enum operand_contents type = letter_info(letter)->type;

    /* Memory has no type, and HLSL makes and splits a double with integers. */
    if (letter == 'w' || type == HOLDS_ANY)
        return USE_UNKNOWN;
    return type == HOLDS_FLOAT ? USE_FLOAT : USE_INTEGER;
}

static bool is_tracked_resource(const struct parsed_operand *operand)
{
    return (operand->type == OPERAND_RESOURCE || operand->type == OPERAND_UAV)
            && operand->first_index < USAGE_RESOURCES;
}

static uint8_t *resource_use(struct usage *usage, const struct parsed_operand *operand)
{
    return &usage->resources[operand->type == OPERAND_UAV][operand->first_index];
}

/* For a result whose type is that of the resource, or of a suffix. */
static enum use use_of_texel(struct usage *usage, const struct statement *statement,
        const struct parsed_operand *operands)
{
    const struct opcode_info *info = opcode_info(statement->opcode);

    if (statement->opcode == OP_RESINFO)
        return statement->controls & RESINFO_UINT ? USE_INTEGER : USE_FLOAT;
    if (statement->opcode == OP_SAMPLE_INFO)
        return statement->controls & SAMPLEINFO_UINT ? USE_INTEGER : USE_FLOAT;
    for (unsigned i = info->dst_count; i < info->operand_count; i++) {
        if (is_tracked_resource(&operands[i]))
            return *resource_use(usage, &operands[i]);
    }
    return USE_UNKNOWN;
}

/* FXC makes floats with `and` too: a comparison picks a float or zero. */
static unsigned combine_bits(struct usage *usage, unsigned a, unsigned b)
{
    if (a == CONTENTS_COMPARISON || b == CONTENTS_COMPARISON)
        return a == CONTENTS_COMPARISON ? b : a;
    if (a == USE_FLOAT || b == USE_FLOAT)
        return USE_FLOAT;
    if (a != USE_INTEGER && b != USE_INTEGER && a < CONTENTS_INPUT && b < CONTENTS_INPUT)
        return USE_UNKNOWN;
    read_as(usage, a, USE_INTEGER);
    read_as(usage, b, USE_INTEGER);
    return USE_INTEGER;
}

static bool is_bitwise(uint32_t opcode)
{
    return opcode == OP_AND || opcode == OP_OR || opcode == OP_XOR;
}

static unsigned result_contents(struct usage *usage, const struct statement *statement,
        const struct parsed_operand *operands, unsigned component)
{
    const struct opcode_info *info = opcode_info(statement->opcode);
    unsigned first;

    if (is_bitwise(statement->opcode))
        return combine_bits(usage, contents_of(usage, &operands[1], component),
                contents_of(usage, &operands[2], component));
    switch (info->class) {
    case CLASS_MOVE:
        return statement->controls & TOKEN_SATURATE ? USE_FLOAT
                                                    : contents_of(usage, &operands[1], component);
    case CLASS_SELECT:
        first = contents_of(usage, &operands[2], component);
        return first ? first : contents_of(usage, &operands[3], component);
    case CLASS_COMPARE:
        return CONTENTS_COMPARISON;
    case CLASS_LOAD: /* Memory has no type. */
        return USE_UNKNOWN;
    default:
        return info->operands[0] == 'T' ? use_of_texel(usage, statement, operands)
                                        : use_of_letter(info->operands[0]);
    }
}

static void note_sources(
        struct usage *usage, const struct opcode_info *info, const struct parsed_operand *operands)
{
    unsigned written = 0;

    for (unsigned i = 0; i < info->dst_count; i++)
        written |= operands[i].type == OPERAND_NULL ? 0 : operands[i].mask;
    for (unsigned i = info->dst_count; i < info->operand_count; i++) {
        char letter = info->operands[i];
        enum operand_extent extent = letter_info(letter)->extent;
        unsigned read = extent == READS_PER_RESULT ? written
                : extent == READS_VECTOR           ? vector_mask(info)
                                                   : 1;

        for (unsigned position = 0; position < 4; position++) {
            if (read >> position & 1)
                read_as(usage, contents_of(usage, &operands[i], position), use_of_letter(letter));
        }
    }
}

static void note_index(struct usage *usage, const struct relative_index *relative)
{
    struct parsed_operand index = {
            .type = relative->type, .last_index = relative->number, .swizzle = relative->component};

    if (relative->is_present)
        read_as(usage, contents_of(usage, &index, 0), USE_INTEGER);
}

static void note_declaration(struct usage *usage, const struct statement *statement)
{
    const struct parsed_operand *operand = &statement->operand;
    uint32_t type = statement->return_types & 15;
    bool is_integer = operand->component_type ? operand->component_type != DXLIFT_COMPONENT_FLOAT
                                              : is_integer_system_value(statement->system_value);

    if (type && is_tracked_resource(operand))
        *resource_use(usage, operand) =
                type == RETURN_TYPE_SINT || type == RETURN_TYPE_UINT ? USE_INTEGER : USE_FLOAT;
    if (!operand->component_type && !statement->system_value)
        return;
    for (unsigned component = 0; component < 4; component++) {
        if (operand->mask >> component & 1)
            write_contents(usage, operand, component, is_integer ? USE_INTEGER : USE_FLOAT);
    }
}

void note_usage(struct usage *usage, const struct statement *statement,
        const struct parsed_operand *operands)
{
    const struct opcode_info *info;
    unsigned results[4] = {0};

    if (statement->opcode >= OPCODE_LIMIT)
        return;
    info = opcode_info(statement->opcode);
    if (info->class == CLASS_DECLARE) {
        note_declaration(usage, statement);
        return;
    }
    if (statement->opcode == OP_HS_FORK_PHASE || statement->opcode == OP_HS_JOIN_PHASE)
        usage->in_patch_phase = true;
    for (unsigned i = 0; i < info->operand_count; i++)
        note_index(usage, &operands[i].relative);
    if (!is_bitwise(statement->opcode))
        note_sources(usage, info, operands);

    /* All sources are read before a destination is written. */
    for (unsigned component = 0; info->dst_count && component < 4; component++) {
        if (operands[0].mask >> component & 1 || info->dst_count > 1)
            results[component] = result_contents(usage, statement, operands, component);
    }
    for (unsigned i = 0; i < info->dst_count; i++) {
        for (unsigned component = 0; component < 4; component++) {
            if (operands[i].mask >> component & 1)
                write_contents(usage, &operands[i], component,
                        i ? (unsigned)use_of_letter(info->operands[i]) : results[component]);
        }
    }
}

void finish_usage(struct usage *usage)
{
    for (size_t i = 0; i < USAGE_COMPONENTS; i++)
        read_as(usage, usage->copies[i], usage->components[i]);
    for (size_t i = 0; i < USAGE_COMPONENTS; i++) {
        if (usage->copies[i])
            usage->components[i] |= usage->components[usage->copies[i] - CONTENTS_INPUT];
    }
}

unsigned integer_components(const struct usage *usage, enum signature_kind kind, uint32_t reg)
{
    unsigned mask = 0;

    for (unsigned component = 0; reg < USAGE_REGISTERS && component < 4; component++) {
        if (usage->components[(kind * USAGE_REGISTERS + reg) * 4 + component] == USE_INTEGER)
            mask |= 1u << component;
    }
    return mask;
}
