/* Operands: registers and literals, with their indices, components and modifiers. */
#include "parse/parser.h"

enum {
    /* Deeper than the decoder allows, so that its limit can be tested. */
    MAX_WRITTEN_NESTING = 8 * MAX_INDEX_NESTING,
    INDEX_FORM_REGISTER = 2,
    INDEX_FORM_NUMBER_AND_REGISTER = 3,
};

/* An operand while it is being read. */
struct operand_draft {
    struct parsed_operand parsed;
    char role;
    unsigned nesting;
    uint32_t form; /* The low 12 bits of the token. */
    uint32_t index_count;
    uint32_t index_forms;
    uint32_t modifiers; /* enum operand_modifier */
    bool as_mask;
    const char *components; /* Their letters in the text, or NULL. */
};

static bool parse_nested_operand(
        struct parser *p, char role, unsigned nesting, struct parsed_operand *parsed);

bool expect_mask(struct lexer *lexer, uint32_t *mask)
{
    const char *start;

    *mask = 0;
    if (component_number(peek(lexer)) < 0)
        return unexpected(lexer, "components such as xyzw");
    start = lexer->at;
    for (int component; (component = component_number(*lexer->at)) >= 0; lexer->at++) {
        /* People repeat a component, as a swizzle must. Another order would be a shuffle. */
        if (*mask >> component && !(*mask >> component & 1))
            return syntax_error(lexer, start, "a mask names its components in xyzw order");
        *mask |= 1u << component;
    }
    return true;
}

/* One letter selects a component. Two or three repeat the last. */
static bool expect_swizzle(struct lexer *lexer, uint32_t *form)
{
    const char *letters = lexer->at;
    size_t count = 0;

    while (component_number(letters[count]) >= 0)
        count++;
    if (count > 4)
        return syntax_error(lexer, letters, "a swizzle has at most four components");
    *form = count == 1 ? SELECTION_COMPONENT : SELECTION_SWIZZLE;
    for (size_t i = 0; i < (count == 1 ? 1 : 4); i++)
        *form |= (uint32_t)component_number(letters[i < count ? i : count - 1]) << (4 + 2 * i);
    return true;
}

static uint32_t implied_form(const struct operand_draft *draft)
{
    enum register_shape shape = register_syntax(draft->parsed.type)->shape;
    bool declared = draft->role == ROLE_DECLARED;

    if (declared && (draft->parsed.is_range || draft->parsed.type == OPERAND_CONSTANT_BUFFER))
        return SELECTION_SWIZZLE | SWIZZLE_IDENTITY << 4;
    if (shape == SHAPE_NAME || (shape == SHAPE_ID && declared)
            || (shape == SHAPE_RESOURCE && strchr("xAk", draft->role)))
        return SELECTION_NONE;
    if (shape == SHAPE_SCALAR || shape == SHAPE_ID)
        return SELECTION_SCALAR;
    if (draft->as_mask)
        return SELECTION_MASK | 15 << 4;
    return strchr("cgs", draft->role) ? SELECTION_COMPONENT
                                      : SELECTION_SWIZZLE | SWIZZLE_IDENTITY << 4;
}

/* This comes last, because a {mask} note changes what the letters mean. */
static bool select_components(struct lexer *lexer, struct operand_draft *draft)
{
    const char *rest = lexer->at;

    draft->parsed.mask = 15;
    if (!draft->components) {
        draft->form = implied_form(draft);
        return true;
    }
    lexer->at = draft->components;
    if (draft->as_mask ? !expect_mask(lexer, &draft->parsed.mask)
                       : !expect_swizzle(lexer, &draft->form))
        return false;
    if (draft->as_mask)
        draft->form = SELECTION_MASK | draft->parsed.mask << 4;
    else
        draft->parsed.swizzle =
                (draft->form >> 4) * ((draft->form & 15) == SELECTION_COMPONENT ? 0x55 : 1);
    lexer->at = rest;
    return true;
}

static bool skip_components(struct lexer *lexer, struct operand_draft *draft)
{
    if (!accept_char(lexer, '.'))
        return true;
    draft->components = lexer->at;
    while (component_number(*lexer->at) >= 0)
        lexer->at++;
    if (lexer->at != draft->components && !is_alphanumeric(*lexer->at))
        return true;
    lexer->at = draft->components;
    return unexpected(lexer, "components such as xyzw");
}

static bool start_index(struct lexer *lexer, struct operand_draft *draft)
{
    return ++draft->index_count <= 3
            || syntax_error(lexer, lexer->at, "an operand has at most three indices");
}

