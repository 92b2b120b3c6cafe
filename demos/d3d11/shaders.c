/* From a game's bytecode to the modules of a draw. */
#define _POSIX_C_SOURCE 200809L
#include <strings.h>

#include "layer.h"

struct layer *create_layer(struct gpu *gpu)
{
    struct layer *layer = gpu_allocate(gpu, sizeof(*layer));
    const struct dxlift_vk_request *device = &gpu->request;

    layer->gpu = gpu;
    dxlift_vk_fill_options(
            &layer->options, device->api_version, &device->info, &device->properties);
    for (uint32_t stage = 0; stage < LAYER_STAGES; stage++)
        fill_table(layer, stage);
    return layer;
}

static void release_shader(void *parsed)
{
    dxlift_shader_free(parsed);
}

const struct shader *create_shader(struct layer *layer, struct bytes dxbc)
{
    struct shader *shader = gpu_allocate(layer->gpu, sizeof(*shader));
    const struct dxlift_reflection *info;
    struct dxlift_error error;
    uint64_t lacking;

    shader->dxbc = dxbc;
    if (dxlift_shader_parse(dxbc.data, dxbc.size, &layer->options, &shader->parsed, &error)) {
        gpu_fail(layer->gpu, "%s", error.message);
        return NULL;
    }
    gpu_defer(layer->gpu, release_shader, shader->parsed);

    info = dxlift_shader_reflect(shader->parsed);
    lacking = (info->required_features | info->store_features) & layer->options.missing_features;
    /* The parts of this one may be enough, which only a translation can tell. */
    lacking &= ~(uint64_t)DXLIFT_FEATURE_DYNAMIC_INDEXING;
    if (lacking)
        gpu_lack(layer->gpu, "%s", dxlift_feature_name(lacking & (0 - lacking)));
    return lacking ? NULL : shader;
}

const struct shader *create_stream_output(struct layer *layer, struct bytes dxbc,
        const struct dxlift_stream_output_entry *entries, uint32_t count)
{
    struct shader *shader = gpu_allocate(layer->gpu, sizeof(*shader));

    *shader = (struct shader){.dxbc = dxbc, .captures = entries, .capture_count = count};
    return shader;
}

static uint32_t component_type(const struct format *format)
{
    if (!format_is_integer(format))
        return DXLIFT_COMPONENT_FLOAT;
    return format->type == CHANNEL_UINT ? DXLIFT_COMPONENT_UINT : DXLIFT_COMPONENT_SINT;
}

static void add_attribute(struct input_layout *layout, const struct dxlift_signature *inputs,
        const struct input_element *element)
{
    for (uint32_t i = 0; i < inputs->count && layout->count < INPUT_SLOTS; i++) {
        const struct dxlift_signature_element *input = &inputs->elements[i];

        if (input->semantic_index != element->semantic_index
                || strcasecmp(input->semantic, element->semantic) != 0)
            continue;
        layout->fetches[layout->count] = (VkVertexInputAttributeDescription){.location = input->reg,
                .format = element->format->vulkan,
                .offset = element->offset};
        layout->attributes[layout->count++] = (struct dxlift_vertex_attribute){
                .location = input->reg, .component_type = component_type(element->format)};
    }
}

const struct input_layout *create_input_layout(struct layer *layer,
        const struct input_element *elements, uint32_t count, struct bytes dxbc)
{
    struct input_layout *layout = gpu_allocate(layer->gpu, sizeof(*layout));
    struct dxlift_signatures *signatures;
    struct dxlift_error error;

    if (dxlift_signatures_parse(dxbc.data, dxbc.size, &layer->options, &signatures, &error)) {
        gpu_fail(layer->gpu, "%s", error.message);
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++)
        add_attribute(layout, &signatures->inputs, &elements[i]);
    dxlift_free(signatures);
    return layout;
}

static void release_module(void *module)
{
    dxlift_module_free(module);
}

