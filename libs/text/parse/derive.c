/* Signatures for a text without tables, made from its input and output declarations. */
#include "dxbc/signature.h"
#include "parse/signatures.h"

enum {
    /* Keeps the semantic index of a register's later elements apart from other registers'. */
    INDICES_PER_COMPONENT = 100,
};

/* By the number that declarations use. */
static const struct {
    const char *semantic;
    uint8_t semantic_index;
    uint8_t system_value;
} declared_values[] = {
        {"TEXCOORD", 0, DXLIFT_SV_NONE},
        {"SV_Position", 0, DXLIFT_SV_POSITION},
        {"SV_ClipDistance", 0, DXLIFT_SV_CLIP_DISTANCE},
        {"SV_CullDistance", 0, DXLIFT_SV_CULL_DISTANCE},
        {"SV_RenderTargetArrayIndex", 0, DXLIFT_SV_LAYER},
        {"SV_ViewportArrayIndex", 0, DXLIFT_SV_VIEWPORT},
        {"SV_VertexID", 0, DXLIFT_SV_VERTEX_ID},
        {"SV_PrimitiveID", 0, DXLIFT_SV_PRIMITIVE_ID},
        {"SV_InstanceID", 0, DXLIFT_SV_INSTANCE_ID},
        {"SV_IsFrontFace", 0, DXLIFT_SV_FRONT_FACE},
        {"SV_SampleIndex", 0, DXLIFT_SV_SAMPLE_INDEX},
        {"SV_TessFactor", 0, DXLIFT_SV_QUAD_EDGE},
        {"SV_TessFactor", 1, DXLIFT_SV_QUAD_EDGE},
        {"SV_TessFactor", 2, DXLIFT_SV_QUAD_EDGE},
        {"SV_TessFactor", 3, DXLIFT_SV_QUAD_EDGE},
        {"SV_InsideTessFactor", 0, DXLIFT_SV_QUAD_INSIDE},
        {"SV_InsideTessFactor", 1, DXLIFT_SV_QUAD_INSIDE},
        {"SV_TessFactor", 0, DXLIFT_SV_TRIANGLE_EDGE},
        {"SV_TessFactor", 1, DXLIFT_SV_TRIANGLE_EDGE},
        {"SV_TessFactor", 2, DXLIFT_SV_TRIANGLE_EDGE},
        {"SV_InsideTessFactor", 0, DXLIFT_SV_TRIANGLE_INSIDE},
        {"SV_TessFactor", 1, DXLIFT_SV_LINE_DETAIL},
        {"SV_TessFactor", 0, DXLIFT_SV_LINE_DENSITY},
};

/* What the statements so far have said. */
struct derivation {
    struct signatures *signatures;
    unsigned stage;
    uint32_t stream;
    bool in_patch_phase;
    bool has_control_point_phase;
    bool has_output_points;
};

static bool declares_io(uint32_t opcode)
{
    return opcode >= OP_DCL_INPUT && opcode <= OP_DCL_OUTPUT_SIV;
}

void note_statement(struct signatures *signatures, const struct statement *statement)
{
    struct noted_statement noted = {.statement = *statement, .kind = SIGNATURE_KINDS};
    uint32_t opcode = statement->opcode;

    if (declares_io(opcode) || opcode == OP_DCL_STREAM || opcode == OP_DCL_OUTPUT_CONTROL_POINTS
            || (opcode >= OP_HS_CONTROL_POINT_PHASE && opcode <= OP_HS_JOIN_PHASE)
            || statement->operand.component_type)
        buffer_add(&signatures->statements, &noted, sizeof(noted));
}

