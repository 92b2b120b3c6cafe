/* A root signature as a data structure: making one, and checking that a caller's can be walked. */
#include "root/root.h"

bool root_block_create(struct root_block *block, const struct dxlift_root_signature *header,
        uint32_t range_count, struct arena *arena)
{
    size_t size = sizeof(*header) + header->parameter_count * sizeof(*block->parameters)
            + header->sampler_count * sizeof(*block->samplers)
            + range_count * sizeof(*block->ranges);

    block->signature = arena_alloc_owned(arena, size);
    if (!block->signature)
        return false;
    memset(block->signature, 0, size);
    block->parameters = (void *)(block->signature + 1);
    block->samplers = (void *)(block->parameters + header->parameter_count);
    block->ranges = (void *)(block->samplers + header->sampler_count);
    *block->signature = (struct dxlift_root_signature){.version = header->version,
            .flags = header->flags,
            .parameters = header->parameter_count ? block->parameters : NULL,
            .samplers = header->sampler_count ? block->samplers : NULL,
            .parameter_count = header->parameter_count,
            .sampler_count = header->sampler_count};
    return true;
}

void dxlift_free(void *result)
{
    owned_block_free(result);
}

bool root_check_entry_count(uint64_t count, struct diag *diag)
{
    if (count <= ROOT_MAX_ENTRIES)
        return true;
    return diag_fail(diag, DXLIFT_ERROR_LIMIT, 0,
            "the root signature has more than %d parameters, ranges and static samplers",
            ROOT_MAX_ENTRIES);
}

bool root_check_structure(const struct dxlift_root_signature *signature, struct diag *diag)
{
    uint64_t entries;

    if (!signature || (signature->parameter_count && !signature->parameters)
            || (signature->sampler_count && !signature->samplers))
        return diag_fail(diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0,
                "the root signature or one of its arrays is NULL");
    if (!root_version_exists(signature->version))
        return diag_fail(diag, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE, 0,
                "unknown root signature version %u", signature->version);

    entries = (uint64_t)signature->parameter_count + signature->sampler_count;
    for (uint32_t i = 0; i < signature->parameter_count && entries <= ROOT_MAX_ENTRIES; i++) {
        const struct dxlift_root_parameter *parameter = &signature->parameters[i];

        if (parameter->type > DXLIFT_ROOT_UAV)
            return diag_fail(diag, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE, 0,
                    "parameter %u: unknown type %u", i, parameter->type);
        if (parameter->type != DXLIFT_ROOT_TABLE)
            continue;
        if (parameter->range_count && !parameter->ranges)
            return diag_fail(diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0,
                    "parameter %u: the array of ranges is NULL", i);
        entries += parameter->range_count;
    }
    return root_check_entry_count(entries, diag);
}

uint32_t root_range_count(const struct dxlift_root_signature *signature)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        if (signature->parameters[i].type == DXLIFT_ROOT_TABLE)
            count += signature->parameters[i].range_count;
    }
    return count;
}
