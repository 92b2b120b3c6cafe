/* Writes an RTS0 chunk with its records in the order that Direct3D's serialiser uses. */
#include "dxbc/container.h"
#include "root/root.h"

struct root_writer {
    uint8_t *payload;
    uint32_t offset;
    uint32_t version;
};

static void root_put(struct root_writer *w, uint32_t word)
{
    write_u32(w->payload + w->offset, word);
    w->offset += 4;
}

/* A table's ranges follow its body. */
static uint32_t root_size_with_ranges(
        const struct dxlift_root_parameter *parameter, uint32_t version)
{
    uint32_t ranges = parameter->type == DXLIFT_ROOT_TABLE ? parameter->range_count : 0;

    return root_body_size(parameter->type, version) + ranges * root_range_size(version);
}

static uint32_t root_samplers_offset(const struct dxlift_root_signature *signature)
{
    uint32_t offset = ROOT_HEADER_SIZE + signature->parameter_count * ROOT_PARAMETER_SIZE;

    for (uint32_t i = 0; i < signature->parameter_count; i++)
        offset += root_size_with_ranges(&signature->parameters[i], signature->version);
    return offset;
}

static void root_write_table(struct root_writer *w, const struct dxlift_root_parameter *table)
{
    root_put(w, table->range_count);
    root_put(w, w->offset + 4);
    for (uint32_t i = 0; i < table->range_count; i++) {
        const struct dxlift_root_range *range = &table->ranges[i];

        root_put(w, range->resource_class);
        root_put(w, range->count);
        root_put(w, range->first_register);
        root_put(w, range->space);
        if (root_has_descriptor_flags(w->version))
            root_put(w, range->flags);
        root_put(w, range->offset);
    }
}

static void root_write_body(struct root_writer *w, const struct dxlift_root_parameter *parameter)
{
    if (parameter->type == DXLIFT_ROOT_TABLE) {
        root_write_table(w, parameter);
        return;
    }
    root_put(w, parameter->reg);
    root_put(w, parameter->space);
    if (parameter->type == DXLIFT_ROOT_CONSTANTS)
        root_put(w, parameter->value_count);
    else if (root_has_descriptor_flags(w->version))
        root_put(w, parameter->flags);
}

static void root_write_sampler(struct root_writer *w, const struct dxlift_static_sampler *sampler)
{
    root_put(w, sampler->filter);
    root_put(w, sampler->address_u);
    root_put(w, sampler->address_v);
    root_put(w, sampler->address_w);
    root_put(w, float_bits(sampler->mip_lod_bias));
    root_put(w, sampler->max_anisotropy);
    root_put(w, sampler->comparison);
    root_put(w, sampler->border_color);
    root_put(w, float_bits(sampler->min_lod));
    root_put(w, float_bits(sampler->max_lod));
    root_put(w, sampler->reg);
    root_put(w, sampler->space);
    root_put(w, sampler->visibility);
    if (root_has_sampler_flags(w->version))
        root_put(w, sampler->flags);
}

static void root_write_payload(struct root_writer *w, const struct dxlift_root_signature *signature)
{
    uint32_t body = ROOT_HEADER_SIZE + signature->parameter_count * ROOT_PARAMETER_SIZE;

    root_put(w, signature->version);
    root_put(w, signature->parameter_count);
    root_put(w, ROOT_HEADER_SIZE);
    root_put(w, signature->sampler_count);
    root_put(w, root_samplers_offset(signature));
    root_put(w, signature->flags);

    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        root_put(w, signature->parameters[i].type);
        root_put(w, signature->parameters[i].visibility);
        root_put(w, body);
        body += root_size_with_ranges(&signature->parameters[i], w->version);
    }
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        root_write_body(w, &signature->parameters[i]);
    for (uint32_t i = 0; i < signature->sampler_count; i++)
        root_write_sampler(w, &signature->samplers[i]);
}

static struct dxlift_blob *root_serialize(
        const struct dxlift_root_signature *signature, struct arena *arena)
{
    struct chunk chunk = {.tag = TAG('R', 'T', 'S', '0'),
            .size = root_samplers_offset(signature)
                    + signature->sampler_count * root_sampler_size(signature->version)};
    struct root_writer writer = {arena_alloc(arena, chunk.size), 0, signature->version};
    size_t size = container_size(&chunk, 1);
    struct dxlift_blob *blob;

    if (!writer.payload)
        return NULL;
    root_write_payload(&writer, signature);
    chunk.data = writer.payload;

    blob = arena_alloc_owned(arena, sizeof(*blob) + size);
    if (!blob)
        return NULL;
    container_write((uint8_t *)(blob + 1), &chunk, 1, CHECKSUM_RETAIL);
    *blob = (struct dxlift_blob){blob + 1, size};
    return blob;
}

enum dxlift_result dxlift_root_signature_serialize(const struct dxlift_root_signature *signature,
        const struct dxlift_options *options, struct dxlift_blob **container,
        struct dxlift_error *error)
{
    struct root_call call;

    if (container)
        *container = NULL;
    if (root_call_start(&call, options, container, error)
            && root_check_description(signature, &call.arena))
        *container = root_serialize(signature, &call.arena);
    return root_call_finish(&call, error);
}
