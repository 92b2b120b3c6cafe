#include "analysis/slice.h"

struct read_list {
    struct temp_read reads[MAX_TEMP_READS];
    unsigned count;
};

bool init_slicer(struct slicer *s, const struct uniformity *uniformity, bool skips_dead,
        const bool *is_unchecked, struct arena *arena)
{
    const struct regions *regions = &uniformity->regions;

    *s = (struct slicer){.uniformity = uniformity,
            .shader = regions->shader,
            .arena = arena,
            .is_unchecked = is_unchecked,
            .writers = arena_zalloc(arena, regions->tracked_count * sizeof(*s->writers)),
            .skips_dead = skips_dead};
    return s->writers != NULL;
}

struct step *add_step(struct slicer *s, enum step_kind kind, const struct inst *inst)
{
    struct step *step = arena_alloc(s->arena, sizeof(*step));

    if (!step)
        return NULL;
    *step = (struct step){.inst = inst,
            .next = s->last,
            .serial = s->serial++,
            .anchor = s->anchor.inst,
            .kind = (uint8_t)kind};
    return s->last = step;
}

/* `mask` holds the components of the register that may be read. */
static void take_writers(const struct slicer *s, struct temp_read *read, unsigned mask,
        struct step *const writers[4])
{
    for (unsigned i = 0; i < 4; i++) {
        bool is_ready = !writers[i] || writers[i]->serial < s->anchor.first_serial;

        read->writers[i] = mask >> i & 1 && !is_ready ? writers[i] : NULL;
    }
}

/* The branch may be what keeps a computed descriptor index in range, or a read of memory that
 * nothing checks. Memory that can be written may change after the anchor. */
static bool is_fixed_operand(const struct slicer *s, const struct operand *operand)
{
    switch (operand->type) {
    case OPERAND_CONSTANT_BUFFER:
    case OPERAND_RESOURCE:
    case OPERAND_SAMPLER:
        if (s->is_unchecked[operand->ref]
                && (operand->relative || operand->type == OPERAND_RESOURCE))
            return true;
        return relative_index(operand, s->shader->register_index) != NULL;
    case OPERAND_UAV:
    case OPERAND_OUTPUT:
    case OPERAND_CYCLE_COUNTER:
        return true;
    default:
        return false;
    }
}

/* `mask` is as in a temp_read. Returns false if the operand cannot be read at the anchor. */
static bool list_reads(const struct slicer *s, struct read_list *list,
        const struct operand *operand, unsigned position, unsigned mask)
{
    uint32_t number = temp_number(s->shader, operand);

    if (number != DXLIFT_NONE) {
        struct temp_read *read = &list->reads[list->count];

        if (number >= s->uniformity->regions.tracked_count || list->count == MAX_TEMP_READS)
            return false;
        read->number = number;
        read->operand = (uint8_t)position;
        read->swizzle = operand->swizzle;
        read->mask = (uint8_t)mask;
        take_writers(s, read, swizzle_mask(operand->swizzle, mask ? mask : 15), s->writers[number]);
        list->count += read->writers[0] || read->writers[1] || read->writers[2] || read->writers[3];
    }
    for (unsigned i = 0; operand->relative && i < 3; i++) {
        const struct operand *index = relative_index(operand, i);

        if (index && !list_reads(s, list, index, position, 1))
            return false;
    }
    return !is_fixed_operand(s, operand);
}

static bool keep_reads(struct slicer *s, struct step *step, const struct read_list *list)
{
    step->reads = arena_alloc(s->arena, list->count * sizeof(*step->reads));
    if (!step->reads)
        return false;
    memcpy(step->reads, list->reads, list->count * sizeof(*step->reads));
    step->read_count = (uint8_t)list->count;
    return true;
}

struct step *add_reader(struct slicer *s, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    struct step *step = add_step(s, STEP_INSTRUCTION, inst);
    struct read_list list;

    if (!step)
        return NULL;
    list.count = 0;
    for (unsigned i = info->dst_count; i < info->operand_count; i++) {
        /* The coordinates of a sample are asked for one by one. */
        bool is_per_component = letter_info(info->operands[i])->extent == READS_PER_RESULT
                || (info->traits & TRAIT_DERIVATIVE && i == info->dst_count);
        unsigned mask = is_per_component ? 0 : source_mask(inst, info->operands[i]);

        if (!list_reads(s, &list, &inst->operands[i], i, mask))
            step->fixed_operands |= (uint8_t)(1 << i);
    }
    return keep_reads(s, step, &list) ? step : NULL;
}

