/* The commands that describe the pipeline to dxlift: its state, stream output and linked stages. */
#include <ctype.h>
#include <string.h>

#include "arguments.h"
#include "commands.h"
#include "names.h"
#include "translate.h"

void take_pipeline_options(struct test *t)
{
    /* By enum dxlift_primitive. */
    static const char *const primitives[] = {"none", "point", "line", "triangle", "", "",
            "line-adjacency", "triangle-adjacency", NULL};
    static const char *const inputs[] = {"declared", "point", "line", "triangle", "", "",
            "line-adjacency", "triangle-adjacency", NULL};
    struct dxlift_options *options = &t->options;

    update_number(t, "flat-inputs", &options->flat_inputs);
    update_number(t, "per-primitive-inputs", &options->per_primitive_inputs);
    options->input_primitive = key_choice(t, "input-primitive", inputs, options->input_primitive);
    options->point_size = (float)key_real(t, "point-size", options->point_size);
    options->max_tess_factor = (float)key_real(t, "max-tess-factor", options->max_tess_factor);
    update_number(t, "patch-location", &options->patch_location);
    for (unsigned i = 0; i < MAX_STREAM_BUFFERS; i++)
        update_number(t, format_text(t, "so%u-stride", i), &options->stream_output_strides[i]);
    options->rasterized_stream =
            key_number_or(t, "rasterized-stream", "none", options->rasterized_stream);
    options->pass_through_primitive =
            key_choice(t, "pass-through", primitives, options->pass_through_primitive);
}

void command_swizzle(struct test *t)
{
    uint8_t *swizzle = t->options.output_swizzles[take_index(t, NAME_TARGET)];
    const char *letters = take_word(t, "four of x, y, z and w");

    if (strlen(letters) != 4)
        fail(t, "a swizzle has four letters");
    for (unsigned i = 0; i < 4; i++)
        swizzle[i] = (uint8_t)(DXLIFT_SWIZZLE_X + parse_component(t, letters[i]));
}

/* Splits TEXCOORD1 into its name and its index. */
static const char *take_semantic(struct test *t, uint32_t *index)
{
    const char *text = take_word(t, "a semantic");
    int length = (int)strlen(text);

    while (length && isdigit((unsigned char)text[length - 1]))
        length--;
    *index = text[length] ? parse_number(t, text + length) : 0;
    return format_text(t, "%.*s", length, text);
}

void command_capture(struct test *t)
{
    struct dxlift_stream_output_entry entry = {.buffer = take_index(t, NAME_STREAM)};

    if (!take_flag(t, "gap"))
        entry.semantic = take_semantic(t, &entry.semantic_index);
    entry.component_count = required_number(t, "count");
    entry.first_component = key_number(t, "first", 0);
    entry.stream = key_number(t, "stream", 0);
    if (t->capture_count == MAX_CAPTURES)
        fail(t, "there are more than %d stream output entries", MAX_CAPTURES);
    t->captures[t->capture_count++] = entry;
}

static struct dxlift_signature_element take_element(struct test *t)
{
    static const char *const types[] = {"", "uint", "sint", "float", NULL};
    struct dxlift_signature_element element = {0};
    const char *text, *dot;

    element.semantic = take_semantic(t, &element.semantic_index);
    text = take_word(t, "a register such as o1.xy");
    dot = strchr(text, '.');
    if (tolower((unsigned char)text[0]) != 'o' || !dot)
        fail(t, "'%s' is not a register such as o1.xy", text);
    element.reg = parse_number(t, format_text(t, "%.*s", (int)(dot - text) - 1, text + 1));
    element.mask = element.used_mask = (uint8_t)parse_mask(t, dot + 1);
    element.component_type = take_choice(t, "a type", types);
    element.stream = key_number(t, "stream", 0);
    element.system_value = key_number(t, "system-value", 0);
    return element;
}

static void link_signature(struct test *t, struct explicit_link *link, enum dxlift_stage stage)
{
    const struct shader *previous = t->shaders[stage_before(t, stage)];
    const struct dxlift_signature *outputs;

    if (stage == DXLIFT_STAGE_VERTEX || !previous || !previous->reflection)
        fail(t, "no shader with a signature comes before the %s stage", stage_names[stage]);
    outputs = &previous->reflection->outputs;
    if (outputs->count > MAX_LINKED_ELEMENTS)
        fail(t, "there are more than %d elements", MAX_LINKED_ELEMENTS);
    for (link->count = 0; link->count < outputs->count; link->count++)
        link->elements[link->count] = outputs->elements[link->count];
}

void command_link(struct test *t)
{
    struct explicit_link *link;
    enum dxlift_stage stage;

    if (!peek_word(t)) {
        t->link_all = true;
        return;
    }
    stage = take_choice(t, "a stage", stage_names);
    link = &t->links[stage];
    link->given = true;
    if (take_flag(t, "reflected")) {
        link_signature(t, link, stage);
    } else if (peek_word(t)) {
        if (link->count == MAX_LINKED_ELEMENTS)
            fail(t, "there are more than %d elements", MAX_LINKED_ELEMENTS);
        link->elements[link->count++] = take_element(t);
    }
}
