#include "emit/resource/binding.h"

#include "emit/resource/barrier.h"

enum {
    RAW_ALIGNMENT = 16, /* Of a raw view's offset, in Direct3D. */
    ANY_SHAPE = 15,
};

struct binder {
    struct emitter *e;
    uint32_t next_automatic;
    uint32_t next_public_index;
};

const char *class_prefix(uint32_t resource_class)
{
    static const char prefixes[][14] = {"t", "u", "cb", "s", "counter_of_u", "icb", "instances"};

    return prefixes[resource_class];
}

static bool has_offset_buffer(const struct dxlift_binding *entry)
{
    return entry->flags & DXLIFT_BINDING_OFFSET_BUFFER
            && (entry->kind == DXLIFT_BIND_ARRAY || entry->kind == DXLIFT_BIND_HEAP);
}

static bool covers(const struct emitter *e, const struct dxlift_binding *entry,
        const struct dxlift_resource *info)
{
    uint32_t skipped = info->first_register - entry->first_register;
    uint64_t needed = info->count == DXLIFT_UNBOUNDED ? 1 : info->count;

    return entry->resource_class == info->resource_class
            && (entry->space == info->space || entry->space == DXLIFT_ANY_SPACE)
            && (!entry->stage_mask || entry->stage_mask >> e->stage & 1)
            && entry->first_register <= info->first_register
            && (entry->count == DXLIFT_UNBOUNDED || skipped + needed <= max_u32(entry->count, 1));
}

static unsigned choose_word_shape(const struct emitter *e, const struct dxlift_binding *entry,
        const struct dxlift_resource *info, unsigned offered)
{
    uint32_t alignment = info->size ? info->size & (0 - info->size) : RAW_ALIGNMENT;
    bool prefers_texels =
            has_switch(e, DXLIFT_SWITCH_TEXEL_BUFFERS) || info->flags & DXLIFT_RESOURCE_FEEDBACK;

    if (alignment < e->options->storage_buffer_alignment && !has_offset_buffer(entry)
            && info->resource_class != DXLIFT_CLASS_COUNTER)
        offered &= ~(unsigned)DXLIFT_SHAPE_STORAGE_BUFFER;
    if (offered & DXLIFT_SHAPE_TEXEL_BUFFER
            && (prefers_texels || !(offered & DXLIFT_SHAPE_STORAGE_BUFFER)))
        return DXLIFT_SHAPE_TEXEL_BUFFER;
    return offered & DXLIFT_SHAPE_STORAGE_BUFFER;
}

/* The shape in which an entry can serve a resource, or 0. */
static unsigned choose_shape(const struct emitter *e, const struct dxlift_binding *entry,
        const struct dxlift_resource *info)
{
    unsigned offered = entry->shapes ? entry->shapes : ANY_SHAPE;
    bool is_constants = holds_constants(info->resource_class);

    if (entry->kind == DXLIFT_BIND_ROOT_CONSTANTS || entry->kind == DXLIFT_BIND_ADDRESS)
        return info->count == 1 && (is_constants || is_raw_or_structured(info->dimension))
                ? DXLIFT_SHAPE_STORAGE_BUFFER
                : 0;
    if (entry->kind == DXLIFT_BIND_ADDRESS_TABLE || info->resource_class == DXLIFT_CLASS_SAMPLER)
        return DXLIFT_SHAPE_STORAGE_BUFFER;
    if (is_constants)
        return offered & DXLIFT_SHAPE_UNIFORM_BUFFER ? DXLIFT_SHAPE_UNIFORM_BUFFER
                                                     : offered & DXLIFT_SHAPE_STORAGE_BUFFER;
    if (is_raw_or_structured(info->dimension))
        return choose_word_shape(e, entry, info, offered);
    return offered & (is_buffer(info->dimension) ? DXLIFT_SHAPE_TEXEL_BUFFER : DXLIFT_SHAPE_IMAGE);
}

static enum dxlift_descriptor_type descriptor_type(
        const struct bound_resource *bound, unsigned shape)
{
    bool is_srv = bound->info.resource_class == DXLIFT_CLASS_SRV;

    if (bound->entry->kind == DXLIFT_BIND_ROOT_CONSTANTS
            || bound->entry->kind == DXLIFT_BIND_ADDRESS)
        return DXLIFT_DESCRIPTOR_NONE;
    if (bound->info.resource_class == DXLIFT_CLASS_SAMPLER)
        return DXLIFT_DESCRIPTOR_SAMPLER;
    switch (shape) {
    case DXLIFT_SHAPE_IMAGE:
        return is_srv ? DXLIFT_DESCRIPTOR_SAMPLED_IMAGE : DXLIFT_DESCRIPTOR_STORAGE_IMAGE;
    case DXLIFT_SHAPE_TEXEL_BUFFER:
        return is_srv ? DXLIFT_DESCRIPTOR_UNIFORM_TEXEL_BUFFER
                      : DXLIFT_DESCRIPTOR_STORAGE_TEXEL_BUFFER;
    case DXLIFT_SHAPE_UNIFORM_BUFFER:
        return DXLIFT_DESCRIPTOR_UNIFORM_BUFFER;
    default:
        return DXLIFT_DESCRIPTOR_STORAGE_BUFFER;
    }
}

