#include "parse/assemble.h"

#include "parse/encoding.h"
#include "parse/fxc_output.h"
#include "parse/signatures.h"

enum {
    FLAG_RAW_BUFFERS = 1 << 14,
    FLAG_MIN_PRECISION = 1 << 16,
    FIRST_DXBC_MODEL = 4,
};

struct assembler {
    struct parser parser;
    struct signatures signatures;
    struct usage usage;
    enum header_part header_part;
    uint32_t version; /* The program's first token; 0 before its line. */
    uint32_t global_flags;
    bool uses_debug_layer;
    const char *level9_at; /* The Direct3D 9 program that is being skipped, or NULL. */
};

static bool at_version(struct lexer lexer)
{
    uint32_t stage;

    return accept_keyword(&lexer, KEYWORDS_STAGE, &stage) && accept_char(&lexer, '_')
            && is_digit(*lexer.at);
}

static bool read_version(struct assembler *a)
{
    struct lexer *lexer = &a->parser.lexer;
    const char *start = lexer->at;
    uint32_t stage, major, minor, reserved = 0;

    if (!expect_keyword(lexer, KEYWORDS_STAGE, 16, &stage) || !expect_char(lexer, '_')
            || !expect_number(lexer, 4, &major))
        return false;
    /* A listing for feature level 9 shows the shader twice, in the older bytecode first. */
    if (major < FIRST_DXBC_MODEL) {
        a->level9_at = start;
        return true;
    }
    if (!expect_char(lexer, '_') || !expect_number(lexer, 4, &minor))
        return false;
    if (accept_word(lexer, "reserved")
            && !(expect_char(lexer, '=') && expect_number(lexer, 8, &reserved)))
        return false;
    a->version = stage << 16 | reserved << 8 | major << 4 | minor;
    buffer_add_word(&a->parser.tokens, a->version);
    buffer_add_word(&a->parser.tokens, 0);
    return expect_statement_end(lexer);
}

/* 3Dmigoto keeps HLSL in files that are named like its listings. */
static bool at_hlsl(struct lexer lexer)
{
    static const char *const openers[] = {"cbuffer", "struct", "Texture2D", "SamplerState", "void",
            "float4", "# define", "# include"};

    for (size_t i = 0; i < ARRAY_SIZE(openers); i++) {
        if (accept_word(&lexer, openers[i]))
            return true;
    }
    return false;
}

static bool read_before_version(struct assembler *a)
{
    struct lexer *lexer = &a->parser.lexer;

    if (at_version(*lexer))
        return read_version(a);
    if (!strncmp(lexer->at, "DXBC", 4))
        return syntax_error(lexer, lexer->at, "this is a compiled shader, not assembly text");
    if (!a->level9_at && at_hlsl(*lexer))
        return syntax_error(lexer, lexer->at, "this is HLSL source, not assembly text");
    return a->level9_at || unexpected(lexer, "a shader model such as ps_5_0");
}

/* FXC's /Ni and /No put a number and an offset before an instruction, and then a colon. */
static void skip_numbering(struct lexer *lexer)
{
    struct lexer rest = *lexer;

    while (is_digit(peek(&rest))) {
        while (is_alphanumeric(*rest.at))
            rest.at++;
        if (accept_char(&rest, ':'))
            *lexer = rest;
    }
}

static bool read_statement(struct assembler *a)
{
    struct statement statement;

    skip_numbering(&a->parser.lexer);
    if (!parse_statement(&a->parser, &statement))
        return false;
    note_usage(&a->usage, &statement, a->parser.operands);
    note_statement(&a->signatures, &statement);
    if (statement.opcode == OP_DCL_GLOBAL_FLAGS)
        a->global_flags |= statement.controls;
    a->uses_debug_layer |= statement.opcode == OP_ABORT || statement.opcode == PSEUDO_PRINTF
            || statement.opcode == PSEUDO_ERRORF;
    return true;
}

static bool read_line(struct assembler *a)
{
    struct lexer *lexer = &a->parser.lexer;

    if (at_statement_end(lexer)) {
        lexer->at += *lexer->at == '/' ? 2 : 0;
        return read_table_line(&a->signatures, lexer, &a->parser.warnings);
    }
    a->signatures.open_table = NULL;
    if (is_fxc_output(*lexer, a->version, &a->header_part))
        return true;
    if (a->header_part == HEADER_BYTES)
        return unexpected(lexer, "the end of the header, which must hold one shader");
    if (*lexer->at == '.' && a->version)
        return read_section_line(&a->signatures, lexer);
    return a->version ? read_statement(a) : read_before_version(a);
}