/* SIGNATURE_KINDS for a register that is in none, or that another declaration puts there. */
static enum signature_kind signature_of_register(const struct derivation *d, uint32_t type)
{
    switch (type) {
    case OPERAND_INPUT:
    case OPERAND_INPUT_CONTROL_POINT:
        return SIGNATURE_INPUT;
    case OPERAND_OUTPUT_CONTROL_POINT:
        return d->has_control_point_phase ? SIGNATURE_KINDS : SIGNATURE_INPUT;
    case OPERAND_PRIMITIVE_ID:
        return d->stage == DXLIFT_STAGE_GEOMETRY ? SIGNATURE_INPUT : SIGNATURE_KINDS;
    case OPERAND_PATCH_CONSTANT:
        return d->stage == DXLIFT_STAGE_DOMAIN ? SIGNATURE_PATCH : SIGNATURE_KINDS;
    case OPERAND_OUTPUT:
        return d->in_patch_phase ? SIGNATURE_PATCH : SIGNATURE_OUTPUT;
    default:
        return special_element_of_operand(type) ? SIGNATURE_OUTPUT : SIGNATURE_KINDS;
    }
}

static struct dxlift_signature_element describe_declaration(
        const struct derivation *d, enum signature_kind kind, const struct statement *statement)
{
    const struct parsed_operand *operand = &statement->operand;
    const struct special_element *special = special_element_of_operand(operand->type);
    uint32_t value =
            statement->system_value < ARRAY_SIZE(declared_values) ? statement->system_value : 0;
    struct dxlift_signature_element fields = {.semantic = declared_values[value].semantic,
            .semantic_index = value ? declared_values[value].semantic_index : operand->last_index,
            .stream = kind == SIGNATURE_OUTPUT ? d->stream : 0,
            .system_value = declared_values[value].system_value,
            .component_type = is_integer_system_value(value) ? DXLIFT_COMPONENT_UINT
                                                             : precision_type(operand->precision),
            .reg = operand->last_index,
            .mask = (uint8_t)operand->mask,
            .min_precision = (uint8_t)operand->precision};

    if (special) {
        fields.semantic = special->semantic;
        fields.system_value = kind == SIGNATURE_INPUT ? special->system_value : DXLIFT_SV_NONE;
        fields.component_type = special->type;
        fields.reg = DXLIFT_NONE;
        fields.mask = 1;
    } else if (!value && kind == SIGNATURE_OUTPUT && d->stage == DXLIFT_STAGE_PIXEL) {
        fields.semantic = "SV_Target";
    }
    if (operand->component_type)
        fields.component_type = operand->component_type;
    return fields;
}

static bool share_register(
        const struct dxlift_signature_element *a, const struct dxlift_signature_element *b)
{
    return a->reg == b->reg && a->stream == b->stream
            && (a->reg != DXLIFT_NONE || !strcmp(a->semantic, b->semantic));
}

/* The components of an element's register that the list's elements have. */
static unsigned taken_components(
        const struct element_list *list, const struct dxlift_signature_element *fields)
{
    unsigned taken = 0;

    for (size_t i = 0; i < list_count(list); i++) {
        if (share_register(&list_elements(list)[i].fields, fields))
            taken |= list_elements(list)[i].fields.mask;
    }
    return taken;
}

/* Hull phases declare a register again and again, each with the components that it reads. */
static void merge_element(struct element_list *list, struct dxlift_signature_element fields)
{
    bool shares_semantic = false;

    if (!fields.system_value)
        fields.mask &= (uint8_t)~taken_components(list, &fields);
    if (!fields.mask)
        return;
    for (size_t i = 0; i < list_count(list); i++) {
        struct dxlift_signature_element *other = &list_elements(list)[i].fields;

        if (!share_register(other, &fields) || strcmp(other->semantic, fields.semantic) != 0
                || (fields.system_value && other->semantic_index != fields.semantic_index))
            continue;
        if (other->component_type == fields.component_type
                && other->min_precision == fields.min_precision) {
            other->mask |= fields.mask;
            return;
        }
        shares_semantic = true;
    }
    if (shares_semantic)
        fields.semantic_index += INDICES_PER_COMPONENT * (lowest_bit(fields.mask) + 1);
    buffer_add(&list->elements, &(struct element){.fields = fields}, sizeof(struct element));
}

