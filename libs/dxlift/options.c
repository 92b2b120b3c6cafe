#include "options.h"

#include "scan/shader.h"

enum {
    MAX_PUSH_SIZE = 65536,
    MAX_ENTRY_POINT_LENGTH = 1024,
    MAX_STREAM_ENTRIES = 512,
    MAX_STREAM_STRIDE = 65536,
    MAX_PREVIOUS_OUTPUTS = 1024,
    MAX_PATCH_LOCATION = 1024,
    STREAM_BUFFERS = 4,
    KNOWN_SWITCHES = (DXLIFT_SWITCH_NO_SHARED_CLEAR << 1) - 1,
    KNOWN_BINDING_FLAGS = (DXLIFT_BINDING_OFFSET_BUFFER << 1) - 1,
    KNOWN_SHAPES = (DXLIFT_SHAPE_UNIFORM_BUFFER << 1) - 1,
};

#define REFUSE(...) diag_fail(diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0, __VA_ARGS__)

static const struct dxlift_options zeroed;

/* The bytes of push data that an entry reads, which is also their alignment up to 8. */
static uint32_t push_size_of(const struct dxlift_binding *entry)
{
    switch (entry->kind) {
    case DXLIFT_BIND_ROOT_CONSTANTS:
        return entry->size ? entry->size : 4;
    case DXLIFT_BIND_ADDRESS:
        return 8;
    case DXLIFT_BIND_HEAP:
    case DXLIFT_BIND_ADDRESS_TABLE:
        return entry->flags & DXLIFT_BINDING_16_BIT_INDEX ? 2 : 4;
    default:
        return 0;
    }
}

static const char *binding_fault(const struct dxlift_binding *entry)
{
    uint32_t push_size = push_size_of(entry);
    uint32_t alignment = entry->kind == DXLIFT_BIND_ROOT_CONSTANTS ? 4 : push_size;
    bool is_constants = entry->resource_class == DXLIFT_CLASS_CBV
            || entry->resource_class >= DXLIFT_CLASS_IMMEDIATE;

    if (entry->resource_class > DXLIFT_CLASS_INSTANCES || entry->kind > DXLIFT_BIND_AUTOMATIC)
        return "has an unknown class or kind";
    if (entry->flags & ~(uint32_t)KNOWN_BINDING_FLAGS || entry->shapes & ~(uint32_t)KNOWN_SHAPES
            || entry->dimension > DXLIFT_DIMENSION_STRUCTURED || entry->reserved[0]
            || entry->reserved[1])
        return "has an unknown flag, shape or dimension, or a reserved member that is not 0";
    if (entry->kind == DXLIFT_BIND_ROOT_CONSTANTS && !is_constants)
        return "makes root constants of something that is not a constant buffer";
    if (entry->kind == DXLIFT_BIND_ADDRESS && entry->resource_class == DXLIFT_CLASS_SAMPLER)
        return "gives a sampler an address";
    if (entry->kind == DXLIFT_BIND_ADDRESS_TABLE && entry->resource_class != DXLIFT_CLASS_COUNTER)
        return "puts something other than a counter in an address table";
    if (entry->size % (entry->kind == DXLIFT_BIND_ADDRESS_TABLE ? 8 : 4))
        return "has a misaligned size";
    if (push_size && entry->push_offset % alignment)
        return "has a misaligned push_offset";
    if (push_size && (uint64_t)entry->push_offset + push_size > MAX_PUSH_SIZE)
        return "ends past 64 KiB of push data";
    return NULL;
}

static bool is_visible(const struct dxlift_binding *entry, uint32_t stage)
{
    return !entry->stage_mask || entry->stage_mask >> stage & 1;
}

/* Entries can share an index or an address, but root constants share with nothing. */
static bool collide(const struct dxlift_binding *a, const struct dxlift_binding *b)
{
    uint32_t a_size = push_size_of(a), b_size = push_size_of(b);

    if (!b_size || a->push_offset >= b->push_offset + b_size
            || b->push_offset >= a->push_offset + a_size)
        return false;
    return a->kind != DXLIFT_BIND_ADDRESS || b->kind != DXLIFT_BIND_ADDRESS;
}

static bool check_push_ranges(
        const struct dxlift_options *options, uint32_t stage, uint32_t index, struct diag *diag)
{
    const struct dxlift_binding *entry = &options->bindings[index];

    if ((entry->kind != DXLIFT_BIND_ROOT_CONSTANTS && entry->kind != DXLIFT_BIND_ADDRESS)
            || !is_visible(entry, stage))
        return true;
    for (uint32_t i = 0; i < options->binding_count; i++) {
        const struct dxlift_binding *other = &options->bindings[i];

        if (i != index && is_visible(other, stage) && collide(entry, other))
            return REFUSE("bindings %u and %u overlap in push data", index, i);
    }
    return true;
}

