/* Declarations, printed field by field as declaration_layout() gives them. */
#include "print/printer.h"

struct declaration_words {
    const struct program *program;
    const struct inst *inst;
    uint32_t taken;
};

/* 0 past the end. */
static uint32_t take_word(struct declaration_words *words)
{
    return words->taken < words->inst->words.count
            ? inst_word(words->program, words->inst, words->taken++)
            : 0;
}

static void print_between(
        struct buffer *text, const char *before, uint32_t value, const char *after)
{
    buffer_add_string(text, before);
    buffer_add_decimal(text, value);
    buffer_add_string(text, after);
}

static void print_name_list(
        struct buffer *text, const char *prefix, struct declaration_words *words)
{
    buffer_add_string(text, " = {");
    while (words->taken < words->inst->words.count) {
        uint32_t number = take_word(words);

        print_between(text, prefix, number, words->taken < words->inst->words.count ? ", " : "");
    }
    buffer_add_char(text, '}');
}

static void print_interface_tables(struct buffer *text, struct declaration_words *words)
{
    uint32_t call_sites = take_word(words);

    print_between(text, "[", take_word(words) >> 16, "]");
    print_between(text, "[", call_sites, "]");
    print_name_list(text, "ft", words);
}

static void print_global_flags(struct buffer *text, uint32_t token)
{
    const char *separator = " ";

    for (unsigned bit = 0; bit < 32; bit++) {
        const char *name = keyword_name(KEYWORDS_GLOBAL_FLAG, bit);

        if (name && token >> bit & 1) {
            buffer_add_string(text, separator);
            buffer_add_string(text, name);
            separator = " | ";
        }
    }
}

static void print_sample_count(struct buffer *text, uint32_t token)
{
    uint32_t dimension = bit_field(token, TOKEN_CONTROL_SHIFT, 5);
    uint32_t count = bit_field(token, SAMPLE_COUNT_SHIFT, SAMPLE_COUNT_BITS);

    if (count || dimension == DXLIFT_DIMENSION_2D_MS || dimension == DXLIFT_DIMENSION_2D_MS_ARRAY)
        print_between(text, "(", count, ")");
}

static void print_control(struct buffer *text, const struct control_field *field, uint32_t token)
{
    buffer_add_keyword(text, field->set, bit_field(token, TOKEN_CONTROL_SHIFT, field->bits));
}

static void print_field(struct printer *p, char field, struct declaration_words *words)
{
    const struct inst *inst = words->inst;
    struct buffer *text = &p->text;

    switch (field) {
    case FIELD_OPERAND:
        print_operand(p, inst->operands, ROLE_DECLARED, operand_precision(inst->operands));
        break;
    case FIELD_NUMBER:
        buffer_add_decimal(text, take_word(words));
        break;
    case FIELD_FLOAT:
        buffer_add_string(text, "l(");
        print_value(text, take_word(words), STYLE_FLOAT);
        buffer_add_char(text, ')');
        break;
    case FIELD_SYSTEM_VALUE:
        buffer_add_keyword(text, KEYWORDS_SYSTEM_VALUE, take_word(words));
        break;
    case FIELD_TYPED_OPERAND:
        print_return_type(text, take_word(words));
        buffer_add_char(text, ' ');
        print_field(p, FIELD_OPERAND, words);
        break;
    case FIELD_BUFFER_SIZE:
        if (declares_range(inst->operands))
            print_between(text, "[", take_word(words), "]");
        break;
    case FIELD_SPACE:
        if (declares_range(inst->operands))
            print_between(text, ", space=", take_word(words), "");
        break;
    case FIELD_BODIES:
        take_word(words);
        print_name_list(text, "fb", words);
        break;
    case FIELD_TABLES:
        print_interface_tables(text, words);
        break;
    case FIELD_SUFFIXES:
        print_flag_suffixes(text, inst);
        break;
    case FIELD_GLOBAL_FLAGS:
        print_global_flags(text, inst->token);
        break;
    case FIELD_SAMPLE_COUNT:
        print_sample_count(text, inst->token);
        break;
    case FIELD_CONTROL_POINTS:
        buffer_add_decimal(text, bit_field(inst->token, TOKEN_CONTROL_SHIFT, CONTROL_POINT_BITS));
        break;
    default:
        print_control(text, control_field(field), inst->token);
    }
}

void print_declaration(struct printer *p, const struct inst *inst)
{
    struct declaration_words words = {p->program, inst, 0};

    buffer_add_string(&p->text, opcode_name(inst->opcode));
    for (const char *c = declaration_layout(inst->opcode); *c; c++) {
        if (*c == '%')
            print_field(p, *++c, &words);
        else
            buffer_add_char(&p->text, *c);
    }
}