static bool read_lines(struct assembler *a)
{
    struct lexer *lexer = &a->parser.lexer;
    const char *start = lexer->at;

    for (; lexer->at != lexer->end; lexer->at = line_end(lexer) + 1) {
        if (!read_line(a) || buffer_failed(&a->parser.tokens))
            return false;
    }
    if (a->version)
        return true;
    if (a->level9_at)
        return syntax_error(lexer, a->level9_at,
                "this is Direct3D 9 assembly; dxlift reads shader models 4.0 to 5.1");
    return syntax_error(lexer, start, "the text has no shader model such as ps_5_0");
}

/* FXC uses the older tag for whatever Direct3D 10 can run. */
static uint32_t code_tag(const struct assembler *a)
{
    bool needs_11 = bit_field(a->version, 4, 4) > FIRST_DXBC_MODEL
            || a->version >> 16 == DXLIFT_STAGE_COMPUTE
            || a->global_flags & (FLAG_RAW_BUFFERS | FLAG_MIN_PRECISION);

    return needs_11 ? TAG('S', 'H', 'E', 'X') : TAG('S', 'H', 'D', 'R');
}

static void write_result(struct assembler *a, const char *text, struct dxlift_text_result *result)
{
    struct buffer *tokens = &a->parser.tokens;
    struct chunk chunks[SIGNATURE_KINDS + 1];
    uint32_t count = make_signature_chunks(
            &a->signatures, a->version, a->global_flags & FLAG_MIN_PRECISION, chunks);
    size_t size, warnings = warning_count(&a->parser.warnings);

    if (buffer_failed(tokens))
        return;
    buffer_set_word(tokens, 4, (uint32_t)(tokens->size / 4));
    chunks[count++] = (struct chunk){
            .data = tokens->data, .size = (uint32_t)tokens->size, .tag = code_tag(a)};
    size = container_size(chunks, count);
    if (size > MAX_CONTAINER_SIZE || tokens->size > MAX_CONTAINER_SIZE) {
        diag_fail(tokens->arena->diag, DXLIFT_ERROR_LIMIT, 0,
                "the container would be over the limit of %d bytes", MAX_CONTAINER_SIZE);
        return;
    }
    result->data =
            arena_alloc_result(tokens->arena, size + warnings * sizeof(struct dxlift_text_warning));
    if (!result->data)
        return;
    result->size = size;
    container_write(
            result->data, chunks, count, a->uses_debug_layer ? CHECKSUM_DEBUG : CHECKSUM_RETAIL);
    result->warning_count = warnings;
    write_warnings(&a->parser.warnings, text, warnings_after_container(result));
}

void assemble_text(
        const void *text, size_t size, struct arena *arena, struct dxlift_text_result *result)
{
    struct assembler a = {.parser.tokens.arena = arena,
            .parser.warnings.list.arena = arena,
            .signatures.statements.arena = arena};
    struct lexer *lexer = &a.parser.lexer;
    struct buffer source = {.arena = arena};
    const char *start, *open_comment;

    if (!normalize_text(text, size, &source))
        return;
    start = (const char *)source.data;
    *lexer = (struct lexer){.at = start, .end = start + source.size, .diag = arena->diag};
    mnemonic_table_init(&a.parser.mnemonics);
    for (size_t kind = 0; kind < SIGNATURE_KINDS; kind++)
        a.signatures.lists[kind].elements.arena = arena;

    open_comment = blank_block_comments(&source);
    if (open_comment) {
        syntax_error(lexer, open_comment, "this comment is not closed");
    } else if (read_lines(&a) && derive_signatures(&a.signatures, a.version >> 16, lexer)) {
        finish_usage(&a.usage);
        check_signature_types(&a.signatures, &a.usage, &a.parser.warnings);
        write_result(&a, start, result);
    }
    if (lexer->error_at) {
        result->line = result->column = 1;
        advance_position(start, lexer->error_at, &result->line, &result->column);
    }
}
