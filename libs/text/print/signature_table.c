/* Signatures, as the tables in FXC's comments. A value that has no name is printed as a number. */
#include "dxbc/signature.h"
#include "print/printer.h"

enum column_width {
    WIDTH_NAME = 20,
    WIDTH_INDEX = 5,
    WIDTH_MASK = 6,
    WIDTH_REGISTER = 8,
    WIDTH_SYSTEM_VALUE = 8,
    WIDTH_FORMAT = 7,
    WIDTH_USED = 6,
};

struct table {
    struct buffer *text;
    size_t column_start;
    bool has_streams;
    bool is_written;
    bool is_pixel_output;
};

/* Aligns what was printed since the last column to the right, with a space before it. */
static void end_column(struct table *table, size_t width)
{
    size_t length = table->text->size - table->column_start;

    buffer_insert(table->text, table->column_start, ' ', 1 + (length < width ? width - length : 0));
    table->column_start = table->text->size;
}

static void print_semantic(struct table *table, const struct dxlift_signature_element *element)
{
    struct buffer *text = table->text;
    size_t start = text->size;

    if (table->has_streams) {
        buffer_add_char(text, 'm');
        buffer_add_decimal(text, element->stream);
        buffer_add_char(text, ':');
    }
    if (!*element->semantic)
        buffer_add_escape(text, 0);
    for (const char *c = element->semantic; *c; c++) {
        if (*c <= ' ' || *c > '~' || *c == '\\' || *c == ':')
            buffer_add_escape(text, (uint8_t)*c);
        else
            buffer_add_char(text, *c);
    }
    if (text->size - start < WIDTH_NAME)
        buffer_fill(text, ' ', WIDTH_NAME - (text->size - start));
    table->column_start = text->size;
}

static void print_spaced_mask(struct buffer *text, unsigned mask)
{
    for (unsigned i = 0; i < 4; i++)
        buffer_add_char(text, (char)(mask >> i & 1 ? "xyzw"[i] : ' '));
}

/* NULL for an element that is printed with a mask and a register number. */
static const char *special_register_name(
        const struct dxlift_signature_element *element, uint32_t system_value)
{
    const struct special_element *special;

    if (element->reg != DXLIFT_NONE || element->mask != 1)
        return NULL;
    for (size_t i = 0; (special = special_element(i)); i++) {
        if (special->system_value == system_value)
            return special->register_name;
    }
    return "special";
}

static void print_mask_and_register(
        struct table *table, const struct dxlift_signature_element *element, const char *special)
{
    if (special)
        buffer_add_string(table->text, "N/A");
    else if (element->mask && element->mask <= 15)
        print_spaced_mask(table->text, element->mask);
    else
        buffer_add_hex(table->text, element->mask, 2);
    end_column(table, WIDTH_MASK);

    if (special)
        buffer_add_string(table->text, special);
    else
        buffer_add_decimal(table->text, element->reg);
    end_column(table, WIDTH_REGISTER);
}

static void print_format(struct buffer *text, const struct dxlift_signature_element *element)
{
    const char *name = keyword_name(KEYWORDS_PRECISION, element->min_precision);

    if (element->min_precision && name
            && precision_type(element->min_precision) == element->component_type) {
        buffer_add_string(text, name);
        return;
    }
    buffer_add_keyword(text, KEYWORDS_TABLE_TYPE, element->component_type);
    if (element->min_precision) {
        buffer_add_char(text, ':');
        buffer_add_decimal(text, element->min_precision);
    }
}

static void print_used(const struct table *table, unsigned stored, bool is_special)
{
    unsigned used = table->is_written ? stored ^ 15 : stored;

    if (used > 15)
        buffer_add_hex(table->text, stored, 2);
    else if (is_special && used <= 1)
        buffer_add_string(table->text, used ? "YES" : "NO");
    else
        print_spaced_mask(table->text, used);
}

static void print_row(struct table *table, const struct dxlift_signature_element *element)
{
    uint32_t system_value = table->is_pixel_output && !element->system_value
            ? pixel_output_system_value(element->semantic)
            : element->system_value;
    const char *special = special_register_name(element, system_value);
    struct buffer *text = table->text;

    buffer_add_string(text, "// ");
    print_semantic(table, element);
    buffer_add_decimal(text, element->semantic_index);
    end_column(table, WIDTH_INDEX);
    print_mask_and_register(table, element, special);

    /* The names of pixel outputs stand for a stored 0. */
    if (element->system_value >= DXLIFT_SV_TARGET)
        buffer_add_decimal(text, system_value);
    else
        buffer_add_keyword(text, KEYWORDS_TABLE_SYSTEM_VALUE, system_value);
    end_column(table, WIDTH_SYSTEM_VALUE);
    print_format(text, element);
    end_column(table, WIDTH_FORMAT);
    print_used(table, element->used_mask, special);
    end_column(table, WIDTH_USED);
    buffer_add_char(text, '\n');
}

static bool print_table(struct printer *p, enum signature_kind kind, const struct chunk *chunk)
{
    unsigned stage = p->program->stage;
    struct table table = {.text = &p->text,
            .is_written = signature_is_written(kind, stage),
            .is_pixel_output = kind == SIGNATURE_OUTPUT && stage == DXLIFT_STAGE_PIXEL};
    struct dxlift_signature_element *elements;
    uint32_t count;

    if (!signature_parse(chunk, p->text.arena, &elements, &count))
        return false;
    if (kind == SIGNATURE_PATCH && !count && !stage_has_patch_constants(stage))
        return true;

    buffer_add_string(&p->text, "//\n// ");
    buffer_add_keyword(&p->text, KEYWORDS_TABLE_TITLE, kind);
    buffer_add_string(&p->text,
            " signature:\n"
            "//\n"
            "// Name                 Index   Mask Register SysValue  Format   Used\n"
            "// -------------------- ----- ------ -------- -------- ------- ------\n");
    for (uint32_t i = 0; i < count; i++)
        table.has_streams |= elements[i].stream != 0;
    for (uint32_t i = 0; i < count; i++)
        print_row(&table, &elements[i]);
    if (!count) {
        buffer_add_string(&p->text, "// no ");
        buffer_add_keyword(&p->text, KEYWORDS_TABLE_TITLE, kind);
        buffer_add_char(&p->text, '\n');
    }
    buffer_add_string(&p->text, "//\n");
    return true;
}

bool print_signatures(struct printer *p, const struct container *container)
{
    return print_table(p, SIGNATURE_PATCH, &container->patch_constants)
            && print_table(p, SIGNATURE_INPUT, &container->inputs)
            && print_table(p, SIGNATURE_OUTPUT, &container->outputs);
}
