#include "serve.h"

#include <stdlib.h>

#include "bindings.h"
#include "scan.h"

static enum abi_result abi_result_of(enum dxlift_result result)
{
    switch (result) {
    case DXLIFT_ERROR_OUT_OF_MEMORY:
        return ABI_OUT_OF_MEMORY;
    case DXLIFT_ERROR_INVALID_ARGUMENT:
    case DXLIFT_ERROR_INVALID_CONTAINER:
    case DXLIFT_ERROR_CHECKSUM:
    case DXLIFT_ERROR_DXIL:
    case DXLIFT_ERROR_D3D9:
        return ABI_INVALID_ARGUMENT;
    case DXLIFT_ERROR_INVALID_SHADER:
    case DXLIFT_ERROR_MISSING_FEATURE:
    case DXLIFT_ERROR_MISSING_BINDING:
        return ABI_INVALID_SHADER;
    default:
        return ABI_ERROR;
    }
}

static bool succeeded(struct call *call, enum dxlift_result result, const char *message)
{
    return result == DXLIFT_OK || call_fail(call, abi_result_of(result), message);
}

static void set_target(struct dxlift_options *options, const struct abi_target *target)
{
    size_t most = sizeof(options->output_swizzles) / sizeof(*options->output_swizzles);

    options->target = target->environment == ABI_ENVIRONMENT_VULKAN_1_1 ? DXLIFT_TARGET_VULKAN_1_1
                                                                        : DXLIFT_TARGET_VULKAN_1_0;
    options->entry_point = target->entry_point;
    if (target->dual_source)
        options->switches |= DXLIFT_SWITCH_DUAL_SOURCE;
    for (uint32_t i = 0; i < target->swizzle_count && i < most; i++) {
        for (unsigned c = 0; c < 4; c++)
            options->output_swizzles[i][c] = DXLIFT_SWIZZLE_X + (target->swizzles[i] >> 8 * c & 3);
    }
}

/* `*entries` is for the caller to free. */
static bool set_stream_output(struct dxlift_options *options, struct call *call,
        struct dxlift_stream_output_entry **entries)
{
    const struct abi_stream_output *output = call->stream_output;
    size_t most = sizeof(options->stream_output_strides) / sizeof(*options->stream_output_strides);

    if (!output->capture_count)
        return true;
    *entries = calloc(output->capture_count, sizeof(**entries));
    if (!*entries)
        return call_out_of_memory(call);
    for (uint32_t i = 0; i < output->capture_count; i++) {
        const struct abi_capture *capture = &output->captures[i];

        (*entries)[i] = (struct dxlift_stream_output_entry){
                .semantic = capture->semantic,
                .semantic_index = capture->semantic_index,
                .stream = capture->stream,
                .first_component = capture->first_component,
                .component_count = capture->component_count,
                .buffer = capture->buffer,
        };
    }
    for (uint32_t i = 0; i < output->stride_count && i < most; i++)
        options->stream_output_strides[i] = output->strides[i];
    options->stream_output = *entries;
    options->stream_output_count = output->capture_count;
    return true;
}

/* `shader` is NULL if the source has not been parsed. */
static bool translate(struct call *call, const struct dxlift_shader *shader,
        const struct dxlift_options *options, struct abi_code *code)
{
    const struct abi_code *source = &call->request->source;
    struct dxlift_module module;
    enum dxlift_result result = shader
            ? dxlift_shader_translate(shader, options, &module)
            : dxlift_translate(source->data, source->size, options, &module);

    /* The code starts the module's one block, so the client's free() releases all of it. */
    *code = (struct abi_code){module.code, module.size};
    return succeeded(call, result, module.message);
}

