/* The signature tables in a listing's comments. */
#include "parse/signatures.h"

/* Where the run of printing characters at the cursor ends. */
static const char *column_end(struct lexer lexer)
{
    for (;; lexer.at++) {
        const char *at = lexer.at;

        if (peek(&lexer) == '\n' || lexer.at != at)
            return at;
    }
}

/* A name and a number, and then what could be a mask. */
static bool at_row(struct lexer lexer)
{
    lexer.at = column_end(lexer);
    if (!is_digit(peek(&lexer)))
        return false;
    lexer.at = column_end(lexer);
    if (is_digit(peek(&lexer)) || accept_word(&lexer, "N/A"))
        return true;
    if (component_number(*lexer.at) < 0)
        return false;
    while (component_number(*lexer.at) >= 0)
        lexer.at++;
    return !is_alphanumeric(*lexer.at);
}

static bool accept_stream(struct lexer *lexer, uint32_t *stream)
{
    const char *at = lexer->at + 1;

    if (ascii_lower(*lexer->at) != 'm' || !is_digit(*at))
        return true;
    while (is_digit(*at))
        at++;
    if (*at != ':')
        return true;
    lexer->at++;
    return expect_number(lexer, 32, stream) && expect_char(lexer, ':');
}

bool take_semantic(struct lexer *lexer, const char *end, struct arena *arena, const char **semantic)
{
    char *name = arena_alloc(arena, (size_t)(end - lexer->at) + 1);

    *semantic = name;
    if (!name)
        return false;
    while (lexer->at < end)
        *name++ = (char)take_escaped_byte(lexer);
    *name = 0;
    return true;
}

/* FXC keeps each letter in its own place, so a mask can have blanks inside. */
static bool expect_spaced_mask(struct lexer *lexer, uint8_t *mask)
{
    uint32_t part;

    if (is_digit(peek(lexer))) {
        if (!expect_number(lexer, 8, &part))
            return false;
        *mask = (uint8_t)part;
        return true;
    }
    *mask = 0;
    do {
        if (!expect_mask(lexer, &part))
            return false;
        *mask |= (uint8_t)part;
    } while (component_number(peek(lexer)) >= 0);
    return true;
}

static bool expect_mask_and_register(struct lexer *lexer, struct dxlift_signature_element *fields)
{
    if (!accept_word(lexer, "N/A"))
        return expect_spaced_mask(lexer, &fields->mask) && expect_number(lexer, 32, &fields->reg);
    if (!is_letter(peek(lexer)))
        return unexpected(lexer, "a register such as oDepth");
    /* The name repeats what the system value says. */
    lexer->at = column_end(*lexer);
    fields->mask = 1;
    fields->reg = DXLIFT_NONE;
    return true;
}

bool expect_table_system_value(struct lexer *lexer, uint32_t *value)
{
    bool named = !is_digit(peek(lexer));

    if (!expect_keyword(lexer, KEYWORDS_TABLE_SYSTEM_VALUE, 32, value))
        return false;
    /* FXC prints these from the semantic, and stores none. */
    if (named && *value >= DXLIFT_SV_TARGET)
        *value = DXLIFT_SV_NONE;
    return true;
}

static bool expect_format(struct lexer *lexer, struct dxlift_signature_element *fields)
{
    uint32_t precision = 0;

    if (accept_keyword(lexer, KEYWORDS_PRECISION, &precision))
        fields->component_type = precision_type(precision);
    else if (!expect_keyword(lexer, KEYWORDS_TABLE_TYPE, 32, &fields->component_type)
            || (accept_char(lexer, ':') && !expect_number(lexer, 8, &precision)))
        return false;
    fields->min_precision = (uint8_t)precision;
    return true;
}

static bool accept_used(struct lexer *lexer, bool has_column, struct element *element)
{
    struct dxlift_signature_element *fields = &element->fields;

    if (at_line_end(lexer)) {
        fields->used_mask = has_column ? 0 : fields->mask;
    } else if (accept_word(lexer, "YES")) {
        fields->used_mask = fields->mask;
    } else if (!accept_word(lexer, "NO")) {
        element->used_mask_is_raw = is_digit(*lexer->at);
        return expect_spaced_mask(lexer, &fields->used_mask);
    }
    return true;
}