static void log_warnings(uint64_t warnings)
{
    for (uint64_t bit = 1; bit; bit <<= 1) {
        if (warnings & bit)
            printf("warning: %s\n", dxlift_warning_text(bit));
    }
}

static const struct dxlift_module *translate(struct layer *layer, const struct shader *shader,
        const struct dxlift_options *options, struct dxlift_key key)
{
    struct cached_module *entry = gpu_allocate(layer->gpu, sizeof(*entry));
    enum dxlift_result result = shader->parsed
            ? dxlift_shader_translate(shader->parsed, options, &entry->module)
            : dxlift_translate(shader->dxbc.data, shader->dxbc.size, options, &entry->module);

    if (result != DXLIFT_OK) {
        gpu_fail(layer->gpu, "%s", entry->module.message);
        return NULL;
    }
    gpu_defer(layer->gpu, release_module, &entry->module);
    log_warnings(entry->module.warnings);
    entry->key = key;
    entry->older = layer->cache;
    layer->cache = entry;
    layer->translations++;
    return &entry->module;
}

static const struct dxlift_module *find_module(
        struct layer *layer, const struct shader *shader, const struct dxlift_options *options)
{
    struct dxlift_error error;
    struct dxlift_key key;

    if (dxlift_cache_key(shader->dxbc.data, shader->dxbc.size, options, &key, &error)) {
        gpu_fail(layer->gpu, "%s", error.message);
        return NULL;
    }
    for (const struct cached_module *entry = layer->cache; entry; entry = entry->older) {
        if (!memcmp(&entry->key, &key, sizeof(key))) {
            layer->cache_hits++;
            return &entry->module;
        }
    }
    return translate(layer, shader, options, key);
}

static struct dxlift_options stage_options(const struct layer *layer, enum dxlift_stage stage)
{
    const struct shader *shader = layer->stages[stage].shader;
    struct dxlift_options options = layer->options;

    options.bindings = layer->stages[stage].table;
    options.binding_count = TABLE_SIZE;
    options.stream_output = shader->captures;
    options.stream_output_count = shader->capture_count;
    if (!shader->parsed)
        options.pass_through_primitive = DXLIFT_PRIMITIVE_TRIANGLE;
    return options;
}

static const struct dxlift_module *link_vertex_shader(struct layer *layer)
{
    const struct shader *shader = layer->stages[DXLIFT_STAGE_VERTEX].shader;
    struct dxlift_options options = stage_options(layer, DXLIFT_STAGE_VERTEX);
    const struct dxlift_module *module = find_module(layer, shader, &options);

    options.attributes = layer->input_layout->attributes;
    options.attribute_count = layer->input_layout->count;
    if (!module || dxlift_attributes_link(module->io, &options, NULL) == DXLIFT_OK)
        return module;
    return find_module(layer, shader, &options);
}

static const struct dxlift_module *link_later_stage(
        struct layer *layer, enum dxlift_stage stage, const struct dxlift_module *producer)
{
    const struct shader *shader = layer->stages[stage].shader;
    struct dxlift_options options = stage_options(layer, stage);
    const struct dxlift_module *module = find_module(layer, shader, &options);

    if (!module || dxlift_stages_link(producer->io, module->io, &options, NULL) == DXLIFT_OK)
        return module;
    options.previous_io = producer->io;
    return find_module(layer, shader, &options);
}

bool link_stages(struct layer *layer, const struct dxlift_module *modules[LAYER_STAGES])
{
    static const enum dxlift_stage later_stages[] = {DXLIFT_STAGE_GEOMETRY, DXLIFT_STAGE_PIXEL};
    const struct dxlift_module *last = link_vertex_shader(layer);

    modules[DXLIFT_STAGE_VERTEX] = last;
    for (size_t i = 0; i < COUNT_OF(later_stages); i++) {
        enum dxlift_stage stage = later_stages[i];

        modules[stage] = NULL;
        if (last && layer->stages[stage].shader)
            modules[stage] = last = link_later_stage(layer, stage, last);
    }
    return gpu_ok(layer->gpu);
}
