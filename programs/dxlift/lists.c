#include "lists.h"

#include <stdlib.h>
#include <string.h>

#include "paths.h"
#include "terms.h"
#include "values.h"

enum field_form {
    FIELD_NUMBER,
    FIELD_ENUM,
    FIELD_FLAGS, /* Names joined by "+". */
    FIELD_TEXT,
};

/* One NAME=VALUE of an entry. A NULL name ends a table. */
struct field {
    const char *name;
    size_t offset;
    enum field_form form;
    const struct name_table *names;
};

/* `preferred_shapes` is read as a word, like the other members. */
struct binding_fields {
    struct dxlift_binding binding;
    uint32_t preferred_shapes;
};

static const char *const kind_list[] = {"flat", "array", "heap", "root-constants", "address",
        "address-table", "automatic", "vendor-extension"};
static const char *const shape_list[] = {
        "image", "texel-buffer", "storage-buffer", "uniform-buffer"};
static const char *const flag_list[] = {
        "runtime-array", "16-bit-index", "offset-buffer", "indirect-table"};
static const struct name_table kind_names = {kind_list, ARRAY_SIZE(kind_list)};
static const struct name_table shape_names = {shape_list, ARRAY_SIZE(shape_list)};
static const struct name_table flag_names = {flag_list, ARRAY_SIZE(flag_list)};

#define BINDING(member) offsetof(struct binding_fields, binding.member)
#define CAPTURE(member) offsetof(struct dxlift_stream_output_entry, member)

static const struct field binding_fields[] = {
        {"class", BINDING(resource_class), FIELD_ENUM, &class_names},
        {"space", BINDING(space), FIELD_NUMBER, NULL},
        {"register", BINDING(first_register), FIELD_NUMBER, NULL},
        {"count", BINDING(count), FIELD_NUMBER, NULL},
        {"stages", BINDING(stage_mask), FIELD_FLAGS, &stage_names},
        {"shapes", BINDING(shapes), FIELD_FLAGS, &shape_names},
        {"prefer", offsetof(struct binding_fields, preferred_shapes), FIELD_FLAGS, &shape_names},
        {"kind", BINDING(kind), FIELD_ENUM, &kind_names},
        {"flags", BINDING(flags), FIELD_FLAGS, &flag_names},
        {"set", BINDING(set), FIELD_NUMBER, NULL},
        {"binding", BINDING(binding), FIELD_NUMBER, NULL},
        {"element", BINDING(element), FIELD_NUMBER, NULL},
        {"push-offset", BINDING(push_offset), FIELD_NUMBER, NULL},
        {"size", BINDING(size), FIELD_NUMBER, NULL},
        {"dimension", BINDING(dimension), FIELD_ENUM, &dimension_names},
        {"table-offset", BINDING(table_offset), FIELD_NUMBER, NULL},
        {0},
};

static const struct field capture_fields[] = {
        {"semantic", CAPTURE(semantic), FIELD_TEXT, NULL},
        {"index", CAPTURE(semantic_index), FIELD_NUMBER, NULL},
        {"stream", CAPTURE(stream), FIELD_NUMBER, NULL},
        {"first", CAPTURE(first_component), FIELD_NUMBER, NULL},
        {"count", CAPTURE(component_count), FIELD_NUMBER, NULL},
        {"buffer", CAPTURE(buffer), FIELD_NUMBER, NULL},
        {0},
};

static bool read_flags(const char *text, size_t length, struct name_table names, uint32_t *flags)
{
    const char *end = text + length;

    do {
        size_t part = strcspn(text, "+,");
        uint32_t bit;

        if (!read_name(text, part, names, &bit))
            return false;
        *flags |= 1u << bit;
        text += part;
    } while (text++ != end);
    return true;
}

static bool read_field(const struct field *field, const char *text, size_t length, void *member)
{
    switch (field->form) {
    case FIELD_TEXT:
        *(const char **)member = format_text("%.*s", (int)length, text);
        return length > 0;
    case FIELD_ENUM:
        return read_name(text, length, *field->names, member);
    case FIELD_FLAGS:
        return read_flags(text, length, *field->names, member);
    default:
        *(uint32_t *)member = DXLIFT_UNBOUNDED;
        return is_word(text, length, "all") || read_decimal(text, length, member);
    }
}

/* Returns a bit for each field that is given, or 0 for a mistake. */
static uint32_t read_fields(const char *text, const struct field *fields, void *entry)
{
    uint32_t given = 0;

    do {
        size_t length = strcspn(text, ","), name = strcspn(text, "=,"), i = 0;

        while (fields[i].name && !is_word(text, name, fields[i].name))
            i++;
        if (!fields[i].name || name == length || given >> i & 1
                || !read_field(&fields[i], text + name + 1, length - name - 1,
                        (char *)entry + fields[i].offset))
            return 0;
        given |= 1u << i;
        text += length;
    } while (*text++);
    return given;
}

const char *parse_binding(const char *text, void *lists)
{
    struct binding_fields entry = {0};
    struct lists *l = lists;

    if (!(read_fields(text, binding_fields, &entry) & 1))
        return "class=CLASS and other fields that dxlift(1) lists, each once";
    entry.binding.preferred_shapes = (uint16_t)entry.preferred_shapes;
    l->bindings = resize_array(l->bindings, l->binding_count + 1, sizeof(*l->bindings));
    l->bindings[l->binding_count++] = entry.binding;
    return NULL;
}

const char *parse_stream_output(const char *text, void *lists)
{
    struct dxlift_stream_output_entry *entry;
    struct lists *l = lists;

    l->stream_output = resize_array(l->stream_output, l->stream_output_count + 1, sizeof(*entry));
    entry = &l->stream_output[l->stream_output_count++];
    *entry = (struct dxlift_stream_output_entry){0};
    if (!read_fields(text, capture_fields, entry) || !entry->component_count)
        return "count=N, and perhaps semantic, index, stream, first and buffer";
    return NULL;
}

const char *parse_attributes(const char *text, void *lists)
{
    struct lists *l = lists;

    /* One more than the count, since an empty list must not be NULL. */
    l->attributes = resize_array(l->attributes, l->attribute_count + 1, sizeof(*l->attributes));
    if (!strcmp(text, "none"))
        return NULL;
    do {
        size_t length = strcspn(text, ","), digits = strcspn(text, "=,");
        struct dxlift_vertex_attribute attribute = {0};

        if (digits == length || !read_decimal(text, digits, &attribute.location)
                || !read_name(text + digits + 1, length - digits - 1, component_names,
                        &attribute.component_type)
                || !attribute.component_type)
            return "none, or locations and their types, such as 0=float,1=uint,2=sint";
        l->attributes[l->attribute_count++] = attribute;
        l->attributes = resize_array(l->attributes, l->attribute_count + 1, sizeof(attribute));
        text += length;
    } while (*text++);
    return NULL;
}

void lists_free(struct lists *lists)
{
    for (uint32_t i = 0; i < lists->stream_output_count; i++)
        free((char *)lists->stream_output[i].semantic);
    free(lists->bindings);
    free(lists->stream_output);
    free(lists->attributes);
}
