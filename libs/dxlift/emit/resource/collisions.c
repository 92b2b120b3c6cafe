#include "emit/resource/collisions.h"

#include <stdio.h>

#include "base/sort.h"
#include "emit/resource/binding.h"

/* How something came by its place. */
enum claim_kind {
    CLAIM_FLAT,
    CLAIM_ARRAY, /* Or a heap. A host with mutable descriptors mixes their types. */
    CLAIM_AUTOMATIC,
    CLAIM_TABLE,
    CLAIM_PUSHED, /* Root constants or an address. */
    CLAIM_PUSH_BUFFER,
    CLAIM_OFFSET_BUFFER,
    CLAIM_PARAMETER,
    CLAIM_KINDS
};

enum {
    DESCRIPTOR_TYPES = DXLIFT_DESCRIPTOR_STORAGE_BUFFER + 1,
    CLAIM_NAME_SIZE = 96,
};

/* Something that the module uses, and the places that it takes. */
struct claim {
    const struct bound_resource *bound; /* NULL for the host's own data, as is `entry`. */
    const struct dxlift_binding *entry;
    struct dxlift_descriptor_slot slot;
    uint32_t first_register;
    uint32_t last_register;
    uint32_t push_offset;
    uint32_t push_size;
    uint8_t kind;
    uint8_t descriptor;
    uint8_t parameter;
};

struct claims {
    const struct emitter *e;
    struct claim *list;
    struct sort_item *order; /* Room for each check to sort the claims that concern it. */
    uint32_t count;
};

static COLD void name_claim(
        const struct emitter *e, const struct claim *claim, char name[CLAIM_NAME_SIZE])
{
    static const char host_names[][19] = {"sample_count", "layer_count", "viewport_count",
            "heap_limit", "sampler_heap_limit", "max_tess_factor", "view_ids", "view_viewports"};
    char resource[RESOURCE_NAME_SIZE];

    if (claim->kind == CLAIM_PARAMETER) {
        (void)snprintf(name, CLAIM_NAME_SIZE, "the parameter %s", host_names[claim->parameter]);
    } else if (!claim->bound) {
        (void)snprintf(name, CLAIM_NAME_SIZE, "the %s buffer",
                claim->kind == CLAIM_PUSH_BUFFER ? "push" : "offset");
    } else {
        name_resource(&claim->bound->info, claim->first_register, resource);
        if (claim->kind == CLAIM_AUTOMATIC)
            (void)snprintf(name, CLAIM_NAME_SIZE, "%s (automatic)", resource);
        else
            (void)snprintf(name, CLAIM_NAME_SIZE, "%s (binding %u)", resource,
                    (uint32_t)(claim->entry - e->options->bindings));
    }
}

static COLD bool refuse_pair(
        const struct emitter *e, const struct claim *a, const struct claim *b, bool in_push_data)
{
    char names[2][CLAIM_NAME_SIZE];

    name_claim(e, a, names[0]);
    name_claim(e, b, names[1]);
    if (in_push_data)
        return BAD_OPTION(e, "%s and %s overlap in push data, at byte %u", names[0], names[1],
                b->push_offset);
    return BAD_OPTION(
            e, "%s and %s collide in slot %u.%u", names[0], names[1], b->slot.set, b->slot.binding);
}

static COLD bool refuse_wrap(const struct emitter *e, const struct claim *claim)
{
    const struct dxlift_binding *entry = claim->entry;
    uint32_t first = claim->kind == CLAIM_FLAT ? entry->binding : entry->element;
    char name[CLAIM_NAME_SIZE];

    name_claim(e, claim, name);
    return BAD_OPTION(e, "the %s of %s, counted from %u, would pass 2^32 and wrap to 0",
            claim->kind == CLAIM_ARRAY ? "array element" : "binding number", name,
            claim->kind == CLAIM_AUTOMATIC ? e->options->automatic.binding : first);
}

static void claim_registers(struct claims *claims, const struct bound_resource *bound,
        const struct dxlift_binding *entry, uint32_t first, uint32_t count)
{
    static const uint8_t kinds[] = {CLAIM_FLAT, CLAIM_ARRAY, CLAIM_ARRAY, CLAIM_PUSHED,
            CLAIM_PUSHED, CLAIM_TABLE, CLAIM_AUTOMATIC};
    struct claim *claim = &claims->list[claims->count++];

    *claim = (struct claim){.bound = bound,
            .entry = entry,
            .slot = {bound->set, bound->binding},
            .first_register = first,
            .last_register = last_register(first, count),
            .push_offset = entry->push_offset,
            .kind = kinds[entry->kind],
            .descriptor = bound->descriptor};
    if (has_heap_base(entry))
        claim->push_size = entry->flags & DXLIFT_BINDING_16_BIT_INDEX ? 2 : 4;
    else if (lies_in_push_data(entry))
        claim->push_size = entry->kind == DXLIFT_BIND_ADDRESS ? 8 : 4 * bound->word_limit;
}

