/* dxlift compile: its options, and the files that they name. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "batch.h"
#include "files.h"
#include "stages.h"
#include "values.h"

static const struct option compile_options[] = {
        {"output", "FILE", parse_string, SETTING(output), "write the one module to FILE", 'o'},
        {"out-dir", "DIR", parse_string, SETTING(output_folder),
                "write NAME.spv files under DIR, mirroring folders", 0},
        {"jobs", "N", parse_count, SETTING(threads), "use N threads (default: one per processor)",
                'j'},
        {"json", NULL, parse_flag, SETTING(json), "print what the module uses, as one JSON object",
                0},
        DEVICE_OPTIONS,
        {"entry-point", "NAME", parse_string, SETTING(options.entry_point),
                "name the entry point (default: main)", 0},

        {"root-signature", "FILE", parse_string, SETTING(root_signature),
                "derive bindings from the root signature in FILE", 0},
        {"root-layout", "LIST", parse_layout, SETTING(layout_flags),
                "heaps for tables, addresses for root descriptors", 0},
        {"bind", "FIELDS", parse_binding, SETTING(lists), "add an entry to the binding table", 0},
        {"descriptor-set", "N", parse_number, SETTING(options.automatic.set),
                "the set of automatic bindings (default: 0)", 0},
        {"first-binding", "N", parse_number, SETTING(options.automatic.binding),
                "the first automatic binding (default: 0)", 0},
        {"storage-buffer-alignment", "BYTES", parse_count,
                SETTING(options.storage_buffer_alignment),
                "the device's minStorageBufferOffsetAlignment", 0},
        {"offset-buffer", "SET:BINDING", parse_slot, SETTING(options.offset_buffer),
                "where the offsets and lengths of views lie", 0},
        {"push-buffer", "SET:BINDING", parse_push_buffer, SETTING(options),
                "read push data from this uniform buffer", 0},
        {"heap-limit", "VALUE", parse_word_parameter, SETTING(parameters[DXLIFT_INDEX_HEAP_LIMIT]),
                "clamp computed heap elements to VALUE", 0},
        {"sampler-heap-limit", "VALUE", parse_word_parameter,
                SETTING(parameters[DXLIFT_INDEX_SAMPLER_HEAP_LIMIT]), "the same for samplers", 0},

        {"previous-stage", "FILE", parse_string, SETTING(previous_stage),
                "fit inputs to the outputs of the shader in FILE", 0},
        {"previous-module", "FILE", parse_string, SETTING(previous_module),
                "fit inputs to the module that FILE gives", 0},
        {"attributes", "LIST", parse_attributes, SETTING(lists),
                "the bound attributes, as in 0=float,1=uint", 0},
        {"input-primitive", "NAME", parse_primitive, SETTING(options.input_primitive),
                "what really reaches a geometry shader", 0},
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
        {"max-tess-factor", "VALUE", parse_tess_factor, 0,
                "limit tessellation factors (default: 64)", 0},
        {"patch-location", "N", parse_count, SETTING(options.patch_location),
                "the location of the first patch constant", 0},
        {"per-primitive-inputs", "LIST", parse_registers, SETTING(options.per_primitive_inputs),
                "a mesh shader writes these locations per primitive", 0},
        {"view-ids", "VALUE", parse_word_parameter, SETTING(parameters[DXLIFT_INDEX_VIEW_IDS]),
                "two bits for each view: its view id", 0},
        {"view-viewports", "VALUE", parse_word_parameter,
                SETTING(parameters[DXLIFT_INDEX_VIEW_VIEWPORTS]),
                "a byte for each view id: its first viewport", 0},

        {"stream-output", "FIELDS", parse_stream_output, SETTING(lists),
                "add an entry to the stream output", 0},
        {"strides", "LIST", parse_strides, SETTING(options.stream_output_strides),
                "of the stream output buffers, in bytes", 0},
        {"rasterized-stream", "N", parse_stream, SETTING(options.rasterized_stream),
                "0 to 3, or none (default: 0)", 0},
        {"pass-through", "NAME", parse_primitive, SETTING(options.pass_through_primitive),
                "make a geometry shader that passes outputs on", 0},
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
    from_stdin += s->previous_module && is_standard_stream(s->previous_module);
    if (from_stdin > 1)
        return "standard input can be read only once";
    if (s->layout_flags && !s->root_signature)
        return "--root-layout needs --root-signature";
    if (s->root_signature && (s->options.automatic.set || s->options.automatic.binding))
        return "--descriptor-set and --first-binding do not apply with --root-signature";
    if (s->root_signature && s->lists.bindings)
        return "give either --root-signature or --bind";
    if (!!s->previous_stage + !!s->previous_module + !!s->lists.attributes > 1)
        return "give only one of --previous-stage, --previous-module and --attributes";
    if (s->json && (!s->output || is_standard_stream(s->output)))
        return "--json takes standard output, so it needs -o FILE";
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

/* What the options point to. */
struct neighbours {
    struct dxlift_root_layout *layout;
    struct dxlift_shader *shader;
    struct dxlift_signatures *signatures;
    struct dxlift_module module;
};

static enum status check_has_next_stage(const char *path, uint32_t stage)
{
    if (stage == DXLIFT_STAGE_PIXEL || stage == DXLIFT_STAGE_COMPUTE)
        return complain(
                STATUS_TROUBLE, input_name(path), "no stage follows a pixel or compute shader");
    return STATUS_OK;
}

static enum status link_previous_stage(
        const char *path, struct dxlift_options *options, struct neighbours *n)
{
    const struct dxlift_reflection *previous;
    struct dxlift_error error;
    struct bytes bytes;
    enum dxlift_result result;

    if (!read_input(path, &bytes))
        return complain(STATUS_TROUBLE, input_name(path), strerror(errno));
    result = dxlift_shader_parse(bytes.data, bytes.size, options, &n->shader, &error);
    if (result)
        n->signatures = parse_bare_signatures(&bytes, options);
    free(bytes.data);
    if (n->signatures) {
        options->previous_outputs = &n->signatures->outputs;
        return STATUS_OK;
    }
    if (result)
        return complain(status_of(result), input_name(path), error.message);

    previous = dxlift_shader_reflect(n->shader);
    options->previous_outputs = &previous->outputs;
    if (!options->patch_location && previous->stage == DXLIFT_STAGE_HULL)
        options->patch_location = previous->patch_location;
    return check_has_next_stage(path, previous->stage);
}

static enum status link_previous_module(
        const char *path, struct dxlift_options *options, struct dxlift_module *module)
{
    enum status status = translate_unlinked(path, options, module);

    options->previous_io = module->io;
    return status ? status : check_has_next_stage(path, module->stage);
}

static enum status run_compile(const struct command *command, const struct settings *settings)
{
    const char *problem = find_usage_problem(settings);
    struct dxlift_options options = options_of(settings);
    struct neighbours n = {0};
    enum status status = STATUS_OK;

    if (problem)
        return usage_error(command, problem);
    if (settings->root_signature)
        status = bind_root_signature(settings, &options, &n.layout);
    if (!status && settings->previous_stage)
        status = link_previous_stage(settings->previous_stage, &options, &n);
    if (!status && settings->previous_module)
        status = link_previous_module(settings->previous_module, &options, &n.module);
    if (!status)
        status = run_batch(settings, &options);
    dxlift_module_free(&n.module);
    dxlift_free(n.signatures);
    dxlift_shader_free(n.shader);
    dxlift_free(n.layout);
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
