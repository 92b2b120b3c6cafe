#define _POSIX_C_SOURCE 200809L
#include "script.h"

#include <dirent.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "text.h"

enum {
    MAX_DEFINE_DEPTH = 16,
    MAX_EXPANDED_LINES = 1 << 20
};

struct lines {
    struct line *items;
    size_t count;
};

struct expansion {
    struct script *script;
    struct lines source;
    size_t position; /* In `source`: definitions before it are in force. */
    size_t steps;
};

static void *checked(void *block)
{
    if (!block) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return block;
}

/* Makes room for one more. The capacity is the power of two that the count has reached. */
static void *grown(void *array, size_t count, size_t item_size)
{
    if (count & (count - 1))
        return array;
    return checked(realloc(array, (count ? 2 * count : 1) * item_size));
}

__attribute__((format(printf, 3, 4))) static void reject(
        struct script *script, unsigned line, const char *format, ...)
{
    va_list arguments;

    if (script->error[0])
        return;
    va_start(arguments, format);
    (void)vsnprintf(script->error, sizeof(script->error), format, arguments);
    va_end(arguments);
    script->error_line = line;
}

static struct lines split_lines(char *text)
{
    struct lines lines = {0};

    for (unsigned number = 1; *text; number++) {
        struct line line = {text, number, indent_of(text) > 0};

        text += strcspn(text, "\r\n");
        if (text[0] == '\r' && text[1] == '\n')
            *text++ = 0;
        if (*text)
            *text++ = 0;
        if (line.text[0] == '#' || !line.text[indent_of(line.text)])
            continue;
        lines.items = grown(lines.items, lines.count, sizeof(line));
        lines.items[lines.count++] = line;
    }
    return lines;
}

static size_t word_length(const char *text)
{
    return strcspn(text, " \t#");
}

static bool is_blank_or_comment(const char *text)
{
    return !text[indent_of(text)] || text[indent_of(text)] == '#';
}

/* The name that a line defines, or NULL. */
static const char *defined_name(const struct line *line)
{
    size_t length = word_length(line->text);

    if (length != strlen("define") || strncasecmp(line->text, "define", length))
        return NULL;
    return line->text + length + indent_of(line->text + length);
}

static const struct line *find_definition(const struct expansion *e, const char *name)
{
    size_t length = word_length(name);

    for (size_t i = e->position; i--;) {
        const char *other = defined_name(&e->source.items[i]);

        if (other && word_length(other) == length && !strncasecmp(other, name, length))
            return &e->source.items[i];
    }
    return NULL;
}

static void expand(struct expansion *e, struct line line, unsigned depth)
{
    const struct line *end = e->source.items + e->source.count, *definition;
    const char *word = line.text + indent_of(line.text);
    struct script *script = e->script;

    if (depth > MAX_DEFINE_DEPTH || ++e->steps > MAX_EXPANDED_LINES)
        reject(script, line.number, "definitions nest too deeply, or make too many lines");
    if (script->error[0])
        return;
    if (word[0] != '$') {
        script->lines = grown(script->lines, script->line_count, sizeof(line));
        script->lines[script->line_count++] = line;
        return;
    }
    definition = find_definition(e, word + 1);
    if (!definition || !is_blank_or_comment(word + word_length(word))) {
        reject(script, line.number, "'%s' is not the name of an earlier 'define'", word);
        return;
    }
    for (const struct line *body = definition + 1; body < end && body->continues; body++) {
        bool nested = indent_of(body->text) > indent_of(definition[1].text);

        expand(e, (struct line){body->text, body->number, line.continues || nested}, depth + 1);
    }
}

static void expand_all(struct script *script)
{
    struct expansion e = {script, split_lines(script->text), 0, 0};
    bool in_definition = false;

    for (; e.position < e.source.count; e.position++) {
        const struct line *line = &e.source.items[e.position];
        const char *name = defined_name(line);

        if (!line->continues)
            in_definition = name != NULL;
        if (name && (!word_length(name) || !is_blank_or_comment(name + word_length(name))))
            reject(script, line->number, "'define' takes one name, and then indented lines");
        if (!in_definition)
            expand(&e, *line, 0);
    }
    free(e.source.items);
}

static bool is_heading(const struct line *line)
{
    return !line->continues && line->text[0] == '[';
}

/* The bracket that closes a heading, or NULL. */
static const char *heading_end(const char *text)
{
    const char *end = strchr(text, ']');

    while (end && !is_blank_or_comment(end + 1))
        end = strchr(end + 1, ']');
    return end;
}

