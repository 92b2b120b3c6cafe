#include "bindings.h"

#include <stdlib.h>

/* The automatic entries that stand in for empty lists. */
#define MAX_EXTRA_ENTRIES 6

struct builder {
    struct binding_table *table;
    struct call *call;
};

/* Returns false for a visibility that no stage has. */
static bool visible_stages(uint32_t visibility, uint32_t *stages)
{
    static const uint32_t graphics[] = {
            [ABI_VISIBLE_ALL] = 0,
            [ABI_VISIBLE_VERTEX] = 1 << DXLIFT_STAGE_VERTEX,
            [ABI_VISIBLE_HULL] = 1 << DXLIFT_STAGE_HULL,
            [ABI_VISIBLE_DOMAIN] = 1 << DXLIFT_STAGE_DOMAIN,
            [ABI_VISIBLE_GEOMETRY] = 1 << DXLIFT_STAGE_GEOMETRY,
            [ABI_VISIBLE_PIXEL] = 1 << DXLIFT_STAGE_PIXEL,
    };

    *stages = visibility <= ABI_VISIBLE_PIXEL ? graphics[visibility] : 1 << DXLIFT_STAGE_COMPUTE;
    return visibility <= ABI_VISIBLE_PIXEL || visibility == ABI_VISIBLE_COMPUTE;
}

static uint32_t buffer_shape(const struct call *call, enum dxlift_class resource_class)
{
    if (resource_class == DXLIFT_CLASS_CBV || resource_class == DXLIFT_CLASS_INSTANCES)
        return DXLIFT_SHAPE_UNIFORM_BUFFER;
    if (resource_class != DXLIFT_CLASS_SRV && call->storage_buffer_uavs)
        return DXLIFT_SHAPE_STORAGE_BUFFER;
    return DXLIFT_SHAPE_TEXEL_BUFFER;
}

static uint32_t shapes_of(const struct call *call, enum dxlift_class resource_class, uint32_t flags)
{
    /* A sampler's flags mean nothing, and it matches any shape. */
    if (resource_class == DXLIFT_CLASS_SAMPLER)
        return DXLIFT_SHAPE_IMAGE;
    return (flags & ABI_BINDS_BUFFER ? buffer_shape(call, resource_class) : 0)
            | (flags & ABI_BINDS_IMAGE ? DXLIFT_SHAPE_IMAGE : 0);
}

static bool share_a_stage(const struct abi_push_block *a, const struct abi_push_block *b)
{
    return a->visibility == b->visibility || a->visibility == ABI_VISIBLE_ALL
            || b->visibility == ABI_VISIBLE_ALL;
}

/* To dxlift a size of 0 means "as declared", which is harmless at the end of push data. Before
 * other data, as a root parameter with no constants gives it, that would be an overlap. */
static bool has_no_room(const struct call *call, const struct abi_push_block *block)
{
    const struct abi_interface *interface = call->interface;

    if (block->size)
        return false;
    for (uint32_t i = 0; i < interface->push_block_count; i++) {
        const struct abi_push_block *other = &interface->push_blocks[i];

        if (other != block && other->offset == block->offset && share_a_stage(block, other))
            return true;
    }
    return call->offsets->table_count && call->offsets->tables_offset == block->offset;
}

static void add_push_block(struct builder *b, const struct abi_push_block *block)
{
    uint32_t stages;

    if (visible_stages(block->visibility, &stages) && !has_no_room(b->call, block))
        b->table->entries[b->table->count++] = (struct dxlift_binding){
                .resource_class = DXLIFT_CLASS_CBV,
                .space = block->space,
                .first_register = block->reg,
                .stage_mask = stages,
                .kind = DXLIFT_BIND_ROOT_CONSTANTS,
                .push_offset = block->offset,
                .size = block->size,
        };
}

/* `offset` may be NULL. */
static bool place_in_array(
        struct builder *b, struct dxlift_binding *entry, const struct abi_offset *offset)
{
    const struct abi_offsets *offsets = b->call->offsets;

    entry->element = offset ? offset->element : 0;
    if (offset && offset->table != ABI_NO_TABLE) {
        if (offset->table >= offsets->table_count)
            return call_fail(b->call, ABI_INVALID_ARGUMENT,
                    "a dynamic offset index lies outside the descriptor table");
        entry->kind = DXLIFT_BIND_HEAP;
        entry->push_offset = offsets->tables_offset + 4 * offset->table;
    } else if (entry->count != 1 || entry->element) {
        entry->kind = DXLIFT_BIND_ARRAY;
        if (b->call->features & DXLIFT_FEATURE_DESCRIPTOR_INDEXING)
            entry->flags = DXLIFT_BINDING_RUNTIME_ARRAY;
    }
    return true;
}

