/* Every statement is assembled again as soon as it is printed. One that gives other tokens is
 * printed as its tokens instead, so the round trip holds for whatever the decoder accepts. */
#include "print/disassemble.h"

#include "parse/parser.h"
#include "print/printer.h"

enum {
    /* Direct3D's limit on nesting. Indenting further would make the text's size quadratic. */
    MAX_INDENT_LEVELS = 64,
};

struct disassembler {
    struct printer printer;
    struct parser parser;
    uint32_t depth;
};

static void print_version(struct buffer *text, const struct program *program, uint32_t token)
{
    buffer_add_keyword(text, KEYWORDS_STAGE, program->stage);
    buffer_add_char(text, '_');
    buffer_add_decimal(text, program->major);
    buffer_add_char(text, '_');
    buffer_add_decimal(text, program->minor);
    if (bit_field(token, 8, 8)) {
        buffer_add_string(text, " reserved=");
        buffer_add_decimal(text, bit_field(token, 8, 8));
    }
    buffer_add_char(text, '\n');
}

static void print_indent(struct disassembler *d, enum opcode_class class)
{
    if ((class == CLASS_ELSE || class == CLASS_END) && d->depth)
        d->depth--;
    buffer_fill(&d->printer.text, ' ', 2 * (size_t)min_u32(d->depth, MAX_INDENT_LEVELS));
    if (class == CLASS_IF || class == CLASS_ELSE || class == CLASS_LOOP || class == CLASS_SWITCH)
        d->depth++;
}

static void print_statement(struct printer *p, const struct inst *inst)
{
    if (inst->opcode == OP_CUSTOMDATA)
        print_custom_data(p, inst);
    else if (opcode_info(inst->opcode)->class == CLASS_DECLARE)
        print_declaration(p, inst);
    else
        print_instruction(p, inst);
    buffer_add_char(&p->text, '\n');
}

/* Whether the text from `start` on assembles to these tokens. */
static bool reads_back(struct disassembler *d, size_t start, const uint8_t *tokens, size_t size)
{
    const char *text = (const char *)d->printer.text.data;
    struct parser *parser = &d->parser;
    struct statement statement;
    struct diag ignored;
    bool parsed;

    diag_init(&ignored, NULL);
    parser->lexer = (struct lexer){
            .at = text + start, .end = text + d->printer.text.size, .diag = &ignored};
    parser->tokens.size = 0;
    parsed = parse_statement(parser, &statement);
    parser->lexer.diag = NULL;
    return parsed && parser->tokens.size == size && !memcmp(parser->tokens.data, tokens, size);
}

static void print_exactly(struct disassembler *d, const struct inst *inst, size_t size)
{
    const uint8_t *tokens = d->printer.program->container + inst->offset;
    struct buffer *text = &d->printer.text;
    size_t start;

    print_indent(d, opcode_info(inst->opcode)->class);
    start = text->size;
    print_statement(&d->printer, inst);
    if (buffer_failed(text) || reads_back(d, start, tokens, size))
        return;

    text->size = start;
    buffer_add_string(text, "dword");
    print_words(text, tokens, size / 4);
    buffer_add_string(text, "  // ");
    print_statement(&d->printer, inst);
}

void disassemble_container(
        const struct container *container, struct arena *arena, struct dxlift_text_result *result)
{
    struct program program;
    struct disassembler d = {.printer = {{.arena = arena}, &program},
            .parser.tokens.arena = arena,
            .parser.warnings.list.arena = arena};
    struct buffer *text = &d.printer.text;
    uint32_t end;

    if (!decode_program(&program, container, arena) || !print_signatures(&d.printer, container))
        return;
    if (container->root_signature.data)
        buffer_add_string(
                text, "// Note: the container's root signature is not part of this text.\n");
    print_version(text, &program, read_u32(container->code.data));

    mnemonic_table_init(&d.parser.mnemonics);
    end = container->code.offset + 4 * program.token_count;
    for (uint32_t i = 0; i < program.count && !buffer_failed(text); i++) {
        uint32_t next = i + 1 < program.count ? program.insts[i + 1].offset : end;

        print_exactly(&d, &program.insts[i], next - program.insts[i].offset);
    }

    buffer_add_char(text, 0);
    result->data = buffer_failed(text) ? NULL : arena_alloc_result(arena, text->size);
    if (!result->data)
        return;
    memcpy(result->data, text->data, text->size);
    result->size = text->size - 1;
}