static bool parse_plain_index(struct parser *p, struct operand_draft *draft)
{
    if (!start_index(&p->lexer, draft) || !expect_number(&p->lexer, 32, &draft->parsed.last_index))
        return false;
    if (draft->index_count == 1)
        draft->parsed.first_index = draft->parsed.last_index;
    buffer_add_word(&p->tokens, draft->parsed.last_index);
    return true;
}

static bool parse_range_end(struct parser *p, struct operand_draft *draft)
{
    draft->parsed.is_range = true;
    if (!accept_char(&p->lexer, '*'))
        return parse_plain_index(p, draft);
    buffer_add_word(&p->tokens, DXLIFT_UNBOUNDED);
    return start_index(&p->lexer, draft);
}

/* r0.x, with an optional number added on either side. */
static bool parse_relative_index(struct parser *p, struct operand_draft *draft)
{
    struct lexer *lexer = &p->lexer;
    size_t start = p->tokens.size;
    uint32_t before = 0, after = 0;
    struct parsed_operand index = {0};
    bool subtract;

    if (!start_index(lexer, draft))
        return false;
    if (is_digit(peek(lexer)) && !(expect_number(lexer, 32, &before) && expect_char(lexer, '+')))
        return false;
    if (!parse_nested_operand(p, ROLE_INDEX, draft->nesting + 1, &index))
        return false;
    if (accept_char(lexer, '+') || peek(lexer) == '-') {
        subtract = accept_char(lexer, '-');
        if (!expect_number(lexer, 32, &after))
            return false;
        after = subtract ? 0 - after : after;
    }

    draft->parsed.last_index = before + after;
    draft->parsed.relative =
            (struct relative_index){index.type, index.last_index, index.swizzle & 3, true};
    if (before + after)
        buffer_insert_word(&p->tokens, start, before + after);
    draft->index_forms |=
            (uint32_t)(before + after ? INDEX_FORM_NUMBER_AND_REGISTER : INDEX_FORM_REGISTER)
            << 3 * (draft->index_count - 1);
    return true;
}

static bool at_plain_index(struct lexer lexer)
{
    if (!is_digit(peek(&lexer)))
        return false;
    while (is_alphanumeric(*lexer.at))
        lexer.at++;
    return peek(&lexer) != '+';
}

/* What follows a range, or an interface's two indices, belongs to the statement. */
static bool takes_more_indices(const struct operand_draft *draft)
{
    return !draft->parsed.is_range && (draft->role != 'i' || draft->index_count < 2);
}

static bool parse_register(struct parser *p, struct operand_draft *draft)
{
    struct lexer *lexer = &p->lexer;

    if (draft->parsed.type == OPERAND_TEMP && (!is_digit(*lexer->at) || draft->role == 'l'))
        add_warning(&p->warnings, lexer->at - 1,
                "this cannot be a temporary; vkd3d-compiler prints r for l#, this, "
                "vInnerCoverage and vCycleCounter");
    if (is_digit(*lexer->at) && !parse_plain_index(p, draft))
        return false;
    while (takes_more_indices(draft) && accept_char(lexer, '[')) {
        if (at_plain_index(*lexer) ? !parse_plain_index(p, draft) : !parse_relative_index(p, draft))
            return false;
        if (draft->role == ROLE_DECLARED && accept_char(lexer, ':') && !parse_range_end(p, draft))
            return false;
        if (!expect_char(lexer, ']'))
            return false;
    }
    return skip_components(lexer, draft);
}

static bool parse_literal(struct parser *p, struct operand_draft *draft)
{
    bool doubles = draft->parsed.type == OPERAND_IMMEDIATE64;
    const char *start = p->lexer.at - 1;
    size_t first = p->tokens.size;
    uint32_t count;

    if (!expect_char(&p->lexer, '(') || !parse_values(p, ')', doubles, &count))
        return false;
    draft->form = count == 1 ? SELECTION_SCALAR : SELECTION_MASK;
    if (doubles)
        return count <= 2
                || syntax_error(&p->lexer, start,
                        "d() takes one or two values; write fractions with a point");
    if (count > 4 || (count > 1 && count < 4 && may_have_decimal_comma(start, count)))
        return syntax_error(
                &p->lexer, start, "l() takes one or four values; write fractions with a point");

    /* People leave out the values that the destination has no use for. */
    buffer_fill(&p->tokens, 0, count > 1 ? 4 * (4 - (size_t)count) : 0);
    draft->parsed.value_count = count;
    for (size_t i = 0; i < count && !buffer_failed(&p->tokens); i++)
        draft->parsed.values[i] = read_u32(p->tokens.data + first + 4 * i);
    return true;
}

