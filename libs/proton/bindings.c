#include "bindings.h"

enum {
    ADDRESS_SIZE = 8,
    RAW_ALIGNMENT = 16,
    /* The host pads every sampler heap to Direct3D's largest when it asks for checked indices. */
    LAST_SAMPLER = 2047,
};

struct mapping {
    struct converter *converter;
    const struct binding_model *model;
    struct dxlift_options *options;
    struct dxlift_binding *entries;
    bool uses_resource_heap;
    bool uses_offset_buffer;
};

/* The host's answer for a resource of any class. */
struct answer {
    struct abi_uav_place place;
    bool is_root_constants;
    uint32_t first_word;
};

static bool has_words(const struct dxlift_resource *resource)
{
    return resource->dimension == DXLIFT_DIMENSION_RAW
            || resource->dimension == DXLIFT_DIMENSION_STRUCTURED;
}

static enum abi_resource_kind kind_of(const struct dxlift_resource *resource)
{
    static const enum abi_resource_kind kinds[] = {
            [DXLIFT_DIMENSION_BUFFER] = ABI_KIND_TYPED_BUFFER,
            [DXLIFT_DIMENSION_1D] = ABI_KIND_1D,
            [DXLIFT_DIMENSION_2D] = ABI_KIND_2D,
            [DXLIFT_DIMENSION_2D_MS] = ABI_KIND_2D_MS,
            [DXLIFT_DIMENSION_3D] = ABI_KIND_3D,
            [DXLIFT_DIMENSION_CUBE] = ABI_KIND_CUBE,
            [DXLIFT_DIMENSION_1D_ARRAY] = ABI_KIND_1D_ARRAY,
            [DXLIFT_DIMENSION_2D_ARRAY] = ABI_KIND_2D_ARRAY,
            [DXLIFT_DIMENSION_2D_MS_ARRAY] = ABI_KIND_2D_MS_ARRAY,
            [DXLIFT_DIMENSION_CUBE_ARRAY] = ABI_KIND_CUBE_ARRAY,
            [DXLIFT_DIMENSION_RAW] = ABI_KIND_RAW,
            [DXLIFT_DIMENSION_STRUCTURED] = ABI_KIND_STRUCTURED,
    };

    if (resource->resource_class == DXLIFT_CLASS_CBV)
        return ABI_KIND_CONSTANTS;
    if (resource->resource_class == DXLIFT_CLASS_SAMPLER)
        return ABI_KIND_SAMPLER;
    return kinds[resource->dimension];
}

/* A structured view starts at a multiple of its stride, so at one of the stride's lowest bit. */
static uint32_t alignment_of(const struct dxlift_resource *resource)
{
    if (resource->dimension == DXLIFT_DIMENSION_STRUCTURED)
        return resource->size & (0 - resource->size);
    return resource->dimension == DXLIFT_DIMENSION_RAW ? RAW_ALIGNMENT : 0;
}

static bool ask_host(const struct converter *c, const struct dxlift_resource *resource,
        const struct abi_range *range, struct answer *answer)
{
    const struct abi_uav_range uav = {*range, (resource->flags & DXLIFT_RESOURCE_COUNTER) != 0};
    struct abi_srv_place srv = {0};
    struct abi_cbv_place cbv = {0};

    *answer = (struct answer){0};
    switch (resource->resource_class) {
    case DXLIFT_CLASS_SRV:
        if (!c->srvs.map || !c->srvs.map(c->srvs.user, range, &srv))
            return false;
        answer->place.view = srv.view;
        answer->place.offset_buffer = srv.offset_buffer;
        return true;
    case DXLIFT_CLASS_CBV:
        if (!c->cbvs.map || !c->cbvs.map(c->cbvs.user, range, &cbv))
            return false;
        *answer = (struct answer){{.view = cbv.view}, cbv.is_root_constants, cbv.first_word};
        return true;
    case DXLIFT_CLASS_UAV:
        return c->uavs.map && c->uavs.map(c->uavs.user, &uav, &answer->place);
    default:
        return c->samplers.map && c->samplers.map(c->samplers.user, range, &answer->place.view);
    }
}

