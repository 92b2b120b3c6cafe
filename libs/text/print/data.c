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

/* The decoder reads whole programs, and tells where a declaration's operand ends. So it is given
 * one dcl_input made of these words. Returns the number that it took, or 0 on failure. */
static size_t decode_argument(
        const uint8_t *words, size_t count, struct operand *argument, struct arena *arena)
{
    enum {
        HEADER_SIZE = 12,
        VERSION_PS_5_0 = 0x50
    };
    uint32_t length = count < MAX_SHORT_LENGTH ? (uint32_t)count + 1 : MAX_SHORT_LENGTH;
    uint8_t code[HEADER_SIZE + 4 * MAX_SHORT_LENGTH];
    struct container container = {.data = code, .code = {.data = code, .size = sizeof(code)}};
    struct program program;

    write_u32(code, VERSION_PS_5_0);
    write_u32(code + 4, 2 + length);
    write_u32(code + 8, OP_DCL_INPUT | length << LENGTH_SHIFT);
    memcpy(code + HEADER_SIZE, words, 4 * ((size_t)length - 1));
    if (!decode_program(&program, &container, arena))
        return 0;
    *argument = program.insts->operands[0];
    return (program.insts->words.offset - HEADER_SIZE) / 4;
}

/* It stops at a malformed one. That is no error, since only the debug layer reads messages. */
static void print_arguments(struct printer *p, const uint8_t *words, size_t count)
{
    struct arena *arena = p->text.arena;

    while (count && !buffer_failed(&p->text)) {
        struct operand argument;
        size_t taken = decode_argument(words, count, &argument, arena);

        if (!taken) {
            if (arena->diag->result == DXLIFT_ERROR_INVALID_SHADER)
                diag_init(arena->diag, arena->diag->message);
            return;
        }
        buffer_add_string(&p->text, ", ");
        print_operand(p, &argument, ROLE_MESSAGE_ARGUMENT, operand_precision(&argument));
        words += 4 * taken;
        count -= taken;
    }
}

/* Prints nothing, and returns false, unless the block holds all that its header states. */
static bool print_message(struct printer *p, const struct inst *inst)
{
    const uint8_t *arguments;
    uint32_t left, argument_words, length;

    if (inst->words.count < MESSAGE_HEADER_WORDS)
        return false;
    left = inst->words.count - MESSAGE_HEADER_WORDS;
    argument_words = inst_word(p->program, inst, MESSAGE_OPERAND_WORDS);
    length = inst_word(p->program, inst, MESSAGE_STRING_LENGTH);
    if (argument_words > left || length / 4 >= left - argument_words)
        return false;

    arguments = p->program->container + inst->words.offset + 4 * MESSAGE_HEADER_WORDS;
    buffer_add_string(&p->text,
            inst_word(p->program, inst, MESSAGE_ID) == MESSAGE_ID_ERRORF ? "errorf " : "printf ");
    print_string(&p->text, arguments + 4 * (size_t)argument_words, length);
    print_arguments(p, arguments, argument_words);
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
