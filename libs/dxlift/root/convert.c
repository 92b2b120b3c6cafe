/* Copies a root signature to another version. */
#include "root/root.h"

/* Version 1.0 promises nothing about descriptors or data, which later ones spell as `implied`.
 * Going down drops promises, and that is always safe. */
static uint32_t root_convert_flags(uint32_t flags, uint32_t implied, uint32_t from, uint32_t to)
{
    if (!root_has_descriptor_flags(to))
        return 0;
    return root_has_descriptor_flags(from) ? flags : implied;
}

static void root_convert_table(struct dxlift_root_parameter *table,
        struct dxlift_root_range *ranges, uint32_t from, uint32_t to)
{
    for (uint32_t i = 0; i < table->range_count; i++) {
        bool has_data = table->ranges[i].resource_class != DXLIFT_CLASS_SAMPLER;

        ranges[i] = table->ranges[i];
        ranges[i].flags = root_convert_flags(ranges[i].flags,
                ROOT_DESCRIPTORS_VOLATILE | (has_data ? ROOT_DATA_VOLATILE : 0), from, to);
    }
    table->ranges = table->range_count ? ranges : NULL;
}

static bool root_check_conversion(
        const struct dxlift_root_signature *signature, uint32_t version, struct diag *diag)
{
    if (!root_version_exists(version))
        return diag_fail(diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0,
                "cannot convert to the unknown root signature version %u", version);
    if (root_has_sampler_flags(version))
        return true;

    /* The border flag only repeats what the colour says. Losing another would change results. */
    for (uint32_t i = 0; i < signature->sampler_count; i++) {
        if (signature->samplers[i].flags & ~(uint32_t)ROOT_SAMPLER_UINT_BORDER)
            return diag_fail(diag, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE, 0,
                    "static sampler %u: flags need version 1.2 (%#x)", i,
                    signature->samplers[i].flags);
    }
    return true;
}

static struct dxlift_root_signature *root_convert(
        const struct dxlift_root_signature *signature, uint32_t version, struct arena *arena)
{
    struct root_block block;

    if (!root_block_create(&block, signature, root_range_count(signature), arena))
        return NULL;
    block.signature->version = version;

    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        struct dxlift_root_parameter *parameter = &block.parameters[i];

        *parameter = signature->parameters[i];
        if (parameter->type == DXLIFT_ROOT_TABLE) {
            root_convert_table(parameter, block.ranges, signature->version, version);
            block.ranges += parameter->range_count;
        } else if (parameter->type != DXLIFT_ROOT_CONSTANTS) {
            parameter->flags = root_convert_flags(
                    parameter->flags, ROOT_DATA_VOLATILE, signature->version, version);
        }
    }
    for (uint32_t i = 0; i < signature->sampler_count; i++) {
        block.samplers[i] = signature->samplers[i];
        if (!root_has_sampler_flags(version))
            block.samplers[i].flags = 0;
    }
    return block.signature;
}

enum dxlift_result dxlift_root_signature_convert(const struct dxlift_root_signature *signature,
        enum dxlift_root_version version, const struct dxlift_options *options,
        struct dxlift_root_signature **converted, struct dxlift_error *error)
{
    struct root_call call;

    if (converted)
        *converted = NULL;
    if (root_call_start(&call, options, converted, error)
            && root_check_structure(signature, &call.diag)
            && root_check_conversion(signature, version, &call.diag))
        *converted = root_convert(signature, version, &call.arena);
    return root_call_finish(&call, error);
}
