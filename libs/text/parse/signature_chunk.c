/* Signatures as chunks, laid out as FXC does it. */
#include "dxbc/signature.h"
#include "parse/signatures.h"

enum {
    SIGNATURE_HEADER_SIZE = 8,
    FXC_FILLER = 0xab,
};

struct chunk_form {
    bool has_stream;
    bool has_precision;
    bool is_written;
};

static uint32_t signature_tag(enum signature_kind kind, struct chunk_form form)
{
    static const uint32_t plain[] = {
            TAG('I', 'S', 'G', 'N'), TAG('O', 'S', 'G', 'N'), TAG('P', 'C', 'S', 'G')};

    if (form.has_precision)
        return TAG("IOP"[kind], 'S', 'G', '1');
    return form.has_stream ? TAG('O', 'S', 'G', '5') : plain[kind];
}

static void add_element(struct buffer *out, const struct element *element, struct chunk_form form)
{
    const struct dxlift_signature_element *fields = &element->fields;
    uint32_t used = form.is_written && !element->used_mask_is_raw ? ~fields->used_mask & 15u
                                                                  : fields->used_mask;

    if (form.has_stream)
        buffer_add_word(out, fields->stream);
    buffer_add_word(out, 0);
    buffer_add_word(out, fields->semantic_index);
    buffer_add_word(out, fields->system_value);
    buffer_add_word(out, fields->component_type);
    buffer_add_word(out, fields->reg);
    buffer_add_word(out, fields->mask | used << 8);
    if (form.has_precision)
        buffer_add_word(out, fields->min_precision);
}

/* The distinct semantics so far, sorted, as the numbers of their first elements. */
struct semantic_index {
    uint16_t elements[MAX_SIGNATURE_ELEMENTS];
    size_t count;
};

/* Elements with one semantic share its string. Beyond the limit of a signature, which translation
 * refuses anyway, no more are remembered. */
static size_t first_with_semantic(
        struct semantic_index *known, const struct element *elements, size_t index)
{
    size_t low = 0, high = known->count;

    while (low < high) {
        size_t middle = (low + high) / 2, other = known->elements[middle];
        int order = strcmp(elements[index].fields.semantic, elements[other].fields.semantic);

        if (!order)
            return other;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    if (index < MAX_SIGNATURE_ELEMENTS) {
        memmove(&known->elements[low + 1], &known->elements[low],
                (known->count++ - low) * sizeof(*known->elements));
        known->elements[low] = (uint16_t)index;
    }
    return index;
}

static void add_semantics(
        struct buffer *out, const struct element_list *list, struct chunk_form form)
{
    const struct element *elements = list_elements(list);
    size_t stride = 24 + 4 * (size_t)form.has_stream + 4 * (size_t)form.has_precision;
    size_t first_field = SIGNATURE_HEADER_SIZE + 4 * (size_t)form.has_stream;
    struct semantic_index known = {0};

    for (size_t i = 0; i < list_count(list) && !buffer_failed(out); i++) {
        const char *semantic = elements[i].fields.semantic;
        size_t first = first_with_semantic(&known, elements, i);

        buffer_set_word(out, first_field + i * stride,
                first == i ? (uint32_t)out->size
                           : read_u32(out->data + first_field + first * stride));
        if (first == i)
            buffer_add(out, semantic, strlen(semantic) + 1);
    }
    buffer_fill(out, FXC_FILLER, (0 - out->size) % 4);
}

static struct chunk make_signature_chunk(
        const struct element_list *list, enum signature_kind kind, struct chunk_form form)
{
    struct buffer out = {.arena = list->elements.arena};

    buffer_add_word(&out, (uint32_t)list_count(list));
    buffer_add_word(&out, SIGNATURE_HEADER_SIZE);
    for (size_t i = 0; i < list_count(list); i++)
        add_element(&out, &list_elements(list)[i], form);
    add_semantics(&out, list, form);
    return (struct chunk){
            .data = out.data, .size = (uint32_t)out.size, .tag = signature_tag(kind, form)};
}

uint32_t make_signature_chunks(const struct signatures *signatures, uint32_t version,
        bool min_precision, struct chunk *chunks)
{
    static const enum signature_kind orders[][SIGNATURE_KINDS] = {
            {SIGNATURE_INPUT, SIGNATURE_OUTPUT, SIGNATURE_PATCH},
            {SIGNATURE_INPUT, SIGNATURE_PATCH, SIGNATURE_OUTPUT}};
    unsigned stage = version >> 16;
    bool streams = stage == DXLIFT_STAGE_GEOMETRY && bit_field(version, 4, 4) >= 5;
    uint32_t count = 0;

    for (size_t kind = 0; kind < SIGNATURE_KINDS; kind++) {
        for (size_t i = 0; i < list_count(&signatures->lists[kind]); i++) {
            const struct element *element = &list_elements(&signatures->lists[kind])[i];

            /* Of the other forms, only an output's has a place for the stream. */
            min_precision |= element->fields.min_precision
                    || (element->fields.stream && kind != SIGNATURE_OUTPUT);
            streams |= element->fields.stream != 0;
        }
    }
    for (size_t i = 0; i < SIGNATURE_KINDS; i++) {
        enum signature_kind kind = orders[stage == DXLIFT_STAGE_DOMAIN][i];
        struct chunk_form form = {min_precision || (streams && kind == SIGNATURE_OUTPUT),
                min_precision, signature_is_written(kind, stage)};

        if (kind != SIGNATURE_PATCH || stage_has_patch_constants(stage)
                || signatures->lists[kind].has_table)
            chunks[count++] = make_signature_chunk(&signatures->lists[kind], kind, form);
    }
    return count;
}
