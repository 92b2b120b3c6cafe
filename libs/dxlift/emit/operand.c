#include "emit/operand.h"

#include "emit/immediate.h"

enum {
    FLOAT_SIGN_SHIFT = 31,
    MIN_PRECISION_FLOAT_16 = 1,
    MIN_PRECISION_FLOAT_2_8 = 2
};

static struct lane computed_part(struct emitter *e, const struct operand *operand, unsigned which)
{
    const struct operand *relative = relative_index(operand, which);

    return relative ? load_word_src(e, relative) : literal(0);
}

struct lane load_index(struct emitter *e, const struct operand *operand, unsigned which)
{
    if (!operand->relative)
        return literal(operand->index[which]);
    return index_add(e, computed_part(e, operand, which), literal(operand->index[which]));
}

struct selector load_selector(struct emitter *e, const struct operand *resource)
{
    unsigned which = e->shader->register_index;

    return (struct selector){computed_part(e, resource, which), resource->index[which],
            (resource->modifiers & MODIFIER_NON_UNIFORM) != 0};
}

struct descriptor load_descriptor(struct emitter *e, const struct operand *resource)
{
    return find_descriptor(e, &e->bound[resource->ref], load_selector(e, resource));
}

static void read_input_operand(struct emitter *e, const struct operand *src,
        const struct io_file *file, unsigned mask, struct lane reg[4])
{
    struct input_reader reader = {.file = file, .read = read_input};
    unsigned last = src->index_count - 1;

    if (last)
        reader.argument = load_index(e, src, 0);
    if (relative_index(src, last))
        read_indexed(e, &reader, load_index(e, src, last), mask, reg);
    else
        read_input(e, &reader, src->index[last], mask, reg);
}

/* The array that an operand indexes, or NULL if it is a plain register. */
static const struct register_array *array_of(struct emitter *e, const struct operand *operand)
{
    if (operand->type == OPERAND_INDEXABLE_TEMP)
        return indexable_temp(e, operand->ref);
    if (operand->type == OPERAND_PATCH_CONSTANT)
        return &e->patch_array;
    return operand->relative ? &e->output_array : NULL;
}

static void read_writable(
        struct emitter *e, const struct operand *src, unsigned mask, struct lane reg[4])
{
    const struct register_array *array = array_of(e, src);

    if (array)
        read_array(e, array, load_index(e, src, src->index_count - 1), mask, reg);
    else
        read_register(e, src->ref, mask, reg);
}

static NO_INLINE void read_source(
        struct emitter *e, const struct operand *src, unsigned mask, struct lane reg[4])
{
    const struct shader *shader = e->shader;
    struct lane index;

    switch (src->type) {
    case OPERAND_CONSTANT_BUFFER:
        index = load_index(e, src, shader->register_index + 1u);
        read_constants(e, &e->bound[src->ref], load_selector(e, src), index, mask, reg);
        break;
    case OPERAND_INPUT:
        read_input_operand(e, src, &shader->inputs, mask, reg);
        break;
    case OPERAND_OUTPUT_CONTROL_POINT:
        read_input_operand(e, src, &shader->outputs, mask, reg);
        break;
    case OPERAND_PATCH_CONSTANT:
        if (e->stage == DXLIFT_STAGE_DOMAIN)
            read_input_operand(e, src, &shader->patch_constants, mask, reg);
        else
            read_writable(e, src, mask, reg);
        break;
    case OPERAND_TEMP:
    case OPERAND_OUTPUT:
    case OPERAND_INDEXABLE_TEMP:
        read_writable(e, src, mask, reg);
        break;
    case OPERAND_IMMEDIATE_BUFFER:
        read_immediate(e, load_index(e, src, 0), mask, reg);
        break;
    case OPERAND_THIS:
        read_instance(e, load_index(e, src, 0), mask, reg);
        break;
    default:
        read_system_value(e, src->type, reg);
        break;
    }
}

unsigned fetch_src(struct emitter *e, const struct operand *src, unsigned mask, struct lane *lanes)
{
    struct lane reg[4] = {{0}};

    if (src->type == OPERAND_TEMP && is_slot(e, src->ref))
        return apply_swizzle(e->slots[src->ref], src->swizzle, mask, lanes);
    if (src->type == OPERAND_IMMEDIATE32 || src->type == OPERAND_IMMEDIATE64) {
        for (unsigned i = 0; i < 4; i++)
            reg[i].id = src->literal[i];
    } else {
        read_source(e, src, swizzle_mask(src->swizzle, mask), reg);
    }
    return apply_swizzle(reg, src->swizzle, mask, lanes);
}

static struct value modify(struct emitter *e, struct value value, unsigned modifier)
{
    struct cached_value *entry = cache_entry(e, CACHED_OPERATION, key_of(modifier, value.id));
    bool is_float = value.type == TYPE_F32 || value.type == TYPE_F64;

    if (!entry->id && modifier == MODIFIER_ABSOLUTE)
        entry->id = math(e, is_float ? GLSLstd450FAbs : GLSLstd450SAbs, &value, 1).id;
    else if (!entry->id)
        entry->id = unary(e, is_float ? SpvOpFNegate : SpvOpSNegate, value.type, value).id;
    return make_value(entry->id, value.type, value.width);
}

struct value apply_modifiers(struct emitter *e, struct value value, unsigned modifiers)
{
    if (modifiers & MODIFIER_ABSOLUTE)
        value = modify(e, value, MODIFIER_ABSOLUTE);
    return modifiers & MODIFIER_NEGATE ? modify(e, value, MODIFIER_NEGATE) : value;
}

