#include "document.h"

#include <float.h>
#include <stdio.h>

static struct level *innermost(struct document *d)
{
    return &d->levels[d->depth - 1];
}

static bool is_on_one_line(enum nesting nesting)
{
    return nesting == NEST_ROW || nesting == NEST_VALUES;
}

static void start_json_member(struct document *d, const char *key)
{
    const struct level *level = innermost(d);

    if (!is_on_one_line(level->nesting))
        printf("%s\n%*s", level->empty ? "" : ",", 2 * d->depth, "");
    else if (!level->empty)
        fputs(", ", stdout);
    if (key)
        printf("\"%s\": ", key);
}

static bool is_in_row(const struct document *d, int depth)
{
    return depth > 0 && d->levels[depth - 1].nesting == NEST_ROW;
}

/* `has_lines` tells that the value continues on the lines below. */
static void start_text_member(struct document *d, const char *key, bool has_lines)
{
    const struct level *level = innermost(d);

    if (level->nesting == NEST_VALUES) {
        if (!level->empty)
            putchar(is_in_row(d, d->depth - 1) ? ',' : ' ');
    } else if (level->nesting == NEST_ROW) {
        printf(has_lines ? "%s%s:" : "%s%s=", level->empty ? "" : " ", key);
    } else {
        if (d->depth > 1 || !level->empty)
            putchar('\n');
        printf("%*s", 2 * (d->depth - 1), "");
        if (key)
            printf(has_lines ? "%s:" : "%s: ", key);
    }
}

static void start_member(struct document *d, const char *key, bool has_lines)
{
    if (d->json)
        start_json_member(d, key);
    else
        start_text_member(d, key, has_lines);
    innermost(d)->empty = false;
}

static bool is_list(enum nesting nesting)
{
    return nesting == NEST_ROWS || nesting == NEST_VALUES;
}

void put_open(struct document *d, const char *key, enum nesting nesting)
{
    if (d->depth)
        start_member(d, key, !is_on_one_line(nesting));
    if (d->json)
        putchar(is_list(nesting) ? '[' : '{');
    d->levels[d->depth++] = (struct level){nesting, true};
}

void put_close(struct document *d)
{
    struct level level = d->levels[--d->depth];

    if (d->json) {
        if (!level.empty && !is_on_one_line(level.nesting))
            printf("\n%*s", 2 * d->depth, "");
        putchar(is_list(level.nesting) ? ']' : '}');
    } else if (level.empty) {
        fputs(is_on_one_line(level.nesting) ? "none" : " none", stdout);
    }
    if (!d->depth)
        putchar('\n');
}

void put_string(struct document *d, const char *key, const char *text)
{
    bool space_separates = !d->json && is_on_one_line(innermost(d)->nesting);

    start_member(d, key, false);
    if (d->json)
        putchar('"');
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c == '\\' || (*c == '"' && d->json))
            printf("\\%c", *c);
        else if (*c < ' ' || *c > '~' || (*c == ' ' && space_separates))
            printf(d->json ? "\\u%04x" : "\\x%02x", *c);
        else
            putchar(*c);
    }
    if (d->json)
        putchar('"');
}

void put_number(struct document *d, const char *key, uint32_t number)
{
    start_member(d, key, false);
    printf("%u", number);
}

void put_bool(struct document *d, const char *key, bool value)
{
    start_member(d, key, false);
    fputs(value ? "true" : "false", stdout);
}

void put_float(struct document *d, const char *key, float number)
{
    start_member(d, key, false);
    if (d->json && !(number >= -FLT_MAX && number <= FLT_MAX))
        fputs("null", stdout);
    else
        printf("%.9g", (double)number);
}

void put_number_or(struct document *d, const char *key, uint32_t number, const char *word)
{
    if (number != UINT32_MAX) {
        put_number(d, key, number);
        return;
    }
    start_member(d, key, false);
    fputs(d->json ? "null" : word, stdout);
}

static void put_name(struct document *d, const char *key, uint32_t index, struct name_table table,
        uint32_t value)
{
    char number[16];

    snprintf(number, sizeof(number), "%#x", value);
    put_string(d, key, index < table.count && table.names[index] ? table.names[index] : number);
}

void put_enum(struct document *d, const char *key, uint32_t value, struct name_table table)
{
    put_name(d, key, value, table, value);
}

void put_flags(struct document *d, const char *key, uint32_t flags, struct name_table table)
{
    put_open(d, key, NEST_VALUES);
    for (uint32_t bit = 0; bit < 32; bit++) {
        if (flags >> bit & 1)
            put_name(d, NULL, bit, table, 1u << bit);
    }
    put_close(d);
}

void put_bits(
        struct document *d, const char *key, uint64_t bits, const char *(*name_of)(uint64_t bit))
{
    put_open(d, key, NEST_VALUES);
    for (uint64_t bit = 1; bit; bit <<= 1) {
        if (bits & bit && name_of(bit))
            put_string(d, NULL, name_of(bit));
    }
    put_close(d);
}
