/* Declarations, read field by field as declaration_layout() gives them. */
#include "parse/parser.h"

static bool parse_number_word(struct parser *p)
{
    uint32_t word;

    if (!expect_number(&p->lexer, 32, &word))
        return false;
    buffer_add_word(&p->tokens, word);
    return true;
}

static bool expect_bracketed_number(struct lexer *lexer, unsigned bits, uint32_t *value)
{
    return expect_char(lexer, '[') && expect_number(lexer, bits, value) && expect_char(lexer, ']');
}

/* One type stands for four of it. */
bool expect_return_type(struct lexer *lexer, uint32_t *types)
{
    *types = 0;
    for (unsigned i = 0; i < 4; i++) {
        uint32_t type;

        if ((i && !expect_char(lexer, ','))
                || !expect_keyword(lexer, KEYWORDS_RETURN_TYPE, 4, &type))
            return false;
        *types |= type << 4 * i;
        if (!i && peek(lexer) == ')') {
            *types = type * 0x1111;
            break;
        }
    }
    return expect_char(lexer, ')');
}

static bool parse_typed_operand(struct parser *p, struct statement *statement)
{
    if (!expect_char(&p->lexer, '(') || !expect_return_type(&p->lexer, &statement->return_types)
            || !parse_operand(p, ROLE_DECLARED, &statement->operand))
        return false;
    buffer_add_word(&p->tokens, statement->return_types);
    return true;
}

static bool parse_system_value(struct parser *p, struct statement *statement)
{
    if (!expect_keyword(&p->lexer, KEYWORDS_SYSTEM_VALUE, 32, &statement->system_value))
        return false;
    buffer_add_word(&p->tokens, statement->system_value);
    return true;
}

static bool parse_wrapped_float(struct parser *p)
{
    if (!accept_word(&p->lexer, "l"))
        return parse_float(p);
    return expect_char(&p->lexer, '(') && parse_float(p) && expect_char(&p->lexer, ')');
}

static bool parse_buffer_size(struct parser *p)
{
    return expect_char(&p->lexer, '[') && parse_number_word(p) && expect_char(&p->lexer, ']');
}

static bool parse_space(struct parser *p)
{
    if (at_statement_end(&p->lexer)) {
        buffer_add_word(&p->tokens, 0);
        return true;
    }
    accept_char(&p->lexer, ',');
    if (!accept_word(&p->lexer, "space"))
        return unexpected(&p->lexer, "space=");
    return expect_char(&p->lexer, '=') && parse_number_word(p);
}

/* "= {fb0, fb1}", which is stored after its length. That shares its word with `high_bits`. */
static bool parse_name_list(
        struct parser *p, const char *prefix, uint32_t limit, uint32_t high_bits)
{
    struct lexer *lexer = &p->lexer;
    size_t start = p->tokens.size;
    uint32_t count = 0;

    if (!expect_char(lexer, '=') || !expect_char(lexer, '{'))
        return false;
    buffer_add_word(&p->tokens, 0);
    for (skip_empty_lines(lexer); !accept_char(lexer, '}'); skip_empty_lines(lexer)) {
        if (count++ == limit)
            return syntax_error(lexer, lexer->at, "the list is too long for its length field");
        if (*lexer->at == '.')
            return syntax_error(lexer, lexer->at,
                    "the listing leaves out this list; make one with dxlift disasm or with FXC");
        if (!accept_prefix(lexer, prefix))
            return unexpected(lexer, prefix[1] == 'b' ? "fb# or '}'" : "ft# or '}'");
        if (!parse_number_word(p))
            return false;
        accept_char(lexer, ',');
    }
    buffer_set_word(&p->tokens, start, high_bits | count);
    return true;
}

static bool parse_interface_tables(struct parser *p)
{
    uint32_t array_length = 0, call_sites = 0;

    if (!expect_bracketed_number(&p->lexer, 16, &array_length)
            || !expect_bracketed_number(&p->lexer, 32, &call_sites))
        return false;
    buffer_add_word(&p->tokens, call_sites);
    return parse_name_list(p, "ft", UINT16_MAX, array_length << 16);
}

static bool expect_flag(struct lexer *lexer, enum keyword_set set, uint32_t *controls)
{
    uint32_t bit;

    if (!accept_keyword(lexer, set, &bit))
        return unexpected(lexer, keywords_of(set)->what);
    *controls |= 1u << bit;
    return true;
}

static bool accept_flag_suffixes(struct lexer *lexer, struct statement *statement)
{
    enum keyword_set set;

    while (opcode_flag_set(statement->opcode, &set) && accept_char(lexer, '_')) {
        if (!expect_flag(lexer, set, &statement->controls))
            return false;
    }
    return true;
}

