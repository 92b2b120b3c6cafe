/* The numbers of l(...), d(...) and the immediate constant buffer. */
#include "parse/parser.h"

enum {
    /* Far outside every format's range, and beyond what the digits of one text can make up for. */
    MAX_WRITTEN_EXPONENT = 1000000000,
    DECIMAL_COMMA_DIGITS = 6,
};

struct number_style {
    struct float_format format;
    bool always_float;  /* Whether 1 means 1.0. */
    bool decimal_comma; /* Whether 1,500000 is one number. */
};

static bool at_decimal_point(const char *at, const struct number_style *style)
{
    if (*at != ',' || !style->decimal_comma)
        return *at == '.';
    for (int i = 1; i <= DECIMAL_COMMA_DIGITS; i++) {
        if (!is_digit(at[i]))
            return false;
    }
    return true;
}

/* Also the spellings of Microsoft's C library, which FXC prints, and vkd3d-compiler's doubles. */
static bool accept_special(struct lexer *lexer, struct float_format format, uint64_t *bits)
{
    static const struct {
        const char *name;
        uint8_t top_fraction_bits;
    } specials[] = {{"inf", 0}, {"infinity", 0}, {"nan", 2}, {"infl", 0}, {"nanl", 2},
            {"1.#INF", 0}, {"1.#QNAN", 2}, {"1.#IND", 2}, {"1.#SNAN", 1}};

    for (size_t i = 0; i < ARRAY_SIZE(specials); i++) {
        if (!accept_prefix(lexer, specials[i].name))
            continue;
        while (*lexer->at == '0')
            lexer->at++;
        lexer->at += ascii_lower(*lexer->at) == 'l';
        *bits = float_infinity(format)
                | (uint64_t)specials[i].top_fraction_bits << (format.fraction_bits - 2);
        return true;
    }
    return false;
}

/* Returns the number of digits taken, leading zeros included. */
static int64_t take_digits(struct lexer *lexer, struct decimal *decimal, int64_t *leading_zeros)
{
    const char *start = lexer->at;

    for (; is_digit(*lexer->at); lexer->at++) {
        uint8_t digit = (uint8_t)(*lexer->at - '0');

        if (!digit && !decimal->count)
            ++*leading_zeros;
        else if (decimal->count < MAX_DECIMAL_DIGITS)
            decimal->digits[decimal->count++] = digit;
        else if (digit) /* This far out, it only matters that the rest is not zero. */
            decimal->digits[MAX_DECIMAL_DIGITS - 1] = 1;
    }
    return lexer->at - start;
}

static int64_t take_exponent(struct lexer *lexer)
{
    const char *at = lexer->at;
    int64_t exponent = 0;
    bool negative;

    if (ascii_lower(*at++) != 'e')
        return 0;
    negative = *at == '-';
    at += negative || *at == '+';
    for (; is_digit(*at); lexer->at = ++at) {
        if (exponent <= MAX_WRITTEN_EXPONENT)
            exponent = exponent * 10 + (*at - '0');
    }
    return negative ? -exponent : exponent;
}

static bool expect_fraction(struct lexer *lexer, const struct number_style *style, uint64_t *bits)
{
    const char *start = lexer->at;
    int64_t leading_zeros = 0, point;
    struct decimal decimal;

    decimal.count = 0;
    point = take_digits(lexer, &decimal, &leading_zeros);
    if (at_decimal_point(lexer->at, style)) {
        lexer->at++;
        take_digits(lexer, &decimal, &leading_zeros);
    }
    point += take_exponent(lexer) - leading_zeros;
    decimal.point = (int)(point < INT16_MIN ? INT16_MIN : point > INT16_MAX ? INT16_MAX : point);
    *bits = decimal_to_bits(&decimal, style->format);
    if (ascii_lower(*lexer->at) == 'f' || ascii_lower(*lexer->at) == 'l')
        lexer->at++;
    return *bits != float_infinity(style->format)
            || syntax_error(lexer, start, "the number is too large; infinity is written inf");
}

