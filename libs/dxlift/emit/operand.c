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
    struct bound_resource *bound = &e->bound[resource->ref];

    if (bound->is_single)
        return (struct descriptor){.bound = bound, .base = bound->variable};
    return find_descriptor(e, bound, load_selector(e, resource));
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

static NO_INLINE void read_any_source(
        struct emitter *e, const struct operand *src, unsigned mask, struct lane reg[4])
{
    const struct shader *shader = e->shader;
    struct lane index;

    memset(reg, 0, 4 * sizeof(*reg));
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

static NO_INLINE void read_source(
        struct emitter *e, const struct operand *src, unsigned mask, struct lane reg[4])
{
    mask = swizzle_mask(src->swizzle, mask);
    if (src->type == OPERAND_CONSTANT_BUFFER && !src->relative
            && read_plain_constants(e, &e->bound[src->ref], src->index[src->index_count - 1], reg))
        return;
    if (src->type == OPERAND_INPUT && !src->relative && src->index_count == 1
            && read_plain_input(e, src->index[0], mask, reg))
        return;
    read_any_source(e, src, mask, reg);
}

/* A source's components before its swizzle; at least those that reach the ones in `mask`. */
static ALWAYS_INLINE const struct lane *source_register(
        struct emitter *e, const struct operand *src, unsigned mask, struct lane spare[4])
{
    if (is_slot(e, src->slot))
        return e->slots[src->slot];
    if (src->type != OPERAND_IMMEDIATE32 && src->type != OPERAND_IMMEDIATE64) {
        read_source(e, src, mask, spare);
        return spare;
    }
    UNROLLED
    for (unsigned i = 0; i < 4; i++)
        spare[i] = literal(src->literal[i]);
    return spare;
}

static struct value modify(struct emitter *e, struct value value, unsigned modifier)
{
    bool is_float = value.type == TYPE_F32 || value.type == TYPE_F64;
    uint64_t key = key_of(modifier, value.id);
    uint32_t id = recall(e, CACHED_OPERATION, key);

    if (id)
        return value_like(value, id);
    value = modifier == MODIFIER_ABSOLUTE
            ? math(e, is_float ? GLSLstd450FAbs : GLSLstd450SAbs, &value, 1)
            : unary(e, is_float ? SpvOpFNegate : SpvOpSNegate, value.type, value);
    remember(e, CACHED_OPERATION, key, value.id);
    return value;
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

static NO_INLINE void modify_lanes(
        struct emitter *e, struct lane lanes[4], unsigned count, enum type type, unsigned modifiers)
{
    /* No sign changes whether an integer is 0. */
    if (!(modifiers & SIGN_MODIFIERS) || type == TYPE_BOOL)
        return;
    if (are_literals(lanes, count))
        modify_literals(lanes, count, type, modifiers);
    else
        spread(apply_modifiers(e, gather(e, lanes, count, type), modifiers), lanes);
    for (unsigned i = count; i < 4; i++)
        lanes[i] = lanes[count - 1];
}

NO_INLINE unsigned fetch_as(struct emitter *e, const struct operand *src, unsigned mask,
        enum type type, struct lane lanes[4])
{
    struct lane spare[4];
    unsigned count = apply_swizzle(source_register(e, src, mask, spare), src->swizzle, mask, lanes);