/* Dimensions that differ only in being arrays or multisampled share a family. */
static unsigned dimension_family(unsigned dimension)
{
    switch (dimension) {
    case DXLIFT_DIMENSION_1D_ARRAY:
        return DXLIFT_DIMENSION_1D;
    case DXLIFT_DIMENSION_2D_ARRAY:
    case DXLIFT_DIMENSION_2D_MS:
    case DXLIFT_DIMENSION_2D_MS_ARRAY:
        return DXLIFT_DIMENSION_2D;
    case DXLIFT_DIMENSION_CUBE_ARRAY:
        return DXLIFT_DIMENSION_CUBE;
    default:
        return dimension;
    }
}

static unsigned view_dimension(const struct emitter *e, const struct bound_resource *bound)
{
    const struct dxlift_resource *info = &bound->info;

    if (bound->descriptor != DXLIFT_DESCRIPTOR_SAMPLED_IMAGE)
        return info->dimension;
    if (dimension_family(bound->entry->dimension) == dimension_family(info->dimension))
        return bound->entry->dimension;
    if (info->sample_count == 1 && has_switch(e, DXLIFT_SWITCH_SINGLE_SAMPLE_2D))
        return info->dimension == DXLIFT_DIMENSION_2D_MS ? DXLIFT_DIMENSION_2D
                                                         : DXLIFT_DIMENSION_2D_ARRAY;
    return info->dimension;
}

static uint32_t array_size(const struct bound_resource *bound)
{
    const struct dxlift_binding *entry = bound->entry;
    uint64_t size = bound->info.count;

    if (entry->kind == DXLIFT_BIND_HEAP
            || (entry->kind == DXLIFT_BIND_ARRAY && entry->flags & DXLIFT_BINDING_RUNTIME_ARRAY))
        return DXLIFT_UNBOUNDED;
    if (entry->kind == DXLIFT_BIND_ARRAY && size != DXLIFT_UNBOUNDED)
        size = entry->count == DXLIFT_UNBOUNDED
                ? bound->element + size
                : entry->element + (uint64_t)max_u32(entry->count, 1);
    return size > INT32_MAX ? DXLIFT_UNBOUNDED : size == 1 ? 0 : (uint32_t)size;
}

static void place_resource(struct binder *binder, struct bound_resource *bound)
{
    const struct dxlift_binding *entry = bound->entry;
    uint32_t skipped = bound->info.first_register - entry->first_register;

    bound->set = entry->set;
    bound->binding = entry->binding;
    if (entry->kind == DXLIFT_BIND_AUTOMATIC) {
        bound->set = binder->e->options->automatic.set;
        bound->binding = binder->next_automatic++;
    } else if (entry->kind == DXLIFT_BIND_FLAT) {
        bound->binding += skipped;
    } else {
        bound->element = entry->element + skipped;
    }
    if (entry->kind != DXLIFT_BIND_ADDRESS_TABLE)
        bound->array_size = array_size(bound);
}

/* `extent` is the number of vectors that literal indices reach. */
static void size_constants(const struct emitter *e, struct bound_resource *bound, uint32_t extent)
{
    const struct dxlift_resource *info = &bound->info;
    bool is_dynamic = info->flags & DXLIFT_RESOURCE_DYNAMIC;
    uint32_t declared = max_u32(extent, info->size / 16);

    /* Games index past the declared size, and expect the buffer's contents there. */
    bound->vectors = is_dynamic && info->resource_class == DXLIFT_CLASS_CBV ? MAX_CONSTANT_VECTORS
                                                                            : max_u32(declared, 1);
    bound->word_limit = bound->entry->size / 4;
    if (bound->entry->kind == DXLIFT_BIND_ROOT_CONSTANTS && !bound->word_limit)
        bound->word_limit = 4 * max_u32(declared, 1);
    if (!bound->word_limit && info->resource_class != DXLIFT_CLASS_CBV)
        bound->word_limit = info->size / 4;
    bound->word_limit = min_u32(bound->word_limit, 4 * bound->vectors);
    /* A driver may flush what it loads as floats, but casting every load takes space. */
    bound->type =
            e->uses_ssa && !(info->flags & DXLIFT_RESOURCE_READ_AS_BITS) ? TYPE_F32 : TYPE_U32;
}