static bool claim_resources(struct claims *claims)
{
    const struct resource_state *state = &claims->e->resource;

    for (uint32_t i = 0; i < state->bound_count; i++) {
        const struct bound_resource *bound = &state->bound[i];

        if (!bound->is_declared)
            continue;
        if (!bound->pieces)
            claim_registers(
                    claims, bound, bound->entry, bound->info.first_register, bound->registers);
        for (uint32_t j = 0; bound->pieces && j < bound->info.count; j++) {
            if (bound->pieces[j].entry
                    && (!j || bound->pieces[j].entry != bound->pieces[j - 1].entry))
                claim_registers(claims, bound, bound->pieces[j].entry, j, 1);
        }
        if (bound->wraps)
            return refuse_wrap(claims->e, &claims->list[claims->count - 1]);
    }
    return true;
}

static void claim_host_data(struct claims *claims)
{
    const struct emitter *e = claims->e;

    if (e->resource.push_variable && e->options->use_push_buffer)
        claims->list[claims->count++] = (struct claim){.slot = e->options->push_buffer,
                .kind = CLAIM_PUSH_BUFFER,
                .descriptor = DXLIFT_DESCRIPTOR_UNIFORM_BUFFER};
    if (e->resource.offset_variable)
        claims->list[claims->count++] = (struct claim){.slot = e->options->offset_buffer,
                .kind = CLAIM_OFFSET_BUFFER,
                .descriptor = DXLIFT_DESCRIPTOR_STORAGE_BUFFER};
    for (uint32_t loaded = e->resource.loaded_parameters; loaded; loaded &= loaded - 1) {
        const struct dxlift_parameter *parameter = parameter_of(e, lowest_bit(loaded));
        struct claim claim = {.slot = parameter->buffer,
                .push_offset = parameter->offset,
                .kind = CLAIM_PARAMETER,
                .descriptor = DXLIFT_DESCRIPTOR_NONE,
                .parameter = (uint8_t)lowest_bit(loaded)};

        if (parameter->source == DXLIFT_PARAMETER_PUSH_DATA)
            claim.push_size = 4;
        else if (parameter->source == DXLIFT_PARAMETER_UNIFORM_BUFFER)
            claim.descriptor = DXLIFT_DESCRIPTOR_UNIFORM_BUFFER;
        else if (parameter->source == DXLIFT_PARAMETER_BUFFER_LENGTH)
            claim.descriptor = DXLIFT_DESCRIPTOR_STORAGE_BUFFER;
        else
            continue;
        claims->list[claims->count++] = claim;
    }
}

/* Ranges may overlap, and a class instance's covers registers that are also declared. */
static bool is_same_register(const struct claim *a, const struct claim *b)
{
    return a->bound->info.resource_class == b->bound->info.resource_class
            && a->bound->info.space == b->bound->info.space
            && a->first_register == b->first_register;
}

static bool can_share_slot(const struct claim *a, const struct claim *b)
{
    const unsigned combined = 1 << DXLIFT_DESCRIPTOR_SAMPLER | 1 << DXLIFT_DESCRIPTOR_SAMPLED_IMAGE;

    if (a->kind > b->kind)
        return can_share_slot(b, a);
    if (a->kind == CLAIM_AUTOMATIC || b->kind == CLAIM_AUTOMATIC)
        return false;
    /* A parameter may be a word or the length of any buffer that the host itself fills. */
    if (!b->bound)
        return b->kind == CLAIM_PARAMETER && a->kind >= CLAIM_TABLE
                && a->descriptor == b->descriptor;
    return a->descriptor == b->descriptor || (1u << a->descriptor | 1u << b->descriptor) == combined
            || (a->kind == CLAIM_ARRAY && b->kind == CLAIM_ARRAY) || is_same_register(a, b);
}

