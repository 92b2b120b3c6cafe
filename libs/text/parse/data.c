/* Statements that hold data: custom data blocks, and tokens given as numbers. */
#include "parse/parser.h"

/* Returns what finish_custom_data() needs. */
static size_t start_custom_data(struct buffer *tokens, uint32_t data_class)
{
    size_t start = tokens->size;

    buffer_add_word(tokens, OP_CUSTOMDATA | data_class << TOKEN_CONTROL_SHIFT);
    buffer_add_word(tokens, 0);
    return start;
}

static void finish_custom_data(struct buffer *tokens, size_t start)
{
    buffer_set_word(tokens, start + 4, (uint32_t)((tokens->size - start) / 4));
}

static bool parse_buffer_row(struct parser *p)
{
    const char *start = p->lexer.at;
    uint32_t count;

    if (!accept_char(&p->lexer, '{'))
        return unexpected(&p->lexer, "'{' or '}'");
    if (!parse_values(p, '}', false, &count))
        return false;
    return count == 4
            || syntax_error(
                    &p->lexer, start, "a row has four values; write fractions with a point");
}

bool parse_immediate_buffer(struct parser *p)
{
    size_t start = start_custom_data(&p->tokens, CUSTOM_DATA_IMMEDIATE_BUFFER);
    struct lexer *lexer = &p->lexer;

    skip_empty_lines(lexer);
    if (!expect_char(lexer, '{'))
        return false;
    for (skip_empty_lines(lexer); !accept_char(lexer, '}'); skip_empty_lines(lexer)) {
        if (!parse_buffer_row(p))
            return false;
        accept_char(lexer, ',');
    }
    finish_custom_data(&p->tokens, start);
    return true;
}

/* FXC does not escape quotes, so only the line's last one can close a string. */
static bool skip_string(struct lexer *lexer, struct lexer *string)
{
    const char *close;

    if (!expect_char(lexer, '"'))
        return false;
    for (close = line_end(lexer); *close != '"';)
        close--;
    if (close < lexer->at)
        return syntax_error(lexer, close, "the string has no closing quote");
    *string = (struct lexer){.at = lexer->at, .end = close};
    lexer->at = close + 1;
    return true;
}

bool parse_message(struct parser *p, uint32_t id)
{
    uint32_t header[MESSAGE_HEADER_WORDS] = {
            [MESSAGE_ID] = id, [MESSAGE_FORMAT] = MESSAGE_FORMAT_PRINTF};
    size_t start = start_custom_data(&p->tokens, CUSTOM_DATA_MESSAGE);
    size_t header_start = p->tokens.size;
    struct lexer string = {0};

    if (!skip_string(&p->lexer, &string))
        return false;
    buffer_fill(&p->tokens, 0, sizeof(header));
    for (; accept_char(&p->lexer, ','); header[MESSAGE_OPERAND_COUNT]++) {
        struct parsed_operand operand;

        if (!parse_operand(p, ROLE_MESSAGE_ARGUMENT, &operand))
            return false;
    }
    header[MESSAGE_OPERAND_WORDS] =
            (uint32_t)((p->tokens.size - header_start - sizeof(header)) / 4);

    for (; string.at < string.end; header[MESSAGE_STRING_LENGTH]++)
        buffer_add_char(&p->tokens, (char)take_escaped_byte(&string));
    buffer_fill(&p->tokens, 0, 4 - header[MESSAGE_STRING_LENGTH] % 4);
    for (size_t i = 0; i < MESSAGE_HEADER_WORDS; i++)
        buffer_set_word(&p->tokens, header_start + 4 * i, header[i]);
    finish_custom_data(&p->tokens, start);
    return true;
}

bool parse_words(struct parser *p)
{
    do {
        uint32_t word;

        if (!expect_number(&p->lexer, 32, &word))
            return false;
        buffer_add_word(&p->tokens, word);
    } while (accept_char(&p->lexer, ','));
    return true;
}

/* Microsoft's disassembler prints this for a block that it does not know, and 3Dmigoto may add the
 * block's tokens. */
bool parse_undecipherable(struct parser *p)
{
    if (!accept_word(&p->lexer, "custom data"))
        return unexpected(&p->lexer, "'custom data'");
    while (!at_statement_end(&p->lexer)) {
        uint32_t word;

        if (!expect_hex_word(&p->lexer, &word))
            return false;
        buffer_add_word(&p->tokens, word);
    }
    return true;
}

bool parse_custom_data(struct parser *p)
{
    uint32_t data_class;
    size_t start;

    if (!expect_number(&p->lexer, 32 - TOKEN_CONTROL_SHIFT, &data_class))
        return false;
    start = start_custom_data(&p->tokens, data_class);
    if (accept_char(&p->lexer, ',') && !parse_words(p))
        return false;
    finish_custom_data(&p->tokens, start);
    return true;
}