/* The components of the reader's result for which a read can be had at the anchor. */
static unsigned movable_through(const struct temp_read *read)
{
    unsigned stuck = 0, movable = 0;

    for (unsigned i = 0; i < 4; i++)
        stuck |= read->writers[i] ? ~(unsigned)read->writers[i]->movable & 1u << i : 0;
    if (!stuck || read->mask)
        return stuck ? 0 : 15;
    for (unsigned i = 0; i < 4; i++)
        movable |= (~stuck >> swizzle_component(read->swizzle, i) & 1) << i;
    return movable;
}

struct step_source exact_source(const struct step *reader, unsigned operand, unsigned component)
{
    bool is_known = !(reader->fixed_operands >> operand & 1);

    for (unsigned i = 0; i < reader->read_count; i++) {
        if (reader->reads[i].operand == operand)
            is_known &= movable_through(&reader->reads[i]) >> component & 1;
    }
    return (struct step_source){reader, (uint8_t)operand, (uint8_t)component, is_known};
}

static bool source_varies(
        const struct slicer *s, const struct inst *inst, unsigned operand, unsigned component)
{
    unsigned source = operand - opcode_info(inst->opcode)->dst_count;

    return varying_components(s->uniformity, inst, source) >> component & 1;
}

static bool is_plain_temp(const struct operand *source)
{
    return source->type == OPERAND_TEMP
            && !(source->modifiers & (MODIFIER_NEGATE | MODIFIER_ABSOLUTE));
}

static bool has_parallel(const struct step *writer, unsigned component)
{
    return writer && writer->kind == STEP_INSTRUCTION && writer->sources[component].is_known;
}

struct step_source parallel_source(
        const struct slicer *s, const struct step *reader, unsigned operand, unsigned component)
{
    const struct operand *source = &reader->inst->operands[operand];
    unsigned from = swizzle_component(source->swizzle, component);

    if (!source_varies(s, reader->inst, operand, component))
        return (struct step_source){.is_known = true};
    for (unsigned i = 0; is_plain_temp(source) && i < reader->read_count; i++) {
        const struct step *writer = reader->reads[i].writers[from];

        if (reader->reads[i].operand == operand && has_parallel(writer, from))
            return writer->sources[from];
    }
    return exact_source(reader, operand, component);
}

/* Adding what is the same for the whole quad changes no derivative. So the taps of a filter share
 * theirs, and the offset may come from a loop's counter, which has no value at the anchor. Returns
 * the operand that a component of the result is at such an offset from, or 0. */
static unsigned offset_base(const struct slicer *s, const struct inst *inst, unsigned component)
{
    unsigned last = opcode_info(inst->opcode)->operand_count - 1u;
    unsigned varying = 0;

    if (inst->token & TOKEN_SATURATE
            || (inst->opcode != OP_MOV && inst->opcode != OP_ADD && inst->opcode != OP_MAD))
        return 0;
    for (unsigned i = 1; i <= last; i++)
        varying |= (unsigned)source_varies(s, inst, i, component) << i;
    if (varying == 1u << last)
        return last;
    return varying == 1u << 1 && inst->opcode == OP_ADD;
}

unsigned shifted_components(const struct slicer *s, const struct inst *inst, unsigned destination)
{
    const struct operand *dst = &inst->operands[destination];
    unsigned shifted = 0;

    for (unsigned i = 0; dst->type == OPERAND_TEMP && i < 4; i++) {
        const struct operand *base = &inst->operands[offset_base(s, inst, i)];

        if (base != inst->operands && is_plain_temp(base) && base->ref == dst->ref
                && swizzle_component(base->swizzle, i) == i)
            shifted |= 1u << i;
    }
    return shifted;
}

void slice_shifted(struct slicer *s, uint32_t number, unsigned mask)
{
    struct step *step = add_step(s, STEP_INSTRUCTION, NULL);
    struct read_list list = {
            .reads = {{.number = number, .swizzle = SWIZZLE_IDENTITY}}, .count = 1};

    take_writers(s, &list.reads[0], mask, s->writers[number]);
    if (!step || !keep_reads(s, step, &list))
        return;
    for (; mask; mask &= mask - 1) {
        unsigned i = lowest_bit(mask);
        const struct step *writer = list.reads[0].writers[i];

        step->sources[i] = has_parallel(writer, i) ? writer->sources[i] : exact_source(step, 0, i);
        s->writers[number][i] = step;
    }
}

