#include "emit/resource/lookup.h"

#include "base/sort.h"
#include "emit/core/cse.h"

enum {
    RAW_ALIGNMENT = 16, /* Of a raw view's offset, in Direct3D. */
    ANY_SHAPE = 15,
    NEED_LIMIT = 2 * NEED_RANGE,
    LONGEST_SCAN = 64, /* With at most this many requests or entries, trying all is faster. */
};

unsigned need_of(const struct emitter *e, const struct dxlift_resource *info)
{
    uint32_t alignment = info->size ? info->size & (0 - info->size) : RAW_ALIGNMENT;
    unsigned range = info->count == 1 ? 0 : NEED_RANGE;

    if (info->resource_class == DXLIFT_CLASS_SAMPLER)
        return NEED_SAMPLER;
    if (holds_constants(info->resource_class))
        return NEED_CONSTANTS + range;
    if (!is_raw_or_structured(info->dimension))
        return is_buffer(info->dimension) ? NEED_TEXELS : NEED_IMAGE;
    if (alignment < e->options->storage_buffer_alignment
            && info->resource_class != DXLIFT_CLASS_COUNTER)
        return NEED_UNALIGNED_WORDS + range;
    return NEED_WORDS + range;
}

unsigned usable_shapes(const struct dxlift_binding *entry, unsigned need)
{
    static const uint8_t shapes[NEED_RANGE] = {[NEED_IMAGE] = DXLIFT_SHAPE_IMAGE,
            [NEED_TEXELS] = DXLIFT_SHAPE_TEXEL_BUFFER,
            [NEED_CONSTANTS] = DXLIFT_SHAPE_UNIFORM_BUFFER | DXLIFT_SHAPE_STORAGE_BUFFER,
            [NEED_WORDS] = DXLIFT_SHAPE_TEXEL_BUFFER | DXLIFT_SHAPE_STORAGE_BUFFER,
            [NEED_UNALIGNED_WORDS] = DXLIFT_SHAPE_TEXEL_BUFFER,
            [NEED_STATUS] = DXLIFT_SHAPE_TEXEL_BUFFER};
    unsigned form = need % NEED_RANGE;

    if (entry->kind == DXLIFT_BIND_VENDOR_EXTENSION)
        return need == NEED_VENDOR_EXTENSION ? ANY_SHAPE : 0;
    if (lies_in_push_data(entry))
        return need >= NEED_CONSTANTS && need <= NEED_UNALIGNED_WORDS ? DXLIFT_SHAPE_STORAGE_BUFFER
                                                                      : 0;
    if (entry->kind == DXLIFT_BIND_ADDRESS_TABLE || need == NEED_SAMPLER)
        return DXLIFT_SHAPE_STORAGE_BUFFER;
    if (need == NEED_STATUS && entry->kind == DXLIFT_BIND_AUTOMATIC)
        return 0;
    if (form == NEED_UNALIGNED_WORDS && has_offset_buffer(entry))
        form = NEED_WORDS;
    return (entry->shapes ? entry->shapes : ANY_SHAPE) & shapes[form];
}

static bool is_for_stage(const struct emitter *e, const struct dxlift_binding *entry)
{
    return !entry->stage_mask || entry->stage_mask >> e->stage & 1;
}

static const struct dxlift_binding *scan_table(
        const struct emitter *e, const struct entry_request *request)
{
    for (uint32_t i = 0; i < e->options->binding_count; i++) {
        const struct dxlift_binding *entry = &e->options->bindings[i];

        if (entry->resource_class == request->resource_class
                && entry->first_register <= request->first
                && (entry->space == request->space || entry->space == DXLIFT_ANY_SPACE)
                && last_register(entry->first_register, entry->count) >= request->last
                && is_for_stage(e, entry) && usable_shapes(entry, request->need))
            return entry;
    }
    return NULL;
}