static bool at_integer(const struct lexer *lexer, const struct number_style *style)
{
    const char *at = lexer->at;

    if (at_hex_number(lexer))
        return true;
    while (is_digit(*at))
        at++;
    return at != lexer->at && !style->always_float && !at_decimal_point(at, style)
            && ascii_lower(*at) != 'e' && ascii_lower(*at) != 'f';
}

static bool expect_value(struct lexer *lexer, const struct number_style *style, uint64_t *bits)
{
    uint64_t sign = float_sign(style->format);
    bool negative = accept_char(lexer, '-');
    const char *start;

    if (!negative)
        accept_char(lexer, '+');
    peek(lexer);
    start = lexer->at;
    if (at_integer(lexer, style)) {
        if (!expect_wide_number(lexer, sign >> 32 ? 64 : 32, bits))
            return false;
        if (negative && *bits > sign)
            return syntax_error(lexer, start, "the number is below the least signed integer");
        *bits = negative ? 0 - *bits : *bits;
        return true;
    }
    if (!accept_special(lexer, style->format, bits)) {
        if (!is_digit(start[*start == '.']))
            return unexpected(lexer, "a number");
        if (!expect_fraction(lexer, style, bits))
            return false;
    }
    *bits |= negative ? sign : 0;
    return true;
}

static size_t count_commas(const char *at, char closer)
{
    size_t commas = 0;

    for (; *at != closer && *at != '\n'; at++)
        commas += *at == ',';
    return commas;
}

bool may_have_decimal_comma(const char *at, uint32_t count)
{
    static const struct number_style style = {.decimal_comma = true};
    bool has_point = false, has_bare_comma = false;

    for (; *at != ')'; at++) {
        if (is_digit(*at) && at[1] == ',' && at_decimal_point(at + 1, &style))
            return true;
        has_point |= *at == '.';
        has_bare_comma |= is_digit(*at) && at[1] == ',' && is_digit(at[2]);
    }
    return count == 2 && has_bare_comma && !has_point;
}

/* FXC's /Lx and 3Dmigoto print a double's bits as two words, the low one first. */
static bool accept_double_halves(struct lexer *lexer, uint64_t *bits)
{
    struct lexer rest = *lexer;
    struct diag unreported;
    uint32_t halves[2];

    diag_init(&unreported, NULL);
    rest.diag = &unreported;
    for (size_t i = 0; i < 2; i++) {
        if ((i && !accept_char(&rest, ',')) || !peek(&rest) || !at_hex_number(&rest)
                || !expect_number(&rest, 32, &halves[i]))
            return false;
    }
    *bits = (uint64_t)halves[1] << 32 | halves[0];
    lexer->at = rest.at;
    return true;
}

bool parse_values(struct parser *p, char closer, bool doubles, uint32_t *count)
{
    /* A decimal comma, or a double in halves, gives a literal more commas than it should have. */
    size_t commas = count_commas(p->lexer.at, closer);
    bool odd_commas = doubles ? commas > 1 : commas != 3;
    struct number_style style = {doubles ? FLOAT64 : FLOAT32, doubles, odd_commas};

    *count = 0;
    do {
        uint64_t bits = 0;

        if (!(doubles && odd_commas && accept_double_halves(&p->lexer, &bits))
                && !expect_value(&p->lexer, &style, &bits))
            return false;
        buffer_add_word(&p->tokens, (uint32_t)bits);
        if (doubles)
            buffer_add_word(&p->tokens, (uint32_t)(bits >> 32));
        ++*count;
    } while (accept_char(&p->lexer, ','));
    return expect_char(&p->lexer, closer);
}

bool parse_float(struct parser *p)
{
    struct number_style style = {FLOAT32, true, true};
    uint64_t bits = 0;

    if (!expect_value(&p->lexer, &style, &bits))
        return false;
    buffer_add_word(&p->tokens, (uint32_t)bits);
    return true;
}
