#include "varyings.h"

#include <stdlib.h>

enum {
    MAX_LOCATIONS = 32,
    STREAM_BUFFERS = 4,
};

struct captured_output {
    const struct dxlift_signature_element *element;
    struct abi_capture place;
};

static bool has_location(const struct dxlift_signature_element *element)
{
    return element->system_value == DXLIFT_SV_NONE && element->reg != DXLIFT_NONE
            && element->mask & 15;
}

static struct abi_location usual_location(const struct dxlift_signature_element *element)
{
    return (struct abi_location){element->reg, (uint32_t)__builtin_ctz(element->mask), 0};
}

static struct abi_varying varying_of(const struct dxlift_signature_element *element)
{
    return (struct abi_varying){element->semantic, element->semantic_index, element->reg, 1};
}

static bool has_moved(const struct dxlift_signature_element *element, struct abi_location place)
{
    struct abi_location usual = usual_location(element);

    return place.location != usual.location || place.component != usual.component;
}

/* A semantic may hold any bytes, so messages name the register. */
static bool move_input(struct converter *c, struct dxlift_signature_element *element,
        struct dxlift_options *options)
{
    const struct abi_varying varying = varying_of(element);
    struct abi_location place = usual_location(element);
    unsigned components = (element->mask & 15u) >> place.component;
    bool is_placed = c->reflection->stage == DXLIFT_STAGE_VERTEX
            ? c->attributes.map(c->attributes.user, &varying, &place.location)
            : c->inputs.map(c->inputs.user, &varying, &place);

    if (!is_placed || place.location >= MAX_LOCATIONS || place.component > 3
            || components << place.component > 15)
        return converter_fail(c, ABI_INVALID_ARGUMENT, "the host has no location for input v%u",
                (unsigned)element->reg);
    if (place.flags & ~(uint32_t)ABI_PER_PRIMITIVE)
        return converter_fail(c, ABI_UNSUPPORTED,
                "input v%u is refused: it has the unknown flags %#x", (unsigned)element->reg,
                (unsigned)place.flags);
    /* The flag comes from a mesh shader, whose extension needs SPIR-V 1.4. */
    if (place.flags) {
        options->per_primitive_inputs |= UINT32_C(1) << place.location;
        options->target = DXLIFT_TARGET_VULKAN_1_2;
    }
    if (has_moved(element, place))
        options->switches |= DXLIFT_SWITCH_LINK_BY_SEMANTIC;
    element->reg = place.location;
    element->mask = (uint8_t)(components << place.component);
    return true;
}

/* Inputs that the host moves are described to dxlift as the outputs of the stage before. */
static bool map_inputs(
        struct converter *c, struct varying_lists *lists, struct dxlift_options *options)
{
    const struct dxlift_signature *inputs = &c->reflection->inputs;
    bool is_vertex = c->reflection->stage == DXLIFT_STAGE_VERTEX;

    if (!inputs->count || (is_vertex ? !c->attributes.map : !c->inputs.map))
        return true;
    lists->elements = calloc(inputs->count, sizeof(*lists->elements));
    if (!lists->elements)
        return converter_out_of_memory(c);
    for (uint32_t i = 0; i < inputs->count; i++) {
        lists->elements[i] = inputs->elements[i];
        if (has_location(&inputs->elements[i]) && !move_input(c, &lists->elements[i], options))
            return false;
    }
    lists->moved_inputs = (struct dxlift_signature){lists->elements, inputs->count};
    if (options->switches & DXLIFT_SWITCH_LINK_BY_SEMANTIC)
        options->previous_outputs = &lists->moved_inputs;
    return true;
}

/* The host uses this callback to learn where outputs are. It could move them, but dxlift cannot. */
static bool announce_outputs(struct converter *c)
{
    const struct dxlift_signature *outputs = &c->reflection->outputs;

    for (uint32_t i = 0; c->outputs.map && i < outputs->count; i++) {
        const struct dxlift_signature_element *element = &outputs->elements[i];
        const struct abi_varying varying = varying_of(element);
        struct abi_location place;

        if (!has_location(element))
            continue;
        place = usual_location(element);
        if (!c->outputs.map(c->outputs.user, &varying, &place) || has_moved(element, place)
                || place.flags)
            return converter_fail(c, ABI_UNSUPPORTED,
                    "the stage output remapper is refused: it moves or rejects o%u",
                    (unsigned)element->reg);
    }
    return true;
}

