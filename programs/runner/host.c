#include "host.h"

#include <string.h>

#include "names.h"
#include "translate.h"

enum {
    MAX_DESCRIPTORS = 4096,
    /* Of the host's own buffers; the least that Vulkan allows a uniform buffer. */
    HOST_BUFFER_SIZE = 16384,
    MAX_ELEMENT = 1 << 16
};

struct host {
    struct test *t;
    struct program program;
    struct descriptor *descriptors;
    uint8_t *push_data;
    struct dxlift_descriptor_slot automatic;
    struct view indirect_table;
};

/* One resource of a module, and the entry that serves it. */
struct use {
    const struct translation *translation;
    const struct dxlift_used_binding *used;
    struct dxlift_binding entry;
    uint32_t base; /* Of a heap. */
};

static void add_descriptor(struct host *host, struct descriptor descriptor)
{
    if (host->program.descriptor_count == MAX_DESCRIPTORS || descriptor.element >= MAX_ELEMENT)
        fail(host->t, "there are too many descriptors, or an array is too long");
    host->descriptors[host->program.descriptor_count++] = descriptor;
}

/* The buffer in a slot is made when it is first asked for. */
static struct descriptor *host_descriptor(
        struct host *host, struct dxlift_descriptor_slot slot, VkDescriptorType type)
{
    struct view view;

    for (size_t i = 0; i < host->program.descriptor_count; i++) {
        struct descriptor *other = &host->descriptors[i];

        if (other->set != slot.set || other->binding != slot.binding)
            continue;
        if (!other->view.buffer || other->view.buffer->size != HOST_BUFFER_SIZE)
            fail(host->t, "slot %u.%u already holds a resource", slot.set, slot.binding);
        return other;
    }
    view = buffer_create(host->t->gpu, NULL, HOST_BUFFER_SIZE);
    check_gpu(host->t);
    memset(view.buffer->data, UNSET_BYTE, HOST_BUFFER_SIZE);
    add_descriptor(host,
            (struct descriptor){
                    .set = slot.set, .binding = slot.binding, .type = type, .view = view});
    return &host->descriptors[host->program.descriptor_count - 1];
}

static uint8_t *host_buffer(
        struct host *host, struct dxlift_descriptor_slot slot, VkDescriptorType type)
{
    return host_descriptor(host, slot, type)->view.buffer->data;
}

static void put(struct host *host, uint8_t *buffer, uint64_t offset, const void *data, size_t size)
{
    if (offset + size > HOST_BUFFER_SIZE)
        fail(host->t, "the host's buffers end at byte %d", HOST_BUFFER_SIZE);
    if (size)
        memcpy(buffer + offset, data, size);
}

static void put_address(
        struct host *host, uint8_t *buffer, uint64_t offset, const struct view *view)
{
    uint64_t address = view->buffer ? view->buffer->address + view->offset : 0;

    put(host, buffer, offset, &address, sizeof(address));
}

