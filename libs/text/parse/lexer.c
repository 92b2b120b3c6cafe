#include "parse/lexer.h"

#include <stdio.h>

#include "common/syntax.h"

enum {
    MAX_QUOTED_LENGTH = 32,
    MAX_FIXED_MESSAGE = 96,
};

bool syntax_error(struct lexer *lexer, const char *at, const char *message)
{
    if (lexer->diag->result == DXLIFT_OK)
        lexer->error_at = at;
    return diag_fail(lexer->diag, DXLIFT_ERROR_SYNTAX, 0, "%s", message);
}

/* Whether two neighbouring bytes belong to one word, or to one character outside ASCII. */
static bool belong_together(char a, char b)
{
    return ((is_alphanumeric(a) || a == '_') && (is_alphanumeric(b) || b == '_'))
            || (a & 0x80 && (b & 0xc0) == 0x80);
}

bool unexpected(struct lexer *lexer, const char *expected)
{
    char message[MAX_FIXED_MESSAGE + MAX_QUOTED_LENGTH];
    int length = 1;

    if (peek(lexer) == '<' && !strncmp(lexer->at, "<unhandled", strlen("<unhandled")))
        return syntax_error(lexer, lexer->at,
                "the listing leaves out a value here, which its disassembler could not print");
    if (at_line_end(lexer) || !*lexer->at) {
        (void)snprintf(message, sizeof(message), "expected %s, found %s", expected,
                *lexer->at ? "the end of the line" : "a NUL byte");
    } else {
        while (length < MAX_QUOTED_LENGTH
                && belong_together(lexer->at[length - 1], lexer->at[length]))
            length++;
        (void)snprintf(
                message, sizeof(message), "expected %s, found '%.*s'", expected, length, lexer->at);
    }
    return syntax_error(lexer, lexer->at, message);
}

/* In bytes. Text copied from a web page has no-break and zero-width spaces, and joined files have
 * byte order marks. */
static size_t blank_length(const char *at)
{
    if (*at == ' ' || *at == '\t' || *at == '\f' || *at == '\v')
        return 1;
    if (!(*at & 0x80))
        return 0;
    if (!strncmp(at, "\xc2\xa0", 2))
        return 2;
    return !strncmp(at, "\xe2\x80\x8b", 3) || !strncmp(at, "\xef\xbb\xbf", 3) ? 3 : 0;
}

static const char *after_blanks(const char *at)
{
    for (size_t length; (length = blank_length(at));)
        at += length;
    return at;
}

char peek(struct lexer *lexer)
{
    lexer->at = after_blanks(lexer->at);
    return *lexer->at;
}

bool at_line_end(struct lexer *lexer)
{
    return peek(lexer) == '\n' || (lexer->at[0] == '/' && lexer->at[1] == '/');
}

bool at_statement_end(struct lexer *lexer)
{
    struct lexer rest = *lexer;

    while (peek(&rest) == ';')
        rest.at++;
    if (at_line_end(&rest))
        *lexer = rest;
    return at_line_end(lexer);
}

bool expect_statement_end(struct lexer *lexer)
{
    if (at_statement_end(lexer))
        return true;
    if (*lexer->at == ';')
        return syntax_error(lexer, lexer->at,
                "nothing may follow ';': a statement has its own line, and a comment starts with "
                "//");
    return unexpected(lexer, "the end of the line");
}

const char *line_end(const struct lexer *lexer)
{
    return memchr(lexer->at, '\n', (size_t)(lexer->end - lexer->at));
}

void skip_empty_lines(struct lexer *lexer)
{
    while (at_line_end(lexer)) {
        lexer->at = line_end(lexer);
        if (lexer->at + 1 == lexer->end)
            return;
        lexer->at++;
    }
}

bool accept_char(struct lexer *lexer, char c)
{
    if (ascii_lower(peek(lexer)) != c)
        return false;
    lexer->at++;
    return true;
}

bool expect_char(struct lexer *lexer, char c)
{
    const char quoted[] = {'\'', c, '\'', 0};

    return accept_char(lexer, c) || unexpected(lexer, quoted);
}

/* The bytes that `word` takes if it stands at `start`; otherwise 0. */
static size_t match_word(const char *start, const char *word)
{
    const char *at = start;

    for (const char *c = word; *c; c++) {
        if (*c == '_')
            continue;
        if (*c == ' ') {
            at = after_blanks(at);
            continue;
        }
        if (c != word && *at == '_')
            at++;
        if (ascii_lower(*at++) != ascii_lower(*c))
            return 0;
    }
    return (size_t)(at - start);
}

