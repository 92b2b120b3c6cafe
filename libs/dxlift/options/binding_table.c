#include "options/binding_table.h"

#include "options/refuse.h"

enum {
    KNOWN_BINDING_FLAGS = (DXLIFT_BINDING_OFFSET_BUFFER << 1) - 1,
    KNOWN_SHAPES = (DXLIFT_SHAPE_UNIFORM_BUFFER << 1) - 1,
};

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
            || entry->reserved[1] || entry->table_offset || entry->preferred_shapes)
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
    if (parameter->source > DXLIFT_PARAMETER_BUFFER_LENGTH)
        return REFUSE("%s has the unknown source %u", name, parameter->source);
    if (parameter->source == DXLIFT_PARAMETER_BUFFER_LENGTH)
        return (parameter->value && parameter->value % 4 == 0 && parameter->value <= MAX_PUSH_SIZE)
                || REFUSE("%s counts elements of %u bytes, not a multiple of 4 from 4 to 64 KiB",
                        name, parameter->value);
    return parameter->source < DXLIFT_PARAMETER_PUSH_DATA
            || (parameter->offset % 4 == 0 && parameter->offset < MAX_PUSH_SIZE)
            || REFUSE("%s has a misaligned offset, or one past 64 KiB", name);
}

static bool check_parameter_list(const struct dxlift_options *options, struct diag *diag)
{
    static const char names[][19] = {
            "heap_limit", "sampler_heap_limit", "max_tess_factor", "view_ids", "view_viewports"};

    if (options->parameter_count && !options->parameters)
        return REFUSE("`parameters` is NULL, but parameter_count is %u", options->parameter_count);
    for (uint32_t i = 0; i < options->parameter_count; i++) {
        const struct dxlift_parameter *parameter = &options->parameters[i];

        if (i >= ARRAY_SIZE(names) && parameter->source != DXLIFT_PARAMETER_DEFAULT)
            return REFUSE("parameter %u is given, which this release lacks", i);
        if (i < ARRAY_SIZE(names) && !check_parameter(parameter, names[i], diag))
            return false;
    }
    return true;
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

bool check_host_data(const struct dxlift_options *options, const struct dxlift_reflection *info,
        struct diag *diag)
{
    return check_bindings(options, info->stage, diag)
            && check_parameter(&options->sample_count, "sample_count", diag)
            && check_parameter(&options->layer_count, "layer_count", diag)
            && check_parameter(&options->viewport_count, "viewport_count", diag)
            && check_parameter_list(options, diag) && check_pushed_parameters(options, info, diag);
}
