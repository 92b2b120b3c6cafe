/* The checks that translate without running. */
#include <string.h>

#include "arguments.h"
#include "commands.h"
#include "module.h"

static struct translation take_subject(struct test *t)
{
    int stage = take_optional_choice(t, stage_names);
    struct translation translation;

    t->step++;
    t->checked = true;
    /* A shader that does not parse has no stage, and no stage's options matter to it. */
    if (t->last_shader && t->last_shader->container && !t->last_shader->reflection
            && (stage < 0 || t->unparsed))
        return (struct translation){t->last_shader, "last", t->options, NULL};
    if (stage < 0 && t->last_shader && t->last_shader->reflection)
        stage = (int)t->last_shader->reflection->stage;
    translation =
            stage < 0 ? (struct translation){0} : plan_translation(t, (enum dxlift_stage)stage);
    if (!translation.shader || !translation.shader->container)
        fail(t, "there is no such shader for dxlift to translate");
    return translation;
}

/* Whether `line` holds the parts of `pattern` between its stars, in order. */
static bool line_matches(const char *line, const char *pattern)
{
    while (*pattern) {
        size_t length = strcspn(pattern, "*");

        while (*line && strncmp(line, pattern, length))
            line++;
        if (length && !*line)
            return false;
        line += length;
        pattern += length + (pattern[length] == '*');
    }
    return true;
}

/* The lines of a module's disassembly or report, each ended by a NUL. */
struct listing {
    const char *start;
    const char *end;
};

static struct listing split_lines(char *text)
{
    char *end = text + strlen(text);

    for (char *c = text; c < end; c++) {
        if (*c == '\n')
            *c = 0;
    }
    return (struct listing){text, end};
}

/* `expected` may be NULL for any number but 0. */
static void search(
        struct test *t, struct listing listing, const char *pattern, const uint32_t *expected)
{
    const char *example = "";
    uint32_t count = 0;

    for (const char *line = listing.start; line < listing.end; line += strlen(line) + 1) {
        if (line_matches(line, pattern) && !count++)
            example = line;
    }
    if (!count && (!expected || *expected))
        complain(t, "no line of the module holds \"%s\"", pattern);
    else if (expected && count != *expected)
        complain(t, "expected %u lines with \"%s\", got %u, such as: %s", *expected, pattern, count,
                example);
}

static const char *mask_text(struct test *t, unsigned mask)
{
    return format_text(t, "%s%s%s%s", mask & 1 ? "x" : "", mask & 2 ? "y" : "", mask & 4 ? "z" : "",
            mask & 8 ? "w" : "");
}

/* Such as "input TEXCOORD1 r1.zw location=1 first=2 count=2 float vertices=0 stream=0 flat". */
static const char *varying_text(struct test *t, const char *kind, const struct dxlift_varying *v)
{
    static const char *const types[] = {"unknown", "uint", "sint", "float"};
    const char *semantic =
            v->semantic ? format_text(t, "%s%u", v->semantic, v->semantic_index) : "-";
    const char *reg = v->reg == DXLIFT_NONE
            ? "-"
            : format_text(t, "r%u.%s", v->reg, mask_text(t, v->register_mask));
    bool is_builtin = v->location == DXLIFT_NONE;

    return format_text(t, "%s %s %s %s=%u first=%u count=%u %s vertices=%u stream=%u%s%s%s%s", kind,
            semantic, reg, is_builtin ? "builtin" : "location",
            is_builtin ? v->builtin : v->location, v->first_component, v->component_count,
            types[v->component_type], v->vertex_count, v->stream,
            v->flags & DXLIFT_VARYING_PATCH ? " patch" : "",
            v->flags & DXLIFT_VARYING_FLAT ? " flat" : "",
            v->flags & DXLIFT_VARYING_CAPTURE_ONLY ? " capture-only" : "",
            v->flags & DXLIFT_VARYING_EXACT_COPY ? " exact-copy" : "");
}

static struct listing list_report(struct test *t, const struct dxlift_stage_io *io)
{
    const char *text = "";

