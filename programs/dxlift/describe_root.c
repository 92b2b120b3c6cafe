#include "describe.h"

static const char *const visibilities[] = {
        "all", "vertex", "hull", "domain", "geometry", "pixel", "amplification", "mesh"};

static const char *const descriptor_flags[] = {"descriptors-volatile", "data-volatile",
        "data-static-while-set-at-execute",
        "data-static", [16] = "descriptors-static-keeping-buffer-bounds-checks"};

static void describe_ranges(struct document *d, const struct dxlift_root_parameter *table)
{
    put_open(d, "ranges", NEST_ROWS);
    for (uint32_t i = 0; i < table->range_count; i++) {
        const struct dxlift_root_range *range = &table->ranges[i];

        put_open(d, NULL, NEST_ROW);
        describe_registers(
                d, range->resource_class, range->space, range->first_register, range->count);
        put_number_or(d, "offset", range->offset, "append");
        put_flags(d, "flags", range->flags, NAMES(descriptor_flags));
        put_close(d);
    }
    put_close(d);
}

static void describe_parameter(struct document *d, const struct dxlift_root_parameter *parameter)
{
    static const char *const types[] = {"table", "constants", "cbv", "srv", "uav"};

    put_open(d, NULL, NEST_ROW);
    put_enum(d, "type", parameter->type, NAMES(types));
    put_enum(d, "visibility", parameter->visibility, NAMES(visibilities));
    if (parameter->type == DXLIFT_ROOT_TABLE) {
        describe_ranges(d, parameter);
    } else {
        put_number(d, "space", parameter->space);
        put_number(d, "register", parameter->reg);
        if (parameter->type == DXLIFT_ROOT_CONSTANTS)
            put_number(d, "values", parameter->value_count);
        else
            put_flags(d, "flags", parameter->flags, NAMES(descriptor_flags));
    }
    put_close(d);
}

static void describe_sampler(struct document *d, const struct dxlift_static_sampler *sampler)
{
    static const char *const modes[] = {NULL, "wrap", "mirror", "clamp", "border", "mirror-once"};
    static const char *const comparisons[] = {"none", "never", "less", "equal", "less-equal",
            "greater", "not-equal", "greater-equal", "always"};
    static const char *const colors[] = {"transparent-black", "opaque-black", "opaque-white",
            "opaque-black-uint", "opaque-white-uint"};
    static const char *const flags[] = {"uint-border-color", "non-normalized-coordinates"};

    put_open(d, NULL, NEST_ROW);
    put_enum(d, "visibility", sampler->visibility, NAMES(visibilities));
    put_number(d, "space", sampler->space);
    put_number(d, "register", sampler->reg);
    put_number(d, "filter", sampler->filter);
    put_open(d, "address", NEST_VALUES);
    put_enum(d, NULL, sampler->address_u, NAMES(modes));
    put_enum(d, NULL, sampler->address_v, NAMES(modes));
    put_enum(d, NULL, sampler->address_w, NAMES(modes));
    put_close(d);
    put_float(d, "mip_lod_bias", sampler->mip_lod_bias);
    put_number(d, "max_anisotropy", sampler->max_anisotropy);
    put_enum(d, "comparison", sampler->comparison, NAMES(comparisons));
    put_enum(d, "border_color", sampler->border_color, NAMES(colors));
    put_float(d, "min_lod", sampler->min_lod);
    put_float(d, "max_lod", sampler->max_lod);
    put_flags(d, "flags", sampler->flags, NAMES(flags));
    put_close(d);
}

void describe_root_signature(struct document *d, const struct dxlift_root_signature *signature)
{
    static const char *const versions[] = {NULL, "1.0", "1.1", "1.2"};
    static const char *const flags[] = {"allow-input-layout", "deny-vertex", "deny-hull",
            "deny-domain", "deny-geometry", "deny-pixel", "allow-stream-output", "local",
            "deny-amplification", "deny-mesh", "resource-heap-directly-indexed",
            "sampler-heap-directly-indexed"};

    put_enum(d, "version", signature->version, NAMES(versions));
    put_flags(d, "flags", signature->flags, NAMES(flags));
    put_open(d, "parameters", NEST_ROWS);
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        describe_parameter(d, &signature->parameters[i]);
    put_close(d);
    put_open(d, "static_samplers", NEST_ROWS);
    for (uint32_t i = 0; i < signature->sampler_count; i++)
        describe_sampler(d, &signature->samplers[i]);
    put_close(d);
}
