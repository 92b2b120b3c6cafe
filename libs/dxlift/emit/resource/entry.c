#include "emit/resource/entry.h"

static bool wants_status(const struct emitter *e, const struct dxlift_resource *info)
{
    return info->flags & DXLIFT_RESOURCE_FEEDBACK && is_raw_or_structured(info->dimension)
            && has_feature(e, DXLIFT_FEATURE_SPARSE_RESIDENCY);
}

static bool may_be_vendor_slot(const struct dxlift_resource *info)
{
    return info->resource_class == DXLIFT_CLASS_UAV && info->count == 1
            && info->flags & DXLIFT_RESOURCE_USED;
}

/* Push data holds one buffer, which is all of an unbounded range that no descriptors serve. */
static bool may_shrink_to_one(const struct dxlift_resource *info, unsigned need)
{
    return info->count == DXLIFT_UNBOUNDED && need >= NEED_RANGE;
}

/* One for the resource; then, where they apply, one for a status, one for a vendor's slot or for
 * the first register alone, and one for each piece. Returns their end. */
static struct entry_request *add_requests(
        const struct emitter *e, const struct dxlift_resource *info, struct entry_request *next)
{
    struct entry_request request = {.space = info->space,
            .first = info->first_register,
            .last = info->first_register + (info->count == DXLIFT_UNBOUNDED ? 0 : info->count - 1),
            .resource_class = (uint8_t)info->resource_class,
            .need = (uint8_t)need_of(e, info)};

    *next++ = request;
    if (wants_status(e, info)) {
        *next = request;
        next++->need = NEED_STATUS;
    }
    if (may_be_vendor_slot(info)) {
        *next = request;
        next++->need = NEED_VENDOR_EXTENSION;
    } else if (may_shrink_to_one(info, request.need)) {
        *next = request;
        next++->need -= NEED_RANGE;
    }
    for (uint32_t i = 0; i < count_pieces(info); i++) {
        request.first = request.last = i;
        *next++ = request;
    }
    return next;
}

static bool check_vendor_slots(const struct emitter *e, const struct entry_request *request,
        const struct entry_request *end)
{
    for (; request != end; request++) {
        if (request->need == NEED_VENDOR_EXTENSION && request->entry)
            return diag_fail(e->arena->diag, DXLIFT_ERROR_MISSING_FEATURE, 0,
                    "u%u in space %u is the extension slot of a vendor's library such as NVAPI, "
                    "whose instructions are not translated",
                    request->first, request->space);
    }
    return true;
}

const struct entry_request *consult_table(const struct emitter *e, size_t resources, size_t pieces)
{
    struct entry_request *requests =
            arena_alloc(e->arena, (3 * resources + pieces) * sizeof(*requests));
    struct entry_request *end = requests;

    if (!requests)
        return NULL;
    for (uint32_t i = 0; i < e->shader->resource_count; i++) {
        const struct dxlift_resource *info = &e->shader->resources[i].info;

        end = add_requests(e, info, end);
        if (info->flags & DXLIFT_RESOURCE_COUNTER) {
            struct dxlift_resource counter = counter_of(info);

            end = add_requests(e, &counter, end);
        }
    }
    return find_entries(e, requests, (uint32_t)(end - requests))
                    && check_vendor_slots(e, requests, end)
            ? requests
            : NULL;
}

/* Entries can serve a range together if they differ only in where their elements lie. */
static bool is_same_array(const struct dxlift_binding *a, const struct dxlift_binding *b)
{
    return (a->kind == DXLIFT_BIND_ARRAY || a->kind == DXLIFT_BIND_HEAP) && a->kind == b->kind
            && a->set == b->set && a->binding == b->binding && a->shapes == b->shapes
            && a->preferred_shapes == b->preferred_shapes && a->size == b->size
            && a->dimension == b->dimension
            && !((a->flags ^ b->flags) & ~(uint32_t)DXLIFT_BINDING_16_BIT_INDEX);
}

/* The first entry of the pieces, or NULL if they are not all in one array. */
static const struct dxlift_binding *join_pieces(const struct entry_request *pieces, uint32_t count)
{
    const struct dxlift_binding *first = NULL;

    for (uint32_t i = 0; i < count; i++) {
        first = first ? first : pieces[i].entry;
        if (pieces[i].entry && !is_same_array(first, pieces[i].entry))
            return NULL;
    }
    return first;
}

struct chosen_entry take_entry(const struct emitter *e, const struct dxlift_resource *info,
        const struct entry_request **answers)
{
    const struct entry_request *next = *answers;
    unsigned need = next->need;
    struct chosen_entry chosen = {next++->entry, NULL};

    if (wants_status(e, info)) {
        const struct dxlift_binding *texels = next++->entry;

        if (texels && !lies_in_push_data(chosen.entry)
                && !(usable_shapes(chosen.entry, need) & DXLIFT_SHAPE_TEXEL_BUFFER))
            chosen.entry = texels;
    }
    next += may_be_vendor_slot(info);
    if (may_shrink_to_one(info, need)) {
        const struct dxlift_binding *single = next++->entry;

        if (!chosen.entry && single && single->count <= 1)
            chosen.entry = single;
    }
    if (!chosen.entry && count_pieces(info))
        chosen = (struct chosen_entry){join_pieces(next, info->count), next};
    *answers = next + count_pieces(info);
    return chosen;
}
