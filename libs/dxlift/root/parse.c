/* Reads an RTS0 chunk: one pass checks every offset and counts the ranges, the next one copies. */
#include "dxbc/container.h"
#include "root/root.h"

struct root_reader {
    struct chunk chunk;
    struct dxlift_root_signature header; /* Without its arrays. */
    uint32_t parameters_offset;
    uint32_t samplers_offset;
    uint32_t range_count;
    struct diag *diag;
};

static uint32_t root_take(const uint8_t **cursor)
{
    *cursor += 4;
    return read_u32(*cursor - 4);
}

static bool root_find_chunk(
        struct root_reader *r, const void *data, size_t size, const struct dxlift_options *options)
{
    struct container container;

    /* A bare payload opens with its version, which no container's magic number resembles. */
    if (data && size >= 4 && root_version_exists(read_u32(data))) {
        r->chunk.data = data;
        r->chunk.size = size < MAX_CONTAINER_SIZE ? (uint32_t)size : MAX_CONTAINER_SIZE;
        return true;
    }
    if (!container_parse(&container, data, size, options, r->diag))
        return false;
    r->chunk = container.root_signature;
    if (r->chunk.data)
        return true;
    return diag_fail(r->diag, DXLIFT_ERROR_INVALID_CONTAINER, 0,
            "the container has no root signature (RTS0 chunk)");
}

/* Checks `count` records whose offset is stored at `field`. An empty array may point anywhere. */
static bool root_check_array(const struct root_reader *r, uint32_t field, uint32_t count,
        uint32_t record_size, const char *name)
{
    uint64_t start = read_u32(r->chunk.data + field);

    if (!count || start + (uint64_t)count * record_size <= r->chunk.size)
        return true;
    return diag_fail(r->diag, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE, r->chunk.offset + field,
            "the root signature's %u bytes do not hold %s", r->chunk.size, name);
}

static bool root_read_header(struct root_reader *r)
{
    const uint8_t *cursor = r->chunk.data;
    struct dxlift_root_signature *header = &r->header;

    if (r->chunk.size < ROOT_HEADER_SIZE)
        return diag_fail(r->diag, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE,
                r->chunk.offset + r->chunk.size, "the root signature ends inside its header");
    header->version = root_take(&cursor);
    header->parameter_count = root_take(&cursor);
    r->parameters_offset = root_take(&cursor);
    header->sampler_count = root_take(&cursor);
    r->samplers_offset = root_take(&cursor);
    header->flags = root_take(&cursor);

    if (!root_version_exists(header->version))
        return diag_fail(r->diag, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE, r->chunk.offset,
                "unknown root signature version %u", header->version);
    return root_check_array(r, 8, header->parameter_count, ROOT_PARAMETER_SIZE, "its parameters")
            && root_check_array(r, 16, header->sampler_count, root_sampler_size(header->version),
                    "its static samplers");
}

static bool root_check_parameter_record(struct root_reader *r, uint32_t index)
{
    uint32_t record = r->parameters_offset + index * ROOT_PARAMETER_SIZE;
    uint32_t type = read_u32(r->chunk.data + record);
    uint32_t body = read_u32(r->chunk.data + record + 8);
    uint32_t range_size = root_range_size(r->header.version);
    uint32_t range_count;

    if (type > DXLIFT_ROOT_UAV)
        return diag_fail(r->diag, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE, r->chunk.offset + record,
                "parameter %u: unknown type %u", index, type);
    if (!root_check_array(
                r, record + 8, 1, root_body_size(type, r->header.version), "a parameter's body"))
        return false;
    if (type != DXLIFT_ROOT_TABLE)
        return true;

    range_count = read_u32(r->chunk.data + body);
    if (!root_check_array(r, body + 4, range_count, range_size, "a table's ranges"))
        return false;
    /* Tables that all point at the same ranges would make a small input a huge result. */
    r->range_count += range_count;
    if (r->range_count <= r->chunk.size / range_size)
        return true;
    return diag_fail(r->diag, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE, r->chunk.offset + body,
            "the tables list more ranges than the root signature's %u bytes can hold",
            r->chunk.size);
}