/* A binding that can match nothing is left out, since to dxlift a zero would mean "any". */
static bool add_descriptor(
        struct builder *b, const struct abi_binding *binding, const struct abi_offset *offset)
{
    struct dxlift_binding *entry = &b->table->entries[b->table->count];

    *entry = (struct dxlift_binding){
            .resource_class = binding->resource_class,
            .space = binding->space,
            .first_register = binding->reg,
            .count = binding->slot.count,
            .shapes = shapes_of(b->call, binding->resource_class, binding->flags),
            .kind = DXLIFT_BIND_FLAT,
            .set = binding->slot.set,
            .binding = binding->slot.binding,
    };
    if (!visible_stages(binding->visibility, &entry->stage_mask) || !entry->count || !entry->shapes)
        return true;
    b->table->count++;
    return place_in_array(b, entry, offset);
}

static void add_automatic(struct builder *b, enum dxlift_class resource_class)
{
    b->table->entries[b->table->count++] = (struct dxlift_binding){
            .resource_class = resource_class,
            .space = DXLIFT_ANY_SPACE,
            .count = DXLIFT_UNBOUNDED,
            .shapes = shapes_of(b->call, resource_class, ABI_BINDS_BUFFER | ABI_BINDS_IMAGE),
            .kind = DXLIFT_BIND_AUTOMATIC,
    };
}

static bool add_resources(struct builder *b)
{
    const struct abi_interface *interface = b->call->interface;
    const struct abi_offset *offsets = b->call->offsets->bindings;

    for (uint32_t i = 0; i < interface->binding_count; i++) {
        if (interface->bindings[i].resource_class <= DXLIFT_CLASS_SAMPLER
                && !add_descriptor(b, &interface->bindings[i], offsets ? &offsets[i] : NULL))
            return false;
    }
    if (!interface->binding_count) {
        add_automatic(b, DXLIFT_CLASS_SRV);
        add_automatic(b, DXLIFT_CLASS_UAV);
        add_automatic(b, DXLIFT_CLASS_CBV);
        add_automatic(b, DXLIFT_CLASS_SAMPLER);
        add_automatic(b, DXLIFT_CLASS_INSTANCES);
    }
    return true;
}

static bool add_counters(struct builder *b)
{
    const struct abi_interface *interface = b->call->interface;
    const struct abi_offset *offsets = b->call->offsets->counters;

    for (uint32_t i = 0; i < interface->counter_count; i++) {
        const struct abi_counter *counter = &interface->counters[i];
        struct abi_binding binding = {DXLIFT_CLASS_COUNTER, counter->space, counter->reg,
                counter->visibility, ABI_BINDS_BUFFER, counter->slot};

        if (counter->offset)
            return call_fail(b->call, ABI_INVALID_SHADER, "a UAV counter cannot have an offset");
        if (!add_descriptor(b, &binding, offsets ? &offsets[i] : NULL))
            return false;
    }
    if (!interface->counter_count)
        add_automatic(b, DXLIFT_CLASS_COUNTER);
    return true;
}

bool binding_table_build(struct binding_table *table, struct call *call)
{
    const struct abi_interface *interface = call->interface;
    uint64_t most = (uint64_t)interface->push_block_count + interface->binding_count
            + interface->counter_count + MAX_EXTRA_ENTRIES;
    struct builder b = {.table = table, .call = call};

    table->count = 0;
    table->entries = table->local;
    if (most > sizeof(table->local) / sizeof(*table->local)) {
        bool fits = most <= UINT32_MAX / sizeof(*table->entries);

        table->entries = fits ? malloc((size_t)most * sizeof(*table->entries)) : NULL;
        if (!table->entries)
            return call_out_of_memory(call);
    }

    /* The first match wins, and push constants go before descriptors. */
    for (uint32_t i = 0; i < interface->push_block_count; i++)
        add_push_block(&b, &interface->push_blocks[i]);
    return add_resources(&b) && add_counters(&b);
}

void binding_table_release(struct binding_table *table)
{
    if (table->entries != table->local)
        free(table->entries);
}
