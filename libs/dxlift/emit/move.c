/* Moves and selections, which keep every bit. */
#include "emit/instructions.h"

void emit_move(struct emitter *e, const struct inst *inst)
{
    struct lane lanes[4];

    fetch_as(e, &inst->operands[1], result_mask(e, 0), TYPE_F32, lanes);
    store_lanes(e, inst, lanes);
}

/* Zero or normal: a float that no driver alters. */
static bool is_plain_float(uint32_t bits)
{
    uint32_t exponent = bit_field(bits, 23, 8);

    return !bits || (exponent && exponent < 255);
}

static enum type selection_type(struct emitter *e, const struct inst *inst, const struct lane *yes,
        const struct lane *no, unsigned count)
{
    bool has_bool = false;
    unsigned types = 0;

    if (are_masks(yes, count, &has_bool) && are_masks(no, count, &has_bool) && has_bool)
        return TYPE_BOOL;
    for (unsigned i = 0; i < 2 * count; i++) {
        struct lane lane = i < count ? yes[i] : no[i - count];

        if (!is_literal(lane))
            types |= 1u << lane.type;
        else if (!is_plain_float(lane.id))
            types |= 1u << TYPE_U32;
    }
    if (types == 1u << TYPE_F32)
        return TYPE_F32;
    return types == 1u << TYPE_U32 || !e->uses_ssa || inst->read_as_bits ? TYPE_U32 : TYPE_F32;
}

struct value select_lanes(struct emitter *e, const struct inst *inst, struct value condition,
        const struct lane *yes, const struct lane *no)
{
    enum type type = selection_type(e, inst, yes, no, condition.width);
    struct value a = gather(e, yes, condition.width, type);
    struct value b = gather(e, no, condition.width, type);

    return choose(e, condition, a, b);
}

static struct value select_operands(struct emitter *e, const struct inst *inst, unsigned mask,
        const struct operand *test, bool is_swapped)
{
    struct value condition = load_src(e, test, mask, TYPE_BOOL);
    struct lane lanes[2][4];

    fetch_as(e, test + 1, mask, TYPE_F32, lanes[0]);
    fetch_as(e, test + 2, mask, TYPE_F32, lanes[1]);
    return select_lanes(e, inst, condition, lanes[is_swapped], lanes[!is_swapped]);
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
