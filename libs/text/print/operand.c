/* Operands and the values of literals. */
#include "print/printer.h"

enum {
    MAX_DECIMAL_INTEGER = 10000, /* FXC prints larger ones in hexadecimal. */
};

static void print_integer(struct buffer *text, uint32_t bits)
{
    if (bits <= MAX_DECIMAL_INTEGER) {
        buffer_add_decimal(text, bits);
    } else if (0 - bits <= MAX_DECIMAL_INTEGER) {
        buffer_add_char(text, '-');
        buffer_add_decimal(text, 0 - bits);
    } else {
        buffer_add_hex(text, bits, 8);
    }
}

void print_value(struct buffer *text, uint32_t bits, enum value_style style)
{
    uint32_t exponent = bit_field(bits, 23, 8);
    bool is_ordinary = (exponent && exponent != 255) || bits == float_sign(FLOAT32);

    /* NaNs have payloads to keep, and denormals are nearly always integers. */
    if (style != STYLE_INTEGER && (is_ordinary || (style == STYLE_FLOAT && !bits)))
        buffer_add_float(text, bits, FLOAT32);
    else if (style == STYLE_FLOAT)
        buffer_add_hex(text, bits, 8);
    else
        print_integer(text, bits);
}

static void print_double(struct buffer *text, const uint32_t *words)
{
    uint64_t bits = (uint64_t)words[1] << 32 | words[0];

    if ((bits & float_infinity(FLOAT64)) == float_infinity(FLOAT64)) {
        buffer_add_hex(text, bits, 16);
    } else {
        buffer_add_float(text, bits, FLOAT64);
        buffer_add_char(text, 'l');
    }
}

static enum value_style style_of_role(char role)
{
    if (strchr("fvgn", role))
        return STYLE_FLOAT;
    return strchr("mw", role) ? STYLE_UNTYPED : STYLE_INTEGER;
}

static void print_literal(struct buffer *text, const struct operand *operand, char role)
{
    enum value_style style = style_of_role(role);
    bool doubles = operand->type == OPERAND_IMMEDIATE64;
    unsigned words = (operand->form & 3) == SELECTION_SCALAR ? 1 : 4;

    buffer_add_string(text, doubles ? "d(" : "l(");
    for (unsigned i = 0; i < words; i += 1 + doubles) {
        if (i)
            buffer_add_string(text, style == STYLE_UNTYPED ? "," : ", ");
        if (doubles)
            print_double(text, &operand->literal[i]);
        else
            print_value(text, operand->literal[i], style);
    }
    buffer_add_char(text, ')');
}

void print_mask(struct buffer *text, unsigned mask)
{
    for (unsigned i = 0; i < 4; i++) {
        if (mask >> i & 1)
            buffer_add_char(text, "xyzw"[i]);
    }
}

static void print_components(struct buffer *text, const struct operand *operand, char role)
{
    unsigned selection = operand->form & 15;

    if (selection == SELECTION_SWIZZLE && role != ROLE_DECLARED) {
        buffer_add_char(text, '.');
        for (unsigned i = 0; i < 4; i++)
            buffer_add_char(text, "xyzw"[swizzle_component(operand->swizzle, i)]);
    } else if (selection == SELECTION_COMPONENT || (selection == SELECTION_MASK && operand->mask)) {
        buffer_add_char(text, '.');
        print_mask(text, operand->mask);
    }
}

/* Ranges have names in capitals, and FXC also declares every constant buffer so. */
static void print_register_name(struct printer *p, const struct operand *operand, char role)
{
    bool has_ranges = p->program->major == 5 && p->program->minor == 1;

    if (operand->type == OPERAND_CONSTANT_BUFFER && (has_ranges || role == ROLE_DECLARED))
        buffer_add_string(&p->text, "CB");
    else if (has_ranges && operand->type == OPERAND_RESOURCE)
        buffer_add_char(&p->text, 'T');
    else if (has_ranges && operand->type == OPERAND_SAMPLER)
        buffer_add_char(&p->text, 'S');
    else if (has_ranges && operand->type == OPERAND_UAV)
        buffer_add_char(&p->text, 'U');
    else
        buffer_add_string(&p->text, register_syntax(operand->type)->name);
}

/* Whether the first index is part of the name, as in r0 and cb0[1]. */
static bool has_numbered_name(const struct operand *operand)
{
    switch (operand->type) {
    case OPERAND_IMMEDIATE_BUFFER:
    case OPERAND_THIS:
        return false;
    case OPERAND_INPUT:
    case OPERAND_INPUT_CONTROL_POINT:
    case OPERAND_OUTPUT_CONTROL_POINT:
        return operand->index_count == 1 && !relative_index(operand, 0);
    default:
        return operand->index_count && !relative_index(operand, 0);
    }
}

static void print_index(struct printer *p, const struct operand *operand, unsigned dimension)
{
    const struct operand *relative = relative_index(operand, dimension);

    if (relative) {
        print_operand(p, relative, ROLE_INDEX, operand_precision(relative));
        buffer_add_string(&p->text, " + ");
    }
    buffer_add_decimal(&p->text, operand->index[dimension]);
}

static void print_register(struct printer *p, const struct operand *operand, char role)
{
    unsigned i = 0;

    print_register_name(p, operand, role);
    if (has_numbered_name(operand))
        print_index(p, operand, i++);
    for (; i < operand->index_count; i++) {
        buffer_add_char(&p->text, '[');
        print_index(p, operand, i);
        if (i == 1 && role == ROLE_DECLARED && declares_range(operand)) {
            buffer_add_char(&p->text, ':');
            if (operand->index[++i] == DXLIFT_UNBOUNDED)
                buffer_add_char(&p->text, '*');
            else
                print_index(p, operand, i);
        }
        buffer_add_char(&p->text, ']');
    }
    print_components(&p->text, operand, role);
}

static void print_precision(struct buffer *text, unsigned own, unsigned converted)
{
    if (!own && !converted)
        return;
    buffer_add_string(text, " {");
    buffer_add_keyword(text, KEYWORDS_PRECISION, own);
    if (converted != own) {
        buffer_add_string(text, " as ");
        buffer_add_keyword(text, KEYWORDS_PRECISION, converted);
    }
    buffer_add_char(text, '}');
}

void print_operand(struct printer *p, const struct operand *operand, char role, unsigned precision)
{
    bool is_literal = operand->type == OPERAND_IMMEDIATE32 || operand->type == OPERAND_IMMEDIATE64;
    const char *bar = operand->modifiers & MODIFIER_ABSOLUTE ? "|" : "";

    if (operand->modifiers & MODIFIER_NEGATE)
        buffer_add_char(&p->text, '-');
    buffer_add_string(&p->text, bar);
    if (is_literal)
        print_literal(&p->text, operand, role);
    else
        print_register(p, operand, role);
    buffer_add_string(&p->text, bar);

    print_precision(&p->text, operand_precision(operand), precision);
    if (operand->modifiers & MODIFIER_NON_UNIFORM)
        buffer_add_string(&p->text, " {nonuniform}");
    if (!is_literal && (operand->form & 15) == SELECTION_MASK && !role_takes_mask(role))
        buffer_add_string(&p->text, " {mask}");
}