/* All indirect entries share one table. */
static uint8_t *address_table(struct host *host, const struct dxlift_binding *entry)
{
    struct dxlift_descriptor_slot slot = {entry->set, entry->binding};
    struct view table;

    if (!(entry->flags & DXLIFT_BINDING_INDIRECT_TABLE))
        return host_buffer(host, slot, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    if (!host->indirect_table.buffer) {
        host->indirect_table = buffer_create(host->t->gpu, NULL, HOST_BUFFER_SIZE);
        check_gpu(host->t);
    }
    table = host->indirect_table;
    put_address(host, host_buffer(host, slot, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER), 0, &table);
    return table.buffer->data;
}

static const struct dxlift_resource *declaration_of(const struct use *use)
{
    return &use->translation->shader->reflection->resources[use->used->resource];
}

static void put_root_constants(struct host *host, const struct use *use, const struct view *view)
{
    size_t size = use->entry.size ? use->entry.size : declaration_of(use)->size;

    if (!view->buffer)
        fail(host->t, "root constants cannot be null");
    put(host, host->push_data, use->entry.push_offset, view->buffer->data + view->offset,
            size && size < view->size ? size : view->size);
}

/* Moves a view's range into the offset buffer, and returns a view of its whole buffer. */
static struct view through_offset_buffer(struct host *host, struct view view, uint32_t element)
{
    uint8_t *table =
            host_buffer(host, host->t->options.offset_buffer, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    uint32_t texel = view.format ? (uint32_t)texel_size(view.format) : 4;
    uint32_t offset = (uint32_t)view.offset, size = (uint32_t)view.size;
    uint32_t words[] = {offset, size, offset / texel, size / texel};

    put(host, table, (uint64_t)element * sizeof(words), words, sizeof(words));
    view.offset = 0;
    view.size = view.buffer ? view.buffer->size : 0;
    return view;
}

static bool takes_image(const struct use *use)
{
    return use->used->descriptor_type == DXLIFT_DESCRIPTOR_SAMPLED_IMAGE
            || use->used->descriptor_type == DXLIFT_DESCRIPTOR_STORAGE_IMAGE;
}

static void place_descriptor(
        struct host *host, const struct use *use, struct view view, uint32_t element)
{
    const struct dxlift_used_binding *used = use->used;

    if (use->entry.flags & DXLIFT_BINDING_OFFSET_BUFFER && used->resource_class <= DXLIFT_CLASS_UAV
            && !takes_image(use))
        view = through_offset_buffer(host, view, element);
    add_descriptor(host,
            (struct descriptor){used->set, used->binding, element,
                    (VkDescriptorType)used->descriptor_type, view,
                    used->descriptor_count == DXLIFT_UNBOUNDED ? 0 : used->descriptor_count});
}

/* `distance` is that of the register from the first of its declared range. */
static void place(
        struct host *host, const struct use *use, const struct view *view, uint32_t distance)
{
    const struct dxlift_binding *entry = &use->entry;
    uint32_t element = use->used->element + use->base + distance;

    if (entry->kind == DXLIFT_BIND_HEAP || entry->kind == DXLIFT_BIND_ADDRESS_TABLE)
        put(host, host->push_data, entry->push_offset, &use->base,
                entry->flags & DXLIFT_BINDING_16_BIT_INDEX ? 2 : 4);

    if (entry->kind == DXLIFT_BIND_ROOT_CONSTANTS)
        put_root_constants(host, use, view);
    else if (entry->kind == DXLIFT_BIND_ADDRESS)
        put_address(host, host->push_data, entry->push_offset, view);
    else if (entry->kind == DXLIFT_BIND_ADDRESS_TABLE)
        put_address(host, address_table(host, entry),
                (uint64_t)element * entry->size + entry->table_offset, view);
    else
        place_descriptor(host, use, *view, element);
}

/* With this, following the module's report is the same as following the entry. */
static void check_report(struct test *t, const struct use *use, struct name name)
{
    const struct dxlift_used_binding *used = use->used;
    const struct dxlift_binding *entry = &use->entry;
    uint32_t distance = used->first_register - entry->first_register;
    bool flat = entry->kind == DXLIFT_BIND_FLAT;
    uint32_t binding = entry->binding + (flat ? distance : 0);
    uint32_t element = flat ? 0 : entry->element + distance;

    if (entry->kind > DXLIFT_BIND_HEAP && entry->kind != DXLIFT_BIND_ADDRESS_TABLE)
        return;
    if (used->set != entry->set || used->binding != binding || used->element != element)
        fail(t, "%s belongs in slot %u.%u, element %u, but the module reports %u.%u, element %u",
                spell_name(t, name), entry->set, binding, element, used->set, used->binding,
                used->element);
}

/* Ranges may overlap, so an array takes only those of its registers that are of its kind. */
static bool is_in_range(const struct use *use, const struct resource *resource)
{
    const struct dxlift_used_binding *used = use->used;
    const struct view *view = &resource->view;

    return resource->name.kind == used->resource_class && resource->name.space == used->space
            && resource->name.index >= used->first_register
            && resource->name.index - used->first_register < used->count
            && (takes_image(use) ? !view->buffer : !view->image);
}

static void place_range(struct host *host, const struct use *use)
{
    const struct dxlift_used_binding *used = use->used;
    struct name first = {used->resource_class, used->first_register, used->space};
    bool is_typed_buffer = used->resource_class <= DXLIFT_CLASS_UAV
            && declaration_of(use)->dimension == DXLIFT_DIMENSION_BUFFER;
    struct test *t = host->t;
    bool found = false;

    check_report(t, use, first);
    for (const struct resource *resource = t->resources; resource; resource = resource->next) {
        if (!is_in_range(use, resource))
            continue;
        if (is_typed_buffer && resource->view.buffer && !resource->view.format)
            fail(t, "%s is a typed buffer, so it needs a format", spell_name(t, resource->name));
        place(host, use, &resource->view, resource->name.index - first.index);
        found = true;
    }
    /* A class instance selects only registers that have been given. */
    if (!found && used->count == declaration_of(use)->count)
        fail(t, "the %s shader needs a %s in %s", use->translation->stage_name,
                takes_image(use)                                       ? "texture"
                        : used->resource_class == DXLIFT_CLASS_SAMPLER ? "sampler"
                                                                       : "buffer",
                spell_name(t, first));
}

static void place_resources(struct host *host, const struct translation *translation)
{
    const struct dxlift_reflection *reflection = translation->shader->reflection;
    struct test *t = host->t;

    for (uint32_t i = 0; i < translation->module->binding_count; i++) {
        const struct dxlift_used_binding *used = &translation->module->bindings[i];
        struct use use = {translation, used, {.kind = DXLIFT_BIND_AUTOMATIC}, 0};

        if (used->resource_class == DXLIFT_NONE)
            continue;
        if (used->entry < t->binding_count) {
            use.entry = t->bindings[used->entry];
            use.base = t->heap_bases[used->entry];
        }
        if (use.entry.kind == DXLIFT_BIND_AUTOMATIC && host->automatic.binding <= used->binding)
            host->automatic.binding = used->binding + 1;
        if (used->resource_class == DXLIFT_CLASS_IMMEDIATE) {
            struct view data =
                    buffer_create(t->gpu, reflection->immediate_data, reflection->immediate_size);

            check_gpu(t);
            place(host, &use, &data, 0);
        } else {
            place_range(host, &use);
        }
    }
}

static void reach_push_end(struct host *host, uint32_t end)
{
    if (!host->t->options.use_push_buffer && host->program.push_size < end)
        host->program.push_size = (end + 3) / 4 * 4;
}

static void add_stage(struct host *host, enum dxlift_stage stage, const struct draw *draw)
{
    struct translation translation = plan_translation(host->t, stage);
    struct dxlift_options *options = &translation.options;
    const struct dxlift_module *module;

    if (!translation.shader)
        return;
    if (!translation.shader->container) {
        if (options->pass_through_primitive)
            fail(host->t, "a pass-through shader cannot be made from GLSL");
        host->program.stages[stage] = translation.shader->glsl;
        return;
    }
    options->automatic = host->automatic;
    if (draw && options->sample_count.source == DXLIFT_PARAMETER_DEFAULT)
        options->sample_count = (struct dxlift_parameter){
                .source = DXLIFT_PARAMETER_LITERAL, .value = draw_samples(draw)};
    translate_for_device(host->t, &translation);

    module = translation.module;
    host->program.stages[stage] = (struct spirv){module->code, module->size};
    host->program.entry_points[stage] = options->entry_point;
    place_resources(host, &translation);
    reach_push_end(host, module->push_offset + module->push_size);
}

struct dxlift_parameter *case_parameter(struct test *t, unsigned index)
{
    return index < PARAMETER_COUNT ? parameter_of(&t->options, index)
                                   : &t->parameters[index - PARAMETER_COUNT];
}

/* An address table may lie in the same buffer. */
static void deliver_length(struct host *host, struct dxlift_descriptor_slot slot, uint64_t size)
{
    if (!size || size > HOST_BUFFER_SIZE)
        fail(host->t, "the host's buffers have 1 to %d bytes", HOST_BUFFER_SIZE);
    host_descriptor(host, slot, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)->view.size = (size_t)size;
}

static void deliver_parameters(struct host *host)
{
    struct test *t = host->t;
    VkSpecializationInfo *constants = &host->program.specialization;
    VkSpecializationMapEntry *entries = allocate(t, ALL_PARAMETERS * sizeof(*entries));

    *constants =
            (VkSpecializationInfo){0, entries, sizeof(t->parameter_values), t->parameter_values};
    for (uint32_t i = 0; i < ALL_PARAMETERS; i++) {
        const struct dxlift_parameter *parameter = case_parameter(t, i);
        const uint32_t *value = &t->parameter_values[i];

        if (parameter->source == DXLIFT_PARAMETER_SPECIALIZATION)
            entries[constants->mapEntryCount++] =
                    (VkSpecializationMapEntry){parameter->id, 4 * i, 4};
        else if (parameter->source == DXLIFT_PARAMETER_PUSH_DATA)
            put(host, host->push_data, parameter->offset, value, 4);
        else if (parameter->source == DXLIFT_PARAMETER_UNIFORM_BUFFER)
            put(host, host_buffer(host, parameter->buffer, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER),
                    parameter->offset, value, 4);
        else if (parameter->source == DXLIFT_PARAMETER_BUFFER_LENGTH)
            deliver_length(host, parameter->buffer, (uint64_t)*value * parameter->value);
    }
}

/* What the case has placed by itself. */
static void deliver_explicit(struct host *host)
{
    struct test *t = host->t;
    size_t first = host->program.descriptor_count;

    for (uint32_t i = 0; i < MAX_PUSH_SIZE; i++) {
        if (t->push_given[i]) {
            host->push_data[i] = t->push_data[i];
            reach_push_end(host, i + 1);
        }
    }
    for (const struct named_descriptor *named = t->descriptors; named; named = named->next) {
        bool replaced = false;

        for (size_t i = first; i < host->program.descriptor_count; i++)
            replaced |= host->descriptors[i].set == named->slot.set
                    && host->descriptors[i].binding == named->slot.binding;
        if (!replaced)
            add_descriptor(host,
                    (struct descriptor){named->slot.set, named->slot.binding, 0, named->type,
                            *resource_view(t, named->name), 0});
    }
}

struct program build_program(struct test *t, const struct draw *draw)
{
    static const enum dxlift_stage graphics[] = {DXLIFT_STAGE_VERTEX, DXLIFT_STAGE_HULL,
            DXLIFT_STAGE_DOMAIN, DXLIFT_STAGE_GEOMETRY, DXLIFT_STAGE_PIXEL};
    struct host host = {.t = t, .automatic = t->options.automatic};

    host.program.descriptors = host.descriptors =
            allocate(t, MAX_DESCRIPTORS * sizeof(*host.descriptors));
    host.program.push_data = host.push_data = t->options.use_push_buffer
            ? host_buffer(&host, t->options.push_buffer, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER)
            : memset(allocate(t, HOST_BUFFER_SIZE), UNSET_BYTE, HOST_BUFFER_SIZE);
    if (!t->automatic_given)
        host.automatic.binding = FIRST_AUTOMATIC_BINDING;

    if (!draw)
        add_stage(&host, DXLIFT_STAGE_COMPUTE, NULL);
    for (size_t i = 0; draw && i < COUNT_OF(graphics); i++)
        add_stage(&host, graphics[i], draw);
    deliver_parameters(&host);
    deliver_explicit(&host);
    return host.program;
}
