#include "emit/merge.h"

void list_written(
        struct emitter *e, const struct construct *construct, struct written_registers *written)
{
    uint8_t numbers[REG_SLOT_LIMIT];
    unsigned count = 0;

    for (uint32_t number = e->first_slot; is_slot(e, number); number++) {
        numbers[count] = (uint8_t)number;
        count += construct->written[number] != 0;
    }
    *written = (struct written_registers){construct->written, arena_alloc(e->arena, count), 0};
    if (written->numbers && count) {
        memcpy(written->numbers, numbers, count);
        written->count = count;
    }
}

struct lane *save_slots(struct emitter *e, const struct written_registers *written)
{
    struct lane *saved = arena_alloc(e->arena, written->count * sizeof(*e->slots));

    for (size_t i = 0; saved && i < written->count; i++)
        memcpy(saved + 4 * i, e->slots[written->numbers[i]], sizeof(*e->slots));
    return saved;
}

void restore_slots(
        struct emitter *e, const struct written_registers *written, const struct lane *saved)
{
    for (size_t i = 0; saved && i < written->count; i++)
        memcpy(e->slots[written->numbers[i]], saved + 4 * i, sizeof(*e->slots));
}

static void plan_phi(struct merge *merge, unsigned number, unsigned mask, enum type type)
{
    if (mask)
        merge->phis[merge->phi_count++] =
                (struct phi){(uint8_t)number, (uint8_t)mask, (uint8_t)type};
}

/* A closed block cannot take a late cast, so types follow the next readers. A driver may flush a
 * float phi, which is why any reader of bits makes it an integer. Components that are only written
 * together stay a vector; the others, loop counters among them, stay recognisable as scalars. */
void init_merge(struct emitter *e, struct merge *merge, const struct written_registers *written,
        const uint8_t *live, bool has_one_edge)
{
    *merge = (struct merge){.written = written, .label = spv_id(&e->spv), .adopts = has_one_edge};
    if (has_one_edge)
        return;
    merge->phis = arena_alloc(e->arena, 4 * sizeof(*merge->phis) * written->count);

    for (unsigned i = 0; merge->phis && i < written->count; i++) {
        unsigned number = written->numbers[i];
        unsigned carried = written->set[number] & live[number] & 15;
        unsigned scalars = carried & written->set[number] >> 4;
        unsigned as_bits = live[number] >> 4;

        plan_phi(merge, number, carried & ~scalars & ~as_bits, TYPE_F32);
        plan_phi(merge, number, carried & ~scalars & as_bits, TYPE_U32);
        for (; scalars; scalars &= scalars - 1) {
            unsigned mask = scalars & (0 - scalars);

            plan_phi(merge, number, mask, mask & as_bits ? TYPE_U32 : TYPE_F32);
        }
    }
}

static struct edge *capture_edge(struct emitter *e, const struct merge *merge)
{
    struct edge *edge = arena_alloc(e->arena, sizeof(*edge) + merge->phi_count * sizeof(uint32_t));

    if (!edge)
        return NULL;
    edge->block = e->spv.block;
    for (unsigned i = 0; i < merge->phi_count; i++) {
        const struct phi *phi = &merge->phis[i];
        struct lane lanes[4] = {0};
        unsigned count = 0;

        for (unsigned mask = phi->mask; mask; mask &= mask - 1)
            lanes[count++] = e->slots[phi->number][lowest_bit(mask)];
        edge->ids[i] = gather(e, lanes, count, phi->type).id;
    }
    return edge;
}

void add_edge(struct emitter *e, struct merge *merge)
{
    struct edge *edge;

    if (merge->adopts) {
        merge->adopted = save_slots(e, merge->written);
        return;
    }
    edge = capture_edge(e, merge);
    if (!edge)
        return;
    edge->next = merge->edges;
    merge->edges = edge;
    merge->edge_count++;
}

static struct value phi_shape(const struct phi *phi)
{
    return make_value(0, phi->type, mask_count(phi->mask));
}

/* The value of phi `index` in the merge's block; an OpPhi only if the edges disagree. */
static uint32_t join_edges(struct emitter *e, const struct merge *merge, unsigned index)
{
    struct value shape = phi_shape(&merge->phis[index]);
    size_t word_count = 3 + 2 * (size_t)merge->edge_count;
    const struct edge *edge = merge->edges;
    uint32_t type;
    uint32_t *words;

    if (!edge)
        return constant_like(e, shape, 0).id;
    while (edge && edge->ids[index] == merge->edges->ids[index])
        edge = edge->next;
    if (!edge)
        return merge->edges->ids[index];

    type = type_of(e, shape);
    words = spv_reserve_long(&e->spv, SECTION_CODE, word_count);
    if (!words)
        return 0;
    *words++ = spv_head(SpvOpPhi, word_count);
    *words++ = type;
    *words++ = spv_id(&e->spv);
    for (edge = merge->edges; edge; edge = edge->next) {
        *words++ = edge->ids[index];
        *words++ = edge->block;
    }
    return e->spv.last_id;
}

static void set_phi_slots(struct emitter *e, const struct phi *phi, uint32_t id)
{
    struct value value = phi_shape(phi);
    struct lane lanes[4] = {0};

    value.id = id;
    spread(value, lanes);
    write_register(e, phi->number, phi->mask, lanes);
}

void arrive(struct emitter *e, struct merge *merge)
{
    const struct written_registers *written = merge->written;
    const struct lane zeros[4] = {0};

    spv_label(&e->spv, merge->label);
    if (merge->adopts) {
        restore_slots(e, written, merge->adopted);
        return;
    }
    /* What is dead here could otherwise keep an id that does not dominate this block. */
    for (unsigned i = 0; i < written->count; i++)
        write_register(e, written->numbers[i], written->set[written->numbers[i]] & 15u, zeros);
    for (unsigned i = 0; i < merge->phi_count; i++)
        set_phi_slots(e, &merge->phis[i], join_edges(e, merge, i));
}

void begin_loop_header(struct emitter *e, struct merge *repeat, uint32_t header)
{
    const struct edge *entry = capture_edge(e, repeat);

    repeat->back_edge = arena_alloc(e->arena, repeat->phi_count * sizeof(*repeat->back_edge));
    if (!entry || !repeat->back_edge)
        repeat->phi_count = 0;
    spv_branch(&e->spv, header);
    spv_label(&e->spv, header);

    for (unsigned i = 0; i < repeat->phi_count; i++) {
        uint32_t type = type_of(e, phi_shape(&repeat->phis[i]));

        set_phi_slots(e, &repeat->phis[i],
                spv_open_phi(&e->spv, type, entry->ids[i], entry->block, repeat->label,
                        &repeat->back_edge[i]));
    }
}

void emit_back_edge(struct emitter *e, struct merge *repeat, uint32_t header)
{
    spv_label(&e->spv, repeat->label);
    for (unsigned i = 0; i < repeat->phi_count; i++)
        *repeat->back_edge[i] = join_edges(e, repeat, i);
    spv_branch(&e->spv, header);
}
