#include <stdio.h>

#include "describe.h"
#include "terms.h"

static void put_numbers(
        struct document *d, const char *key, const uint32_t *numbers, uint32_t count)
{
    put_open(d, key, NEST_VALUES);
    for (uint32_t i = 0; i < count; i++)
        put_number(d, NULL, numbers[i]);
    put_close(d);
}

static void describe_binding(struct document *d, const struct dxlift_used_binding *used)
{
    static const char *const types[] = {"sampler", NULL, "sampled-image", "storage-image",
            "uniform-texel-buffer", "storage-texel-buffer", "uniform-buffer", "storage-buffer"};
    bool is_descriptor = used->descriptor_type != DXLIFT_DESCRIPTOR_NONE;

    put_open(d, NULL, NEST_ROW);
    if (used->resource_class == DXLIFT_NONE)
        put_string(d, "class", "host");
    else
        describe_registers(d, used->resource_class, used->space, used->first_register, used->count);
    put_number_or(d, "entry", used->entry, "none");
    if (is_descriptor) {
        put_enum(d, "descriptor", used->descriptor_type, NAMES(types));
        put_number(d, "set", used->set);
        put_number(d, "binding", used->binding);
        put_number(d, "element", used->element);
        put_number_or(d, "descriptor_count", used->descriptor_count, "unbounded");
    } else {
        put_string(d, "descriptor", "none");
    }
    put_close(d);
}

static void describe_varyings(
        struct document *d, const char *key, const struct dxlift_varying *list, uint32_t count)
{
    static const char *const flags[] = {"patch", "flat", "capture-only", "exact-copy"};

    put_open(d, key, NEST_ROWS);
    for (uint32_t i = 0; i < count; i++) {
        const struct dxlift_varying *varying = &list[i];

        put_open(d, NULL, NEST_ROW);
        put_string(d, "semantic", varying->semantic ? varying->semantic : "");
        put_number(d, "index", varying->semantic_index);
        put_enum(d, "system_value", varying->system_value, system_value_names);
        put_number_or(d, "register", varying->reg, "none");
        put_mask(d, "mask", varying->register_mask);
        put_number(d, "stream", varying->stream);
        put_number_or(d, "location", varying->location, "none");
        put_number_or(d, "builtin", varying->builtin, "none");
        put_number(d, "first_component", varying->first_component);
        put_number(d, "components", varying->component_count);
        put_enum(d, "type", varying->component_type, component_names);
        put_number(d, "vertices", varying->vertex_count);
        put_flags(d, "flags", varying->flags, NAMES(flags));
        put_close(d);
    }
    put_close(d);
}

static void put_cache_key(
        struct document *d, const struct bytes *dxbc, const struct dxlift_options *options)
{
    struct dxlift_key key;
    char text[2 * sizeof(key.bytes) + 1];

    /* It cannot fail for what has been translated. */
    (void)dxlift_cache_key(dxbc->data, dxbc->size, options, &key, NULL);
    for (size_t i = 0; i < sizeof(key.bytes); i++)
        snprintf(text + 2 * i, 3, "%02x", key.bytes[i]);
    put_string(d, "cache_key", text);
}

void print_module(const struct dxlift_module *module, const struct bytes *dxbc,
        const struct dxlift_options *options)
{
    struct document d = {.json = true};

    put_open(&d, NULL, NEST_SECTION);
    put_enum(&d, "stage", module->stage, stage_names);
    put_number(&d, "version", dxlift_version_number());
    put_cache_key(&d, dxbc, options);
    put_bits(&d, "warnings", module->warnings, dxlift_warning_name);
    put_bits(&d, "features", module->features, dxlift_feature_name);
    put_numbers(&d, "capabilities", module->capabilities, module->capability_count);
    put_numbers(
            &d, "specialization_ids", module->specialization_ids, module->specialization_id_count);
    put_number(&d, "push_offset", module->push_offset);
    put_number(&d, "push_size", module->push_size);
    put_open(&d, "bindings", NEST_ROWS);
    for (uint32_t i = 0; i < module->binding_count; i++)
        describe_binding(&d, &module->bindings[i]);
    put_close(&d);
    describe_varyings(&d, "inputs", module->io->inputs, module->io->input_count);
    describe_varyings(&d, "outputs", module->io->outputs, module->io->output_count);
    put_primitive(&d, "input_primitive", module->io->input_primitive);
    put_primitive(&d, "output_primitive", module->io->output_primitive);
    put_number_or(&d, "rasterized_stream", module->io->rasterized_stream, "none");
    put_close(&d);
}
