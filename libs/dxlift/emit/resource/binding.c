#include "emit/resource/binding.h"

#include <stdio.h>

#include "analysis/features.h"
#include "emit/resource/barrier.h"

enum {
    LONGEST_STRUCTURE = 2048 /* In bytes; Direct3D's limit. */
};

struct binder {
    struct emitter *e;
    uint64_t next_automatic;
    uint32_t next_public_index;
    const struct entry_request *answers; /* NULL without a table. */
};

const char *class_prefix(uint32_t resource_class)
{
    static const char prefixes[][14] = {"t", "u", "cb", "s", "counter_of_u", "icb", "instances"};

    return prefixes[resource_class];
}

static unsigned choose_shape(const struct emitter *e, const struct bound_resource *bound)
{
    unsigned usable = usable_shapes(bound->entry, need_of(e, &bound->info));

    /* Only a texel buffer can tell whether a tile is mapped. */
    if (usable & DXLIFT_SHAPE_TEXEL_BUFFER && bound->info.flags & DXLIFT_RESOURCE_FEEDBACK)
        return DXLIFT_SHAPE_TEXEL_BUFFER;
    if (usable & bound->entry->preferred_shapes)
        usable &= bound->entry->preferred_shapes;
    if (usable & DXLIFT_SHAPE_TEXEL_BUFFER && has_switch(e, DXLIFT_SWITCH_TEXEL_BUFFERS))
        return DXLIFT_SHAPE_TEXEL_BUFFER;
    /* A uniform buffer goes before a storage buffer, and that before a texel buffer. */
    return 1u << bit_length(usable) >> 1;
}

