/* Statements, and among them the instructions: a mnemonic, its suffixes and its operands. */
#include <stdio.h>

#include "parse/parser.h"

/* The extended opcode tokens, by enum extension_type less one; 0 where absent. */
struct extensions {
    uint32_t tokens[EXTENSION_RETURN_TYPE];
};

static uint32_t *extension_token(struct extensions *extensions, enum extension_type type)
{
    return &extensions->tokens[type - 1];
}

static bool expect_offsets(struct lexer *lexer, uint32_t *token)
{
    *token = EXTENSION_OFFSETS;
    for (unsigned i = 0; i < 3; i++) {
        bool negative = accept_char(lexer, '-');
        const char *start = lexer->at - negative;
        uint32_t offset;

        if (!expect_number(lexer, 32, &offset))
            return false;
        if (offset > 7u + negative)
            return syntax_error(lexer, start, "a texel offset lies between -8 and 7");
        *token |= ((negative ? 0 - offset : offset) & 15) << (OFFSETS_SHIFT + 4 * i);
        if (i == 2 || !accept_char(lexer, ','))
            break;
    }
    return expect_char(lexer, ')');
}

static bool expect_stride(struct lexer *lexer, uint32_t *token)
{
    uint32_t stride;

    if (!accept_word(lexer, "stride"))
        return unexpected(lexer, "stride=");
    if (!expect_char(lexer, '=') || !expect_number(lexer, STRIDE_BITS, &stride))
        return false;
    *token |= stride << STRIDE_SHIFT;
    return true;
}

/* What the parentheses hold tells which token they give, so the suffixes before them need not. */
static bool expect_extension(struct lexer *lexer, struct extensions *extensions)
{
    uint32_t value;

    if (peek(lexer) == '-' || is_digit(*lexer->at))
        return expect_offsets(lexer, extension_token(extensions, EXTENSION_OFFSETS));
    if (accept_keyword(lexer, KEYWORDS_DIMENSION, &value)) {
        uint32_t *token = extension_token(extensions, EXTENSION_DIMENSION);

        *token = EXTENSION_DIMENSION | value << DIMENSION_SHIFT;
        return (!accept_char(lexer, ',') || expect_stride(lexer, token)) && expect_char(lexer, ')');
    }
    if (!*extension_token(extensions, EXTENSION_DIMENSION))
        return unexpected(lexer, "texel offsets or a dimension such as texture2d");
    if (!expect_return_type(lexer, &value))
        return false;
    *extension_token(extensions, EXTENSION_RETURN_TYPE) =
            EXTENSION_RETURN_TYPE | value << RETURN_TYPE_SHIFT;
    return true;
}

static bool expect_suffix(struct lexer *lexer, struct statement *statement)
{
    bool has_test = opcode_has_test(statement->opcode);
    enum keyword_set set;
    uint32_t bit;

    if (opcode_flag_set(statement->opcode, &set) && accept_keyword(lexer, set, &bit))
        statement->controls |= 1u << bit;
    /* Microsoft's disassembler also prints sync's _ugroup so, which has the same bit. */
    else if (accept_word(lexer, "sat"))
        statement->controls |= TOKEN_SATURATE;
    else if (has_test && accept_word(lexer, "z"))
        statement->controls &= ~(uint32_t)TOKEN_TEST_NONZERO;
    else if (!(has_test && accept_word(lexer, "nz")) && !accept_word(lexer, "aoffimmi")
            && !accept_word(lexer, "indexable"))
        return unexpected(lexer, "a suffix of this instruction");
    return true;
}

static bool expect_precise(struct lexer *lexer, uint32_t *controls)
{
    uint32_t mask = 15;

    if (!accept_word(lexer, "precise"))
        return unexpected(lexer, "precise");
    if (accept_char(lexer, '(') && !(expect_mask(lexer, &mask) && expect_char(lexer, ')')))
        return false;
    *controls |= mask << TOKEN_PRECISE_SHIFT;
    return expect_char(lexer, ']');
}

static bool accept_suffixes(
        struct lexer *lexer, struct statement *statement, struct extensions *extensions)
{
    /* Some versions of FXC print discard_nz as discard. */
    if (opcode_has_test(statement->opcode))
        statement->controls = TOKEN_TEST_NONZERO;
    for (bool read = true; read;) {
        if (accept_char(lexer, '_'))
            read = expect_suffix(lexer, statement);
        else if (accept_char(lexer, '('))
            read = expect_extension(lexer, extensions);
        else if (accept_char(lexer, '['))
            read = expect_precise(lexer, &statement->controls);
        else
            return true;
    }
    return false;
}

/* Each token says whether another follows it; the opcode token does too. */
static void add_extensions(
        struct buffer *tokens, const struct extensions *extensions, uint32_t *controls)
{
    uint32_t previous = 0;

    for (size_t i = 0; i < ARRAY_SIZE(extensions->tokens); i++) {
        if (!extensions->tokens[i])
            continue;
        if (previous)
            buffer_add_word(tokens, previous | BIT_EXTENDED);
        previous = extensions->tokens[i];
    }
    if (previous) {
        buffer_add_word(tokens, previous);
        *controls |= BIT_EXTENDED;
    }
}

