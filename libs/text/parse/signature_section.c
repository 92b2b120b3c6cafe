/* The signatures of vkd3d-compiler's listings: sections such as .input, with a line per element.
 *
 *     .param SEMANTIC.MASK, REGISTER.USED, TYPE[, SYSTEM VALUE[, PRECISION[, STREAM]]] */
#include "parse/signatures.h"

/* The semantic index is the digits that end the name, as in HLSL. */
static bool expect_indexed_semantic(
        struct lexer *lexer, struct arena *arena, struct dxlift_signature_element *fields)
{
    const char *end, *digits;

    peek(lexer);
    for (end = lexer->at; (uint8_t)*end > ' ' && *end != '.' && *end != ',';)
        end++;
    if (end == lexer->at)
        return unexpected(lexer, "a semantic such as TEXCOORD1");
    for (digits = end; digits > lexer->at + 1 && is_digit(digits[-1]);)
        digits--;
    return take_semantic(lexer, digits, arena, &fields->semantic)
            && (lexer->at == end || expect_number(lexer, 32, &fields->semantic_index));
}

static bool accept_dotted_mask(struct lexer *lexer, uint8_t *mask)
{
    uint32_t components = 0;

    if (accept_char(lexer, '.') && !expect_mask(lexer, &components))
        return false;
    *mask = (uint8_t)components;
    return true;
}

static bool expect_element_register(struct lexer *lexer, struct dxlift_signature_element *fields)
{
    static const char *const prefixes[] = {"v", "o", "vicp", "vocp", "vpc"};
    const struct special_element *special;

    for (size_t i = 0; (special = special_element(i)); i++) {
        if (accept_word(lexer, special->register_name)) {
            fields->reg = DXLIFT_NONE;
            fields->mask = fields->used_mask = 1;
            return true;
        }
    }
    for (size_t i = 0; i < ARRAY_SIZE(prefixes); i++) {
        if (accept_prefix(lexer, prefixes[i]))
            return expect_number(lexer, 32, &fields->reg)
                    && accept_dotted_mask(lexer, &fields->used_mask);
    }
    return unexpected(lexer, "a register such as v0 or oDepth");
}

static bool accept_last_fields(struct lexer *lexer, struct dxlift_signature_element *fields)
{
    uint32_t precision = 0;

    if (accept_char(lexer, ',') && !expect_table_system_value(lexer, &fields->system_value))
        return false;
    if (accept_char(lexer, ',') && !accept_word(lexer, "NONE")
            && !expect_keyword(lexer, KEYWORDS_PRECISION, 8, &precision))
        return false;
    fields->min_precision = (uint8_t)precision;
    return !accept_char(lexer, ',')
            || (expect_char(lexer, 'm') && expect_number(lexer, 32, &fields->stream));
}

static bool read_parameter(struct element_list *list, struct lexer *lexer)
{
    struct element element = {0};
    struct dxlift_signature_element *fields = &element.fields;

    if (!expect_indexed_semantic(lexer, list->elements.arena, fields)
            || !accept_dotted_mask(lexer, &fields->mask) || !expect_char(lexer, ',')
            || !expect_element_register(lexer, fields) || !expect_char(lexer, ',')
            || !expect_keyword(lexer, KEYWORDS_TABLE_TYPE, 32, &fields->component_type)
            || !accept_last_fields(lexer, fields))
        return false;
    /* Without a mask of its own, the element is what its register says. */
    if (!fields->mask)
        fields->mask = fields->used_mask;
    buffer_add(&list->elements, &element, sizeof(element));
    return true;
}

bool read_section_line(struct signatures *signatures, struct lexer *lexer)
{
    const char *start = lexer->at;
    uint32_t kind;

    if (accept_word(lexer, ".param")) {
        if (!signatures->open_section)
            return syntax_error(
                    lexer, start, ".param must follow .input, .output or .patch_constant");
        if (!read_parameter(signatures->open_section, lexer))
            return false;
    } else if (accept_word(lexer, ".text")) {
        signatures->open_section = NULL;
    } else if (accept_char(lexer, '.') && accept_keyword(lexer, KEYWORDS_TABLE_TITLE, &kind)) {
        signatures->open_section = &signatures->lists[kind];
        if (!claim_for_table(signatures->open_section, lexer, start))
            return false;
    } else {
        return unexpected(lexer, "input, output, patch_constant, param or text");
    }
    return expect_statement_end(lexer);
}
