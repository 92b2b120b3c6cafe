/* A cursor in text whose every line ends with '\n'.
 *
 * accept_*() take what they name if it comes next, and say whether they did; expect_*() report a
 * syntax error instead. Both skip blanks first, and neither leaves the line. Words match without
 * regard to letter case or to underscores inside them. */
#ifndef DXLIFT_TEXT_LEXER_H
#define DXLIFT_TEXT_LEXER_H

#include "common/keywords.h"

struct lexer {
    const char *at;
    const char *end;
    const char *error_at; /* Of the first syntax error. */
    struct diag *diag;
};

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

static inline bool is_alphanumeric(char c)
{
    return is_letter(c) || is_digit(c);
}

/* These return false. The second says what it expected and what stands at the cursor. */
INTERNAL COLD bool syntax_error(struct lexer *lexer, const char *at, const char *message);
INTERNAL COLD bool unexpected(struct lexer *lexer, const char *expected);

/* Skips blanks, and returns the next character without taking it. */
INTERNAL char peek(struct lexer *lexer);
/* Whether nothing but a comment is left on the line. */
INTERNAL bool at_line_end(struct lexer *lexer);
/* The same, but it also takes the semicolon that people who write HLSL put last. */
INTERNAL bool at_statement_end(struct lexer *lexer);
INTERNAL bool expect_statement_end(struct lexer *lexer);
INTERNAL const char *line_end(const struct lexer *lexer);
/* Moves to the next thing that is not a blank, a comment or a line end, or to the text's end. */
INTERNAL void skip_empty_lines(struct lexer *lexer);

INTERNAL bool accept_char(struct lexer *lexer, char c);
INTERNAL bool expect_char(struct lexer *lexer, char c);

/* A word must not go on with a letter or a digit. A space in it stands for any blanks. */
INTERNAL bool accept_word(struct lexer *lexer, const char *word);
/* As in r0 or fb2: only a letter must not follow. */
INTERNAL bool accept_prefix(struct lexer *lexer, const char *prefix);
/* Takes the longest name of the set. */
INTERNAL bool accept_keyword(struct lexer *lexer, enum keyword_set set, uint32_t *value);
/* A name, or a number of at most `bits` bits. */
INTERNAL bool expect_keyword(
        struct lexer *lexer, enum keyword_set set, unsigned bits, uint32_t *value);

/* Decimal, or hexadecimal after 0x, of at most `bits` bits. */
INTERNAL bool expect_wide_number(struct lexer *lexer, unsigned bits, uint64_t *value);
INTERNAL bool expect_number(struct lexer *lexer, unsigned bits, uint32_t *value);
/* Hexadecimal, with or without 0x. */
INTERNAL bool expect_hex_word(struct lexer *lexer, uint32_t *value);
INTERNAL bool at_hex_number(const struct lexer *lexer);

/* The number of a component's letter, or -1. */
INTERNAL int component_number(char letter);

/* Takes one byte of a string or a semantic name, which may be written as an escape. */
INTERNAL uint8_t take_escaped_byte(struct lexer *lexer);

#endif
