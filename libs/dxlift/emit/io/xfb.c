#include "emit/io/xfb.h"

enum {
    BUFFER_COUNT = 4,
    MAX_VERTEX_COMPONENTS = 4 * IO_REGISTERS
};

/* A variable has one place in one buffer, so a part or a repeat of an output needs one of its own.
 * The first of these layouts that stays within Direct3D's limits, as devices do, is used. */
enum stream_layout {
    /* Each stream's registers after the last one's, and then a location for each copy, where no
     * input of the next stage can match it by accident. */
    LAYOUT_BY_REGISTER,
    /* A stream that is not rasterized has only copies, and they go wherever there is room. */
    LAYOUT_PACKED,
    /* Parts also replace a rasterized output. A pixel shader then needs the module's report. */
    LAYOUT_SPLIT
};

struct stream_plan {
    enum stream_layout kind;
    struct output_layout outputs;
    /* One for each entry. A gap has no varying, and the mask is 0 where an output's own variable
     * is captured. */
    struct location *captures;
    uint8_t *captured; /* Per output: the components whose own variable or piece is captured. */
    uint8_t *pieces;
    uint8_t taken[IO_REGISTERS]; /* Per location. */
    const struct varying *owners[IO_REGISTERS];
    uint32_t end; /* Of the locations. */
    uint32_t components;
    uint32_t builtin_components;
};

static bool find_capture(struct emitter *e, const struct semantic_set *semantics,
        const struct dxlift_stream_output_entry *entry, struct location *capture)
{
    uint32_t index = semantic_find(
            semantics, (struct semantic){entry->semantic, entry->semantic_index, entry->stream});
    const struct varying *varying;

    if (index == DXLIFT_NONE)
        return BAD_OPTION(e,
                "stream output takes %.40s, index %u, which stream %u of the shader lacks",
                entry->semantic, entry->semantic_index, entry->stream);
    varying = &e->shader->outputs.varyings[index];
    if (entry->first_component + entry->component_count > mask_count(varying->mask))
        return BAD_OPTION(e, "stream output takes components past the end of %.40s, index %u",
                entry->semantic, entry->semantic_index);
    *capture = location_of(varying, SpvStorageClassOutput);
    capture->register_mask = (uint8_t)(mask_of(entry->component_count)
            << (lowest_bit(varying->mask) + entry->first_component));
    return true;
}

static bool find_captures(struct emitter *e, struct location *captures)
{
    const struct io_file *file = &e->shader->outputs;
    struct semantic_set semantics;

    if (!semantic_set_init(&semantics, e->arena, file->count))
        return false;
    for (uint32_t i = 0; i < file->count; i++) {
        if (file->varyings[i].element)
            semantic_add(&semantics, semantic_of(file->varyings[i].element), i);
    }
    for (uint32_t i = 0; i < e->options->stream_output_count; i++) {
        const struct dxlift_stream_output_entry *entry = &e->options->stream_output[i];

        if (entry->semantic && entry->component_count
                && !find_capture(e, &semantics, entry, &captures[i]))
            return false;
    }
    return true;
}

static void plan_stream(const struct emitter *e, struct stream_plan *plan, unsigned stream)
{
    const struct io_file *file = &e->shader->outputs;
    uint32_t first = plan->end;

    if (plan->outputs.dropped_streams >> stream & 1)
        return;
    plan->outputs.first_locations[stream] = first;
    for (uint32_t i = 0; i < file->count; i++) {
        const struct varying *varying = &file->varyings[i];

        if (varying->stream != stream)
            continue;
        plan->end = max_u32(plan->end, first + varying->reg + 1);
        plan->components += output_components(e, varying);
        if (is_builtin_output(e, varying))
            plan->builtin_components += output_components(e, varying);
        if (varying->system_value != DXLIFT_SV_POSITION)
            plan->taken[varying->reg] = 15;
    }
}

/* Copies share a location only with those of their own stream and type. */
static bool pack_copy(struct stream_plan *plan, struct location *copy)
{
    for (uint32_t number = 0; number < IO_REGISTERS; number++) {
        const struct varying *owner = plan->owners[number];
        unsigned mask = free_components(plan->taken[number], mask_count(copy->register_mask));

        if (!mask
                || (owner
                        && (owner->stream != copy->varying->stream
                                || owner->component_type != copy->varying->component_type)))
            continue;
        plan->taken[number] |= (uint8_t)mask;
        plan->owners[number] = copy->varying;
        plan->end = max_u32(plan->end, number + 1);
        copy->number = number;
        copy->mask = (uint8_t)mask;
        return true;
    }
    return false;
}

