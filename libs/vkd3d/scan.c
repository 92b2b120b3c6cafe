#include "scan.h"

#include <stdlib.h>
#include <string.h>

bool scan_is_wanted(const struct call *call)
{
    return call->descriptors || call->signatures || call->sampler_pairs || call->tessellation;
}

void scan_clear(const struct call *call)
{
    if (call->descriptors)
        *call->descriptors = (struct abi_descriptors){.link = call->descriptors->link};
    if (call->signatures)
        *call->signatures = (struct abi_signatures){.link = call->signatures->link};
    if (call->sampler_pairs)
        *call->sampler_pairs = (struct abi_sampler_pairs){.link = call->sampler_pairs->link};
    if (call->tessellation)
        *call->tessellation = (struct abi_tessellation){.link = call->tessellation->link};
}

static uint32_t descriptor_flags(const struct dxlift_resource *resource)
{
    uint32_t flags = 0;

    if (resource->flags & DXLIFT_RESOURCE_COUNTER)
        flags |= ABI_DESCRIPTOR_COUNTER | ABI_DESCRIPTOR_UAV_READ;
    if (resource->flags & DXLIFT_RESOURCE_READ && resource->resource_class == DXLIFT_CLASS_UAV)
        flags |= ABI_DESCRIPTOR_UAV_READ;
    if (resource->flags & DXLIFT_RESOURCE_ATOMIC)
        flags |= ABI_DESCRIPTOR_ATOMIC;
    if (resource->flags & DXLIFT_RESOURCE_COMPARISON)
        flags |= ABI_DESCRIPTOR_COMPARISON;
    if (resource->dimension == DXLIFT_DIMENSION_RAW)
        flags |= ABI_DESCRIPTOR_RAW;
    return flags;
}

static struct abi_descriptor describe(const struct dxlift_resource *resource, uint32_t api_version)
{
    struct abi_descriptor descriptor = {
            .resource_class = resource->resource_class,
            .space = resource->space,
            .reg = resource->first_register,
            .dimension = resource->dimension,
            .return_type = resource->return_type,
            .flags = descriptor_flags(resource),
            .count = resource->count,
    };

    if (resource->resource_class == DXLIFT_CLASS_SAMPLER) {
        descriptor.return_type = api_version < ABI_VERSION_UNTYPED_SAMPLERS ? DXLIFT_RETURN_UINT
                                                                            : DXLIFT_RETURN_NONE;
    } else if (resource->resource_class == DXLIFT_CLASS_CBV
            || resource->dimension >= DXLIFT_DIMENSION_RAW) {
        descriptor.dimension = DXLIFT_DIMENSION_BUFFER;
        descriptor.return_type = DXLIFT_RETURN_UINT;
    } else if (resource->return_type >= DXLIFT_RETURN_MIXED
            && api_version < ABI_VERSION_MIXED_AND_DOUBLE) {
        /* The client has no name for the declared type, so it learns how the module reads. */
        descriptor.return_type = DXLIFT_RETURN_UINT;
    }
    return descriptor;
}

static bool fill_descriptors(struct abi_descriptors *list,
        const struct dxlift_reflection *reflection, uint32_t api_version)
{
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const struct dxlift_resource *resource = &reflection->resources[i];

        if (resource->resource_class > DXLIFT_CLASS_SAMPLER)
            continue;
        if (!list->items)
            list->items = malloc(reflection->resource_count * sizeof(*list->items));
        if (!list->items)
            return false;
        list->items[list->count++] = describe(resource, api_version);
    }
    return true;
}

static bool fill_signature(struct abi_signature *out, const struct dxlift_signature *signature)
{
    if (!signature->count)
        return true;
    out->elements = malloc(signature->count * sizeof(*out->elements));
    if (!out->elements)
        return false;
    for (uint32_t i = 0; i < signature->count; i++) {
        const struct dxlift_signature_element *element = &signature->elements[i];
        size_t size = strlen(element->semantic) + 1;
        char *semantic = malloc(size);

        if (!semantic)
            return false;
        out->elements[out->count++] = (struct abi_element){
                .semantic = memcpy(semantic, element->semantic, size),
                .semantic_index = element->semantic_index,
                .stream = element->stream,
                .system_value = element->system_value,
                .component_type = element->component_type,
                .reg = element->reg,
                .mask = element->mask,
                .used_mask = element->used_mask,
                .min_precision = element->min_precision,
        };
    }
    return true;
}

static bool fill_signatures(struct abi_signatures *out, const struct dxlift_reflection *reflection)
{
    return fill_signature(&out->inputs, &reflection->inputs)
            && fill_signature(&out->outputs, &reflection->outputs)
            && fill_signature(&out->patch_constants, &reflection->patch_constants);
}

/* An access with a computed index makes no pair. */
static bool fill_sampler_pairs(
        struct abi_sampler_pairs *list, const struct dxlift_reflection *reflection)
{
    for (uint32_t i = 0; i < reflection->sampler_pair_count; i++) {
        const struct dxlift_sampler_pair *pair = &reflection->sampler_pairs[i];
        bool has_sampler = pair->sampler != DXLIFT_NONE;

        if (pair->resource_register == DXLIFT_NONE
                || (has_sampler && pair->sampler_register == DXLIFT_NONE))
            continue;
        if (!list->items)
            list->items = malloc(reflection->sampler_pair_count * sizeof(*list->items));
        if (!list->items)
            return false;
        list->items[list->count++] = (struct abi_sampler_pair){
                .resource_space = reflection->resources[pair->resource].space,
                .resource_register = pair->resource_register,
                .sampler_space = has_sampler ? reflection->resources[pair->sampler].space : 0,
                .sampler_register = has_sampler ? pair->sampler_register : ABI_NO_SAMPLER,
        };
    }
    return true;
}

bool scan_fill(struct call *call, const struct dxlift_reflection *reflection)
{
    if (call->tessellation) {
        call->tessellation->output = reflection->tessellator_output;
        call->tessellation->partitioning = reflection->partitioning;
    }
    if ((call->descriptors && !fill_descriptors(call->descriptors, reflection, call->api_version))
            || (call->signatures && !fill_signatures(call->signatures, reflection))
            || (call->sampler_pairs && !fill_sampler_pairs(call->sampler_pairs, reflection)))
        return call_out_of_memory(call);
    return true;
}

static void release_signature(const struct abi_signature *signature)
{
    for (uint32_t i = 0; i < signature->count; i++)
        free(signature->elements[i].semantic);
    free(signature->elements);
}

void scan_release(const struct call *call)
{
    if (call->descriptors)
        free(call->descriptors->items);
    if (call->signatures) {
        release_signature(&call->signatures->inputs);
        release_signature(&call->signatures->outputs);
        release_signature(&call->signatures->patch_constants);
    }
    if (call->sampler_pairs)
        free(call->sampler_pairs->items);
    scan_clear(call);
}