/* A texture is read at the anchor only where it serves as a constant: otherwise the pixels that
 * skip the branch would pay for memory traffic. */
static bool is_movable(const struct slicer *s, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);

    if (info->traits & TRAIT_DERIVATIVE)
        return info->class == CLASS_DERIVATIVE;
    if (info->class == CLASS_SAMPLE || info->class == CLASS_FETCH || info->class == CLASS_LOAD)
        return !(facts_of(s->uniformity, inst) & VARYING_RESULT);
    return is_pure(info);
}

static void slice_result(struct slicer *s, struct step *step, unsigned destination)
{
    const struct operand *dst = &step->inst->operands[destination];
    uint32_t number = temp_number(s->shader, dst);
    unsigned mask = s->skips_dead ? step->inst->live[destination] : dst->mask;

    if (number >= s->uniformity->regions.tracked_count)
        return;
    step->destination = (uint8_t)destination;
    if (dst->type == OPERAND_TEMP) {
        for (unsigned i = 0; i < 4; i++) {
            unsigned base = mask >> i & 1 ? offset_base(s, step->inst, i) : 0;

            if (base)
                step->sources[i] = parallel_source(s, step, base, i);
        }
        if (!step->fixed_operands && is_movable(s, step->inst))
            step->movable = (uint8_t)mask;
        for (unsigned i = 0; i < step->read_count; i++)
            step->movable &= (uint8_t)movable_through(&step->reads[i]);
    }
    for (; mask; mask &= mask - 1)
        s->writers[number][lowest_bit(mask)] = step;
}

void slice_results(struct slicer *s, struct step *reader)
{
    const struct inst *inst = reader->inst;
    unsigned count = opcode_info(inst->opcode)->dst_count;
    struct step *second = count == 2 ? add_step(s, STEP_INSTRUCTION, inst) : NULL;

    slice_result(s, reader, 0);
    if (!second)
        return;
    second->reads = reader->reads;
    second->read_count = reader->read_count;
    second->fixed_operands = reader->fixed_operands;
    slice_result(s, second, 1);
    /* Emitting one result would also write the other. */
    if (inst->operands[0].mask && inst->operands[0].type != OPERAND_TEMP)
        second->movable = 0;
    if (inst->operands[1].mask && inst->operands[1].type != OPERAND_TEMP)
        reader->movable = 0;
}

void slice_select(struct slicer *s, const struct step *condition, uint32_t number, unsigned mask,
        struct step *const yes[4])
{
    struct step *step = add_step(s, STEP_SELECT, condition->inst);
    struct read_list list;

    for (list.count = 0; list.count < 2; list.count++) {
        struct temp_read *read = &list.reads[list.count];

        *read = (struct temp_read){.number = number, .swizzle = SWIZZLE_IDENTITY};
        take_writers(s, read, mask, list.count ? s->writers[number] : yes);
    }
    if (!step || !keep_reads(s, step, &list))
        return;
    step->sources[0] = exact_source(condition, 0, 0);
    if (step->sources[0].is_known && number < s->shader->register_limit)
        step->movable =
                (uint8_t)(mask & movable_through(&list.reads[0]) & movable_through(&list.reads[1]));
    for (; mask; mask &= mask - 1)
        s->writers[number][lowest_bit(mask)] = step;
}

void forget_values(struct slicer *s, const uint8_t *set)
{
    struct step *unknown = add_step(s, STEP_INSTRUCTION, NULL);

    for (uint32_t number = REG_FIRST_TEMP; number < s->uniformity->regions.tracked_count;
            number++) {
        for (unsigned mask = set[number]; mask; mask &= mask - 1)
            s->writers[number][lowest_bit(mask)] = unknown;
    }
}

static void need_read(const struct temp_read *read, unsigned result_mask)
{
    unsigned mask = swizzle_mask(read->swizzle, read->mask ? read->mask : result_mask);

    for (unsigned i = 0; i < 4; i++) {
        if (read->writers[i])
            read->writers[i]->needed |= (uint8_t)(mask & 1u << i);
    }
}

static void need_source(struct step_source source)
{
    for (unsigned i = 0; source.step && i < source.step->read_count; i++) {
        if (source.step->reads[i].operand == source.operand)
            need_read(&source.step->reads[i], 1u << source.component);
    }
}

void need_sources(const struct step *step)
{
    for (unsigned i = 0; i < step->read_count; i++)
        need_read(&step->reads[i], step->needed);
    for (unsigned i = 0; step->kind != STEP_INSTRUCTION && i < 4; i++)
        need_source(step->sources[i]);
}
