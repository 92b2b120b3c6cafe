#include "emit/ops/move.h"

#include "emit/ops/ops.h"

void emit_move(struct emitter *e, const struct inst *inst)
{
    struct component components[4];

    load_src_components(e, &inst->operands[1], result_mask(e, 0), TYPE_F32, components);
    store_components(e, inst, components);
}

/* Whether the bits are zero or a normal float. A driver may flush a denormal or change a NaN that
 * passes through a float select. */
static bool is_plain_float(uint32_t bits)
{
    uint32_t exponent = bit_field(bits, 23, 8);

    return !bits || (exponent && exponent < 255);
}

static enum type selection_type(struct emitter *e, const struct inst *inst,
        const struct component *yes, const struct component *no, unsigned count)
{
    bool has_bool = false;
    unsigned types = 0;

    if (are_masks(yes, count, &has_bool) && are_masks(no, count, &has_bool) && has_bool)
        return TYPE_BOOL;
    for (unsigned i = 0; i < 2 * count; i++) {
        struct component component = i < count ? yes[i] : no[i - count];

        if (!is_literal(component))
            types |= 1u << component.type;
        else if (!is_plain_float(component.id))
            types |= 1u << TYPE_U32;
    }
    if (types == 1u << TYPE_F32)
        return TYPE_F32;
    return types == 1u << TYPE_U32 || !e->uses_ssa || inst->read_as_bits ? TYPE_U32 : TYPE_F32;
}

struct value select_components(struct emitter *e, const struct inst *inst, struct value condition,
        const struct component *yes, const struct component *no)
{
    enum type type = selection_type(e, inst, yes, no, condition.width);
    struct value a = compose(e, yes, condition.width, type);
    struct value b = compose(e, no, condition.width, type);

    return build_select(e, condition, a, b);
}

static struct value select_operands(struct emitter *e, const struct inst *inst, unsigned mask,
        const struct operand *test, bool is_swapped)
{
    struct value condition = load_src(e, test, mask, TYPE_BOOL);
    struct component components[2][4];

    load_src_components(e, test + 1, mask, TYPE_F32, components[0]);
    load_src_components(e, test + 2, mask, TYPE_F32, components[1]);
    return select_components(e, inst, condition, components[is_swapped], components[!is_swapped]);
}

void emit_select(struct emitter *e, const struct inst *inst)
{
    store_result(e, inst, select_operands(e, inst, result_mask(e, 0), &inst->operands[1], false));
}

static struct value swap_part(
        struct emitter *e, const struct inst *inst, unsigned mask, bool is_second)
{
    return select_operands(e, inst, mask, &inst->operands[2], !is_second);
}

void emit_swap(struct emitter *e, const struct inst *inst)
{
    emit_pair(e, inst, swap_part);
}