static bool expect_register_name(struct lexer *lexer, uint32_t *type)
{
    /* As vkd3d-compiler writes them. */
    static const struct keyword aliases[] = {
            {"primID", OPERAND_PRIMITIVE_ID}, {"vDomainLocation", OPERAND_DOMAIN_POINT}};
    char first = ascii_lower(peek(lexer));

    for (*type = 0; *type < OPERAND_TYPE_LIMIT; ++*type) {
        const char *name = register_syntax(*type)->name;

        if (name[0] != first || !accept_prefix(lexer, name))
            continue;
        if (*type == OPERAND_IMMEDIATE32 && (is_digit(*lexer->at) || *lexer->at == '['))
            *type = OPERAND_LABEL;
        return true;
    }
    for (size_t i = 0; i < ARRAY_SIZE(aliases); i++) {
        *type = aliases[i].value;
        if (accept_prefix(lexer, aliases[i].name))
            return true;
    }
    return unexpected(lexer, "a register or a literal such as l(1)");
}

static bool expect_note(struct lexer *lexer, struct operand_draft *draft)
{
    struct parsed_operand *parsed = &draft->parsed;
    uint32_t converted;

    if (accept_word(lexer, "nonuniform")) {
        draft->modifiers |= MODIFIER_NON_UNIFORM;
    } else if (accept_word(lexer, "mask")) {
        draft->as_mask = true;
    } else if (accept_keyword(lexer, KEYWORDS_PRECISION, &parsed->precision)) {
        /* What the operand is converted to follows from the instruction. */
        return !accept_word(lexer, "as")
                || expect_keyword(lexer, KEYWORDS_PRECISION, 3, &converted);
    } else if (draft->role != ROLE_DECLARED) {
        return unexpected(lexer, "nonuniform, mask or a precision such as min16f");
    } else if (!accept_keyword(lexer, KEYWORDS_TABLE_TYPE, &parsed->component_type)) {
        return unexpected(lexer, "float, int, uint or a precision such as min16f");
    }
    return true;
}

static bool accept_notes(struct lexer *lexer, struct operand_draft *draft)
{
    while (accept_char(lexer, '{')) {
        do {
            if (!expect_note(lexer, draft))
                return false;
            accept_char(lexer, ',');
        } while (!accept_char(lexer, '}'));
    }
    return true;
}

static void finish_operand(struct buffer *tokens, size_t start, const struct operand_draft *draft)
{
    uint32_t extension = (draft->modifiers & (MODIFIER_NEGATE | MODIFIER_ABSOLUTE)) << 6
            | draft->parsed.precision << 14
            | (draft->modifiers & MODIFIER_NON_UNIFORM ? 1u << 17 : 0);

    buffer_set_word(tokens, start,
            draft->form | draft->parsed.type << 12 | draft->index_count << 20
                    | draft->index_forms << 22 | (extension ? BIT_EXTENDED : 0));
    if (extension)
        buffer_insert_word(tokens, start + 4, extension | 1);
}

static bool parse_nested_operand(
        struct parser *p, char role, unsigned nesting, struct parsed_operand *parsed)
{
    struct operand_draft draft = {.parsed.swizzle = SWIZZLE_IDENTITY,
            .role = role,
            .nesting = nesting,
            .as_mask = role_takes_mask(role)};
    struct lexer *lexer = &p->lexer;
    size_t start = p->tokens.size;
    bool is_literal;

    if (nesting > MAX_WRITTEN_NESTING)
        return syntax_error(lexer, lexer->at, "indices are nested too deeply");
    draft.modifiers |= accept_char(lexer, '-') ? MODIFIER_NEGATE : 0;
    draft.modifiers |= accept_char(lexer, '|') ? MODIFIER_ABSOLUTE : 0;
    if (!expect_register_name(lexer, &draft.parsed.type))
        return false;
    is_literal =
            draft.parsed.type == OPERAND_IMMEDIATE32 || draft.parsed.type == OPERAND_IMMEDIATE64;

    buffer_add_word(&p->tokens, 0);
    if (!(is_literal ? parse_literal(p, &draft) : parse_register(p, &draft))
            || !accept_notes(lexer, &draft))
        return false;
    if (draft.modifiers & MODIFIER_ABSOLUTE
            && !(expect_char(lexer, '|') && accept_notes(lexer, &draft)))
        return false;
    if (!is_literal && !select_components(lexer, &draft))
        return false;
    finish_operand(&p->tokens, start, &draft);
    *parsed = draft.parsed;
    return true;
}

bool parse_operand(struct parser *p, char role, struct parsed_operand *operand)
{
    return parse_nested_operand(p, role, 0, operand);
}
