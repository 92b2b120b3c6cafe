#include "parse/fxc_output.h"

static bool line_has(struct lexer lexer, const char *words)
{
    const char *end = line_end(&lexer);

    for (; lexer.at < end; lexer.at++) {
        if (*lexer.at == *words && accept_prefix(&lexer, words))
            return true;
    }
    return false;
}

/* Releases differ in the product's name and in the years, but not in how the lines start. */
static bool at_banner(struct lexer lexer)
{
    return accept_word(&lexer, "Microsoft") || accept_word(&lexer, "Copyright");
}

/* As in "compilation succeeded; no code produced" and "compilation object save succeeded". */
static bool at_closing_remark(struct lexer lexer)
{
    return accept_word(&lexer, "compilation") && line_has(lexer, "succeeded");
}

bool is_fxc_output(struct lexer lexer, bool in_program, enum header_part *part)
{
    if (*part == HEADER_BYTES && (is_digit(*lexer.at) || *lexer.at == '{' || *lexer.at == '}'))
        return true;
    if (*part == HEADER_BYTES && accept_word(&lexer, "const BYTE"))
        return true;
    if (*part == HEADER_NONE && !in_program && accept_word(&lexer, "# if 0")) {
        *part = HEADER_LISTING;
        return true;
    }
    if (*part == HEADER_LISTING && accept_word(&lexer, "# endif")) {
        *part = HEADER_BYTES;
        return true;
    }
    if (accept_word(&lexer, "# line") || at_closing_remark(lexer))
        return true;
    return !in_program && (at_banner(lexer) || line_has(lexer, "warning X"));
}