bool accept_word(struct lexer *lexer, const char *word)
{
    size_t length = peek(lexer) ? match_word(lexer->at, word) : 0;

    if (!length || is_alphanumeric(lexer->at[length]))
        return false;
    lexer->at += length;
    return true;
}

bool accept_prefix(struct lexer *lexer, const char *prefix)
{
    size_t length = peek(lexer) ? match_word(lexer->at, prefix) : 0;

    if (!length || is_letter(lexer->at[length]) || lexer->at[length] == '_')
        return false;
    lexer->at += length;
    return true;
}

bool accept_keyword(struct lexer *lexer, enum keyword_set set, uint32_t *value)
{
    const struct keywords *keywords = keywords_of(set);
    const char *start = after_blanks(lexer->at);
    size_t longest = 0;

    for (uint32_t i = 0; i < keywords->count + keywords->alias_count; i++) {
        struct keyword keyword = i < keywords->count ? (struct keyword){keywords->names[i], i}
                                                     : keywords->aliases[i - keywords->count];
        size_t length = keyword.name ? match_word(start, keyword.name) : 0;

        if (length > longest && !is_alphanumeric(start[length])) {
            longest = length;
            *value = keyword.value;
        }
    }
    lexer->at = start + longest;
    return longest != 0;
}

bool expect_keyword(struct lexer *lexer, enum keyword_set set, unsigned bits, uint32_t *value)
{
    *value = 0;
    if (is_digit(peek(lexer)))
        return expect_number(lexer, bits, value);
    return accept_keyword(lexer, set, value) || unexpected(lexer, keywords_of(set)->what);
}

/* 16 for anything but a hexadecimal digit. */
static unsigned digit_value(char c)
{
    if (is_digit(c))
        return (unsigned)(c - '0');
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'f' ? (unsigned)(ascii_lower(c) - 'a' + 10)
                                                          : 16;
}

bool at_hex_number(const struct lexer *lexer)
{
    return lexer->at[0] == '0' && ascii_lower(lexer->at[1]) == 'x'
            && digit_value(lexer->at[2]) < 16;
}

static COLD bool number_too_large(struct lexer *lexer, const char *at, unsigned bits)
{
    char message[MAX_FIXED_MESSAGE];

    (void)snprintf(message, sizeof(message), "the number does not fit in %u bits", bits);
    return syntax_error(lexer, at, message);
}

static bool expect_digits(struct lexer *lexer, unsigned base, unsigned bits, uint64_t *value)
{
    uint64_t limit = UINT64_MAX >> (64 - bits);
    const char *start;

    *value = 0;
    if (digit_value(peek(lexer)) >= base)
        return unexpected(lexer, "a number");
    start = lexer->at;
    if (at_hex_number(lexer)) {
        base = 16;
        lexer->at += 2;
    }
    for (unsigned digit; (digit = digit_value(*lexer->at)) < base; lexer->at++) {
        if (digit > limit || (*value && *value > (limit - digit) / base))
            return number_too_large(lexer, start, bits);
        *value = *value * base + digit;
    }
    return true;
}

bool expect_wide_number(struct lexer *lexer, unsigned bits, uint64_t *value)
{
    return expect_digits(lexer, 10, bits, value);
}

bool expect_hex_word(struct lexer *lexer, uint32_t *value)
{
    uint64_t wide;
    bool found = expect_digits(lexer, 16, 32, &wide);

    *value = (uint32_t)wide;
    return found;
}

bool expect_number(struct lexer *lexer, unsigned bits, uint32_t *value)
{
    uint64_t wide;
    bool found = expect_wide_number(lexer, bits, &wide);

    *value = (uint32_t)wide;
    return found;
}

int component_number(char letter)
{
    static const char letters[] = "xyzwrgba";
    const char *found = memchr(letters, ascii_lower(letter), sizeof(letters) - 1);

    return found ? (int)(found - letters) & 3 : -1;
}

uint8_t take_escaped_byte(struct lexer *lexer)
{
    static const char letters[] = ESCAPE_LETTERS;
    const char *at = lexer->at++;
    const char *letter;

    if (*at != '\\')
        return (uint8_t)*at;
    if (ascii_lower(at[1]) == 'x' && digit_value(at[2]) < 16 && digit_value(at[3]) < 16) {
        lexer->at += 3;
        return (uint8_t)(digit_value(at[2]) << 4 | digit_value(at[3]));
    }
    letter = memchr(letters, at[1], sizeof(letters) - 1);
    if (!letter)
        return '\\';
    lexer->at++;
    return (uint8_t)ESCAPED_CHARACTERS[letter - letters];
}