static bool derive_from_statement(
        struct derivation *d, struct noted_statement *noted, struct lexer *lexer)
{
    const struct statement *statement = &noted->statement;
    enum signature_kind kind = signature_of_register(d, statement->operand.type);
    struct element_list *list;

    if (statement->opcode == OP_DCL_STREAM)
        d->stream = statement->operand.last_index;
    if (statement->opcode == OP_DCL_OUTPUT_CONTROL_POINTS)
        d->has_output_points = statement->controls != 0;
    if (opcode_info(statement->opcode)->class == CLASS_SECTION) {
        d->in_patch_phase = statement->opcode != OP_HS_CONTROL_POINT_PHASE;
        d->has_control_point_phase |= !d->in_patch_phase;
    }
    if (!declares_io(statement->opcode) || kind == SIGNATURE_KINDS)
        return true;

    noted->kind = kind;
    noted->stream = kind == SIGNATURE_OUTPUT ? d->stream : 0;
    list = &d->signatures->lists[kind];
    if (list->has_table)
        return true;
    merge_element(list, describe_declaration(d, kind, statement));
    return list_count(list) <= MAX_SIGNATURE_ELEMENTS
            || syntax_error(lexer, statement->at,
                    "too many registers to derive a signature from; give it as a table");
}

static bool comes_before(
        const struct dxlift_signature_element *a, const struct dxlift_signature_element *b)
{
    if (a->stream != b->stream)
        return a->stream < b->stream;
    return a->reg != b->reg ? a->reg < b->reg : lowest_bit(a->mask) < lowest_bit(b->mask);
}

/* Not qsort(): equal elements must keep their order on every platform. */
static void sort_elements(struct element *elements, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        struct element moved = elements[i];
        size_t place = i;

        for (; place && comes_before(&moved.fields, &elements[place - 1].fields); place--)
            elements[place] = elements[place - 1];
        elements[place] = moved;
    }
}

static void finish_list(struct element_list *list)
{
    struct element *elements = list_elements(list);

    sort_elements(elements, list_count(list));
    for (size_t i = 0; i < list_count(list); i++) {
        struct dxlift_signature_element *fields = &elements[i].fields;
        unsigned span = mask_of(bit_length(fields->mask)) & ~mask_of(lowest_bit(fields->mask));
        bool is_distance = fields->system_value == DXLIFT_SV_CLIP_DISTANCE
                || fields->system_value == DXLIFT_SV_CULL_DISTANCE;

        /* An element is a vector, so v0.xz is part of one that has y too. */
        fields->used_mask = fields->mask;
        fields->mask |= (uint8_t)(span & ~taken_components(list, fields));

        for (size_t j = 0; is_distance && j < i; j++)
            fields->semantic_index += elements[j].fields.system_value == fields->system_value
                    && elements[j].fields.stream == fields->stream;
    }
}

/* A hull shader without a control point phase passes its inputs on. */
static void pass_inputs_through(struct signatures *signatures)
{
    const struct element_list *inputs = &signatures->lists[SIGNATURE_INPUT];

    for (size_t i = 0; i < list_count(inputs); i++) {
        struct element element = {.fields = list_elements(inputs)[i].fields};

        element.fields.used_mask = element.fields.mask;
        buffer_add(&signatures->lists[SIGNATURE_OUTPUT].elements, &element, sizeof(element));
    }
}

bool derive_signatures(struct signatures *signatures, unsigned stage, struct lexer *lexer)
{
    struct derivation d = {.signatures = signatures, .stage = stage};

    for (size_t i = 0; i < noted_count(signatures); i++) {
        if (!derive_from_statement(&d, &noted_statements(signatures)[i], lexer))
            return false;
    }
    for (size_t kind = 0; kind < SIGNATURE_KINDS; kind++) {
        if (!signatures->lists[kind].has_table)
            finish_list(&signatures->lists[kind]);
    }
    if (stage == DXLIFT_STAGE_HULL && d.has_output_points && !d.has_control_point_phase
            && !signatures->lists[SIGNATURE_OUTPUT].has_table)
        pass_inputs_through(signatures);
    return true;
}