static COLD bool wrong_operand_count(struct lexer *lexer, uint32_t opcode)
{
    unsigned count = opcode_info(opcode)->operand_count;
    char message[64];

    (void)snprintf(message, sizeof(message), "%s takes %u operand%s", opcode_name(opcode), count,
            count == 1 ? "" : "s");
    return syntax_error(lexer, lexer->at, message);
}

/* l(1, 2, 3) into .yzw looks as if it filled all three. */
static void check_short_literal(
        struct parser *p, const struct parsed_operand *source, const char *at)
{
    if (source->value_count > 1 && p->operands[0].mask >> source->value_count)
        add_warning(&p->warnings, at,
                "the destination has a component that this literal leaves out, and gets 0 for it; "
                "a literal's values are x, y, z and w");
}

static bool parse_operands(struct parser *p, struct statement *statement)
{
    const struct opcode_info *info = opcode_info(statement->opcode);

    for (unsigned i = 0; i < info->operand_count; i++) {
        const char *start;

        if (at_statement_end(&p->lexer))
            return wrong_operand_count(&p->lexer, statement->opcode);
        if (i && !expect_char(&p->lexer, ','))
            return false;
        peek(&p->lexer);
        start = p->lexer.at;
        if (!parse_operand(p, info->operands[i], &p->operands[i]))
            return false;
        /* vkd3d-compiler repeats the suffix on the first of two destinations. */
        if (i < info->dst_count && *p->lexer.at == '_' && accept_word(&p->lexer, "_sat"))
            statement->controls |= TOKEN_SATURATE;
        if (letter_info(info->operands[i])->extent == READS_PER_RESULT)
            check_short_literal(p, &p->operands[i], start);
    }
    return peek(&p->lexer) != ',' || wrong_operand_count(&p->lexer, statement->opcode);
}

/* The last index in the text of fcall is the first word of its tokens. */
static bool parse_call_site(struct parser *p, size_t offset)
{
    uint32_t call_site;

    if (!expect_char(&p->lexer, '[') || !expect_number(&p->lexer, 32, &call_site))
        return false;
    buffer_insert_word(&p->tokens, offset, call_site);
    return expect_char(&p->lexer, ']');
}

static bool parse_instruction(struct parser *p, struct statement *statement)
{
    unsigned first_source = opcode_info(statement->opcode)->dst_count;
    struct extensions extensions = {0};
    size_t start = p->tokens.size;
    uint32_t padding;

    p->operands[first_source].type = OPERAND_NULL;
    if (statement->opcode == OP_FCALL)
        return parse_operands(p, statement) && parse_call_site(p, start);
    if (!accept_suffixes(&p->lexer, statement, &extensions))
        return false;
    add_extensions(&p->tokens, &extensions, &statement->controls);
    if (!parse_operands(p, statement))
        return false;
    if (fxc_padding(statement->opcode, p->operands[first_source].type,
                *extension_token(&extensions, EXTENSION_OFFSETS),
                *extension_token(&extensions, EXTENSION_DIMENSION), &padding))
        buffer_add_word(&p->tokens, padding);
    return true;
}

static bool parse_with_opcode_token(struct parser *p, struct statement *statement)
{
    uint32_t opcode = statement->opcode;
    size_t start = p->tokens.size;
    uint32_t length;

    buffer_add_word(&p->tokens, 0);
    if (opcode_info(opcode)->class == CLASS_DECLARE ? !parse_declaration(p, statement)
                                                    : !parse_instruction(p, statement))
        return false;

    length = (uint32_t)((p->tokens.size - start) / 4);
    if (length <= MAX_SHORT_LENGTH) {
        buffer_set_word(&p->tokens, start, opcode | statement->controls | length << LENGTH_SHIFT);
    } else if (opcode == OP_DCL_FUNCTION_TABLE || opcode == OP_DCL_INTERFACE) {
        buffer_set_word(&p->tokens, start, opcode | statement->controls | BIT_EXTENDED);
        buffer_insert_word(&p->tokens, start + 4, length + 1);
    } else {
        return syntax_error(&p->lexer, statement->at, "the instruction is over 127 tokens long");
    }
    return true;
}

static bool parse_after_mnemonic(struct parser *p, struct statement *statement)
{
    switch (statement->opcode) {
    case PSEUDO_IMMEDIATE_BUFFER:
        return parse_immediate_buffer(p);
    case PSEUDO_PRINTF:
        return parse_message(p, MESSAGE_ID_PRINTF);
    case PSEUDO_ERRORF:
        return parse_message(p, MESSAGE_ID_ERRORF);
    case PSEUDO_DWORD:
        return parse_words(p);
    case PSEUDO_UNDECIPHERABLE:
        return parse_undecipherable(p);
    case OP_CUSTOMDATA:
        return parse_custom_data(p);
    default:
        return parse_with_opcode_token(p, statement);
    }
}

bool parse_statement(struct parser *p, struct statement *statement)
{
    peek(&p->lexer);
    *statement = (struct statement){.at = p->lexer.at};
    return expect_mnemonic(p, &statement->opcode) && parse_after_mnemonic(p, statement)
            && expect_statement_end(&p->lexer);
}
