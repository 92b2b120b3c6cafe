#define _POSIX_C_SOURCE 200809L
#include "names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arguments.h"

/* By kind. A count of 0 means that the name has no number. */
static const struct {
    const char *prefix;
    uint32_t count;
} kinds[] = {{"t", UINT32_MAX}, {"u", UINT32_MAX}, {"cb", UINT32_MAX}, {"s", UINT32_MAX},
        {"counter", UINT32_MAX}, {"immediate", 0}, {"instances", 0}, {"v", MAX_ATTRIBUTES},
        {"indices", 0}, {"rt", MAX_TARGETS}, {"depth", 0}, {"stencil", 0},
        {"so", MAX_STREAM_BUFFERS}};

static bool read_number(const char **text, uint32_t limit, uint32_t *number)
{
    char *end;
    unsigned long long value = strtoull(*text, &end, 10);
    bool valid = isdigit((unsigned char)**text) && value < limit;

    *text = end;
    *number = (uint32_t)value;
    return valid;
}

static bool read_suffix(const char *text, struct name *name)
{
    if (kinds[name->kind].count && !read_number(&text, kinds[name->kind].count, &name->index))
        return false;
    if (!*text || name->kind > DXLIFT_CLASS_INSTANCES)
        return !*text;
    if (!strcasecmp(text, ":any")) {
        name->space = DXLIFT_ANY_SPACE;
        return true;
    }
    if (strncasecmp(text, ":space", strlen(":space")))
        return false;
    text += strlen(":space");
    return read_number(&text, DXLIFT_ANY_SPACE, &name->space) && !*text;
}

struct name parse_name(struct test *t, const char *text)
{
    for (uint32_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        size_t length = strlen(kinds[kind].prefix);
        struct name name = {.kind = kind};

        if (!strncasecmp(text, kinds[kind].prefix, length) && read_suffix(text + length, &name))
            return name;
    }
    fail(t, "'%s' is not a name such as t0, u1:space2, cb0 or rt0", text);
}

struct name take_name(struct test *t)
{
    return parse_name(t, take_word(t, "a name such as t0"));
}

uint32_t take_index(struct test *t, enum name_kind kind)
{
    const char *what = format_text(t, "a name such as %s0", kinds[kind].prefix);
    struct name name = parse_name(t, take_word(t, what));

    if (name.kind != kind)
        fail(t, "'%s' needs %s", t->command.name, what);
    return name.index;
}

const char *spell_name(struct test *t, struct name name)
{
    const char *prefix = kinds[name.kind].prefix;

    if (!kinds[name.kind].count)
        return prefix;
    if (name.space)
        return format_text(t, "%s%u:space%u", prefix, name.index, name.space);
    return format_text(t, "%s%u", prefix, name.index);
}

static struct resource **find_link(struct test *t, struct name name)
{
    struct resource **link = &t->resources;

    while (*link && memcmp(&(*link)->name, &name, sizeof(name)))
        link = &(*link)->next;
    return link;
}

const struct resource *find_resource(struct test *t, struct name name)
{
    return *find_link(t, name);
}

const struct view *resource_view(struct test *t, struct name name)
{
    const struct resource *resource = find_resource(t, name);

    if (!resource)
        fail(t, "%s has not been given", spell_name(t, name));
    return &resource->view;
}

struct resource *define_resource(struct test *t, struct name name, struct view view)
{
    struct resource **link = find_link(t, name), *resource = allocate(t, sizeof(*resource));

    if (name.space == DXLIFT_ANY_SPACE || name.kind == DXLIFT_CLASS_IMMEDIATE)
        fail(t, "that name is only for 'bind'");
    *resource = (struct resource){*link ? (*link)->next : NULL, name, view, false};
    *link = resource;
    return resource;
}

void remove_resource(struct test *t, struct name name)
{
    struct resource **link = find_link(t, name);

    if (!*link)
        fail(t, "%s has not been given", spell_name(t, name));
    *link = (*link)->next;
}
