#include <stdio.h>

#include "describe.h"
#include "terms.h"

void describe_registers(struct document *d, uint32_t resource_class, uint32_t space,
        uint32_t first_register, uint32_t count)
{
    put_enum(d, "class", resource_class, class_names);
    put_number(d, "space", space);
    put_number(d, "register", first_register);
    put_number_or(d, "count", count, "unbounded");
}

void put_mask(struct document *d, const char *key, unsigned mask)
{
    char text[5] = "";
    size_t length = 0;

    for (unsigned i = 0; i < 4; i++) {
        if (mask >> i & 1)
            text[length++] = "xyzw"[i];
    }
    put_string(d, key, text);
}

void put_primitive(struct document *d, const char *key, uint32_t primitive)
{
    if (primitive >= DXLIFT_PRIMITIVE_PATCH_1)
        put_string(d, key, "patch");
    else
        put_enum(d, key, primitive, primitive_names);
}

static void put_bit_numbers(struct document *d, const char *key, uint32_t bits)
{
    put_open(d, key, NEST_VALUES);
    for (uint32_t i = 0; i < 32; i++) {
        if (bits >> i & 1)
            put_number(d, NULL, i);
    }
    put_close(d);
}

static void describe_element(struct document *d, const struct dxlift_signature_element *element)
{
    static const char *const precisions[] = {
            "default", "float16", "fixed2.8", NULL, "sint16", "uint16"};

    put_open(d, NULL, NEST_ROW);
    put_string(d, "semantic", element->semantic);
    put_number(d, "index", element->semantic_index);
    put_number_or(d, "register", element->reg, "none");
    put_mask(d, "mask", element->mask);
    put_mask(d, "used", element->used_mask);
    put_enum(d, "type", element->component_type, component_names);
    /* Text leaves out what is mostly zero; JSON keeps one shape. */
    if (d->json || element->system_value)
        put_enum(d, "system_value", element->system_value, system_value_names);
    if (d->json || element->min_precision)
        put_enum(d, "precision", element->min_precision, NAMES(precisions));
    if (d->json || element->stream)
        put_number(d, "stream", element->stream);
    put_close(d);
}

void describe_signature(
        struct document *d, const char *key, const struct dxlift_signature *signature)
{
    put_open(d, key, NEST_ROWS);
    for (uint32_t i = 0; i < signature->count; i++)
        describe_element(d, &signature->elements[i]);
    put_close(d);
}

static void describe_resource(struct document *d, const struct dxlift_resource *resource)
{
    static const char *const types[] = {
            "none", "unorm", "snorm", "sint", "uint", "float", "mixed", "double"};
    static const char *const flags[] = {"used", "read", "written", "atomic", "counter", "coherent",
            "rasterizer-ordered", "feedback", "comparison", "dynamic", "read-as-bits", "volatile",
            "of-instance"};
    static const char *const commutations[] = {"none", "load", "store", "add", "and", "or", "xor",
            "signed-min", "signed-max", "unsigned-min", "unsigned-max"};

    put_open(d, NULL, NEST_ROW);
    describe_registers(d, resource->resource_class, resource->space, resource->first_register,
            resource->count);
    if (d->json || resource->dimension)
        put_enum(d, "dimension", resource->dimension, dimension_names);
    if (d->json || resource->return_type)
        put_enum(d, "type", resource->return_type, NAMES(types));
    if (d->json || resource->sample_count)
        put_number(d, "samples", resource->sample_count);
    if (d->json || resource->size)
        put_number(d, "size", resource->size);
    put_flags(d, "flags", resource->flags, NAMES(flags));
    if (d->json || resource->commutation)
        put_enum(d, "commutation", resource->commutation, NAMES(commutations));
    if (d->json || resource->commutation == DXLIFT_COMMUTATION_STORE)
        put_number(d, "stored_value", resource->stored_value);
    put_close(d);
}

/* What a host puts in the buffer of DXLIFT_CLASS_IMMEDIATE. */
static void describe_immediate_data(struct document *d, const struct dxlift_reflection *shader)
{
    const uint8_t *bytes = shader->immediate_data;

    put_open(d, "immediate_data", NEST_VALUES);
    for (uint32_t at = 0; at < shader->immediate_size; at += 4)
        put_number(d, NULL,
                bytes[at] | (uint32_t)bytes[at + 1] << 8 | (uint32_t)bytes[at + 2] << 16
                        | (uint32_t)bytes[at + 3] << 24);
    put_close(d);
}