static bool find_place(const struct converter *converter, uint32_t index, struct answer *answer)
{
    const struct dxlift_resource *resource = &converter->reflection->resources[index];
    struct abi_range range = {abi_stage_of(converter->reflection), kind_of(resource), index,
            resource->space, resource->first_register, resource->count, alignment_of(resource)};

    if (ask_host(converter, resource, &range, answer))
        return true;
    /* A root descriptor or a static sampler may serve an unbounded range, as its only element. The
     * host expects to be asked again for that. */
    range.count = 1;
    return resource->count == DXLIFT_UNBOUNDED && ask_host(converter, resource, &range, answer);
}

static bool refuse_resource(
        const struct mapping *m, const struct dxlift_resource *resource, const char *reason)
{
    static const char *const prefixes[] = {"t", "u", "cb", "s"};

    return converter_fail(m->converter, ABI_UNSUPPORTED, "%s%u in space %u %s",
            prefixes[resource->resource_class], (unsigned)resource->first_register,
            (unsigned)resource->space, reason);
}

static uint32_t word_offset(const struct binding_model *model, uint32_t word)
{
    return ADDRESS_SIZE * model->root_descriptors + 4 * word;
}

/* An entry for an unbounded range covers its first register alone, which is enough to serve it.
 * Otherwise it would take the registers above, which the host may have put elsewhere. */
static struct dxlift_binding *add_entry(
        struct mapping *m, const struct dxlift_resource *resource, const struct abi_place *place)
{
    struct dxlift_binding *entry = &m->entries[m->options->binding_count++];

    *entry = (struct dxlift_binding){
            .resource_class = resource->resource_class,
            .space = resource->space,
            .first_register = resource->first_register,
            .count = resource->count == DXLIFT_UNBOUNDED ? 1 : resource->count,
    };
    if (!place)
        return entry;
    if (place->type == ABI_DESCRIPTOR_ADDRESS) {
        entry->kind = DXLIFT_BIND_ADDRESS;
        entry->push_offset = ADDRESS_SIZE * place->root_index;
        return entry;
    }
    /* Not FLAT, which allows one type of descriptor in a binding. Under VK_EXT_descriptor_heap a
     * binding is an offset in a table, and ranges of any types may start at the same one. */
    entry->kind = DXLIFT_BIND_ARRAY;
    entry->set = place->set;
    entry->binding = place->binding;
    if (place->heap.is_used) {
        entry->kind = DXLIFT_BIND_HEAP;
        entry->element = place->heap.offset;
        entry->push_offset = word_offset(m->model, place->root_index);
        m->uses_resource_heap |= resource->resource_class != DXLIFT_CLASS_SAMPLER;
    }
    return entry;
}

static bool add_root_constants(
        struct mapping *m, const struct dxlift_resource *resource, uint32_t first_word)
{
    struct dxlift_binding *entry = add_entry(m, resource, NULL);

    if (first_word >= m->model->root_words)
        return refuse_resource(m, resource, "lies past the end of the root constants");
    entry->kind = DXLIFT_BIND_ROOT_CONSTANTS;
    entry->push_offset = word_offset(m->model, first_word);
    entry->size = 4 * (m->model->root_words - first_word);
    return true;
}

/* The host does not say where a block of root constants ends, and a shader may declare more or
 * fewer than it has. So a block reaches to the next root argument in use, or to the end of all. */
static void trim_root_constants(const struct mapping *m)
{
    struct dxlift_binding *end = m->entries + m->options->binding_count;

    for (struct dxlift_binding *block = m->entries; block < end; block++) {
        if (block->kind != DXLIFT_BIND_ROOT_CONSTANTS)
            continue;
        for (const struct dxlift_binding *other = m->entries; other < end; other++) {
            if (other->push_offset > block->push_offset
                    && other->push_offset - block->push_offset < block->size)
                block->size = other->push_offset - block->push_offset;
        }
    }
}

static void add_constants(
        struct mapping *m, const struct dxlift_resource *resource, const struct abi_place *place)
{
    struct dxlift_binding *entry = add_entry(m, resource, place);
    bool is_storage = place->type == ABI_DESCRIPTOR_STORAGE_BUFFER
            || (place->heap.is_used && m->model->heap_cbvs_are_storage);