static void claim_entry(struct emitter *e, const struct bound_resource *bound)
{
    const struct dxlift_binding *entry = bound->entry;

    if (entry->kind == DXLIFT_BIND_ROOT_CONSTANTS)
        claim_push_data(e, entry->push_offset, 4 * bound->word_limit);
    else if (entry->kind == DXLIFT_BIND_ADDRESS)
        claim_push_data(e, entry->push_offset, 8);
    else if (entry->kind == DXLIFT_BIND_HEAP || entry->kind == DXLIFT_BIND_ADDRESS_TABLE)
        claim_push_data(e, entry->push_offset & ~3u, 4);
}

static COLD bool report_unbound(const struct emitter *e, const struct dxlift_resource *info)
{
    static const char kinds[][29] = {
            "", "", "", "", "the counter of ", "the immediate constants ", "the class instances "};
    uint32_t class =
            info->resource_class == DXLIFT_CLASS_COUNTER ? DXLIFT_CLASS_UAV : info->resource_class;

    return diag_fail(e->arena->diag, DXLIFT_ERROR_MISSING_BINDING, 0,
            "no binding serves %s%s%u in space %u%s", kinds[info->resource_class],
            class_prefix(class), info->first_register, info->space,
            info->count == 1 ? "" : " and the rest of its range");
}

static bool bind_resource(struct binder *binder, struct bound_resource *bound,
        const struct dxlift_resource *info, uint32_t extent)
{
    static const struct dxlift_binding automatic = {.kind = DXLIFT_BIND_AUTOMATIC};
    struct emitter *e = binder->e;
    const struct dxlift_options *options = e->options;
    unsigned shape = options->bindings ? 0 : choose_shape(e, &automatic, info);

    *bound = (struct bound_resource){
            .info = *info, .entry = &automatic, .public_index = binder->next_public_index++};
    for (uint32_t i = 0; !shape && i < options->binding_count; i++) {
        bound->entry = &options->bindings[i];
        shape = covers(e, bound->entry, info) ? choose_shape(e, bound->entry, info) : 0;
    }
    if (!shape)
        return report_unbound(e, info);

    bound->descriptor = (uint8_t)descriptor_type(bound, shape);
    bound->dimension = (uint8_t)view_dimension(e, bound);
    bound->has_view_offset = has_offset_buffer(bound->entry) && is_buffer(info->dimension)
            && info->resource_class != DXLIFT_CLASS_COUNTER;
    place_resource(binder, bound);
    if (holds_constants(info->resource_class))
        size_constants(e, bound, extent);
    else if (returns_floats(info))
        bound->type = TYPE_F32;
    else
        bound->type = info->return_type == DXLIFT_RETURN_SINT ? TYPE_I32 : TYPE_U32;
    if (info->flags & DXLIFT_RESOURCE_USED)
        claim_entry(e, bound);
    return true;
}

bool bind_resources(struct emitter *e)
{
    const struct shader *shader = e->shader;
    struct binder binder = {e, e->options->automatic.binding, 0};
    size_t total = shader->resource_count;
    struct bound_resource *next_counter;

    for (uint32_t i = 0; i < shader->resource_count; i++)
        total += (shader->resources[i].info.flags & DXLIFT_RESOURCE_COUNTER) != 0;
    e->resource.bound = arena_alloc(e->arena, total * sizeof(*e->resource.bound));
    e->resource.used_bindings =
            arena_alloc(e->arena, (total + HOST_BUFFERS) * sizeof(*e->resource.used_bindings));
    if (!e->resource.bound || !e->resource.used_bindings)
        return false;

    next_counter = e->resource.bound + shader->resource_count;
    for (uint32_t i = 0; i < shader->resource_count; i++) {
        const struct resource *resource = &shader->resources[i];

        if (i == shader->immediate_resource && !has_switch(e, DXLIFT_SWITCH_IMMEDIATE_BUFFER)) {
            e->resource.bound[i].entry = NULL;
            continue;
        }
        if (!bind_resource(&binder, &e->resource.bound[i], &resource->info, resource->extent))
            return false;
        if (resource->info.flags & DXLIFT_RESOURCE_COUNTER) {
            struct dxlift_resource counter = counter_of(&resource->info);

            e->resource.bound[i].counter = next_counter++;
            if (!bind_resource(&binder, e->resource.bound[i].counter, &counter, 0))
                return false;
        }
    }
    claim_parameters(e);
    if (uses_memory_model(e))
        require(e, CAP_MEMORY_MODEL);
    return true;
}
