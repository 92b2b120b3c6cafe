#define _POSIX_C_SOURCE 200809L
#include "arguments.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *const stage_names[] = {
        "pixel", "vertex", "geometry", "hull", "domain", "compute", NULL};
const char *const target_names[] = {
        "", "vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "vulkan1.4", NULL};
const char *const comparison_names[] = {"never", "less", "equal", "less-equal", "greater",
        "not-equal", "greater-equal", "always", NULL};
const char *const on_off[] = {"off", "on", NULL};

struct words {
    struct word *items;
    size_t count;
    size_t first_value; /* 0 until the lone '=' has been seen. */
};

static void split_line(struct test *t, const struct line *line, struct words *words)
{
    char *text = format_text(t, "%s", line->text);

    t->line = line->number;
    for (;;) {
        struct word word = {.line = line->number};
        size_t length;
        bool last;

        text += strspn(text, words->first_value ? " \t,()" : " \t");
        if (!*text || *text == '#')
            return;
        word.quoted = *text == '"';
        text += word.quoted;
        length = strcspn(text, word.quoted ? "\"" : words->first_value ? " \t#,()" : " \t#\"");
        /* KEY="VALUE" loses its quotes, so that a path may hold spaces. */
        if (!word.quoted && text[length] == '"') {
            memmove(text + 1, text, length);
            text++;
            length += strcspn(text + length, "\"");
            if (!text[length])
                fail(t, "a quotation mark is missing");
        }
        if (word.quoted && !text[length])
            fail(t, "a quotation mark is missing");
        last = !text[length] || text[length] == '#';
        text[length] = 0;
        word.text = text;

        if (!word.quoted && words->count && !words->first_value && !strcmp(text, "="))
            words->first_value = words->count;
        else
            words->items[words->count++] = word;
        if (last)
            return;
        text += length + 1;
    }
}

void read_command(struct test *t, const struct line *lines, size_t count)
{
    struct command *command = &t->command;
    struct words words = {0};
    size_t capacity = 0;

    for (size_t i = 0; i < count; i++)
        capacity += strlen(lines[i].text) / 2 + 1;
    words.items = allocate(t, capacity * sizeof(*words.items));
    for (size_t i = 0; i < count && !(words.count && !strcasecmp(words.items->text, "shader")); i++)
        split_line(t, &lines[i], &words);

    t->line = lines->number;
    *command = (struct command){.lines = lines, .line_count = count};
    if (!words.count)
        return;
    command->name = words.items->text;
    command->arguments = words.items + 1;
    command->argument_count = (words.first_value ? words.first_value : words.count) - 1;
    if (words.first_value) {
        command->values = words.items + words.first_value;
        command->value_count = words.count - words.first_value;
    }
}

void end_arguments(struct test *t)
{
    const struct command *command = &t->command;

    for (size_t i = 0; i < command->argument_count; i++) {
        if (!command->arguments[i].taken) {
            t->line = command->arguments[i].line;
            fail(t, "'%s' does not take '%s' here", command->name, command->arguments[i].text);
        }
    }
    if (command->values)
        fail(t, "'%s' takes no values", command->name);
}

static struct word *next_word(struct test *t)
{
    for (size_t i = 0; i < t->command.argument_count; i++) {
        struct word *word = &t->command.arguments[i];

        if (!word->taken && (word->quoted || !strchr(word->text, '=')))
            return word;
    }
    return NULL;
}

const char *peek_word(struct test *t)
{
    const struct word *word = next_word(t);

    return word ? word->text : NULL;
}

const char *take_word(struct test *t, const char *what)
{
    struct word *word = next_word(t);

    if (!word)
        fail(t, "'%s' needs %s", t->command.name, what);
    word->taken = true;
    return word->text;
}

/* Takes the argument that is `name` followed by `after`, and returns the rest of it. */
static const char *take_named(struct test *t, const char *name, char after)
{
    size_t length = strlen(name);

    for (size_t i = 0; i < t->command.argument_count; i++) {
        struct word *word = &t->command.arguments[i];

        if (!word->taken && !word->quoted && !strncasecmp(word->text, name, length)
                && word->text[length] == after) {
            word->taken = true;
            return word->text + length + (after != 0);
        }
    }
    return NULL;
}

bool take_flag(struct test *t, const char *flag)
{
    return take_named(t, flag, 0) != NULL;
}

int take_optional_choice(struct test *t, const char *const *choices)
{
    struct word *word = next_word(t);
    int choice = word && !word->quoted ? find_choice(word->text, choices) : -1;

    if (choice >= 0)
        word->taken = true;
    return choice;
}

unsigned take_choice(struct test *t, const char *what, const char *const *choices)
{
    return parse_choice(t, take_word(t, what), choices);
}

const char *key_text(struct test *t, const char *key)
{
    return take_named(t, key, '=');
}

const char *required_key(struct test *t, const char *key)
{
    const char *text = key_text(t, key);

    if (!text)
        fail(t, "'%s' needs %s=", t->command.name, key);
    return text;
}

uint32_t key_number(struct test *t, const char *key, uint32_t fallback)
{
    const char *text = key_text(t, key);

    return text ? parse_number(t, text) : fallback;
}

uint32_t key_number_or(struct test *t, const char *key, const char *word, uint32_t fallback)
{
    const char *text = key_text(t, key);

    if (!text)
        return fallback;
    return strcasecmp(text, word) ? parse_number(t, text) : UINT32_MAX;
}

double key_real(struct test *t, const char *key, double fallback)
{
    const char *text = key_text(t, key);

    return text ? parse_real(t, text) : fallback;
}

unsigned key_choice(struct test *t, const char *key, const char *const *choices, unsigned fallback)
{
    const char *text = key_text(t, key);

    return text ? parse_choice(t, text, choices) : fallback;
}

uint32_t key_choices(struct test *t, const char *key, const char *const *choices)
{
    uint32_t bits = 0;

    for (const char *text = key_text(t, key); text;) {
        int length = (int)strcspn(text, ",");

        bits |= 1u << parse_choice(t, format_text(t, "%.*s", length, text), choices);
        text = text[length] ? text + length + 1 : NULL;
    }
    return bits;
}

uint32_t parse_number(struct test *t, const char *text)
{
    char *end;
    long long number = strtoll(text, &end, strncasecmp(text, "0x", 2) ? 10 : 16);

    if (end == text || *end || number < INT32_MIN || number > UINT32_MAX)
        fail(t, "'%s' is not a 32-bit integer", text);
    return (uint32_t)number;
}

double parse_real(struct test *t, const char *text)
{
    char *end;
    double number = strtod(text, &end);

    if (end == text || *end)
        fail(t, "'%s' is not a number", text);
    return number;
}

unsigned parse_numbers(
        struct test *t, const char *text, char separator, uint32_t *numbers, unsigned most)
{
    const char *rest = text;

    for (unsigned count = 0; count < most && isdigit((unsigned char)*rest);) {
        char *end;
        unsigned long long number = strtoull(rest, &end, 10);

        if (number > UINT32_MAX || (*end && tolower((unsigned char)*end) != separator))
            break;
        numbers[count++] = (uint32_t)number;
        if (!*end)
            return count;
        rest = end + 1;
    }
    fail(t, "expected up to %u numbers with '%c' between them, not '%s'", most, separator, text);
}

struct dxlift_descriptor_slot parse_slot(struct test *t, const char *text)
{
    uint32_t numbers[2];

    if (parse_numbers(t, text, '.', numbers, 2) != 2)
        fail(t, "expected SET.BINDING, not '%s'", text);
    return (struct dxlift_descriptor_slot){numbers[0], numbers[1]};
}

unsigned parse_choice(struct test *t, const char *text, const char *const *choices)
{
    int choice = find_choice(text, choices);
    const char *list = "";

    if (choice >= 0)
        return (unsigned)choice;
    for (; *choices; choices++) {
        if (**choices)
            list = format_text(t, "%s%s%s", list, *list ? ", " : "", *choices);
    }
    fail(t, "'%s' is not one of: %s", text, list);
}

unsigned parse_component(struct test *t, char letter)
{
    static const char *const letters[] = {"x", "y", "z", "w", NULL};

    return parse_choice(t, format_text(t, "%c", letter), letters);
}

unsigned parse_mask(struct test *t, const char *text)
{
    unsigned mask = 0;

    for (; *text; text++)
        mask |= 1u << parse_component(t, *text);
    return mask;
}

int find_choice(const char *text, const char *const *choices)
{
    for (int i = 0; *text && choices[i]; i++) {
        if (!strcasecmp(choices[i], text))
            return i;
    }
    return -1;
}

uint64_t find_bit(const char *text, const char *(*name_of)(uint64_t))
{
    for (uint64_t bit = 1; bit; bit <<= 1) {
        if (name_of(bit) && !strcasecmp(name_of(bit), text))
            return bit;
    }
    return 0;
}

void update_number(struct test *t, const char *key, uint32_t *number)
{
    *number = key_number(t, key, *number);
}

uint32_t required_number(struct test *t, const char *key)
{
    return parse_number(t, required_key(t, key));
}
