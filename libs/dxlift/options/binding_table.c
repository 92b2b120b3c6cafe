#include "options/binding_table.h"

#include "options/refuse.h"

enum {
    KNOWN_BINDING_FLAGS = (DXLIFT_BINDING_INDIRECT_TABLE << 1) - 1,
    KNOWN_SHAPES = (DXLIFT_SHAPE_UNIFORM_BUFFER << 1) - 1,
};

enum push_use {
    PUSH_INDEX = 1,
    PUSH_ADDRESS,
    PUSH_CONSTANTS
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

    if (entry->resource_class > DXLIFT_CLASS_INSTANCES
            || entry->kind > DXLIFT_BIND_VENDOR_EXTENSION)
        return "has an unknown class or kind";
    if (entry->flags & ~(uint32_t)KNOWN_BINDING_FLAGS
            || (entry->shapes | entry->preferred_shapes) & ~(uint32_t)KNOWN_SHAPES
            || entry->dimension > DXLIFT_DIMENSION_STRUCTURED || entry->reserved[0]
            || entry->reserved[1])
        return "has an unknown flag, shape or dimension, or a reserved member that is not 0";
    if (entry->kind == DXLIFT_BIND_ROOT_CONSTANTS && !is_constants)
        return "makes root constants of something that is not a constant buffer";
    if (entry->kind == DXLIFT_BIND_ADDRESS && entry->resource_class == DXLIFT_CLASS_SAMPLER)
        return "gives a sampler an address";
    if (entry->kind == DXLIFT_BIND_ADDRESS_TABLE && entry->resource_class != DXLIFT_CLASS_COUNTER)
        return "puts something other than a counter in an address table";
    if (entry->kind == DXLIFT_BIND_VENDOR_EXTENSION && entry->resource_class != DXLIFT_CLASS_UAV)
        return "reserves something other than a UAV for a vendor's extension";
    if (entry->kind != DXLIFT_BIND_ADDRESS_TABLE
            && (entry->table_offset || entry->flags & DXLIFT_BINDING_INDIRECT_TABLE))
        return "has a table_offset or an indirect table, but is no address table";
    if (entry->table_offset % 8 || entry->table_offset >= max_u32(entry->size, 8))
        return "has a table_offset that is misaligned or not below its size";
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

static enum push_use push_use_of(const struct dxlift_binding *entry)
{
    if (entry->kind == DXLIFT_BIND_ROOT_CONSTANTS)
        return PUSH_CONSTANTS;
    return entry->kind == DXLIFT_BIND_ADDRESS ? PUSH_ADDRESS : PUSH_INDEX;
}

/* Entries can share an index or an address, but root constants share with nothing. */
static bool can_share(enum push_use a, enum push_use b)
{
    return a == b && a != PUSH_CONSTANTS;
}

/* `a` must have push data. */
static bool collide(const struct dxlift_binding *a, const struct dxlift_binding *b)
{
    uint32_t a_size = push_size_of(a), b_size = push_size_of(b);

    return b_size && a->push_offset < b->push_offset + b_size
            && b->push_offset < a->push_offset + a_size
            && !can_share(push_use_of(a), push_use_of(b));
}

/* `index` is an entry that collides with an earlier one. */
static COLD bool refuse_overlap(
        const struct dxlift_options *options, uint32_t stage, uint32_t index, struct diag *diag)
{
    const struct dxlift_binding *entries = options->bindings;
    uint32_t other = 0;

    while (!is_visible(&entries[other], stage) || !collide(&entries[index], &entries[other]))
        other++;
    if (push_use_of(&entries[other]) == PUSH_INDEX)
        return REFUSE("bindings %u and %u overlap in push data", index, other);
    return REFUSE("bindings %u and %u overlap in push data", other, index);
}

/* Marks each word with its use, in two bits. Root constants never mark a word twice, so the time is
 * linear in the table. */
static NO_INLINE bool check_push_ranges(
        const struct dxlift_options *options, uint32_t stage, uint32_t push_end, struct diag *diag)
{
    uint8_t uses[MAX_PUSH_SIZE / 16];

    memset(uses, 0, (push_end + 15) / 16);
    for (uint32_t i = 0; i < options->binding_count; i++) {
        const struct dxlift_binding *entry = &options->bindings[i];
        uint32_t size = push_size_of(entry);
        enum push_use use = push_use_of(entry);

        if (!size || !is_visible(entry, stage))
            continue;
        for (uint32_t word = entry->push_offset / 4; 4 * word < entry->push_offset + size; word++) {
            unsigned old = bit_field(uses[word / 4], word % 4 * 2, 2);

            if (old && !can_share(old, use))
                return refuse_overlap(options, stage, i, diag);
            uses[word / 4] |= (uint8_t)(use << word % 4 * 2);
        }
    }
    return true;
}

static bool check_bindings(const struct dxlift_options *options, uint32_t stage, struct diag *diag)
{
    uint32_t push_end = 0;

    if (options->binding_count && !options->bindings)
        return REFUSE("`bindings` is NULL, but binding_count is %u", options->binding_count);
    for (uint32_t i = 0; i < options->binding_count; i++) {
        const struct dxlift_binding *entry = &options->bindings[i];
        const char *fault = binding_fault(entry);

        if (fault)
            return REFUSE("binding %u %s", i, fault);
        if (push_size_of(entry))
            push_end = max_u32(push_end, entry->push_offset + push_size_of(entry));
    }
    return !push_end || check_push_ranges(options, stage, push_end, diag);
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
