/* Warns where the finished signatures lack a type that the text gives or suggests. */
#include <stdio.h>

#include "dxbc/signature.h"
#include "parse/signatures.h"

/* The components of a declaration's register that have an element; with a `type`, one of that. */
static unsigned components_with_type(
        const struct element_list *list, const struct noted_statement *noted, uint32_t type)
{
    const struct parsed_operand *operand = &noted->statement.operand;
    const struct special_element *special = special_element_of_operand(operand->type);
    unsigned mask = 0;

    /* Translation refuses a longer signature. */
    for (size_t i = 0; i < list_count(list) && i < MAX_SIGNATURE_ELEMENTS; i++) {
        const struct dxlift_signature_element *fields = &list_elements(list)[i].fields;

        if (fields->reg == (special ? DXLIFT_NONE : operand->last_index)
                && fields->stream == noted->stream && (!type || fields->component_type == type))
            mask |= special ? 15 : fields->mask;
    }
    return mask;
}

static void check_note(const struct signatures *signatures, const struct noted_statement *noted,
        struct warnings *warnings)
{
    const struct parsed_operand *operand = &noted->statement.operand;
    const struct element_list *list = &signatures->lists[noted->kind];
    const char *reason = "this register is in no signature";
    char message[DXLIFT_MESSAGE_SIZE];

    if (noted->kind != SIGNATURE_KINDS) {
        if (!(operand->mask & ~components_with_type(list, noted, operand->component_type)))
            return;
        reason = list->has_table ? "the signature's table gives the types; change it there"
                                 : "an earlier declaration gives the register another type";
    }
    (void)snprintf(message, sizeof(message), "the note {%s} has no effect: %s",
            keyword_name(KEYWORDS_TABLE_TYPE, operand->component_type), reason);
    add_warning(warnings, noted->statement.at, message);
}

static bool may_be_integer(const struct statement *statement)
{
    /* An integer cannot be interpolated. */
    if (statement->opcode == OP_DCL_INPUT_PS)
        return statement->controls >> TOKEN_CONTROL_SHIFT == INTERPOLATION_MODE_CONSTANT;
    return (statement->opcode == OP_DCL_INPUT || statement->opcode == OP_DCL_OUTPUT)
            && !special_element_of_operand(statement->operand.type);
}

static void check_default_type(const struct signatures *signatures,
        const struct noted_statement *noted, unsigned integers, struct warnings *warnings)
{
    const struct parsed_operand *operand = &noted->statement.operand;
    const struct element_list *list = &signatures->lists[noted->kind];
    char message[DXLIFT_MESSAGE_SIZE], letters[5] = "";

    integers &= list->has_table ? ~components_with_type(list, noted, 0)
                                : components_with_type(list, noted, DXLIFT_COMPONENT_FLOAT);
    for (unsigned component = 0, count = 0; component < 4; component++) {
        if (integers >> component & 1)
            letters[count++] = "xyzw"[component];
    }
    if (!integers)
        return;
    (void)snprintf(message, sizeof(message), "%s%u.%s is only used as an integer, but %s",
            register_syntax(operand->type)->name, (unsigned)operand->last_index, letters,
            list->has_table
                    ? "has no type: add a row to the signature's table"
                    : "is float without a note: add {uint} or {int}, or {float} to keep it");
    add_warning(warnings, noted->statement.at, message);
}

void check_signature_types(
        const struct signatures *signatures, const struct usage *usage, struct warnings *warnings)
{
    const struct noted_statement *noted = noted_statements(signatures);
    /* Hull phases declare a register again and again. */
    uint8_t settled[SIGNATURE_KINDS][USAGE_REGISTERS] = {{0}};

    for (size_t i = 0; i < noted_count(signatures); i++) {
        const struct parsed_operand *operand = &noted[i].statement.operand;

        if (!operand->component_type)
            continue;
        check_note(signatures, &noted[i], warnings);
        if (noted[i].kind != SIGNATURE_KINDS && operand->last_index < USAGE_REGISTERS)
            settled[noted[i].kind][operand->last_index] |= (uint8_t)operand->mask;
    }
    for (size_t i = 0; i < noted_count(signatures); i++) {
        const struct parsed_operand *operand = &noted[i].statement.operand;
        enum signature_kind kind = noted[i].kind;
        unsigned integers;

        if (kind == SIGNATURE_KINDS || operand->last_index >= USAGE_REGISTERS
                || !may_be_integer(&noted[i].statement))
            continue;
        integers = integer_components(usage, kind, operand->last_index) & operand->mask
                & ~settled[kind][operand->last_index];
        settled[kind][operand->last_index] |= (uint8_t)operand->mask;
        if (integers && !operand->precision)
            check_default_type(signatures, &noted[i], integers, warnings);
    }
}