static bool check_bindings(const struct dxlift_options *options, uint32_t stage, struct diag *diag)
{
    if (options->binding_count && !options->bindings)
        return REFUSE("`bindings` is NULL, but binding_count is %u", options->binding_count);
    for (uint32_t i = 0; i < options->binding_count; i++) {
        const char *fault = binding_fault(&options->bindings[i]);

        if (fault)
            return REFUSE("binding %u %s", i, fault);
    }
    for (uint32_t i = 0; i < options->binding_count; i++) {
        if (!check_push_ranges(options, stage, i, diag))
            return false;
    }
    return true;
}

static inline bool check_parameter(
        const struct dxlift_parameter *parameter, const char *name, struct diag *diag)
{
    if (parameter->source > DXLIFT_PARAMETER_UNIFORM_BUFFER)
        return REFUSE("%s has the unknown source %u", name, parameter->source);
    return parameter->source < DXLIFT_PARAMETER_PUSH_DATA
            || (parameter->offset % 4 == 0 && parameter->offset < MAX_PUSH_SIZE)
            || REFUSE("%s has a misaligned offset, or one past 64 KiB", name);
}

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

/* Positive and finite, or 0. */
static bool is_size(float number)
{
    return float_bits(number) < 0x7f800000;
}

static bool check_pipeline_state(
        const struct dxlift_options *options, uint32_t stage, struct diag *diag)
{
    bool has_swizzles =
            memcmp(options->output_swizzles, zeroed.output_swizzles, sizeof(zeroed.output_swizzles))
            != 0;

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
    if (options->pass_through_primitive > DXLIFT_PRIMITIVE_TRIANGLE)
        return REFUSE("pass_through_primitive is not a point, a line or a triangle");
    return check_parameter(&options->sample_count, "sample_count", diag)
            && check_parameter(&options->layer_count, "layer_count", diag)
            && check_parameter(&options->viewport_count, "viewport_count", diag)
            && (!options->stream_output_count || check_stream_output(options, diag))
            && (!options->previous_outputs
                    || check_previous_outputs(options->previous_outputs, stage, diag));
}

static bool check_pushed_parameter(const struct dxlift_options *options, uint32_t stage,
        const struct dxlift_parameter *parameter, const char *name, struct diag *diag)
{
    const struct dxlift_binding word = {
            .kind = DXLIFT_BIND_ROOT_CONSTANTS, .push_offset = parameter->offset};

    if (parameter->source != DXLIFT_PARAMETER_PUSH_DATA)
        return true;
    for (uint32_t i = 0; i < options->binding_count; i++) {
        if (is_visible(&options->bindings[i], stage) && collide(&word, &options->bindings[i]))
            return REFUSE("%s overlaps binding %u in push data", name, i);
    }
    return true;
}

/* Only those that the shader reads take room. */
static bool check_pushed_parameters(const struct dxlift_options *options,
        const struct dxlift_reflection *info, struct diag *diag)
{
    uint32_t stage = info->stage;

    return (!(info->flags & DXLIFT_SHADER_READS_SAMPLE_COUNT)
                   || check_pushed_parameter(
                           options, stage, &options->sample_count, "sample_count", diag))
            && (!(info->flags & DXLIFT_SHADER_WRITES_LAYER)
                    || check_pushed_parameter(
                            options, stage, &options->layer_count, "layer_count", diag))
            && (!(info->flags & DXLIFT_SHADER_WRITES_VIEWPORT)
                    || check_pushed_parameter(
                            options, stage, &options->viewport_count, "viewport_count", diag));
}

bool check_options(const struct dxlift_options *options, const struct dxlift_reflection *info,
        struct diag *diag)
{
    if (memcmp(options->reserved, zeroed.reserved, sizeof(zeroed.reserved)) != 0
            || options->switches & ~(uint64_t)KNOWN_SWITCHES)
        return REFUSE("the options set a switch or a reserved member that this release lacks");
    if (options->target > DXLIFT_TARGET_VULKAN_1_3)
        return REFUSE("unknown target %u", options->target);
    if (options->target == DXLIFT_TARGET_VULKAN_1_0
            && options->switches & DXLIFT_SWITCH_FLOAT_CONTROLS_2)
        return REFUSE("float-controls-2 needs Vulkan 1.1");
    if (options->storage_buffer_alignment & (options->storage_buffer_alignment - 1))
        return REFUSE("storage_buffer_alignment is not a power of two");
    if (options->entry_point
            && (!options->entry_point[0] || strlen(options->entry_point) > MAX_ENTRY_POINT_LENGTH))
        return REFUSE("entry_point is empty, or over %d bytes long", MAX_ENTRY_POINT_LENGTH);
    return check_bindings(options, info->stage, diag)
            && check_pipeline_state(options, info->stage, diag)
            && check_pushed_parameters(options, info, diag);
}