    if (UNLIKELY(src->modifiers))
        modify_lanes(e, lanes, count, type, src->modifiers);
    return count;
}

static NO_INLINE struct value load_lanes(struct emitter *e, const struct operand *src,
        unsigned mask, enum type type, unsigned modifiers)
{
    struct lane spare[4], lanes[4];
    unsigned count = apply_swizzle(source_register(e, src, mask, spare), src->swizzle, mask, lanes);

    if (modifiers & SIGN_MODIFIERS && type != TYPE_BOOL && !are_literals(lanes, 4))
        return apply_modifiers(e, gather(e, lanes, count, type), modifiers);
    modify_lanes(e, lanes, count, type, modifiers);
    return gather(e, lanes, count, type);
}

static ALWAYS_INLINE struct value gather_register(struct emitter *e, const struct lane reg[4],
        unsigned swizzle, unsigned mask, enum type type)
{
    struct lane lanes[4];
    unsigned count;

    if (!(mask & (mask - 1)))
        return scalar(e, reg[swizzle_component(swizzle, lowest_bit(mask))], type);
    count = apply_swizzle(reg, swizzle, mask, lanes);
    return gather_padded(e, lanes[0], lanes[1], lanes[2], lanes[3], make_value(0, type, count));
}

static NO_INLINE struct value load_outside_slots(
        struct emitter *e, const struct operand *src, unsigned mask, enum type type)
{
    struct lane spare[4];

    read_source(e, src, mask, spare);
    return gather_register(e, spare, src->swizzle, mask, type);
}

NO_INLINE struct value load_modified(struct emitter *e, const struct operand *src, unsigned mask,
        enum type type, unsigned modifiers)
{
    if (UNLIKELY(modifiers || type == TYPE_F64))
        return load_lanes(e, src, mask, type, modifiers);
    if (is_slot(e, src->slot))
        return gather_register(e, e->slots[src->slot], src->swizzle, mask, type);
    if (src->type == OPERAND_IMMEDIATE32 || src->type == OPERAND_IMMEDIATE64)
        return gather_literal(e, src->literal, mask, type);
    return load_outside_slots(e, src, mask, type);
}

struct lane load_word_src(struct emitter *e, const struct operand *src)
{
    struct lane lanes[4];

    if (is_slot(e, src->slot) && !src->modifiers)
        return e->slots[src->slot][swizzle_component(src->swizzle, 0)];
    if (src->type == OPERAND_IMMEDIATE32 && !src->modifiers)
        return literal(src->literal[0]);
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
    const struct lane zeros[4] = {0};
    const struct lane ones[4] = {{.id = 0}, {.id = 0x3ff00000}, {.id = 0}, {.id = 0x3ff00000}};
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
    unsigned mask = result_mask(e, i);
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

    return dst->index_count && result_mask(e, i) ? load_index(e, dst, dst->index_count - 1)
                                                 : literal(0);
}

static ALWAYS_INLINE bool is_plain_result(const struct emitter *e, const struct inst *inst)
{
    return is_slot(e, inst->operands[0].slot) && !(inst->token & TOKEN_SATURATE)
            && result_mask(e, 0);
}

NO_INLINE void store_lanes(struct emitter *e, const struct inst *inst, const struct lane *lanes)
{
    if (is_plain_result(e, inst))
        write_slot(e->slots[inst->operands[0].slot], result_mask(e, 0), lanes);
    else
        write_destination(e, inst, 0, destination_index(e, inst, 0), lanes);
}

static NO_INLINE void store_any_result(
        struct emitter *e, const struct inst *inst, struct value value)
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

NO_INLINE void store_result(struct emitter *e, const struct inst *inst, struct value value)
{
    const uint8_t *components = mask_components(result_mask(e, 0));
    struct lane *reg;

    if (UNLIKELY(!is_plain_result(e, inst) || inst->operands[0].modifiers
                || value.type == TYPE_F64)) {
        store_any_result(e, inst, value);
        return;
    }
    /* Backwards, so that the last component is right however often it is listed. */
    reg = e->slots[inst->operands[0].slot];
    UNROLLED
    for (unsigned i = 4; i-- > 0;)
        reg[components[i]].bits = value.bits + FIELD(index, i);
}

void store_pair(struct emitter *e, const struct inst *inst, const struct lane *first,
        const struct lane *second)
{
    struct lane second_index = destination_index(e, inst, 1);

    write_destination(e, inst, 0, destination_index(e, inst, 0), first);
    write_destination(e, inst, 1, second_index, second);
}