static void describe_resources(struct document *d, const struct dxlift_reflection *shader)
{
    put_open(d, "resources", NEST_ROWS);
    for (uint32_t i = 0; i < shader->resource_count; i++)
        describe_resource(d, &shader->resources[i]);
    put_close(d);

    put_open(d, "sampler_pairs", NEST_ROWS);
    for (uint32_t i = 0; i < shader->sampler_pair_count; i++) {
        put_open(d, NULL, NEST_ROW);
        put_number(d, "resource", shader->sampler_pairs[i].resource);
        put_number_or(d, "sampler", shader->sampler_pairs[i].sampler, "none");
        put_close(d);
    }
    put_close(d);
    if (d->json || shader->immediate_size)
        put_number(d, "immediate_size", shader->immediate_size);
    if (d->json)
        describe_immediate_data(d, shader);
    if (d->json || shader->interface_slots)
        put_number(d, "interface_slots", shader->interface_slots);
}

static void describe_compute(struct document *d, const struct dxlift_reflection *shader)
{
    put_open(d, "thread_group", NEST_VALUES);
    for (size_t i = 0; i < ARRAY_SIZE(shader->thread_group); i++)
        put_number(d, NULL, shader->thread_group[i]);
    put_close(d);
    put_number(d, "shared_memory_size", shader->shared_memory_size);
}

static void describe_geometry(struct document *d, const struct dxlift_reflection *shader)
{
    static const char *const topologies[] = {
            "none", "point-list", NULL, "line-strip", NULL, "triangle-strip"};

    put_primitive(d, "input_primitive", shader->input_primitive);
    if (shader->input_primitive >= DXLIFT_PRIMITIVE_PATCH_1)
        put_number(
                d, "input_control_points", shader->input_primitive - DXLIFT_PRIMITIVE_PATCH_1 + 1);
    put_enum(d, "output_topology", shader->output_topology, NAMES(topologies));
    put_number(d, "max_output_vertices", shader->max_output_vertices);
    put_number(d, "instances", shader->geometry_instances);
    put_bit_numbers(d, "streams", shader->streams);
}

static void describe_tessellation(struct document *d, const struct dxlift_reflection *shader)
{
    static const char *const domains[] = {"none", "isoline", "triangle", "quad"};
    static const char *const partitionings[] = {
            "none", "integer", "pow2", "fractional-odd", "fractional-even"};
    static const char *const outputs[] = {"none", "point", "line", "triangle-cw", "triangle-ccw"};

    put_enum(d, "domain", shader->domain, NAMES(domains));
    put_number(d, "input_control_points", shader->input_control_points);
    if (shader->stage == DXLIFT_STAGE_HULL) {
        put_number(d, "output_control_points", shader->output_control_points);
        put_enum(d, "partitioning", shader->partitioning, NAMES(partitionings));
        put_enum(d, "tessellator_output", shader->tessellator_output, NAMES(outputs));
        put_float(d, "max_tess_factor", shader->max_tess_factor);
    }
    put_number(d, "patch_location", shader->patch_location);
    describe_signature(d, "patch_constants", &shader->patch_constants);
}

static void describe_header(struct document *d, const struct dxlift_reflection *shader)
{
    static const char *const flags[] = {"discards", "early-depth", "per-sample", "writes-depth",
            "writes-stencil", "writes-coverage", "writes-layer", "writes-viewport",
            "reads-inner-coverage", "reads-sample-count", "rasterizer-ordered", "uav-barrier"};
    char text[40];

    put_enum(d, "stage", shader->stage, stage_names);
    snprintf(text, sizeof(text), "%u.%u", shader->model_major, shader->model_minor);
    put_string(d, "model", text);
    /* In the order of the file's bytes, as a hex dump shows them. */
    for (size_t i = 0; i < 16; i++)
        snprintf(text + 2 * i, 3, "%02x", shader->checksum[i / 4] >> i % 4 * 8 & 0xff);
    put_string(d, "checksum", text);
    put_number(d, "instructions", shader->instruction_count);
    put_flags(d, "flags", shader->flags, NAMES(flags));
    put_bits(d, "required_features", shader->required_features, dxlift_feature_name);
    if (d->json || shader->store_features)
        put_bits(d, "store_features", shader->store_features, dxlift_feature_name);
    if (d->json || shader->warnings)
        put_bits(d, "warnings", shader->warnings, dxlift_warning_name);
}

void describe_shader(struct document *d, const struct dxlift_reflection *shader)
{
    describe_header(d, shader);
    if (shader->stage == DXLIFT_STAGE_COMPUTE)
        describe_compute(d, shader);
    else if (shader->stage == DXLIFT_STAGE_GEOMETRY)
        describe_geometry(d, shader);
    else if (shader->stage == DXLIFT_STAGE_HULL || shader->stage == DXLIFT_STAGE_DOMAIN)
        describe_tessellation(d, shader);
    describe_signature(d, "inputs", &shader->inputs);
    describe_signature(d, "outputs", &shader->outputs);
    if (d->json) {
        put_bit_numbers(d, "input_registers", shader->input_registers);
        put_bit_numbers(d, "output_registers", shader->output_registers);
    }
    describe_resources(d, shader);
    if (d->json || shader->linkage.type_count)
        describe_linkage(d, &shader->linkage);
}
