/* dxlift compile: its options, and the files that they name. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "batch.h"
#include "files.h"
#include "values.h"

static const struct option compile_options[] = {
        {"output", "FILE", parse_string, SETTING(output), "write the one module to FILE", 'o'},
        {"out-dir", "DIR", parse_string, SETTING(output_folder),
                "write NAME.spv files under DIR, mirroring folders", 0},
        {"jobs", "N", parse_count, SETTING(threads), "use N threads (default: one per processor)",
                'j'},
        {"target", "vulkan1.N", parse_target, SETTING(options.target),
                "vulkan1.0 to vulkan1.4 (default: vulkan1.1)", 0},
        {"without", "FEATURE", parse_without, SETTING(options),
                "the device lacks FEATURE; also a list, or all", 0},
        {"with", "FEATURE", parse_with, SETTING(options),
                "grant FEATURE, or undo a --without for it", 0},
        {"entry-point", "NAME", parse_string, SETTING(options.entry_point),
                "name the entry point (default: main)", 0},

        {"root-signature", "FILE", parse_string, SETTING(root_signature),
                "derive bindings from the root signature in FILE", 0},
        {"root-layout", "LIST", parse_layout, SETTING(layout_flags),
                "heaps for tables, addresses for root descriptors", 0},
        {"descriptor-set", "N", parse_number, SETTING(options.automatic.set),
                "the set of automatic bindings (default: 0)", 0},
        {"first-binding", "N", parse_number, SETTING(options.automatic.binding),
                "the first automatic binding (default: 0)", 0},
        {"storage-buffer-alignment", "BYTES", parse_count,
                SETTING(options.storage_buffer_alignment),
                "the device's minStorageBufferOffsetAlignment", 0},

        {"previous-stage", "FILE", parse_string, SETTING(previous_stage),
                "fit inputs to the outputs of the shader in FILE", 0},
        {"sample-count", "VALUE", parse_parameter, SETTING(options.sample_count),
                "of the rasterizer: N, spec:ID or push:OFFSET", 0},
        {"layer-count", "VALUE", parse_parameter, SETTING(options.layer_count),
                "layers from VALUE on become 0", 0},
        {"viewport-count", "VALUE", parse_parameter, SETTING(options.viewport_count),
                "viewports from VALUE on become 0", 0},
        {"output-swizzle", "N=XYZW", parse_swizzle, SETTING(options.output_swizzles),
                "reorder render target N, as in 0=wxyz", 0},
        {"flat-inputs", "LIST", parse_registers, SETTING(options.flat_inputs),
                "do not interpolate these input registers", 0},
        {"point-size", "SIZE", parse_positive_float, SETTING(options.point_size),
                "write this point size", 0},
        {"max-tess-factor", "N", parse_positive_float, SETTING(options.max_tess_factor),
                "limit tessellation factors (default: 64)", 0},
        {"patch-location", "N", parse_count, SETTING(options.patch_location),
                "the location of the first patch constant", 0},
        {0},
};

static const char *find_usage_problem(const struct settings *s)
{
    struct file_identity input;
    size_t from_stdin = 0;

    for (size_t i = 0; i < s->input_count; i++)
        from_stdin += is_standard_stream(s->inputs[i]);
    if (!s->output == !s->output_folder)
        return "give either -o FILE or --out-dir DIR";
    if (s->output
            && (s->input_count > 1
                    || (identify_input(s->inputs[0], &input) && input.kind == FILE_FOLDER)))
        return "-o takes one file; use --out-dir for several, or for a folder";
    if (s->output_folder && from_stdin)
        return "standard input has no name to use in --out-dir; use -o";

    from_stdin += s->root_signature && is_standard_stream(s->root_signature);
    from_stdin += s->previous_stage && is_standard_stream(s->previous_stage);
    if (from_stdin > 1)
        return "standard input can be read only once";
    if (s->layout_flags && !s->root_signature)
        return "--root-layout needs --root-signature";
    if (s->root_signature && (s->options.automatic.set || s->options.automatic.binding))
        return "--descriptor-set and --first-binding do not apply with --root-signature";
    return NULL;
}

static enum status bind_root_signature(const struct settings *settings,
        struct dxlift_options *options, struct dxlift_root_layout **layout)
{
    const char *path = settings->root_signature;
    struct dxlift_root_signature *signature;
    struct dxlift_error error;
    struct bytes bytes;
    enum dxlift_result result;

    if (!read_input(path, &bytes))
        return complain(STATUS_TROUBLE, input_name(path), strerror(errno));
    result = dxlift_root_signature_parse(bytes.data, bytes.size, options, &signature, &error);
    if (!result)
        result = dxlift_root_signature_layout(
                signature, settings->layout_flags, options, layout, &error);
    dxlift_free(signature);
    free(bytes.data);
    if (result)
        return complain(status_of(result), input_name(path), error.message);

    options->bindings = (*layout)->bindings;
    options->binding_count = (*layout)->binding_count;
    return STATUS_OK;
}

static enum status link_previous_stage(
        const char *path, struct dxlift_options *options, struct dxlift_shader **shader)
{
    const struct dxlift_reflection *previous;
    struct dxlift_error error;
    struct bytes bytes;
    enum dxlift_result result;

    if (!read_input(path, &bytes))
        return complain(STATUS_TROUBLE, input_name(path), strerror(errno));
    result = dxlift_shader_parse(bytes.data, bytes.size, options, shader, &error);
    free(bytes.data);
    if (result)
        return complain(status_of(result), input_name(path), error.message);

    previous = dxlift_shader_reflect(*shader);
    if (previous->stage == DXLIFT_STAGE_PIXEL || previous->stage == DXLIFT_STAGE_COMPUTE)
        return complain(
                STATUS_TROUBLE, input_name(path), "no stage follows a pixel or compute shader");
    options->previous_outputs = &previous->outputs;
    if (!options->patch_location && previous->stage == DXLIFT_STAGE_HULL)
        options->patch_location = previous->patch_location;
    return STATUS_OK;
}

static enum status run_compile(const struct command *command, const struct settings *settings)
{
    const char *problem = find_usage_problem(settings);
    struct dxlift_options options = settings->options;
    struct dxlift_root_layout *layout = NULL;
    struct dxlift_shader *previous = NULL;
    enum status status = STATUS_OK;

    if (problem)
        return usage_error(command, problem);
    if (settings->root_signature)
        status = bind_root_signature(settings, &options, &layout);
    if (!status && settings->previous_stage)
        status = link_previous_stage(settings->previous_stage, &options, &previous);
    if (!status)
        status = run_batch(settings, &options);
    dxlift_shader_free(previous);
    dxlift_free(layout);
    return status;
}

const struct command compile_command = {.name = "compile",
        .operands = "(-o FILE | --out-dir DIR) FILE|DIR...",
        .summary = "Translate shaders to SPIR-V",
        .options = compile_options,
        .switches = UINT64_MAX,
        .many_inputs = true,
        .takes_features = true,
        .run = run_compile};
