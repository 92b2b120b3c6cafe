#include "translate.h"

#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "module.h"
#include "names.h"

enum {
    CLASS_COUNT = DXLIFT_CLASS_INSTANCES + 1
};

struct dxlift_parameter *parameter_of(struct dxlift_options *options, unsigned index)
{
    struct dxlift_parameter *const parameters[PARAMETER_COUNT] = {
            &options->sample_count, &options->layer_count, &options->viewport_count};

    return parameters[index];
}

void check_shaders_parse(struct test *t)
{
    if (t->unparsed) {
        t->line = t->unparsed->line;
        fail(t, "dxlift refuses the shader: %s", t->unparsed->parse_error.message);
    }
}

enum dxlift_stage stage_before(const struct test *t, enum dxlift_stage stage)
{
    static const enum dxlift_stage earlier[STAGE_COUNT] = {
            [DXLIFT_STAGE_PIXEL] = DXLIFT_STAGE_GEOMETRY,
            [DXLIFT_STAGE_GEOMETRY] = DXLIFT_STAGE_DOMAIN,
            [DXLIFT_STAGE_DOMAIN] = DXLIFT_STAGE_HULL,
            [DXLIFT_STAGE_HULL] = DXLIFT_STAGE_VERTEX,
            [DXLIFT_STAGE_VERTEX] = DXLIFT_STAGE_VERTEX,
            [DXLIFT_STAGE_COMPUTE] = DXLIFT_STAGE_VERTEX};

    do
        stage = earlier[stage];
    while (stage != DXLIFT_STAGE_VERTEX && !t->shaders[stage]);
    return stage;
}

enum dxlift_stage last_vertex_stage(const struct test *t)
{
    return t->options.pass_through_primitive ? DXLIFT_STAGE_GEOMETRY
                                             : stage_before(t, DXLIFT_STAGE_PIXEL);
}

void give_attributes(struct test *t, struct dxlift_options *options)
{
    struct dxlift_vertex_attribute *attributes = allocate(t, MAX_ATTRIBUTES * sizeof(*attributes));

    options->attributes = attributes;
    options->attribute_count = 0;
    for (const struct resource *resource = t->resources; resource; resource = resource->next) {
        const struct format *format = resource->view.format;
        uint32_t type = DXLIFT_COMPONENT_FLOAT;

        if (resource->name.kind != NAME_ATTRIBUTE)
            continue;
        if (format_is_integer(format))
            type = format->type == CHANNEL_UINT ? DXLIFT_COMPONENT_UINT : DXLIFT_COMPONENT_SINT;
        attributes[options->attribute_count++] = (struct dxlift_vertex_attribute){
                .location = resource->name.index, .component_type = type};
    }
}

const struct dxlift_stage_io *previous_report(struct test *t, enum dxlift_stage stage)
{
    struct translation previous = plan_translation(
            t, stage == DXLIFT_STAGE_PIXEL ? last_vertex_stage(t) : stage_before(t, stage));

    if (!previous.shader || !previous.shader->reflection)
        return NULL;
    if (translate(t, &previous) != DXLIFT_OK)
        fail(t, "dxlift refuses the %s shader, which the %s shader is linked to: %s",
                previous.stage_name, stage_names[stage], previous.module->message);
    return previous.module->io;
}

static void link_stage(struct test *t, enum dxlift_stage stage, struct dxlift_options *options)
{
    if (t->links[stage].given) {
        struct dxlift_signature *signature = allocate(t, sizeof(*signature));

        *signature = (struct dxlift_signature){t->links[stage].elements, t->links[stage].count};
        options->previous_outputs = signature;
    } else if (t->link_all && stage == DXLIFT_STAGE_VERTEX) {
        give_attributes(t, options);
    } else if (t->link_all && stage != DXLIFT_STAGE_COMPUTE) {
        options->previous_io = previous_report(t, stage);
    }
}

static void add_bindings(struct test *t, struct dxlift_options *options)
{
    struct dxlift_binding *bindings =
            allocate(t, (t->binding_count + CLASS_COUNT) * sizeof(*bindings));
    uint32_t count = t->binding_count;

    if (!count && !t->unbound_is_error)
        return;
    memcpy(bindings, t->bindings, count * sizeof(*bindings));
    for (uint32_t i = 0; i < CLASS_COUNT && !t->unbound_is_error; i++)
        bindings[count++] = (struct dxlift_binding){.resource_class = i,
                .space = DXLIFT_ANY_SPACE,
                .count = DXLIFT_UNBOUNDED,
                .kind = DXLIFT_BIND_AUTOMATIC};
    options->bindings = bindings;
    options->binding_count = count;
}