/* The columns that follow the semantic, up to the format. */
static bool expect_columns(struct lexer *lexer, struct dxlift_signature_element *fields)
{
    return expect_number(lexer, 32, &fields->semantic_index)
            && expect_mask_and_register(lexer, fields)
            && expect_table_system_value(lexer, &fields->system_value)
            && expect_format(lexer, fields);
}

/* A row outside any table, whose type would be lost. */
static bool at_stray_row(struct lexer lexer)
{
    struct dxlift_signature_element fields = {0};
    struct diag unreported;
    struct lexer mask;

    diag_init(&unreported, NULL);
    lexer.diag = &unreported;
    lexer.at = column_end(lexer);
    mask = lexer;
    peek(&mask);
    mask.at = column_end(mask);
    /* Other comments have runs of numbers too. */
    return is_letter(peek(&mask)) && expect_columns(&lexer, &fields)
            && fields.component_type != DXLIFT_COMPONENT_FLOAT;
}

static bool read_row(struct signatures *signatures, struct lexer *lexer)
{
    struct buffer *elements = &signatures->open_table->elements;
    struct element element = {0};
    struct dxlift_signature_element *fields = &element.fields;

    if (!accept_stream(lexer, &fields->stream)
            || !take_semantic(lexer, column_end(*lexer), elements->arena, &fields->semantic)
            || !expect_columns(lexer, fields)
            || !accept_used(lexer, signatures->table_has_heading, &element))
        return false;
    buffer_add(elements, &element, sizeof(element));
    signatures->table_may_end = false;
    return at_line_end(lexer) || unexpected(lexer, "the end of the row");
}

static bool at_title(struct lexer lexer, uint32_t *kind)
{
    if (!accept_keyword(&lexer, KEYWORDS_TABLE_TITLE, kind) || !accept_word(&lexer, "signature"))
        return false;
    accept_char(&lexer, ':');
    return at_line_end(&lexer);
}

bool claim_for_table(struct element_list *list, struct lexer *lexer, const char *at)
{
    if (list->has_table)
        return syntax_error(lexer, at, "this signature already has a table");
    list->has_table = true;
    return true;
}

static bool start_table(struct signatures *signatures, struct lexer *lexer, uint32_t kind)
{
    struct element_list *list = &signatures->lists[kind];

    if (!claim_for_table(list, lexer, lexer->at))
        return false;
    signatures->open_table = list;
    signatures->table_has_heading = false;
    signatures->table_may_end = false;
    return true;
}

bool read_table_line(struct signatures *signatures, struct lexer *lexer, struct warnings *warnings)
{
    uint32_t kind;

    if (peek(lexer) == '\n') {
        signatures->table_may_end = signatures->open_table && list_count(signatures->open_table);
        return true;
    }
    if (at_title(*lexer, &kind))
        return start_table(signatures, lexer, kind);
    if (!signatures->open_table) {
        if (at_row(*lexer) && at_stray_row(*lexer))
            add_warning(warnings, lexer->at,
                    "this row is in no table, so its type is lost; a table needs a title such as "
                    "\"// Input signature:\", and any other comment ends it");
        return true;
    }
    if (at_row(*lexer))
        return read_row(signatures, lexer);

    if (signatures->table_may_end || accept_word(lexer, "no Input")
            || accept_word(lexer, "no Output") || accept_word(lexer, "no Patch Constant"))
        signatures->open_table = NULL;
    else if (accept_word(lexer, "Name Index"))
        signatures->table_has_heading = true;
    else if (*lexer->at != '-')
        return syntax_error(lexer, lexer->at,
                "expected a row such as \"COLOR 0 xyzw 1 NONE float\", or an empty line to end the "
                "signature");
    return true;
}