/* The requests, sorted by class, need, space and first register, with each listed again under
 * DXLIFT_ANY_SPACE. Those that start in an entry's registers are then adjacent, and a tree of their
 * last registers finds the ones that also end there, without visiting the others. */
struct request_tree {
    struct entry_request *requests;
    struct sort_item *items;
    uint64_t *least_last; /* Of the open requests under a node. Item i is node `count` + i. */
    size_t count;
};

static void update_node(const struct request_tree *tree, size_t node)
{
    const uint64_t *children = &tree->least_last[2 * node];

    tree->least_last[node] = children[children[1] < children[0]];
}

/* The depth is that of the tree. */
static void answer_under(const struct request_tree *tree, size_t node,
        const struct dxlift_binding *entry, uint32_t last)
{
    if (tree->least_last[node] > last)
        return;
    if (node >= tree->count) {
        struct entry_request *request = &tree->requests[tree->items[node - tree->count].index];

        request->entry = request->entry ? request->entry : entry;
        tree->least_last[node] = UINT64_MAX;
        return;
    }
    answer_under(tree, 2 * node, entry, last);
    answer_under(tree, 2 * node + 1, entry, last);
    update_node(tree, node);
}

/* The nodes above keep a stale minimum, which only makes a later search refresh them. */
static void answer_group(
        const struct request_tree *tree, uint32_t group, const struct dxlift_binding *entry)
{
    uint32_t last = last_register(entry->first_register, entry->count);
    uint64_t end_key = key_of(entry->space, last) + 1;
    size_t low = search_items(
            tree->items, tree->count, group, key_of(entry->space, entry->first_register));
    size_t high = search_items(tree->items, tree->count, group + !end_key, end_key);

    for (low += tree->count, high += tree->count; low < high; low /= 2, high /= 2) {
        if (low % 2)
            answer_under(tree, low++, entry, last);
        if (high % 2)
            answer_under(tree, --high, entry, last);
    }
}

static NO_INLINE bool search_table(
        const struct emitter *e, struct entry_request *requests, uint32_t count)
{
    struct request_tree tree = {.requests = requests, .count = 2 * (size_t)count};
    uint32_t needs[DXLIFT_CLASS_INSTANCES + 1] = {0};

    tree.items = arena_alloc(e->arena, tree.count * sizeof(*tree.items));
    tree.least_last = arena_alloc(e->arena, 2 * tree.count * sizeof(*tree.least_last));
    if (!tree.items || !tree.least_last)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const struct entry_request *request = &requests[i];
        uint32_t group = (uint32_t)request->resource_class * NEED_LIMIT + request->need;

        needs[request->resource_class] |= 1u << request->need;
        tree.items[i] = (struct sort_item){key_of(request->space, request->first), group, i};
        tree.items[count + i] =
                (struct sort_item){key_of(DXLIFT_ANY_SPACE, request->first), group, i};
    }
    sort_items(tree.items, tree.count);
    for (size_t i = 0; i < tree.count; i++)
        tree.least_last[tree.count + i] = requests[tree.items[i].index].last;
    for (size_t node = tree.count; node-- > 1;)
        update_node(&tree, node);

    for (uint32_t i = 0; i < e->options->binding_count; i++) {
        const struct dxlift_binding *entry = &e->options->bindings[i];

        for (uint32_t open = needs[entry->resource_class]; open; open &= open - 1) {
            if (is_for_stage(e, entry) && usable_shapes(entry, lowest_bit(open)))
                answer_group(&tree, entry->resource_class * NEED_LIMIT + lowest_bit(open), entry);
        }
    }
    return true;
}

bool find_entries(const struct emitter *e, struct entry_request *requests, uint32_t count)
{
    if (!FAST_PATHS || min_u32(count, e->options->binding_count) > LONGEST_SCAN)
        return search_table(e, requests, count);
    for (uint32_t i = 0; i < count; i++)
        requests[i].entry = scan_table(e, &requests[i]);
    return true;
}