static void check_layout(struct script *script)
{
    bool has_case = false;

    for (size_t i = 0; i < script->line_count; i++) {
        const struct line *line = &script->lines[i];

        if (is_heading(line) && !heading_end(line->text))
            reject(script, line->number, "a case's name must end with ']'");
        if (line->continues && (!i || is_heading(line - 1)) && !is_blank_or_comment(line->text))
            reject(script, line->number, "a command must start in the first column");
        has_case |= is_heading(line);
        script->shared_count += !has_case;
    }
    if (!has_case)
        reject(script, 1, "there is no [case]");
}

static void add_case(struct suite *suite, struct test_case test_case)
{
    suite->cases = grown(suite->cases, suite->case_count, sizeof(test_case));
    suite->cases[suite->case_count++] = test_case;
}

static void add_cases(struct suite *suite, const struct script *script)
{
    if (script->error[0]) {
        add_case(suite, (struct test_case){.script = script, .line = script->error_line});
        return;
    }
    for (size_t i = script->shared_count; i < script->line_count;) {
        const struct line *heading = &script->lines[i++];
        size_t length = (size_t)(heading_end(heading->text) - heading->text) - 1, first = i;

        while (i < script->line_count && !is_heading(&script->lines[i]))
            i++;
        add_case(suite,
                (struct test_case){script, checked(strndup(heading->text + 1, length)),
                        heading->number, first, i});
    }
}

static struct script *add_script(struct suite *suite, const char *path)
{
    struct script *script = checked(calloc(1, sizeof(*script)));

    script->path = checked(strdup(path));
    suite->scripts = grown(suite->scripts, suite->script_count, sizeof(struct script *));
    suite->scripts[suite->script_count++] = script;
    return script;
}

static void add_file(struct suite *suite, const char *path)
{
    struct script *script = add_script(suite, path);
    const char *problem;

    script->text = read_text_file(path, &problem);
    if (script->text) {
        expand_all(script);
        check_layout(script);
    } else {
        reject(script, 0, "%s", problem);
    }
    add_cases(suite, script);
}

static bool is_folder(const char *path)
{
    struct stat status;

    return !stat(path, &status) && S_ISDIR(status.st_mode);
}

static void add_folder(struct suite *suite, const char *folder)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);

    if (count < 0) {
        const char *problem = strerror(errno);
        struct script *script = add_script(suite, folder);

        reject(script, 0, "%s", problem);
        add_cases(suite, script);
    }
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *extension = strrchr(name, '.');
        size_t size = strlen(folder) + strlen(name) + 2;
        char *path = checked(malloc(size));

        (void)snprintf(
                path, size, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
        if (name[0] != '.'
                && (is_folder(path) || (extension && !strcasecmp(extension, ".shader_test"))))
            suite_add(suite, path);
        free(path);
        free(entries[i]);
    }
    free(entries);
}

void suite_add(struct suite *suite, const char *path)
{
    if (is_folder(path))
        add_folder(suite, path);
    else
        add_file(suite, path);
}

static void print_commands(const struct line *line, const struct line *end)
{
    /* Indented lines before any command are comments, and must not join an earlier command. */
    while (line != end && line->continues)
        line++;
    for (; line != end; line++)
        printf("%s%s\n", line->continues ? "    " : "", line->text + indent_of(line->text));
}

bool suite_print(const struct suite *suite, const char *case_filter)
{
    bool usable = true;

    for (size_t i = 0; i < suite->case_count; i++) {
        const struct test_case *test_case = &suite->cases[i];
        const struct script *script = test_case->script;

        if (!test_case->name) {
            fprintf(stderr, "%s:%u: %s\n", script->path, test_case->line, script->error);
            usable = false;
        } else if (!case_filter || strstr(test_case->name, case_filter)) {
            printf("[%s]\n", test_case->name);
            print_commands(script->lines, script->lines + script->shared_count);
            print_commands(script->lines + test_case->first, script->lines + test_case->end);
        }
    }
    return usable;
}

void suite_free(struct suite *suite)
{
    for (size_t i = 0; i < suite->case_count; i++)
        free(suite->cases[i].name);
    for (size_t i = 0; i < suite->script_count; i++) {
        free(suite->scripts[i]->path);
        free(suite->scripts[i]->text);
        free(suite->scripts[i]->lines);
        free(suite->scripts[i]);
    }
    free(suite->cases);
    free(suite->scripts);
    *suite = (struct suite){0};
}