/* Dirty memory shows up any value that translation reads before it has written it. */
static void *allocate_dirty(void *user, size_t size)
{
    void *block = malloc(size);

    (void)user;
    return block ? memset(block, UNSET_BYTE, size) : NULL;
}

static void release_dirty(void *user, void *block)
{
    (void)user;
    free(block);
}

struct translation plan_translation(struct test *t, enum dxlift_stage stage)
{
    struct translation translation = {t->shaders[stage], stage_names[stage], t->options, NULL};
    struct dxlift_options *options = &translation.options;

    options->allocator = (struct dxlift_allocator){allocate_dirty, release_dirty, NULL};
    add_bindings(t, options);
    if (stage == last_vertex_stage(t)) {
        options->stream_output = t->capture_count ? t->captures : NULL;
        options->stream_output_count = t->capture_count;
    } else {
        memset(options->stream_output_strides, 0, sizeof(options->stream_output_strides));
        options->rasterized_stream = 0;
        options->pass_through_primitive = 0;
    }
    if (!translation.shader && options->pass_through_primitive)
        translation.shader = t->shaders[stage_before(t, stage)];
    else if (translation.shader)
        link_stage(t, stage, options);
    return translation;
}

static void release_module(void *module)
{
    dxlift_module_free(module);
}

enum dxlift_result translate(struct test *t, struct translation *translation)
{
    const struct shader *shader = translation->shader;

    translation->module = allocate(t, sizeof(*translation->module));
    gpu_defer(t->gpu, release_module, translation->module);
    return dxlift_translate(
            shader->container, shader->container_size, &translation->options, translation->module);
}

/* A module that was made for the stage before must link with it. */
static void check_linked(struct test *t, const struct translation *translation)
{
    const struct dxlift_options *options = &translation->options;
    const struct dxlift_stage_io *io = translation->module->io;
    struct dxlift_error error;

    if ((options->attributes && dxlift_attributes_link(io, options, &error) != DXLIFT_OK)
            || (options->previous_io
                    && dxlift_stages_link(options->previous_io, io, options, &error) != DXLIFT_OK))
        fail(t, "the %s shader is linked, but %s", translation->stage_name, error.message);
}

static void check_result(
        struct test *t, const struct translation *translation, enum dxlift_result result)
{
    if (result != DXLIFT_OK)
        fail(t, "dxlift refuses the %s shader: %s: %s", translation->stage_name,
                dxlift_result_name(result), translation->module->message);
    dump_module(t, translation);
    validate_module(t, translation);
    check_linked(t, translation);
}

void translate_to_valid(struct test *t, struct translation *translation)
{
    check_result(t, translation, translate(t, translation));
}

/* The shader must be sound with every feature; then the one that it cannot do without is found. */
static void skip_for_missing_feature(
        struct test *t, struct translation trial, const struct dxlift_options *restricted)
{
    uint64_t lacking = (restricted->missing_features & ~trial.options.missing_features)
            | (restricted->denied_features & ~trial.options.denied_features);

    translate_to_valid(t, &trial);
    for (uint64_t bit = 1; bit; bit <<= 1) {
        trial.options.missing_features |= bit & restricted->missing_features;
        trial.options.denied_features |= bit & restricted->denied_features;
        if (bit & lacking && translate(t, &trial) == DXLIFT_ERROR_MISSING_FEATURE)
            skip(t, dxlift_feature_name(bit));
    }
}

void translate_for_device(struct test *t, struct translation *translation)
{
    const uint64_t stores = DXLIFT_FEATURE_PIXEL_STORES | DXLIFT_FEATURE_VERTEX_STORES;
    struct translation unrestricted;
    uint64_t unsupported = translation->options.switches & t->gpu->missing_switches;
    enum dxlift_result result;

    if (unsupported)
        skip(t, dxlift_switch_name(unsupported & (0 - unsupported)));
    translation->options.granted_features =
            validated_features(t, translation->options.granted_features & t->gpu->granted_features);
    unrestricted = *translation;
    translation->options.missing_features |= t->gpu->missing_features;
    translation->options.denied_features |= stores & ~t->gpu->granted_features;
    result = translate(t, translation);
    if (result == DXLIFT_ERROR_MISSING_FEATURE)
        skip_for_missing_feature(t, unrestricted, &translation->options);
    check_result(t, translation, result);
}
