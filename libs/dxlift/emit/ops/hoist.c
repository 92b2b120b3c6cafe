#include "emit/ops/hoist.h"

#include "emit/operand/product.h"
#include "emit/operand/resource_operand.h"
#include "emit/ops/sample.h"

enum {
    LEVEL_COMPONENTS = 2 /* Of `lod`: the clamped level and the unclamped one. */
};

/* The emitters know only registers, so a step borrows those that its instruction names. One in a
 * variable gets a stand-in, and of one in SSA form the entry keeps the values to put back. */
struct loan {
    struct stand_in entries[MAX_TEMP_READS + 2];
    unsigned count;
};

static void borrow_register(struct emitter *e, struct loan *loan, uint32_t number)
{
    struct stand_in *entry = &loan->entries[loan->count++];

    entry->number = number;
    entry->mask = 0;
    if (is_ssa_register(e, number))
        memcpy(entry->reg, ssa_register(e, number), sizeof(entry->reg));
    use_stand_ins(e, loan->entries, loan->count);
}

static void return_registers(struct emitter *e, struct loan *loan)
{
    while (loan->count--) {
        const struct stand_in *entry = &loan->entries[loan->count];

        if (is_ssa_register(e, entry->number))
            memcpy(ssa_register(e, entry->number), entry->reg, sizeof(entry->reg));
    }
    use_stand_ins(e, NULL, 0);
}

/* Fills the components of `reg` that earlier steps have computed, and returns their mask. */
static unsigned take_results(
        const struct emitter *e, const struct temp_read *read, struct component reg[4])
{
    unsigned mask = 0;

    for (unsigned i = 0; i < 4; i++) {
        if (read->writers[i] && read->writers[i]->needed >> i & 1) {
            reg[i] = hoisted_of(e, read->writers[i])->values[0][i];
            mask |= 1u << i;
        }
    }
    return mask;
}

/* Bit n of `operands` stands for operand n. */
static void supply_operands(
        struct emitter *e, struct loan *loan, const struct step *reader, unsigned operands)
{
    loan->count = 0;
    for (const struct temp_read *read = reader->reads; read < reader->reads + reader->read_count;
            read++) {
        struct component reg[4] = {0}, components[4];
        unsigned mask = operands >> read->operand & 1 ? take_results(e, read, reg) : 0;

        if (mask) {
            borrow_register(e, loan, read->number);
            apply_swizzle(reg, SWIZZLE_IDENTITY, mask, components);
            write_register(e, read->number, mask, components);
        }
    }
}

static void run_instruction_step(struct emitter *e, const struct step *step, inst_emitter *emit)
{
    const struct operand *operands = step->inst->operands;
    struct loan loan;

    supply_operands(e, &loan, step, ~0u);
    for (unsigned i = 0; i < opcode_info(step->inst->opcode)->dst_count; i++) {
        if (operands[i].mask)
            borrow_register(e, &loan, operands[i].ref);
    }
    emit(e, step->inst);
    read_register(e, operands[step->destination].ref, step->needed, hoisted_of(e, step)->values[0]);
    return_registers(e, &loan);
}

static struct component load_step_source(
        struct emitter *e, struct step_source source, enum type type)
{
    struct component components[4];
    struct loan loan;

    if (!source.step)
        return literal(0);
    supply_operands(e, &loan, source.step, 1u << source.operand);
    if (source.step->inst) {
        load_src_components(e, &source.step->inst->operands[source.operand], 1u << source.component,
                type, components);
    } else {
        read_register(e, source.step->reads[0].number, 1u << source.component, components);
        components[0] = components[source.component];
    }
    return_registers(e, &loan);
    return components[0];
}

static void run_select_step(struct emitter *e, const struct step *step)
{
    struct component condition = load_step_source(e, step->sources[0], TYPE_BOOL);
    unsigned if_set = !(step->inst->token & TOKEN_TEST_NONZERO);
    struct component arms[2][4] = {0};

    read_register(e, step->reads[0].number, step->needed, arms[0]);
    memcpy(arms[1], arms[0], sizeof(arms[0]));
    take_results(e, &step->reads[0], arms[0]);
    take_results(e, &step->reads[1], arms[1]);
    for (unsigned mask = step->needed; mask; mask &= mask - 1) {
        unsigned i = lowest_bit(mask);

        hoisted_of(e, step)->values[0][i] =
                index_select(e, condition, arms[if_set][i], arms[!if_set][i]);
    }
}

static void differentiate(struct emitter *e, const struct step *step, unsigned which, SpvOp op,
        const struct component *operand)
{
    unsigned count = mask_count(step->needed);
    struct component result[4] = {0};

    if (!are_literals(operand, count)) {
        struct value value = compose(e, operand, count, TYPE_F32);
        uint32_t kind = CSE_OPERATION | (uint32_t)op << 8;
        uint32_t id = cse_find(e, kind, value.id);

        if (op != SpvOpDPdx && op != SpvOpDPdy)
            require(e, CAP_DERIVATIVE_CONTROL);
        if (!id)
            id = cse_insert(e, kind, value.id, unary(e, op, TYPE_F32, value).id);
        decompose(value_like(value, id), result);
    }
    keep_derivative(e, step, which, result, count);
}

static void run_derivative_step(struct emitter *e, const struct step *step)
{
    const struct opcode_info *info = opcode_info(step->inst->opcode);
    struct component operand[4] = {0}, levels[4] = {0};
    unsigned count = 0;

    for (unsigned mask = step->needed; mask; mask &= mask - 1)
        operand[count++] = load_step_source(e, step->sources[lowest_bit(mask)], TYPE_F32);
    if (info->class == CLASS_DERIVATIVE) {
        differentiate(e, step, 0, info->detail, operand);
    } else if (info->class == CLASS_LOD) {
        query_levels(e, &step->inst->operands[2], operand, levels);
        keep_derivative(e, step, 0, levels, LEVEL_COMPONENTS);
    } else {
        /* A level comes from the coarse derivatives (D3D11.3 §7.18.11). */
        differentiate(e, step, 0, SpvOpDPdxCoarse, operand);
        differentiate(e, step, 1, SpvOpDPdyCoarse, operand);
    }
}

void emit_steps(struct emitter *e, const struct step *first, inst_emitter *emit)
{
    /* No output depends on a step, and a sum may be here without the products of the components
     * that no derivative needs. */
    bool was_off = turn_off_invariance(e, true);

    for (const struct step *step = first; step && !has_failed(e); step = step->next) {
        if (step->kind == STEP_INSTRUCTION)
            run_instruction_step(e, step, emit);
        else if (step->kind == STEP_SELECT)
            run_select_step(e, step);
        else
            run_derivative_step(e, step);
    }
    turn_off_invariance(e, was_off);
}

void store_hoisted_result(struct emitter *e, const struct step *step)
{
    struct component components[4];

    if (step->inst->opcode == OP_LOD) {
        fetch_derivative(e, step, 0, components, LEVEL_COMPONENTS);
        store_texel(e, step->inst, &step->inst->operands[2], components, literal(0));
    } else {
        fetch_derivative(e, step, 0, components, mask_count(step->needed));
        store_components(e, step->inst, components);
    }
}