static void modify_literals(struct lane *lanes, unsigned count, enum type type, unsigned modifiers)
{
    bool is_float = type == TYPE_F32 || type == TYPE_F64;
    unsigned step = type == TYPE_F64 ? 2 : 1;

    for (unsigned i = step - 1; i < count; i += step) {
        uint32_t bits = lanes[i].id;
        bool flips = (modifiers & MODIFIER_ABSOLUTE && bits >> FLOAT_SIGN_SHIFT)
                != (modifiers & MODIFIER_NEGATE);

        if (flips)
            lanes[i].id = is_float ? bits ^ 1u << FLOAT_SIGN_SHIFT : 0 - bits;
    }
}

unsigned fetch_as(struct emitter *e, const struct operand *src, unsigned mask, enum type type,
        struct lane *lanes)
{
    unsigned count = fetch_src(e, src, mask, lanes);

    /* No sign changes whether an integer is 0. */
    if (!(src->modifiers & SIGN_MODIFIERS) || type == TYPE_BOOL)
        return count;
    if (are_literals(lanes, count))
        modify_literals(lanes, count, type, src->modifiers);
    else
        spread(apply_modifiers(e, gather(e, lanes, count, type), src->modifiers), lanes);
    return count;
}

struct value load_src(struct emitter *e, const struct operand *src, unsigned mask, enum type type)
{
    struct lane lanes[4];
    unsigned count = fetch_as(e, src, mask, type, lanes);

    return gather(e, lanes, count, type);
}

struct lane load_word_src(struct emitter *e, const struct operand *src)
{
    struct lane lanes[4];

    fetch_as(e, src, 1, TYPE_U32, lanes);
    return lanes[0];
}

struct value load_condition(struct emitter *e, const struct inst *inst, bool *is_inverted)
{
    *is_inverted = !(inst->token & TOKEN_TEST_NONZERO);
    return load_src(e, &inst->operands[0], 1, TYPE_BOOL);
}

struct value load_test(struct emitter *e, const struct inst *inst)
{
    bool is_inverted;
    struct value condition = load_condition(e, inst, &is_inverted);

    return is_inverted ? unary(e, SpvOpLogicalNot, TYPE_BOOL, condition) : condition;
}

static struct value saturate(struct emitter *e, struct value value)
{
    const struct lane zeros[4] = {{0}};
    const struct lane ones[4] = {{0}, {.id = 0x3ff00000}, {0}, {.id = 0x3ff00000}};
    struct value arguments[3] = {value};

    if (value.type == TYPE_F32)
        return clamp_const(e, value, 0, float_bits(1));
    arguments[1] = gather(e, zeros, 2u * value.width, TYPE_F64);
    arguments[2] = gather(e, ones, 2u * value.width, TYPE_F64);
    return math(e, GLSLstd450NClamp, arguments, 3);
}

/* `index` is that of an array's element, and is not used for a plain register. */
static NO_INLINE void write_destination(struct emitter *e, const struct inst *inst, unsigned i,
        struct lane index, const struct lane *lanes)
{
    const struct operand *dst = &inst->operands[i];
    char letter = opcode_info(inst->opcode)->operands[i];
    unsigned mask = result_mask(e, inst, i);
    const struct register_array *array;
    struct lane saturated[4];

    if (!mask)
        return;
    if (inst->token & TOKEN_SATURATE && letter != 'U') {
        enum type type = letter == 'D' ? TYPE_F64 : TYPE_F32;

        spread(saturate(e, gather(e, lanes, mask_count(mask), type)), saturated);
        lanes = saturated;
    }
    array = array_of(e, dst);
    if (array)
        write_array(e, array, index, mask, lanes);
    else
        write_register(e, dst->ref, mask, lanes);
}

static struct lane destination_index(struct emitter *e, const struct inst *inst, unsigned i)
{
    const struct operand *dst = &inst->operands[i];

    return dst->index_count && result_mask(e, inst, i) ? load_index(e, dst, dst->index_count - 1)
                                                       : literal(0);
}

void store_lanes(struct emitter *e, const struct inst *inst, const struct lane *lanes)
{
    const struct operand *dst = &inst->operands[0];

    if (dst->type <= OPERAND_OUTPUT && is_slot(e, dst->ref) && !(inst->token & TOKEN_SATURATE))
        write_register(e, dst->ref, inst->live[0], lanes);
    else
        write_destination(e, inst, 0, destination_index(e, inst, 0), lanes);
}

void store_result(struct emitter *e, const struct inst *inst, struct value value)
{
    unsigned precision = inst->operands[0].modifiers >> MODIFIER_PRECISION_SHIFT;
    struct lane lanes[4];

    /* Only a value that this instruction just made: others may have readers that need all bits. */
    if (UNLIKELY(precision == MIN_PRECISION_FLOAT_16 || precision == MIN_PRECISION_FLOAT_2_8)
            && has_switch(e, DXLIFT_SWITCH_RELAXED_PRECISION) && value.type == TYPE_F32
            && value.id == e->spv.last_id)
        SPV_DECORATE(&e->spv, value.id, SpvDecorationRelaxedPrecision);
    spread(value, lanes);
    store_lanes(e, inst, lanes);
}

void store_pair(struct emitter *e, const struct inst *inst, const struct lane *first,
        const struct lane *second)
{
    struct lane second_index = destination_index(e, inst, 1);

    write_destination(e, inst, 0, destination_index(e, inst, 0), first);
    write_destination(e, inst, 1, second_index, second);
}