    entry->shapes = is_storage ? DXLIFT_SHAPE_STORAGE_BUFFER : DXLIFT_SHAPE_UNIFORM_BUFFER;
    if (entry->kind == DXLIFT_BIND_ADDRESS && m->model->checks_root_cbvs)
        entry->size = resource->size;
}

static bool needs_offset_buffer(const struct mapping *m, const struct dxlift_resource *resource,
        const struct dxlift_binding *entry)
{
    if (entry->kind != DXLIFT_BIND_HEAP)
        return false;
    if (entry->shapes == DXLIFT_SHAPE_STORAGE_BUFFER)
        return alignment_of(resource) < m->model->storage_buffer_alignment;
    return entry->shapes == DXLIFT_SHAPE_TEXEL_BUFFER && m->model->has_texel_offsets;
}

static bool add_view(struct mapping *m, const struct dxlift_resource *resource,
        const struct abi_uav_place *place)
{
    struct dxlift_binding *entry = add_entry(m, resource, &place->view);
    struct dxlift_descriptor_slot *slot = &m->options->offset_buffer;

    if (has_words(resource) && place->view.type == ABI_DESCRIPTOR_STORAGE_BUFFER)
        entry->shapes = DXLIFT_SHAPE_STORAGE_BUFFER;
    else if (has_words(resource) || resource->dimension == DXLIFT_DIMENSION_BUFFER)
        entry->shapes = DXLIFT_SHAPE_TEXEL_BUFFER;
    else
        entry->shapes = DXLIFT_SHAPE_IMAGE;
    if (!needs_offset_buffer(m, resource, entry))
        return true;

    if (!m->model->knows_offset_layout)
        return refuse_resource(m, resource,
                "needs an offset buffer, and BINDLESS_OFFSET_BUFFER_LAYOUT is not 0, 1, 2");
    if (m->uses_offset_buffer
            && (slot->set != place->offset_buffer.set
                    || slot->binding != place->offset_buffer.binding))
        return refuse_resource(m, resource, "has another offset buffer than the views before it");
    m->uses_offset_buffer = true;
    *slot = (struct dxlift_descriptor_slot){place->offset_buffer.set, place->offset_buffer.binding};
    entry->flags |= DXLIFT_BINDING_OFFSET_BUFFER;
    return true;
}

static void add_counter(
        struct mapping *m, const struct dxlift_resource *uav, const struct abi_place *place)
{
    const struct meta_buffer *table = &m->model->heap_bytes;
    struct dxlift_binding *entry = add_entry(m, uav, place);

    entry->resource_class = DXLIFT_CLASS_COUNTER;
    entry->shapes = place->type == ABI_DESCRIPTOR_STORAGE_BUFFER ? DXLIFT_SHAPE_STORAGE_BUFFER
                                                                 : DXLIFT_SHAPE_TEXEL_BUFFER;
    /* With device addresses, the usual form of a counter in the heap is an address in a table. */
    if (entry->kind != DXLIFT_BIND_HEAP || place->type != ABI_DESCRIPTOR_USUAL
            || m->options->missing_features & DXLIFT_FEATURE_DEVICE_ADDRESS)
        return;
    entry->kind = DXLIFT_BIND_ADDRESS_TABLE;
    entry->size = ADDRESS_SIZE * m->model->address_stride;
    entry->table_offset = ADDRESS_SIZE * m->model->address_offset;
    if (table->kind != ABI_META_ABSENT) {
        entry->set = table->slot.set;
        entry->binding = table->slot.binding;
    }
    if (table->kind == ABI_META_UNIFORM_ADDRESS)
        entry->flags |= DXLIFT_BINDING_INDIRECT_TABLE;
}

static bool add_resource(
        struct mapping *m, const struct dxlift_resource *resource, const struct answer *answer)
{
    const struct abi_uav_place *place = &answer->place;