/* Each claim is held against the first of every kind and type in its slot. */
static bool check_slots(const struct claims *claims)
{
    const struct claim *firsts[CLAIM_KINDS * DESCRIPTOR_TYPES];
    uint32_t count = 0, first_count = 0;

    for (uint32_t i = 0; i < claims->count; i++) {
        const struct claim *claim = &claims->list[i];

        if (claim->descriptor != DXLIFT_DESCRIPTOR_NONE)
            claims->order[count++] =
                    (struct sort_item){key_of(claim->slot.set, claim->slot.binding), 0, i};
    }
    sort_items(claims->order, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct claim *claim = &claims->list[claims->order[i].index];
        bool is_first = true;

        if (i && claims->order[i].key != claims->order[i - 1].key)
            first_count = 0;
        for (uint32_t j = 0; j < first_count; j++) {
            if (!can_share_slot(firsts[j], claim))
                return refuse_pair(claims->e, firsts[j], claim, false);
            is_first &=
                    firsts[j]->kind != claim->kind || firsts[j]->descriptor != claim->descriptor;
        }
        if (is_first)
            firsts[first_count++] = claim;
    }
    return true;
}

/* An entry for any space gives each the same descriptors. Only a heap is meant to. */
static bool check_spaces(const struct claims *claims)
{
    const struct claim *furthest = NULL;
    uint32_t count = 0;

    for (uint32_t i = 0; i < claims->count; i++) {
        const struct dxlift_binding *entry = claims->list[i].entry;

        if (entry && entry->space == DXLIFT_ANY_SPACE && entry->kind <= DXLIFT_BIND_ARRAY)
            claims->order[count++] = (struct sort_item){claims->list[i].first_register,
                    (uint32_t)(entry - claims->e->options->bindings), i};
    }
    sort_items(claims->order, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct claim *claim = &claims->list[claims->order[i].index];
        /* A flat range lies wholly in the binding of its first register. */
        bool overlaps = furthest && furthest->entry == claim->entry
                && claim->first_register <= (claim->kind == CLAIM_FLAT ? furthest->first_register
                                                                       : furthest->last_register);

        if (overlaps && furthest->bound->info.space != claim->bound->info.space)
            return refuse_pair(claims->e, furthest, claim, false);
        if (!overlaps || claim->last_register > furthest->last_register)
            furthest = claim;
    }
    return true;
}

static bool can_share_push_data(const struct claim *a, const struct claim *b)
{
    if (!a->entry || !b->entry)
        return a->entry == b->entry;
    if (a->kind != CLAIM_PUSHED && b->kind != CLAIM_PUSHED)
        return a->push_offset == b->push_offset;
    if (a->entry == b->entry)
        return is_same_register(a, b);
    return a->entry->kind == DXLIFT_BIND_ADDRESS && b->entry->kind == DXLIFT_BIND_ADDRESS;
}

/* Claims of one entry are neighbours in this order, and of the others the furthest is enough. */
static bool check_push_claims(const struct claims *claims)
{
    const struct claim *furthest = NULL, *previous = NULL;
    uint32_t count = 0;

    for (uint32_t i = 0; i < claims->count; i++) {
        const struct claim *claim = &claims->list[i];

        if (claim->push_size)
            claims->order[count++] = (struct sort_item){claim->entry
                            ? (uint64_t)(claim->entry - claims->e->options->bindings)
                            : UINT64_MAX,
                    claim->push_offset, i};
    }
    sort_items(claims->order, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct claim *claim = &claims->list[claims->order[i].index];
        uint32_t end = furthest ? furthest->push_offset + furthest->push_size : 0;
        const struct claim *other =
                previous && claim->entry && previous->entry == claim->entry ? previous : furthest;

        if (claim->push_offset < end && !can_share_push_data(other, claim))
            return refuse_pair(claims->e, other, claim, true);
        if (claim->push_offset + claim->push_size > end)
            furthest = claim;
        previous = claim;
    }
    return true;
}

bool check_collisions(const struct emitter *e)
{
    size_t most = e->resource.used_binding_count + (size_t)HOST_PARAMETERS;
    struct claims claims = {.e = e};

    if (!e->options->bindings && !e->resource.host_buffer_count && !e->resource.has_wrapped)
        return true;
    claims.list = arena_alloc(e->arena, most * sizeof(*claims.list));
    claims.order = arena_alloc(e->arena, most * sizeof(*claims.order));
    if (!claims.list || !claims.order || !claim_resources(&claims))
        return false;
    claim_host_data(&claims);
    return check_slots(&claims) && check_spaces(&claims) && check_push_claims(&claims);
}
