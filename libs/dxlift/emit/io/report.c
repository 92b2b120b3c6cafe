#include "emit/io/report.h"

HOT_INLINE struct dxlift_varying describe_varying(const struct varying *varying)
{
    struct dxlift_varying entry = {
            .reg = DXLIFT_NONE, .location = DXLIFT_NONE, .builtin = DXLIFT_NONE};

    if (!varying)
        return entry;
    if (varying->element) {
        entry.semantic = varying->element->semantic;
        entry.semantic_index = varying->element->semantic_index;
    }
    entry.system_value = varying->system_value;
    entry.reg = varying->reg;
    entry.stream = varying->stream;
    entry.register_mask = varying->mask;
    return entry;
}

/* Neighbours such as TEXCOORD0 and TEXCOORD1 share their name. */
static bool has_own_name(const struct varying_list *list, uint32_t i)
{
    const char *name = list->entries[i].semantic;

    return name && (!i || name != list->entries[i - 1].semantic);
}

HOT_INLINE void report_varying(
        struct emitter *e, bool is_output, const struct dxlift_varying *entry)
{
    struct varying_list *list = is_output ? &e->io.reported_outputs : &e->io.reported_inputs;
    struct dxlift_varying *entries =
            arena_extend(e->arena, list->entries, list->count, sizeof(*entry));

    if (!entries)
        return;
    list->entries = entries;
    entries[list->count] = *entry;
    if (has_own_name(list, list->count++))
        e->io.reported_name_size += strlen(entry->semantic) + 1;
}

size_t io_report_size(const struct emitter *e)
{
    return sizeof(struct dxlift_stage_io) + e->io.reported_name_size
            + (e->io.reported_inputs.count + e->io.reported_outputs.count)
            * sizeof(struct dxlift_varying);
}

/* Returns the end of the names. */
static char *copy_varyings(const struct varying_list *list, struct dxlift_varying *to, char *names)
{
    for (uint32_t i = 0; i < list->count; i++) {
        const char *name = list->entries[i].semantic;

        to[i] = list->entries[i];
        if (has_own_name(list, i)) {
            size_t size = strlen(name) + 1;

            to[i].semantic = memcpy(names, name, size);
            names += size;
        } else if (name) {
            to[i].semantic = to[i - 1].semantic;
        }
    }
    return names;
}

const struct dxlift_stage_io *write_io_report(const struct emitter *e, void *block)
{
    struct dxlift_stage_io *io = block;
    struct dxlift_varying *inputs = (void *)(io + 1);
    struct dxlift_varying *outputs = inputs + e->io.reported_inputs.count;
    char *names = (char *)(outputs + e->io.reported_outputs.count);

    names = copy_varyings(&e->io.reported_inputs, inputs, names);
    copy_varyings(&e->io.reported_outputs, outputs, names);
    *io = (struct dxlift_stage_io){.inputs = inputs,
            .outputs = outputs,
            .input_count = e->io.reported_inputs.count,
            .output_count = e->io.reported_outputs.count,
            .stage = e->stage};
    if (e->stage == DXLIFT_STAGE_GEOMETRY) {
        io->input_primitive = input_primitive(e);
        io->rasterized_stream = e->options->rasterized_stream;
    } else if (e->stage == DXLIFT_STAGE_HULL) {
        /* Both enums count points, lines and triangles from 1; the first has two windings. */
        io->output_primitive =
                min_u32(e->shader->info.tessellator_output, DXLIFT_PRIMITIVE_TRIANGLE);
    } else if (e->options->stream_output_count && e->options->rasterized_stream == DXLIFT_NONE) {
        io->rasterized_stream = DXLIFT_NONE;
    }
    return io;
}
