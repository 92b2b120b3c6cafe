#include "analysis/linear_form.h"

/* In a register, larger factors could make two threads' values wrap around to the same. */
enum {
    MAX_FACTOR = 1 << 19
};

static struct linear_form term_form(enum term term, int64_t factor)
{
    struct linear_form form = {.is_known = true};

    form.factors[term] = factor;
    return form;
}

static struct linear_form bounded(struct linear_form form)
{
    for (unsigned i = 0; i < TERM_COUNT; i++) {
        if (form.factors[i] > MAX_FACTOR || form.factors[i] < -MAX_FACTOR)
            return (struct linear_form){0};
    }
    return form;
}

struct linear_form add_scaled(struct linear_form a, int64_t factor, struct linear_form b)
{
    if (!a.is_known || !b.is_known)
        return (struct linear_form){0};
    for (unsigned i = 0; i < TERM_COUNT; i++)
        b.factors[i] += a.factors[i] * factor;
    return b;
}

static struct linear_form register_form(
        const struct register_forms *forms, const struct operand *source, unsigned component)
{
    const uint32_t *group = forms->shader->info.thread_group;
    struct linear_form form = {.is_known = component < 3};

    switch (source->type) {
    case OPERAND_IMMEDIATE32:
        return bounded(term_form(TERM_CONSTANT, (int32_t)source->literal[component]));
    case OPERAND_TEMP:
        return source->ref < forms->count ? forms->of[source->ref][component]
                                          : (struct linear_form){0};
    case OPERAND_THREAD_INDEX:
        form = (struct linear_form){{1, group[0], (int64_t)group[0] * group[1]}, true};
        break;
    case OPERAND_THREAD_ID:
        form.factors[TERM_GROUP + component] = form.is_known ? group[component] : 0;
        form.factors[TERM_THREAD + component] = form.is_known;
        break;
    case OPERAND_THREAD_IN_GROUP:
        form.factors[TERM_THREAD + component] = form.is_known;
        break;
    case OPERAND_GROUP_ID:
        form.factors[TERM_GROUP + component] = form.is_known;
        break;
    default:
        return (struct linear_form){0};
    }
    /* Along an axis with one thread its id is 0, so equal values get equal forms. */
    for (unsigned i = 0; i < 3; i++)
        form.factors[TERM_THREAD + i] *= group[i] > 1;
    return form;
}

struct linear_form source_form(
        const struct register_forms *forms, const struct operand *source, unsigned component)
{
    if (source->modifiers & (MODIFIER_NEGATE | MODIFIER_ABSOLUTE))
        return (struct linear_form){0};
    return register_form(forms, source, swizzle_component(source->swizzle, component));
}

static struct linear_form product_form(
        struct linear_form a, struct linear_form b, struct linear_form addend)
{
    if (is_constant_form(&a))
        return add_scaled(b, a.factors[TERM_CONSTANT], addend);
    return is_constant_form(&b) ? add_scaled(a, b.factors[TERM_CONSTANT], addend)
                                : (struct linear_form){0};
}

/* Of the last destination. */
static struct linear_form result_form(
        const struct register_forms *forms, const struct inst *inst, unsigned component)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    struct linear_form sources[3] = {0};
    struct linear_form zero = term_form(TERM_CONSTANT, 0);

    for (unsigned i = 0; i < 3 && info->dst_count + i < info->operand_count; i++)
        sources[i] = source_form(forms, &inst->operands[info->dst_count + i], component);
    switch (inst->opcode) {
    case OP_MOV:
        return inst->token & TOKEN_SATURATE ? (struct linear_form){0} : sources[0];
    case OP_IADD:
        return add_scaled(sources[0], 1, sources[1]);
    case OP_IMUL:
    case OP_UMUL:
        return product_form(sources[0], sources[1], zero);
    case OP_IMAD:
    case OP_UMAD:
        return product_form(sources[0], sources[1], sources[2]);
    case OP_ISHL:
        if (!is_constant_form(&sources[1]))
            return (struct linear_form){0};
        return add_scaled(
                sources[0], INT64_C(1) << ((uint32_t)sources[1].factors[TERM_CONSTANT] & 31), zero);
    default:
        return (struct linear_form){0};
    }
}

void update_forms(const struct register_forms *forms, const struct inst *inst)
{
    unsigned count = opcode_info(inst->opcode)->dst_count;
    struct linear_form results[4] = {0};

    for (unsigned mask = count ? inst->operands[count - 1].mask : 0; mask; mask &= mask - 1)
        results[lowest_bit(mask)] = bounded(result_form(forms, inst, lowest_bit(mask)));
    for (unsigned i = 0; i < count; i++) {
        const struct operand *dst = &inst->operands[i];

        if (dst->type != OPERAND_TEMP || dst->ref >= forms->count)
            continue;
        for (unsigned mask = dst->mask; mask; mask &= mask - 1)
            forms->of[dst->ref][lowest_bit(mask)] =
                    i + 1 == count ? results[lowest_bit(mask)] : (struct linear_form){0};
    }
}

void forget_forms(const struct register_forms *forms, const uint8_t *set)
{
    for (uint32_t number = REG_FIRST_TEMP; number < forms->count; number++) {
        for (unsigned mask = set[number]; mask; mask &= mask - 1)
            forms->of[number][lowest_bit(mask)].is_known = false;
    }
}
