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

/* The lines of a module's disassembly, each ended by a NUL. */
struct listing {
    const char *start;
    const char *end;
};

static struct listing list_module(struct test *t, const struct translation *translation)
{
    char *text = disassemble_module(t, translation), *end = text + strlen(text);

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

void command_spirv(struct test *t)
{
    enum {
        VALID,
        CONTAINS,
        LACKS
    };
    static const char *const checks[] = {"valid", "contains", "lacks", NULL};
    struct translation translation = take_subject(t);
    unsigned check = take_choice(t, "'valid', 'contains' or 'lacks'", checks);
    const char *count = check == CONTAINS ? key_text(t, "count") : NULL;
    uint32_t expected = count ? parse_number(t, count) : 0;
    struct listing listing;

    translate_to_valid(t, &translation);
    if (check == VALID)
        return;
    listing = list_module(t, &translation);
    do
        search(t, listing, take_word(t, "a text"), count || check == LACKS ? &expected : NULL);
    while (peek_word(t));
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