    if (answer->is_root_constants)
        return add_root_constants(m, resource, answer->first_word);
    if (place->view.type > ABI_DESCRIPTOR_UNIFORM_BUFFER)
        return refuse_resource(m, resource, "is an input attachment or another unknown descriptor");
    if (resource->resource_class == DXLIFT_CLASS_SAMPLER)
        add_entry(m, resource, &place->view);
    else if (resource->resource_class == DXLIFT_CLASS_CBV)
        add_constants(m, resource, &place->view);
    else if (!add_view(m, resource, place))
        return false;
    if (resource->flags & DXLIFT_RESOURCE_COUNTER)
        add_counter(m, resource, &place->counter);
    return true;
}

/* The table of addresses has a row for each descriptor. Where no meta descriptor names it, the host
 * gives it as the place of all the heap's acceleration structures. */
static bool find_address_table(const struct mapping *m, struct dxlift_descriptor_slot *slot)
{
    const struct converter *c = m->converter;
    const struct abi_range heap = {abi_stage_of(c->reflection), ABI_KIND_ACCELERATION_STRUCTURE,
            UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX, 0};
    struct abi_srv_place place = {0};

    if (m->model->heap_bytes.kind != ABI_META_ABSENT) {
        *slot = m->model->heap_bytes.slot;
        return m->model->heap_bytes.kind == ABI_META_STORAGE_BUFFER;
    }
    if (!c->srvs.map || !c->srvs.map(c->srvs.user, &heap, &place))
        return false;
    *slot = (struct dxlift_descriptor_slot){place.view.set, place.view.binding};
    return place.view.type == ABI_DESCRIPTOR_STORAGE_BUFFER;
}

/* The host keeps a null descriptor just past the heap, so the heap's size is the highest index. */
static bool limit_heap_indices(const struct mapping *m)
{
    struct dxlift_parameter *limit = &m->converter->parameters[DXLIFT_INDEX_HEAP_LIMIT];

    m->converter->parameters[DXLIFT_INDEX_SAMPLER_HEAP_LIMIT] =
            (struct dxlift_parameter){.source = DXLIFT_PARAMETER_LITERAL, .value = LAST_SAMPLER};
    if (!m->uses_resource_heap)
        return true;
    if (m->model->heap_size.kind != ABI_META_ABSENT) {
        limit->source = DXLIFT_PARAMETER_UNIFORM_BUFFER;
        limit->buffer = m->model->heap_size.slot;
        return true;
    }
    limit->source = DXLIFT_PARAMETER_BUFFER_LENGTH;
    limit->value = ADDRESS_SIZE * m->model->address_stride;
    return find_address_table(m, &limit->buffer)
            || converter_fail(m->converter, ABI_UNSUPPORTED,
                    "DESCRIPTOR_HEAP_ROBUSTNESS is refused: nothing gives the size of the heap");
}

/* Counters come with their UAVs, and Direct3D 12 has no class linkage. */
static bool is_for_host(const struct dxlift_resource *resource)
{
    return resource->flags & DXLIFT_RESOURCE_USED
            && (resource->resource_class == DXLIFT_CLASS_SRV
                    || resource->resource_class == DXLIFT_CLASS_UAV
                    || resource->resource_class == DXLIFT_CLASS_CBV
                    || resource->resource_class == DXLIFT_CLASS_SAMPLER);
}

static bool is_nvapi_slot(const struct binding_model *model, const struct dxlift_resource *resource)
{
    return model->has_nvapi && resource->resource_class == DXLIFT_CLASS_UAV
            && resource->space == model->nvapi_space
            && resource->first_register == model->nvapi_register && resource->count == 1;
}

bool map_resources(
        struct converter *converter, struct dxlift_binding *entries, struct dxlift_options *options)
{
    const struct dxlift_reflection *reflection = converter->reflection;
    struct mapping m = {converter, &converter->model, options, entries, false, false};

    options->bindings = entries;
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const struct dxlift_resource *resource = &reflection->resources[i];
        struct answer answer;

        if (!is_for_host(resource))
            continue;
        /* A resource that the host has no place for gets no entry, and dxlift names it. */
        if (is_nvapi_slot(m.model, resource))
            add_entry(&m, resource, NULL)->kind = DXLIFT_BIND_VENDOR_EXTENSION;
        else if (find_place(converter, i, &answer) && !add_resource(&m, resource, &answer))
            return false;
    }
    trim_root_constants(&m);
    return !m.model->checks_heap_indices || limit_heap_indices(&m);
}