static int compare_captures(const void *first, const void *second)
{
    const struct captured_output *a = first, *b = second;

    if (a->place.buffer != b->place.buffer)
        return a->place.buffer < b->place.buffer ? -1 : 1;
    if (a->place.offset != b->place.offset)
        return a->place.offset < b->place.offset ? -1 : 1;
    return a->element < b->element ? 1 : -1;
}

static bool find_captures(struct converter *c, struct captured_output *captures, uint32_t *count)
{
    const struct dxlift_signature *outputs = &c->reflection->outputs;

    for (uint32_t i = 0; i < outputs->count; i++) {
        const struct dxlift_signature_element *element = &outputs->elements[i];
        const struct abi_semantic semantic = {element->semantic, element->semantic_index};
        struct abi_capture place = {0};

        if (!c->captures.map(c->captures.user, &semantic, &place)
                || (place.is_captured
                        && (place.buffer >= STREAM_BUFFERS || place.offset % 4
                                || place.offset >= place.stride)))
            return converter_fail(c, ABI_INVALID_ARGUMENT,
                    "the host has no valid place in a stream output buffer for o%u",
                    (unsigned)element->reg);
        if (place.is_captured)
            captures[(*count)++] = (struct captured_output){element, place};
    }
    qsort(captures, *count, sizeof(*captures), compare_captures);
    return true;
}

/* The host says where an output starts, but neither its stream nor how much of it is wanted. So it
 * is cut where the next one starts. That leaves nothing of all but the last at one offset, which
 * is the one of the first stream with that semantic. */
static void list_captures(const struct captured_output *captures, uint32_t count,
        struct dxlift_stream_output_entry *entries, struct dxlift_options *options)
{
    uint32_t filled[STREAM_BUFFERS] = {0};

    options->stream_output = entries;
    for (uint32_t i = 0; i < count; i++) {
        const struct dxlift_signature_element *element = captures[i].element;
        const struct abi_capture *place = &captures[i].place;
        bool is_last = i + 1 == count || captures[i + 1].place.buffer != place->buffer;
        uint32_t room = (is_last ? place->stride : captures[i + 1].place.offset) - place->offset;
        uint32_t components = (uint32_t)__builtin_popcount(element->mask & 15u);
        struct dxlift_stream_output_entry entry = {
                .stream = element->stream, .buffer = place->buffer};

        if (!room)
            continue;
        entry.component_count = (place->offset - filled[place->buffer]) / 4;
        if (entry.component_count)
            entries[options->stream_output_count++] = entry;
        entry.semantic = element->semantic;
        entry.semantic_index = element->semantic_index;
        entry.component_count = components < room / 4 ? components : room / 4;
        entries[options->stream_output_count++] = entry;
        filled[place->buffer] = place->offset + 4 * entry.component_count;
        options->stream_output_strides[place->buffer] = place->stride;
    }
}

static bool map_stream_output(
        struct converter *c, struct varying_lists *lists, struct dxlift_options *options)
{
    uint32_t outputs = c->reflection->outputs.count, count = 0;
    struct captured_output *captures;
    bool ok;

    if (!c->captures.map || !outputs)
        return true;
    captures = calloc(outputs, sizeof(*captures));
    /* Each output may follow a gap. */
    lists->stream_output = calloc(outputs, 2 * sizeof(*lists->stream_output));
    if (!captures || !lists->stream_output) {
        free(captures);
        return converter_out_of_memory(c);
    }
    ok = find_captures(c, captures, &count);
    if (ok)
        list_captures(captures, count, lists->stream_output, options);
    free(captures);
    return ok;
}

bool map_varyings(
        struct converter *converter, struct varying_lists *lists, struct dxlift_options *options)
{
    return map_inputs(converter, lists, options) && announce_outputs(converter)
            && map_stream_output(converter, lists, options);
}

void varying_lists_release(struct varying_lists *lists)
{
    free(lists->elements);
    free(lists->stream_output);
}
