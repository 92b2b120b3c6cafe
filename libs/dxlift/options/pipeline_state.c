#include "options/pipeline_state.h"

#include "options/producer.h"
#include "options/refuse.h"
#include "scan/stage_io.h"

enum {
    MAX_STREAM_ENTRIES = 512,
    MAX_STREAM_STRIDE = 65536,
    MAX_PREVIOUS_OUTPUTS = 1024,
    STREAM_BUFFERS = 4,
};

static bool check_stream_output(const struct dxlift_options *options, struct diag *diag)
{
    uint32_t sizes[STREAM_BUFFERS] = {0}, streams[STREAM_BUFFERS] = {0};

    if (!options->stream_output || options->stream_output_count > MAX_STREAM_ENTRIES)
        return REFUSE("stream_output is NULL, or has over %d entries", MAX_STREAM_ENTRIES);
    for (uint32_t i = 0; i < options->stream_output_count; i++) {
        const struct dxlift_stream_output_entry *entry = &options->stream_output[i];

        if (entry->buffer >= STREAM_BUFFERS || entry->stream >= MAX_STREAMS || entry->reserved
                || entry->first_component > 3
                || entry->component_count > (entry->semantic ? 4 : MAX_STREAM_STRIDE / 4))
            return REFUSE("stream output entry %u has a member out of range", i);
        if (sizes[entry->buffer] && streams[entry->buffer] != entry->stream)
            return REFUSE("stream output buffer %u is fed by two streams", entry->buffer);
        sizes[entry->buffer] += 4 * entry->component_count;
        streams[entry->buffer] = entry->stream;
    }
    for (unsigned i = 0; i < STREAM_BUFFERS; i++) {
        uint32_t stride = options->stream_output_strides[i];

        if (stride % 4 || (stride && stride < sizes[i]))
            return REFUSE("stream output buffer %u has a stride of %u for entries of %u bytes", i,
                    stride, sizes[i]);
    }
    return true;
}

static bool check_previous_outputs(
        const struct dxlift_signature *previous, uint32_t stage, struct diag *diag)
{
    uint8_t taken[MAX_STREAMS][IO_REGISTERS] = {{0}};

    if ((previous->count && !previous->elements) || previous->count > MAX_PREVIOUS_OUTPUTS)
        return REFUSE("previous_outputs has a count of %u that cannot be right", previous->count);
    for (uint32_t i = 0; i < previous->count; i++) {
        const struct dxlift_signature_element *element = &previous->elements[i];
        unsigned mask = element->mask & 15 ? mask_span(element->mask & 15) : 0;

        if (element->reg == DXLIFT_NONE)
            continue;
        /* An attribute takes its whole location. */
        if (mask && stage == DXLIFT_STAGE_VERTEX)
            mask = 15;
        if (element->reg >= IO_REGISTERS || element->stream >= MAX_STREAMS
                || taken[element->stream][element->reg] & mask)
            return REFUSE("element %u of previous_outputs is out of range or overlaps another", i);
        taken[element->stream][element->reg] |= (uint8_t)mask;
    }
    return true;
}

static bool check_previous_stage(
        const struct dxlift_options *options, uint32_t stage, struct diag *diag)
{
    if (!!options->previous_outputs + !!options->previous_io + !!options->attributes > 1)
        return REFUSE("only one of previous_outputs, previous_io and attributes may be set");
    if (options->previous_outputs)
        return check_previous_outputs(options->previous_outputs, stage, diag);
    if (options->previous_io && takes_previous_io(stage))
        return check_producer(options->previous_io, stage, diag);
    return !options->attribute_count || check_attributes(options, diag);
}

static bool is_input_primitive(uint32_t primitive)
{
    return primitive <= DXLIFT_PRIMITIVE_TRIANGLE
            || (primitive >= DXLIFT_PRIMITIVE_LINE_ADJACENCY
                    && primitive < DXLIFT_PRIMITIVE_PATCH_1 + MAX_PATCH_POINTS);
}

/* Positive and finite, or 0. */
static bool is_size(float number)
{
    return float_bits(number) < 0x7f800000;
}

bool check_pipeline_state(const struct dxlift_options *options, uint32_t stage, struct diag *diag)
{
    static const uint8_t identity[sizeof(options->output_swizzles)];
    bool has_swizzles = memcmp(options->output_swizzles, identity, sizeof(identity)) != 0;

    for (unsigned target = 0; has_swizzles && target < MAX_TARGETS; target++) {
        const uint8_t *swizzle = options->output_swizzles[target];

        if (max_u32(max_u32(swizzle[0], swizzle[1]), max_u32(swizzle[2], swizzle[3]))
                > DXLIFT_SWIZZLE_W)
            return REFUSE("render target %u has an unknown swizzle", target);
    }
    if (!is_size(options->point_size) || !is_size(options->max_tess_factor))
        return REFUSE("point_size and max_tess_factor must be finite and not negative");
    if (options->patch_location > MAX_PATCH_LOCATION)
        return REFUSE("patch_location is over %d", MAX_PATCH_LOCATION);
    if (options->rasterized_stream >= MAX_STREAMS && options->rasterized_stream != DXLIFT_NONE)
        return REFUSE("rasterized_stream is not 0 to 3 or DXLIFT_NONE");
    if (!is_input_primitive(options->pass_through_primitive)
            || options->pass_through_primitive >= DXLIFT_PRIMITIVE_PATCH_1)
        return REFUSE("pass_through_primitive is not a point, a line or a triangle");
    if (!is_input_primitive(options->input_primitive))
        return REFUSE("input_primitive %u is not a primitive", options->input_primitive);
    /* SPV_EXT_mesh_shader needs SPIR-V 1.4. */
    if (options->per_primitive_inputs && stage == DXLIFT_STAGE_PIXEL
            && options->target < DXLIFT_TARGET_VULKAN_1_2)
        return REFUSE("per_primitive_inputs needs Vulkan 1.2");
    return (!options->stream_output_count || check_stream_output(options, diag))
            && check_previous_stage(options, stage, diag);
}
