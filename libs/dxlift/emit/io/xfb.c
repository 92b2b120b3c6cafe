#include "emit/io/xfb.h"

enum {
    BUFFER_COUNT = 4
};

struct buffer_layout {
    uint32_t stride;
    uint32_t used; /* The bytes that the entries so far take. */
};

static const struct varying *find_captured(
        struct emitter *e, const struct dxlift_stream_output_entry *entry)
{
    const struct io_file *file = &e->shader->outputs;

    for (uint32_t i = 0; i < file->count; i++) {
        const struct varying *varying = &file->varyings[i];
        const struct dxlift_signature_element *element = varying->element;

        if (!element || varying->stream != entry->stream
                || element->semantic_index != entry->semantic_index
                || !equal_without_case(element->semantic, entry->semantic))
            continue;
        if (entry->first_component + entry->component_count <= mask_count(varying->mask))
            return varying;
        BAD_OPTION(e, "stream output takes components past the end of %.40s, index %u",
                entry->semantic, entry->semantic_index);
        return NULL;
    }
    BAD_OPTION(e, "stream output takes %.40s, index %u, which stream %u of the shader lacks",
            entry->semantic, entry->semantic_index, entry->stream);
    return NULL;
}

/* A variable has one place in one buffer, so a part or a repeat of it needs a variable too. */
static uint32_t captured_variable(struct emitter *e, const struct varying *varying,
        const struct dxlift_stream_output_entry *entry, bool *is_taken)
{
    unsigned mask = mask_of(entry->component_count)
            << (lowest_bit(varying->mask) + entry->first_component);
    uint32_t variable = mask == varying->mask && !*is_taken ? whole_output_variable(e, varying) : 0;
    const struct location location = {SpvStorageClassOutput, e->io.free_location,
            mask_of(entry->component_count), component_type(varying->component_type), 0, false};

    if (variable) {
        *is_taken = true;
        return variable;
    }
    variable = declare_stream_location(e, varying->stream, &location);
    e->io.xfb_outputs[e->io.xfb_output_count++] =
            (struct xfb_output){varying, variable, (uint8_t)mask};
    return variable;
}

static void choose_strides(const struct dxlift_options *options, struct buffer_layout *buffers)
{
    for (uint32_t i = 0; i < options->stream_output_count; i++)
        buffers[options->stream_output[i].buffer].stride +=
                4 * options->stream_output[i].component_count;
    for (unsigned i = 0; i < BUFFER_COUNT; i++) {
        if (options->stream_output_strides[i])
            buffers[i].stride = options->stream_output_strides[i];
    }
}

bool declare_stream_output(struct emitter *e)
{
    const struct dxlift_options *options = e->options;
    const struct io_file *file = &e->shader->outputs;
    struct buffer_layout buffers[BUFFER_COUNT] = {{0}};
    bool *is_taken = arena_zalloc(e->arena, file->count * sizeof(*is_taken));

    e->io.xfb_outputs =
            arena_alloc(e->arena, options->stream_output_count * sizeof(*e->io.xfb_outputs));
    if (!is_taken || !e->io.xfb_outputs)
        return false;
    require(e, CAP_TRANSFORM_FEEDBACK);
    SPV_MODE(&e->spv, e->entry_point, SpvExecutionModeXfb);
    choose_strides(options, buffers);
    /* Past every register, so that no input of the next stage can match by accident. */
    e->io.free_location = max_u32(e->io.free_location, file->register_limit);

    for (uint32_t i = 0; i < options->stream_output_count; i++) {
        const struct dxlift_stream_output_entry *entry = &options->stream_output[i];
        struct buffer_layout *buffer = &buffers[entry->buffer];

        if (entry->semantic && entry->component_count) {
            const struct varying *varying = find_captured(e, entry);
            uint32_t variable;

            if (!varying)
                return false;
            variable = captured_variable(e, varying, entry, &is_taken[varying - file->varyings]);
            SPV_DECORATE(&e->spv, variable, SpvDecorationXfbBuffer, entry->buffer);
            SPV_DECORATE(&e->spv, variable, SpvDecorationXfbStride, buffer->stride);
            SPV_DECORATE(&e->spv, variable, SpvDecorationOffset, buffer->used);
        }
        buffer->used += 4 * entry->component_count;
    }
    return true;
}
