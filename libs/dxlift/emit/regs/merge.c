#include "emit/regs/merge.h"

void list_written(
        struct emitter *e, const struct construct *construct, struct written_registers *written)
{
    uint8_t numbers[REG_SSA_LIMIT];
    unsigned count = 0;

    for (uint32_t number = e->regs.first_ssa_register; is_ssa_register(e, number); number++) {
        numbers[count] = (uint8_t)number;
        count += construct->written[number] != 0;
    }
    *written = (struct written_registers){construct->written, arena_alloc(e->arena, count), 0};
    if (written->numbers && count) {
        memcpy(written->numbers, numbers, count);
        written->count = count;
    }
}

struct component *save_registers(struct emitter *e, const struct written_registers *written)
{
    struct component *saved = arena_alloc(e->arena, written->count * sizeof(*e->regs.values));

    for (size_t i = 0; saved && i < written->count; i++)
        memcpy(saved + 4 * i, e->regs.values[written->numbers[i]], sizeof(*e->regs.values));
    return saved;
}

void restore_registers(
        struct emitter *e, const struct written_registers *written, const struct component *saved)
{
    for (size_t i = 0; saved && i < written->count; i++)
        memcpy(e->regs.values[written->numbers[i]], saved + 4 * i, sizeof(*e->regs.values));
}

static void plan_phi(struct merge *merge, unsigned number, unsigned mask, enum type type)
{
    if (mask)
        merge->phis[merge->phi_count++] =
                (struct phi){(uint8_t)number, (uint8_t)mask, (uint8_t)type};
}

/* A phi's sources must be cast in their own blocks, which are finished before the phi is written.
 * So its type is chosen now, from how liveness says it will be read. A driver may flush denormals
 * in a float phi, so one that any instruction reads as an integer is an integer. Components that
 * are always written together share a vector phi. The others get scalar phis, in which a driver can
 * recognise a loop counter. */
void init_merge(struct emitter *e, struct merge *merge, const struct written_registers *written,
        const uint8_t *live, bool has_one_predecessor)
{
    *merge = (struct merge){.written = written,
            .label = spv_id(&e->spv),
            .has_one_predecessor = has_one_predecessor};
    if (has_one_predecessor)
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

static struct edge *collect_phi_sources(struct emitter *e, const struct merge *merge)
{
    struct edge *edge = arena_alloc(e->arena, sizeof(*edge) + merge->phi_count * sizeof(uint32_t));

    if (!edge)
        return NULL;
    edge->block = e->spv.block;
    for (unsigned i = 0; i < merge->phi_count; i++) {
        const struct phi *phi = &merge->phis[i];
        struct component components[4] = {0};
        unsigned count = 0;

        for (unsigned mask = phi->mask; mask; mask &= mask - 1)
            components[count++] = e->regs.values[phi->number][lowest_bit(mask)];
        edge->ids[i] = compose(e, components, count, phi->type).id;
    }
    return edge;
}

void add_edge(struct emitter *e, struct merge *merge)
{
    struct edge *edge;

    if (merge->has_one_predecessor) {
        merge->sole_source = save_registers(e, merge->written);
        return;
    }
    edge = collect_phi_sources(e, merge);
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

static void set_phi_registers(struct emitter *e, const struct phi *phi, uint32_t id)
{
    struct value value = phi_shape(phi);
    struct component components[4] = {0};

    value.id = id;
    decompose(value, components);
    write_register(e, phi->number, phi->mask, components);
}

void begin_merge_block(struct emitter *e, struct merge *merge)
{
    const struct written_registers *written = merge->written;
    const struct component zeros[4] = {0};

    spv_label(&e->spv, merge->label);
    if (merge->has_one_predecessor) {
        restore_registers(e, written, merge->sole_source);
        return;
    }
    /* A dead component gets no phi. Zero it, or it would keep an id that does not dominate this
     * block. */
    for (unsigned i = 0; i < written->count; i++)
        write_register(e, written->numbers[i], written->set[written->numbers[i]] & 15u, zeros);
    for (unsigned i = 0; i < merge->phi_count; i++)
        set_phi_registers(e, &merge->phis[i], join_edges(e, merge, i));
}

void begin_loop_header(struct emitter *e, struct merge *continue_target, uint32_t header)
{
    const struct edge *entry = collect_phi_sources(e, continue_target);

    continue_target->back_edge =
            arena_alloc(e->arena, continue_target->phi_count * sizeof(*continue_target->back_edge));
    if (!entry || !continue_target->back_edge)
        continue_target->phi_count = 0;
    spv_branch(&e->spv, header);
    spv_label(&e->spv, header);

    for (unsigned i = 0; i < continue_target->phi_count; i++) {
        uint32_t type = type_of(e, phi_shape(&continue_target->phis[i]));

        set_phi_registers(e, &continue_target->phis[i],
                spv_open_phi(&e->spv, type, entry->ids[i], entry->block, continue_target->label,
                        &continue_target->back_edge[i]));
    }
}

void emit_back_edge(struct emitter *e, struct merge *continue_target, uint32_t header)
{
    spv_label(&e->spv, continue_target->label);
    for (unsigned i = 0; i < continue_target->phi_count; i++)
        *continue_target->back_edge[i] = join_edges(e, continue_target, i);
    spv_branch(&e->spv, header);
}