/* vkd3d-compiler gives the flags that it has no name for as a number. */
static bool expect_global_flag(struct lexer *lexer, uint32_t *controls)
{
    uint32_t flags;

    if (!accept_word(lexer, "unknown_flags"))
        return expect_flag(lexer, KEYWORDS_GLOBAL_FLAG, controls);
    if (!expect_char(lexer, '(')
            || !expect_number(lexer, LENGTH_SHIFT - TOKEN_CONTROL_SHIFT, &flags))
        return false;
    *controls |= flags << TOKEN_CONTROL_SHIFT;
    return expect_char(lexer, ')');
}

static bool accept_global_flags(struct lexer *lexer, uint32_t *controls)
{
    if (at_statement_end(lexer))
        return true;
    do {
        if (!expect_global_flag(lexer, controls))
            return false;
    } while (accept_char(lexer, '|') || accept_char(lexer, ','));
    return true;
}

static bool expect_control_number(
        struct lexer *lexer, unsigned shift, unsigned bits, uint32_t *controls)
{
    uint32_t value;

    if (!expect_number(lexer, bits, &value))
        return false;
    *controls |= value << shift;
    return true;
}

static bool accept_sample_count(struct lexer *lexer, uint32_t *controls)
{
    struct lexer rest = *lexer;
    const char *number;

    if (!accept_char(&rest, '(') || !is_digit(peek(&rest)))
        return true;
    for (number = rest.at; is_alphanumeric(*rest.at);)
        rest.at++;
    /* A number and a comma open a return type. */
    if (peek(&rest) == ',')
        return true;
    lexer->at = number;
    return expect_control_number(lexer, SAMPLE_COUNT_SHIFT, SAMPLE_COUNT_BITS, controls)
            && expect_char(lexer, ')');
}

/* Whether the control may be left out here, and what it is then. */
static bool default_control(struct lexer *lexer, uint32_t opcode, uint32_t *value)
{
    switch (opcode) {
    case OP_DCL_INPUT_PS:
    case OP_DCL_INPUT_PS_SGV: /* Older versions of FXC do not print its "constant". */
        *value =
                opcode == OP_DCL_INPUT_PS ? INTERPOLATION_MODE_LINEAR : INTERPOLATION_MODE_CONSTANT;
        return ascii_lower(peek(lexer)) == 'v';
    case OP_DCL_SAMPLER:
    case OP_DCL_CONSTANT_BUFFER:
        *value = 0;
        return at_statement_end(lexer) || ascii_lower(*lexer->at) == 's';
    default:
        return false;
    }
}

static bool expect_control(
        struct lexer *lexer, const struct control_field *field, struct statement *statement)
{
    uint32_t value;

    if (!default_control(lexer, statement->opcode, &value)
            && !expect_keyword(lexer, field->set, field->bits, &value))
        return false;
    statement->controls |= value << TOKEN_CONTROL_SHIFT;
    return true;
}

static bool parse_field(struct parser *p, char field, struct statement *statement)
{
    switch (field) {
    case FIELD_OPERAND:
        return parse_operand(p, ROLE_DECLARED, &statement->operand);
    case FIELD_NUMBER:
        return parse_number_word(p);
    case FIELD_FLOAT:
        return parse_wrapped_float(p);
    case FIELD_SYSTEM_VALUE:
        return parse_system_value(p, statement);
    case FIELD_TYPED_OPERAND:
        return parse_typed_operand(p, statement);
    case FIELD_BUFFER_SIZE:
        return !statement->operand.is_range || parse_buffer_size(p);
    case FIELD_SPACE:
        return !statement->operand.is_range || parse_space(p);
    case FIELD_BODIES:
        return parse_name_list(p, "fb", UINT32_MAX, 0);
    case FIELD_TABLES:
        return parse_interface_tables(p);
    case FIELD_SUFFIXES:
        return accept_flag_suffixes(&p->lexer, statement);
    case FIELD_GLOBAL_FLAGS:
        return accept_global_flags(&p->lexer, &statement->controls);
    case FIELD_SAMPLE_COUNT:
        return accept_sample_count(&p->lexer, &statement->controls);
    case FIELD_CONTROL_POINTS:
        return expect_control_number(
                &p->lexer, TOKEN_CONTROL_SHIFT, CONTROL_POINT_BITS, &statement->controls);
    default:
        return expect_control(&p->lexer, control_field(field), statement);
    }
}

bool parse_declaration(struct parser *p, struct statement *statement)
{
    const char *layout = declaration_layout(statement->opcode);

    for (const char *c = layout; *c; c++) {
        if (*c == '%') {
            if (!parse_field(p, *++c, statement))
                return false;
        } else if (*c == ' ') {
            /* FXC puts a comma between some fields and not between others; either will do. */
            if (c != layout)
                accept_char(&p->lexer, ',');
        } else if (*c != ',' && !expect_char(&p->lexer, *c)) {
            return false;
        }
    }
    return true;
}