static void plan_capture(
        const struct emitter *e, struct stream_plan *plan, struct location *capture)
{
    const struct varying *varying = capture->varying;
    size_t index = (size_t)(varying - e->shader->outputs.varyings);
    unsigned mask = capture->register_mask;
    bool is_free = !(plan->outputs.dropped_streams >> varying->stream & 1)
            && !(plan->captured[index] & mask);

    capture->flags = 0;
    capture->number = varying->reg;
    if (is_free && mask == varying->mask && has_whole_variable(e, varying)) {
        plan->captured[index] = (uint8_t)mask;
        capture->mask = 0;
    } else if (is_free && plan->kind == LAYOUT_SPLIT && !is_builtin_output(e, varying)) {
        plan->captured[index] |= (uint8_t)mask;
        plan->pieces[index] |= (uint8_t)mask;
        capture->mask = (uint8_t)mask;
    } else {
        capture->flags = DXLIFT_VARYING_CAPTURE_ONLY;
        plan->outputs.copied_components += mask_count(mask);
        if (plan->kind == LAYOUT_BY_REGISTER || !pack_copy(plan, capture)) {
            if (plan->kind != LAYOUT_BY_REGISTER)
                plan->end = max_u32(plan->end, IO_REGISTERS);
            capture->number = plan->end++;
            capture->mask = (uint8_t)mask_of(mask_count(mask));
        }
    }
}

/* Returns whether the layout is within the limits. */
static bool plan_streams(const struct emitter *e, struct stream_plan *plan, enum stream_layout kind)
{
    unsigned rasterized = rasterized_stream(e);
    uint32_t components;

    *plan = (struct stream_plan){.kind = kind,
            .outputs.pieces = plan->pieces,
            .captures = plan->captures,
            .captured = memset(plan->captured, 0, e->shader->outputs.count),
            .pieces = plan->pieces};
    if (kind != LAYOUT_BY_REGISTER)
        plan->outputs.dropped_streams = mask_of(MAX_STREAMS)
                & ~(e->options->rasterized_stream == DXLIFT_NONE ? 0 : 1u << rasterized);

    /* The rasterized stream comes first, so that the pixel shader finds it by register. */
    plan_stream(e, plan, rasterized);
    for (unsigned stream = 0; stream < MAX_STREAMS; stream++) {
        if (stream != rasterized)
            plan_stream(e, plan, stream);
    }
    for (uint32_t i = 0; i < e->options->stream_output_count; i++) {
        if (plan->captures[i].varying)
            plan_capture(e, plan, &plan->captures[i]);
    }
    components = plan->components + plan->outputs.copied_components + must_write_point_size(e);
    if (kind == LAYOUT_BY_REGISTER
            && 4 * plan->end + plan->builtin_components > MAX_VERTEX_COMPONENTS)
        return false;
    return plan->end <= IO_REGISTERS
            && components <= min_u32(most_output_components(e), MAX_VERTEX_COMPONENTS);
}

/* The components that no capture takes from an output that is split. */
static void declare_remainders(struct emitter *e, const struct stream_plan *plan)
{
    const struct io_file *file = &e->shader->outputs;

    for (uint32_t i = 0; i < file->count; i++) {
        struct location location = location_of(&file->varyings[i], SpvStorageClassOutput);
        unsigned left = plan->pieces[i] ? location.mask & ~(unsigned)plan->pieces[i] : 0;

        while (left) {
            unsigned run = left & ~(left + (1u << lowest_bit(left)));

            location.mask = location.register_mask = (uint8_t)run;
            declare_output_part(e, &location);
            left &= ~run;
        }
    }
}

static void declare_captures(struct emitter *e, const struct location *captures)
{
    const struct dxlift_options *options = e->options;
    uint32_t sizes[BUFFER_COUNT] = {0}, offsets[BUFFER_COUNT] = {0};

    require(e, CAP_TRANSFORM_FEEDBACK);
    SPV_MODE(&e->spv, e->entry_point, SpvExecutionModeXfb);
    for (uint32_t i = 0; i < options->stream_output_count; i++)
        sizes[options->stream_output[i].buffer] += 4 * options->stream_output[i].component_count;

    for (uint32_t i = 0; i < options->stream_output_count; i++) {
        uint32_t buffer = options->stream_output[i].buffer;
        uint32_t stride = options->stream_output_strides[buffer];

        if (captures[i].varying) {
            uint32_t variable = captures[i].mask ? declare_output_part(e, &captures[i])
                                                 : whole_output_variable(e, captures[i].varying);

            SPV_DECORATE(&e->spv, variable, SpvDecorationXfbBuffer, buffer);
            SPV_DECORATE(
                    &e->spv, variable, SpvDecorationXfbStride, stride ? stride : sizes[buffer]);
            SPV_DECORATE(&e->spv, variable, SpvDecorationOffset, offsets[buffer]);
        }
        offsets[buffer] += 4 * options->stream_output[i].component_count;
    }
}

bool declare_streams(struct emitter *e)
{
    uint32_t count = e->options->stream_output_count;
    struct stream_plan plan;

    plan.captures = arena_zalloc(e->arena, count * sizeof(*plan.captures));
    plan.captured = arena_alloc(e->arena, e->shader->outputs.count);
    plan.pieces = arena_zalloc(e->arena, e->shader->outputs.count);
    if (has_failed(e) || !find_captures(e, plan.captures))
        return false;
    if (!plan_streams(e, &plan, LAYOUT_BY_REGISTER) && !plan_streams(e, &plan, LAYOUT_PACKED))
        plan_streams(e, &plan, LAYOUT_SPLIT);
    if (!declare_outputs(e, &plan.outputs))
        return false;
    declare_remainders(e, &plan);
    if (count)
        declare_captures(e, plan.captures);
    return true;
}
