/* Custom data: the immediate constant buffer, messages, and blocks that dxlift does not know. */
#include "print/printer.h"

void print_words(struct buffer *text, const uint8_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_add_string(text, i ? ", " : " ");
        buffer_add_hex(text, read_u32(words + 4 * i), 8);
    }
}

static void print_immediate_buffer(struct printer *p, const struct inst *inst)
{
    static const char opening[] = "dcl_immediateConstantBuffer {";

    buffer_add_string(&p->text, opening);
    for (uint32_t i = 0; i < inst->words.count; i++) {
        if (i && i % 4 == 0) {
            buffer_add_string(&p->text, ",\n");
            buffer_fill(&p->text, ' ', sizeof(opening) - 1);
        }
        buffer_add_string(&p->text, i % 4 ? ", " : " { ");
        print_value(&p->text, inst_word(p->program, inst, i), STYLE_UNTYPED);
        if (i % 4 == 3)
            buffer_add_char(&p->text, '}');
    }
    buffer_add_string(&p->text, " }");
}

static void print_string(struct buffer *text, const uint8_t *string, size_t length)
{
    static const char escaped[] = ESCAPED_CHARACTERS;

    buffer_add_char(text, '"');
    for (size_t i = 0; i < length; i++) {
        const char *found = memchr(escaped, string[i], sizeof(escaped) - 1);

        if (found) {
            buffer_add_char(text, '\\');
            buffer_add_char(text, ESCAPE_LETTERS[found - escaped]);
        } else if (string[i] < ' ' || string[i] > '~') {
            buffer_add_escape(text, string[i]);
        } else {
            buffer_add_char(text, (char)string[i]);
        }
    }
    buffer_add_char(text, '"');
}

/* NULL if they are malformed. That is no error, since nothing but the debug layer reads them. */
static struct operand *decode_arguments(struct printer *p, const struct inst *inst, uint32_t count)
{
    struct arena *arena = p->text.arena;
    struct operand *arguments = arena_alloc(arena, count * sizeof(*arguments));

    if (!arguments || buffer_failed(&p->text))
        return NULL;
    if (!count && inst)
        return arguments;
    if (arena->diag->result == DXLIFT_ERROR_INVALID_SHADER)
        diag_init(arena->diag, arena->diag->message);
    return NULL;
}

/* Prints nothing, and returns false, unless the block is well formed. */
static bool print_message(struct printer *p, const struct inst *inst)
{
    uint32_t header[MESSAGE_HEADER_WORDS];
    const struct operand *arguments;
    uint32_t left;

    if (inst->words.count < MESSAGE_HEADER_WORDS)
        return false;
    for (size_t i = 0; i < MESSAGE_HEADER_WORDS; i++)
        header[i] = inst_word(p->program, inst, i);
    left = inst->words.count - MESSAGE_HEADER_WORDS;
    if (header[MESSAGE_OPERAND_WORDS] > left
            || header[MESSAGE_OPERAND_COUNT] > header[MESSAGE_OPERAND_WORDS]
            || header[MESSAGE_STRING_LENGTH] / 4 >= left - header[MESSAGE_OPERAND_WORDS])
        return false;
    arguments = decode_arguments(p, inst, header[MESSAGE_OPERAND_COUNT]);
    if (!arguments)
        return false;

    buffer_add_string(&p->text, header[MESSAGE_ID] == MESSAGE_ID_ERRORF ? "errorf " : "printf ");
    print_string(&p->text,
            p->program->container + inst->words.offset
                    + 4 * ((size_t)MESSAGE_HEADER_WORDS + header[MESSAGE_OPERAND_WORDS]),
            header[MESSAGE_STRING_LENGTH]);
    for (uint32_t i = 0; i < header[MESSAGE_OPERAND_COUNT]; i++) {
        buffer_add_string(&p->text, ", ");
        print_operand(p, &arguments[i], ROLE_MESSAGE_ARGUMENT, operand_precision(&arguments[i]));
    }
    return true;
}

void print_custom_data(struct printer *p, const struct inst *inst)
{
    uint32_t data_class = inst->token >> TOKEN_CONTROL_SHIFT;

    if (data_class == CUSTOM_DATA_IMMEDIATE_BUFFER && inst->words.count % 4 == 0) {
        print_immediate_buffer(p, inst);
    } else if (data_class != CUSTOM_DATA_MESSAGE || !print_message(p, inst)) {
        buffer_add_string(&p->text, "customdata ");
        buffer_add_decimal(&p->text, data_class);
        if (inst->words.count)
            buffer_add_char(&p->text, ',');
        print_words(&p->text, p->program->container + inst->words.offset, inst->words.count);
    }
}