static bool compile(struct call *call, const struct dxlift_shader *shader, struct abi_code *code)
{
    struct dxlift_options options = {
            .missing_features = ~call->features,
            .switches = DXLIFT_SWITCH_SINGLE_SAMPLE_2D,
            .sample_count = call->parameters.sample_count,
            .point_size = call->parameters.point_size,
    };
    struct dxlift_stream_output_entry *stream_output = NULL;
    struct binding_table table;
    bool ok = binding_table_build(&table, call);

    options.bindings = table.entries;
    options.binding_count = table.count;
    set_target(&options, call->target);
    ok = ok && set_stream_output(&options, call, &stream_output)
            && translate(call, shader, &options, code);
    free(stream_output);
    binding_table_release(&table);
    return ok;
}

static bool moves_outputs(
        const struct abi_varyings *varyings, const struct dxlift_signature *outputs)
{
    for (uint32_t i = 0; i < varyings->count; i++) {
        const struct abi_varying *varying = &varyings->items[i];

        if (varying->output >= outputs->count
                || outputs->elements[varying->output].reg != varying->reg
                || (varying->mask & ~(uint32_t)outputs->elements[varying->output].mask))
            return true;
    }
    return false;
}

static bool has_typed_buffer_uav(const struct dxlift_reflection *reflection)
{
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        if (reflection->resources[i].resource_class == DXLIFT_CLASS_UAV
                && reflection->resources[i].dimension == DXLIFT_DIMENSION_BUFFER)
            return true;
    }
    return false;
}

/* Leaves to vkd3d-shader the requests that mean something beyond Direct3D 10 to 12. */
static bool is_modelled(struct call *call, const struct dxlift_reflection *reflection)
{
    if (call->parameters.fixed_function_stages >> reflection->stage & 1)
        return call_pass_on(call, OUTCOME_FORWARDED, "Direct3D 9 fixed-function state is in use");
    if (call->entry == ENTRY_SCAN)
        return true;
    if (call->varyings && moves_outputs(call->varyings, &reflection->outputs))
        return call_pass_on(call, OUTCOME_FORWARDED, "the varying map moves or adds outputs");
    if (call->storage_buffer_uavs && has_typed_buffer_uav(reflection))
        return call_pass_on(call, OUTCOME_FORWARDED, "a typed UAV is to be a storage buffer");
    return true;
}

static bool needs_reflection(const struct call *call)
{
    return call->entry == ENTRY_SCAN || scan_is_wanted(call)
            || call->parameters.fixed_function_stages || call->varyings || call->storage_buffer_uavs
            || call->implies_late_point_size;
}

/* A domain shader does not say whether the tessellator makes points. */
static bool shows_point_size(const struct call *call, const struct dxlift_reflection *reflection)
{
    if (reflection->stage == DXLIFT_STAGE_GEOMETRY)
        return reflection->output_topology == DXLIFT_TOPOLOGY_POINT_LIST;
    return call->parameters.point_size != 1;
}

static bool serve_parsed(
        struct call *call, const struct dxlift_shader *shader, struct abi_code *code)
{
    const struct dxlift_reflection *reflection = dxlift_shader_reflect(shader);

    /* Clients leave the option out on devices without the feature, so use it only where it shows.
     */
    if (call->implies_late_point_size && shows_point_size(call, reflection))
        call->features |= DXLIFT_FEATURE_LATE_POINT_SIZE;
    return is_modelled(call, reflection) && scan_fill(call, reflection)
            && (call->entry == ENTRY_SCAN || compile(call, shader, code));
}

bool serve(struct call *call, struct abi_code *code)
{
    const struct abi_code *source = &call->request->source;
    struct dxlift_shader *shader;
    struct dxlift_error error;
    enum dxlift_result result;
    bool ok;

    if (!needs_reflection(call))
        return compile(call, NULL, code);

    result = dxlift_shader_parse(source->data, source->size, NULL, &shader, &error);
    ok = succeeded(call, result, error.message) && serve_parsed(call, shader, code);
    dxlift_shader_free(shader);
    if (!ok)
        scan_release(call);
    return ok;
}