static bool root_check_encoding(struct root_reader *r)
{
    if (!root_read_header(r))
        return false;
    for (uint32_t i = 0; i < r->header.parameter_count; i++) {
        if (!root_check_parameter_record(r, i))
            return false;
    }
    return root_check_entry_count(
            (uint64_t)r->header.parameter_count + r->header.sampler_count + r->range_count,
            r->diag);
}

static void root_read_ranges(const struct root_reader *r, uint32_t offset,
        struct dxlift_root_range *ranges, uint32_t count)
{
    const uint8_t *cursor = r->chunk.data + offset;

    for (uint32_t i = 0; i < count; i++) {
        ranges[i].resource_class = root_take(&cursor);
        ranges[i].count = root_take(&cursor);
        ranges[i].first_register = root_take(&cursor);
        ranges[i].space = root_take(&cursor);
        if (root_has_descriptor_flags(r->header.version))
            ranges[i].flags = root_take(&cursor);
        ranges[i].offset = root_take(&cursor);
    }
}

/* A table's ranges go to `ranges`. */
static void root_read_parameter(const struct root_reader *r, size_t index,
        struct dxlift_root_parameter *parameter, struct dxlift_root_range *ranges)
{
    const uint8_t *cursor = r->chunk.data + r->parameters_offset + index * ROOT_PARAMETER_SIZE;

    parameter->type = root_take(&cursor);
    parameter->visibility = root_take(&cursor);
    cursor = r->chunk.data + read_u32(cursor);

    if (parameter->type == DXLIFT_ROOT_TABLE) {
        parameter->range_count = root_take(&cursor);
        if (parameter->range_count) {
            parameter->ranges = ranges;
            root_read_ranges(r, read_u32(cursor), ranges, parameter->range_count);
        }
        return;
    }
    parameter->reg = root_take(&cursor);
    parameter->space = root_take(&cursor);
    if (parameter->type == DXLIFT_ROOT_CONSTANTS)
        parameter->value_count = root_take(&cursor);
    else if (root_has_descriptor_flags(r->header.version))
        parameter->flags = root_take(&cursor);
}

static void root_read_sampler(
        const struct root_reader *r, size_t index, struct dxlift_static_sampler *sampler)
{
    const uint8_t *cursor =
            r->chunk.data + r->samplers_offset + index * root_sampler_size(r->header.version);

    sampler->filter = root_take(&cursor);
    sampler->address_u = root_take(&cursor);
    sampler->address_v = root_take(&cursor);
    sampler->address_w = root_take(&cursor);
    sampler->mip_lod_bias = float_from_bits(root_take(&cursor));
    sampler->max_anisotropy = root_take(&cursor);
    sampler->comparison = root_take(&cursor);
    sampler->border_color = root_take(&cursor);
    sampler->min_lod = float_from_bits(root_take(&cursor));
    sampler->max_lod = float_from_bits(root_take(&cursor));
    sampler->reg = root_take(&cursor);
    sampler->space = root_take(&cursor);
    sampler->visibility = root_take(&cursor);
    if (root_has_sampler_flags(r->header.version))
        sampler->flags = root_take(&cursor);
}

static struct dxlift_root_signature *root_read(const struct root_reader *r, struct arena *arena)
{
    struct root_block block;

    if (!root_block_create(&block, &r->header, r->range_count, arena))
        return NULL;
    for (uint32_t i = 0; i < r->header.parameter_count; i++) {
        root_read_parameter(r, i, &block.parameters[i], block.ranges);
        block.ranges += block.parameters[i].range_count;
    }
    for (uint32_t i = 0; i < r->header.sampler_count; i++)
        root_read_sampler(r, i, &block.samplers[i]);
    return block.signature;
}

enum dxlift_result dxlift_root_signature_parse(const void *data, size_t size,
        const struct dxlift_options *options, struct dxlift_root_signature **signature,
        struct dxlift_error *error)
{
    struct root_call call;
    struct root_reader reader = {.diag = &call.diag};

    if (signature)
        *signature = NULL;
    if (root_call_start(&call, options, signature, error)
            && root_find_chunk(&reader, data, size, options) && root_check_encoding(&reader))
        *signature = root_read(&reader, &call.arena);
    return root_call_finish(&call, error);
}