    for (uint32_t i = 0; i < io->input_count; i++)
        text = format_text(t, "%s%s\n", text, varying_text(t, "input", &io->inputs[i]));
    for (uint32_t i = 0; i < io->output_count; i++)
        text = format_text(t, "%s%s\n", text, varying_text(t, "output", &io->outputs[i]));
    return split_lines(format_text(
            t, "%sprimitives in=%u out=%u\n", text, io->input_primitive, io->output_primitive));
}

/* `expected` is part of the message, or NULL if the module must link with the stage before. */
static void check_link(struct test *t, struct translation *translation, const char *expected)
{
    const struct dxlift_stage_io *io = translation->module->io;
    struct dxlift_options *options = &translation->options;
    struct dxlift_error error;
    enum dxlift_result result;

    if (io->stage == DXLIFT_STAGE_VERTEX) {
        give_attributes(t, options);
        result = dxlift_attributes_link(io, options, &error);
    } else {
        result = dxlift_stages_link(previous_report(t, io->stage), io, options, &error);
    }
    if (!expected && result != DXLIFT_OK)
        complain(t, "the stages do not link: %s", error.message);
    else if (expected && result == DXLIFT_OK)
        complain(t, "the stages link");
    else if (expected && !line_matches(error.message, expected))
        complain(t, "expected \"%s\" in the message: %s", expected, error.message);
}

static void check_warnings(struct test *t, uint64_t warnings)
{
    uint64_t expected = 0, different;

    while (peek_word(t)) {
        const char *name = take_word(t, "a warning");

        if (!find_bit(name, dxlift_warning_name) && strcmp(name, "nothing") != 0)
            fail(t, "'%s' is not a warning of dxlift", name);
        expected |= find_bit(name, dxlift_warning_name);
    }
    different = warnings ^ expected;
    different &= 0 - different;
    if (different)
        complain(t, "the module %s the warning %s", warnings & different ? "has" : "lacks",
                dxlift_warning_name(different));
}

void command_spirv(struct test *t)
{
    enum {
        VALID,
        CONTAINS,
        LACKS,
        REPORTS,
        LINKS,
        MISMATCHES,
        WARNS
    };
    static const char *const checks[] = {
            "valid", "contains", "lacks", "reports", "links", "mismatches", "warns", NULL};
    struct translation translation = take_subject(t);
    unsigned check = take_choice(t, "a check such as 'valid', 'contains' or 'lacks'", checks);
    const char *count = check == CONTAINS || check == REPORTS ? key_text(t, "count") : NULL;
    uint32_t expected = count ? parse_number(t, count) : 0;
    struct listing listing;

    translate_to_valid(t, &translation);
    if (check == WARNS) {
        check_warnings(t, translation.module->warnings);
    } else if (check == LINKS || check == MISMATCHES) {
        check_link(t, &translation, check == LINKS ? NULL : take_word(t, "a text"));
    } else if (check != VALID) {
        listing = check == REPORTS ? list_report(t, translation.module->io)
                                   : split_lines(disassemble_module(t, &translation));
        do
            search(t, listing, take_word(t, "a text"), count || check == LACKS ? &expected : NULL);
        while (peek_word(t));
    }
}

void command_refuse(struct test *t)
{
    /* By enum dxlift_result. */
    static const char *const results[] = {"", "out-of-memory", "invalid-argument",
            "invalid-container", "checksum", "invalid-shader", "dxil", "d3d9", "missing-feature",
            "missing-binding", "limit", NULL};
    struct translation translation = take_subject(t);
    enum dxlift_result expected = take_choice(t, "a result", results);
    enum dxlift_result result = translate(t, &translation);
    const char *message = translation.module->message;

    t->unparsed = NULL;
    if (result != expected)
        fail(t, "expected %s, got %s%s%s", dxlift_result_name(expected), dxlift_result_name(result),
                *message ? ": " : "", message);
    if (!*message)
        complain(t, "the refusal has no message");
    while (peek_word(t)) {
        const char *text = take_word(t, "a text");

        if (!strstr(message, text))
            complain(t, "expected \"%s\" in the message: %s", text, message);
    }
}