static enum dxlift_descriptor_type descriptor_type(
        const struct bound_resource *bound, unsigned shape)
{
    bool is_srv = bound->info.resource_class == DXLIFT_CLASS_SRV;

    if (lies_in_push_data(bound->entry))
        return DXLIFT_DESCRIPTOR_NONE;
    if (bound->entry->flags & DXLIFT_BINDING_INDIRECT_TABLE)
        return DXLIFT_DESCRIPTOR_UNIFORM_BUFFER;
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

static bool is_runtime_array(const struct dxlift_binding *entry)
{
    return entry->kind == DXLIFT_BIND_HEAP
            || (entry->kind == DXLIFT_BIND_ARRAY && entry->flags & DXLIFT_BINDING_RUNTIME_ARRAY);
}

/* An unbounded range ends with a bounded entry, which spares the runtime array. But an entry need
 * cover only its first register, so a shader that reaches further gets one where it can. */
static uint32_t count_registers(
        const struct emitter *e, const struct bound_resource *bound, uint32_t reach)
{
    const struct dxlift_binding *entry = bound->entry;
    uint32_t left = max_u32(entry->count, 1) - (bound->info.first_register - entry->first_register);

    if (lies_in_push_data(entry))
        return 1;
    if (bound->info.count != DXLIFT_UNBOUNDED || entry->count == DXLIFT_UNBOUNDED
            || is_runtime_array(entry) || entry->kind > DXLIFT_BIND_ARRAY)
        return bound->info.count;
    return reach > left
                    && has_feature(
                            e, DXLIFT_FEATURE_DESCRIPTOR_INDEXING | DXLIFT_FEATURE_RUNTIME_ARRAY)
            ? DXLIFT_UNBOUNDED
            : left;
}

static uint32_t array_size(const struct bound_resource *bound)
{
    const struct dxlift_binding *entry = bound->entry;
    uint64_t size = bound->registers;

    if (is_runtime_array(entry))
        return DXLIFT_UNBOUNDED;
    if (entry->kind == DXLIFT_BIND_ARRAY && size != DXLIFT_UNBOUNDED)
        size = entry->count == DXLIFT_UNBOUNDED
                ? bound->element + size
                : entry->element + (uint64_t)max_u32(entry->count, 1);
    return needs_runtime_array(size) ? DXLIFT_UNBOUNDED : size == 1 ? 0 : (uint32_t)size;
}

/* The last register's distance from the first. In an unbounded range, only literal ones are known.
 */
static uint32_t last_known_register(const struct bound_resource *bound, uint32_t reach)
{
    if (bound->registers != DXLIFT_UNBOUNDED)
        return bound->registers - 1;
    return reach && reach != DXLIFT_UNBOUNDED ? reach - 1 : 0;
}

static void place_resource(struct binder *binder, struct bound_resource *bound, uint32_t reach)
{
    const struct dxlift_binding *entry = bound->entry;
    uint32_t skipped = bound->info.first_register - entry->first_register;
    uint64_t highest = 0;

    bound->set = entry->set;
    bound->binding = entry->binding;
    if (entry->kind == DXLIFT_BIND_AUTOMATIC) {
        highest = binder->next_automatic++;
        bound->set = binder->e->options->automatic.set;
        bound->binding = (uint32_t)highest;
    } else if (entry->kind == DXLIFT_BIND_FLAT) {
        highest = (uint64_t)entry->binding + skipped;
        bound->binding = (uint32_t)highest;
    } else {
        bound->element = entry->element + skipped;
    }
    /* A heap's element may wrap on purpose, to lie below its base. */
    if (entry->kind == DXLIFT_BIND_ARRAY)
        highest = (uint64_t)entry->element + skipped + last_known_register(bound, reach);
    bound->wraps = highest > UINT32_MAX;
    binder->e->resource.has_wrapped |= bound->wraps;
    if (entry->kind != DXLIFT_BIND_ADDRESS_TABLE)
        bound->array_size = array_size(bound);
}

static void place_pieces(struct binder *binder, struct bound_resource *bound)
{
    uint64_t size = 2; /* It is indexed, so it must be an array. */

    for (uint32_t i = 0; i < bound->info.count; i++) {
        const struct entry_request *piece = &bound->pieces[i];

        if (piece->entry && piece->entry->kind == DXLIFT_BIND_ARRAY) {
            uint64_t end = (uint64_t)piece->entry->element + (i - piece->entry->first_register) + 1;

            size = end > size ? end : size;
        }
    }
    bound->set = bound->entry->set;
    bound->binding = bound->entry->binding;
    bound->wraps = size - 1 > UINT32_MAX;
    binder->e->resource.has_wrapped |= bound->wraps;
    bound->array_size = is_runtime_array(bound->entry) || needs_runtime_array(size)
            ? DXLIFT_UNBOUNDED
            : (uint32_t)size;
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
    /* See read_indexed_constants(). */
    if (is_dynamic && !bound->word_limit && bound->descriptor == DXLIFT_DESCRIPTOR_UNIFORM_BUFFER
            && e->optimizes && has_feature(e, DXLIFT_FEATURE_ROBUST_BUFFER))
        bound->padding = CONSTANT_PADDING;
    /* A driver may flush what it loads as floats, but casting every load takes space. */
    bound->type =
            e->uses_ssa && !(info->flags & DXLIFT_RESOURCE_READ_AS_BITS) ? TYPE_F32 : TYPE_U32;
}

/* Robust access may reject a vector that is partly out of range, where Direct3D keeps the words
 * that are inside (D3D11.3 §22.4.10). So only a structure, which is in range as a whole or not at
 * all, holds vectors. */
static void shape_words(const struct emitter *e, struct bound_resource *bound, bool needs_words)
{
    /* Direct3D aligns a buffer's address to only 4 bytes. */
    bool is_by_address = bound->entry->kind == DXLIFT_BIND_ADDRESS
            && has_feature(e, DXLIFT_FEATURE_SCALAR_LAYOUT);
    bool is_plain =
            bound->descriptor == DXLIFT_DESCRIPTOR_STORAGE_BUFFER && !bound->has_view_offset;

    if (!e->optimizes || bound->info.resource_class == DXLIFT_CLASS_COUNTER
            || (needs_words && bound->info.size))
        return;
    bound->has_raw_chains = is_plain && has_feature(e, DXLIFT_FEATURE_RAW_ACCESS_CHAINS);
    if (!bound->has_raw_chains && (is_plain || is_by_address)
            && bound->info.size <= LONGEST_STRUCTURE)
        bound->row = row_of(bound->info.size / 4);
}

static void claim_entry(struct emitter *e, const struct bound_resource *bound, uint32_t reach)
{
    const struct dxlift_binding *entry = bound->entry;

    if (entry->kind == DXLIFT_BIND_ROOT_CONSTANTS)
        claim_push_data(e, entry->push_offset, 4 * bound->word_limit);
    else if (entry->kind == DXLIFT_BIND_ADDRESS)
        claim_push_data(e, entry->push_offset, 8);
    if (!has_heap_base(entry))
        return;
    claim_push_data(e, entry->push_offset & ~3u, 4);
    for (uint32_t i = 0; bound->pieces && i < bound->info.count; i++) {
        if (bound->pieces[i].entry)
            claim_push_data(e, bound->pieces[i].entry->push_offset & ~3u, 4);
    }
    if (reach == DXLIFT_UNBOUNDED && bound->info.count > 1)
        claim_parameter(e, heap_limit_of(bound));
}

void name_resource(const struct dxlift_resource *info, uint32_t reg, char name[RESOURCE_NAME_SIZE])
{
    static const char kinds[][29] = {
            "", "", "", "", "the counter of ", "the immediate constants ", "the class instances "};
    uint32_t class =
            info->resource_class == DXLIFT_CLASS_COUNTER ? DXLIFT_CLASS_UAV : info->resource_class;

    (void)snprintf(name, RESOURCE_NAME_SIZE, "%s%s%u in space %u", kinds[info->resource_class],
            class_prefix(class), reg, info->space);
}

static COLD bool report_unbound(const struct emitter *e, const struct dxlift_resource *info)
{
    char name[RESOURCE_NAME_SIZE];

    name_resource(info, info->first_register, name);
    return diag_fail(e->arena->diag, DXLIFT_ERROR_MISSING_BINDING, 0, "no binding serves %s%s",
            name, info->count == 1 ? "" : " and the rest of its range");
}

static bool bind_resource(
        struct binder *binder, struct bound_resource *bound, const struct resource *resource)
{
    static const struct dxlift_binding automatic = {.kind = DXLIFT_BIND_AUTOMATIC};
    const struct dxlift_resource *info = &resource->info;
    struct emitter *e = binder->e;

    *bound = (struct bound_resource){
            .info = *info, .entry = &automatic, .public_index = binder->next_public_index++};
    if (binder->answers) {
        struct chosen_entry chosen = take_entry(e, info, &binder->answers);

        bound->entry = chosen.entry;
        bound->pieces = chosen.pieces;
    }
    if (!bound->entry)
        return !(info->flags & DXLIFT_RESOURCE_USED) || report_unbound(e, info);

    bound->descriptor = (uint8_t)descriptor_type(bound, choose_shape(e, bound));
    bound->dimension = (uint8_t)view_dimension(e, bound);
    bound->has_view_offset = has_offset_buffer(bound->entry) && is_buffer(info->dimension)
            && info->resource_class != DXLIFT_CLASS_COUNTER;
    bound->registers = count_registers(e, bound, resource->reach);
    if (bound->pieces)
        place_pieces(binder, bound);
    else
        place_resource(binder, bound, resource->reach);
    if (holds_constants(info->resource_class))
        size_constants(e, bound, resource->extent);
    else if (returns_floats(info))
        bound->type = TYPE_F32;
    else
        bound->type = info->return_type == DXLIFT_RETURN_SINT ? TYPE_I32 : TYPE_U32;
    if (!(info->flags & DXLIFT_RESOURCE_USED))
        return true;
    if (is_raw_or_structured(info->dimension))
        shape_words(e, bound, resource->needs_words);
    claim_entry(e, bound, resource->reach);
    if (info->resource_class == DXLIFT_CLASS_UAV) {
        e->resource.uav_flags[is_buffer(info->dimension)] |= info->flags;
        e->resource.has_typed_stores |= !is_raw_or_structured(info->dimension)
                && (info->flags & (DXLIFT_RESOURCE_WRITTEN | DXLIFT_RESOURCE_ATOMIC))
                        == DXLIFT_RESOURCE_WRITTEN;
        e->resource.has_read_only_uav[is_buffer(info->dimension)] |=
                (info->flags & (DXLIFT_RESOURCE_READ | DXLIFT_RESOURCE_WRITTEN))
                == DXLIFT_RESOURCE_READ;
        e->resource.uav_counts[is_buffer(info->dimension)] += min_u32(info->count, 2);
    }
    return true;
}

bool bind_resources(struct emitter *e)
{
    const struct shader *shader = e->shader;
    struct binder binder = {.e = e, .next_automatic = e->options->automatic.binding};
    size_t total = shader->resource_count, pieces = 0;
    struct bound_resource *bound, *next_counter;

    for (uint32_t i = 0; i < shader->resource_count; i++) {
        total += (shader->resources[i].info.flags & DXLIFT_RESOURCE_COUNTER) != 0;
        pieces += e->options->bindings ? count_pieces(&shader->resources[i].info) : 0;
    }
    e->resource.bound_count = (uint32_t)total;
    e->resource.bound = bound = arena_alloc(e->arena, total * sizeof(*bound));
    e->resource.used_bindings = arena_alloc(
            e->arena, (total + pieces + HOST_BUFFERS) * sizeof(*e->resource.used_bindings));
    if (e->options->bindings)
        binder.answers = consult_table(e, total, pieces);
    if (!bound || !e->resource.used_bindings || (e->options->bindings && !binder.answers))
        return false;

    next_counter = bound + shader->resource_count;
    for (uint32_t i = 0; i < shader->resource_count; i++) {
        const struct resource *resource = &shader->resources[i];

        if (i == shader->immediate_resource && !has_switch(e, DXLIFT_SWITCH_IMMEDIATE_BUFFER)) {
            bound[i] = (struct bound_resource){0};
            continue;
        }
        if (!bind_resource(&binder, &bound[i], resource))
            return false;
        if (resource->info.flags & DXLIFT_RESOURCE_COUNTER) {
            const struct resource counter = {
                    .info = counter_of(&resource->info), .reach = resource->reach};

            bound[i].counter = next_counter++;
            if (!bind_resource(&binder, bound[i].counter, &counter))
                return false;
        }
    }
    claim_parameters(e);
    if (uses_memory_model(e))
        require(e, CAP_MEMORY_MODEL);
    return true;
}
