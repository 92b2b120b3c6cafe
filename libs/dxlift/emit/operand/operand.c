#include "emit/operand/operand.h"

#include "emit/resource/icb.h"
#include "emit/core/clamp.h"

enum {
    FLOAT_SIGN_SHIFT = 31,
    MIN_PRECISION_FLOAT_16 = 1,
    MIN_PRECISION_FLOAT_2_8 = 2,
    MIN_PRECISION_SINT_16 = 4,
    MIN_PRECISION_UINT_16 = 5,
};

static bool has_min_float_precision(const struct operand *operand)
{
    unsigned precision = operand->modifiers >> MODIFIER_PRECISION_SHIFT;

    return precision == MIN_PRECISION_FLOAT_16 || precision == MIN_PRECISION_FLOAT_2_8;
}

enum type narrowed_type(const struct emitter *e, const struct operand *dst, enum type wide)
{
    unsigned precision = dst->modifiers >> MODIFIER_PRECISION_SHIFT;

    if (!has_feature(e, DXLIFT_FEATURE_FLOAT16))
        return wide;
    if (wide == TYPE_F32)
        return has_min_float_precision(dst) ? TYPE_F16 : wide;
    return precision == MIN_PRECISION_SINT_16    ? TYPE_I16
            : precision == MIN_PRECISION_UINT_16 ? TYPE_U16
                                                 : wide;
}

static struct component computed_part(
        struct emitter *e, const struct operand *operand, unsigned which)
{
    const struct operand *relative = relative_index(operand, which);

    return relative ? load_word_src(e, relative) : literal(0);
}

struct component load_index(struct emitter *e, const struct operand *operand, unsigned which)
{
    if (!operand->relative)
        return literal(operand->index[which]);
    return index_add(e, computed_part(e, operand, which), literal(operand->index[which]));
}

struct descriptor_index load_descriptor_index(struct emitter *e, const struct operand *resource)
{
    unsigned which = e->shader->register_index;

    return (struct descriptor_index){computed_part(e, resource, which), resource->index[which],
            (resource->modifiers & MODIFIER_NON_UNIFORM) != 0};
}

struct descriptor load_descriptor(struct emitter *e, const struct operand *resource)
{
    struct bound_resource *bound = bound_resource(e, resource->ref);

    if (bound->is_single)
        return (struct descriptor){.bound = bound, .base = bound->variable};
    return find_descriptor(e, bound, load_descriptor_index(e, resource));
}

static void read_input_operand(struct emitter *e, const struct operand *src,
        const struct io_file *file, unsigned mask, struct component reg[4])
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
        return patch_array(e);
    return operand->relative ? output_array(e) : NULL;
}

static void read_writable(
        struct emitter *e, const struct operand *src, unsigned mask, struct component reg[4])
{
    const struct register_array *array = array_of(e, src);

    if (array)
        read_array(e, array, load_index(e, src, src->index_count - 1), mask, reg);
    else
        read_register(e, src->ref, mask, reg);
}

static NO_INLINE void read_any_source(
        struct emitter *e, const struct operand *src, unsigned mask, struct component reg[4])
{
    const struct shader *shader = e->shader;
    struct component index;

    memset(reg, 0, 4 * sizeof(*reg));
    switch (src->type) {
    case OPERAND_CONSTANT_BUFFER:
        index = computed_part(e, src, shader->register_index + 1u);
        read_constants_at(e, bound_resource(e, src->ref), load_descriptor_index(e, src), index,
                src->index[shader->register_index + 1u], mask, reg);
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
        struct emitter *e, const struct operand *src, unsigned mask, struct component reg[4])
{
    mask = swizzle_mask(src->swizzle, mask);
    if (FAST_PATHS && src->type == OPERAND_CONSTANT_BUFFER && !src->relative
            && read_constants_fast(
                    e, bound_resource(e, src->ref), src->index[src->index_count - 1], reg))
        return;
    if (FAST_PATHS && src->type == OPERAND_INPUT && !src->relative && src->index_count == 1
            && read_input_fast(e, src->index[0], mask, reg))
        return;
    read_any_source(e, src, mask, reg);
}

/* A source's components before its swizzle; at least those that reach the ones in `mask`. */
static ALWAYS_INLINE const struct component *source_register(
        struct emitter *e, const struct operand *src, unsigned mask, struct component spare[4])
{
    if (is_ssa_register(e, src->ssa_index))
        return ssa_register(e, src->ssa_index);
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
    uint64_t key = key_of(modifier, value.id);
    uint32_t id = cse_find(e, CSE_OPERATION, key);

    if (id)
        return value_like(value, id);
    value = modifier == MODIFIER_ABSOLUTE
            ? build_ext_inst(e, is_float(value.type) ? GLSLstd450FAbs : GLSLstd450SAbs, &value, 1)
            : unary(e, is_float(value.type) ? SpvOpFNegate : SpvOpSNegate, value.type, value);
    cse_insert(e, CSE_OPERATION, key, value.id);
    return value;
}

struct value apply_modifiers(struct emitter *e, struct value value, unsigned modifiers)
{
    if (modifiers & MODIFIER_ABSOLUTE)
        value = modify(e, value, MODIFIER_ABSOLUTE);
    return modifiers & MODIFIER_NEGATE ? modify(e, value, MODIFIER_NEGATE) : value;
}

static void modify_literals(
        struct component *components, unsigned count, enum type type, unsigned modifiers)
{
    unsigned step = type == TYPE_F64 ? 2 : 1;

    for (unsigned i = step - 1; i < count; i += step) {
        uint32_t bits = components[i].id;
        bool flips = (modifiers & MODIFIER_ABSOLUTE && bits >> FLOAT_SIGN_SHIFT)
                != (modifiers & MODIFIER_NEGATE);

        if (flips)
            components[i].id = is_float(type) ? bits ^ 1u << FLOAT_SIGN_SHIFT : 0 - bits;
    }
}

static NO_INLINE void modify_components(struct emitter *e, struct component components[4],
        unsigned count, enum type type, unsigned modifiers)
{
    /* No sign changes whether an integer is 0. */
    if (!(modifiers & SIGN_MODIFIERS) || type == TYPE_BOOL)
        return;
    if (are_literals(components, count))
        modify_literals(components, count, type, modifiers);
    else
        decompose(apply_modifiers(e, compose(e, components, count, type), modifiers), components);
    for (unsigned i = count; i < 4; i++)
        components[i] = components[count - 1];
}

NO_INLINE unsigned load_src_components(struct emitter *e, const struct operand *src, unsigned mask,
        enum type type, struct component components[4])
{
    struct component spare[4];
    unsigned count =
            apply_swizzle(source_register(e, src, mask, spare), src->swizzle, mask, components);

    ASSERT(mask);
    if (UNLIKELY(src->modifiers))
        modify_components(e, components, count, type, src->modifiers);
    return count;
}

static NO_INLINE struct value load_with_modifiers(struct emitter *e, const struct operand *src,
        unsigned mask, enum type type, unsigned modifiers)
{
    struct component spare[4], components[4];
    unsigned count =
            apply_swizzle(source_register(e, src, mask, spare), src->swizzle, mask, components);

    if (modifiers & SIGN_MODIFIERS && type != TYPE_BOOL && !are_literals(components, 4))
        return apply_modifiers(e, compose(e, components, count, type), modifiers);
    modify_components(e, components, count, type, modifiers);
    return compose(e, components, count, type);
}

static ALWAYS_INLINE struct value compose_register(struct emitter *e, const struct component reg[4],
        unsigned swizzle, unsigned mask, enum type type)
{
    struct component components[4];
    unsigned count;

    if (!(mask & (mask - 1)))
        return scalar(e, reg[swizzle_component(swizzle, lowest_bit(mask))], type);
    count = apply_swizzle(reg, swizzle, mask, components);
    return compose_padded(e, components[0], components[1], components[2], components[3],
            make_value(0, type, count));
}

static NO_INLINE struct value load_non_ssa_source(
        struct emitter *e, const struct operand *src, unsigned mask, enum type type)
{
    struct component spare[4];

    read_source(e, src, mask, spare);
    return compose_register(e, spare, src->swizzle, mask, type);
}

NO_INLINE struct value load_modified(struct emitter *e, const struct operand *src, unsigned mask,
        enum type type, unsigned modifiers)
{
    if (UNLIKELY(!FAST_PATHS || modifiers || type == TYPE_F64))
        return load_with_modifiers(e, src, mask, type, modifiers);
    if (is_ssa_register(e, src->ssa_index))
        return compose_register(e, ssa_register(e, src->ssa_index), src->swizzle, mask, type);
    if (src->type == OPERAND_IMMEDIATE32 || src->type == OPERAND_IMMEDIATE64)
        return constant_from_words(e, src->literal, mask, type);
    return load_non_ssa_source(e, src, mask, type);
}

struct component load_word_src(struct emitter *e, const struct operand *src)
{
    struct component components[4];

    if (is_ssa_register(e, src->ssa_index) && !src->modifiers)
        return ssa_register(e, src->ssa_index)[swizzle_component(src->swizzle, 0)];
    if (src->type == OPERAND_IMMEDIATE32 && !src->modifiers)
        return literal(src->literal[0]);
    load_src_components(e, src, 1, TYPE_U32, components);
    return components[0];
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

/* `index` is that of an array's element, and is not used for a plain register. */
static NO_INLINE void write_destination(struct emitter *e, const struct inst *inst, unsigned i,
        struct component index, const struct component *components)
{
    const struct operand *dst = &inst->operands[i];
    unsigned holds = letter_info(opcode_info(inst->opcode)->operands[i])->type;
    unsigned mask = result_mask(e, i);
    const struct register_array *array;
    struct component altered[4];

    if (!mask)
        return;
    if (inst->token & TOKEN_SATURATE && holds != HOLDS_INTEGER) {
        enum type type = holds == HOLDS_DOUBLE ? TYPE_F64 : result_type(e, dst, TYPE_F32);

        decompose(saturate(e, compose(e, components, mask_count(mask), type)), altered);
        components = altered;
    } else if (UNLIKELY(dst->modifiers) && holds != HOLDS_DOUBLE && components[0].type != TYPE_BOOL
            && is_narrow(narrowed_type(e, dst, TYPE_U32))) {
        /* Some games rely on min16int having exactly 16 bits, whatever instruction writes it. */
        decompose(
                compose(e, components, mask_count(mask), narrowed_type(e, dst, TYPE_U32)), altered);
        components = altered;
    }
    array = array_of(e, dst);
    if (array)
        write_array(e, array, index, mask, components);
    else
        write_register(e, dst->ref, mask, components);
}

static struct component destination_index(struct emitter *e, const struct inst *inst, unsigned i)
{
    const struct operand *dst = &inst->operands[i];

    return dst->index_count && result_mask(e, i) ? load_index(e, dst, dst->index_count - 1)
                                                 : literal(0);
}

static ALWAYS_INLINE bool is_fast_result(const struct emitter *e, const struct inst *inst)
{
    return FAST_PATHS && is_ssa_register(e, inst->operands[0].ssa_index)
            && !(inst->token & TOKEN_SATURATE) && !inst->operands[0].modifiers && result_mask(e, 0);
}

NO_INLINE void store_components(
        struct emitter *e, const struct inst *inst, const struct component *components)
{
    if (is_fast_result(e, inst))
        write_ssa_register(
                ssa_register(e, inst->operands[0].ssa_index), result_mask(e, 0), components);
    else
        write_destination(e, inst, 0, destination_index(e, inst, 0), components);
}

static NO_INLINE void store_any_result(
        struct emitter *e, const struct inst *inst, struct value value)
{
    struct component components[4];

    /* Only a value that this instruction just made: others may have readers that need all bits. */
    if (UNLIKELY(has_min_float_precision(&inst->operands[0]))
            && has_switch(e, DXLIFT_SWITCH_RELAXED_PRECISION) && value.type == TYPE_F32
            && value.id == e->spv.last_id)
        SPV_DECORATE(&e->spv, value.id, SpvDecorationRelaxedPrecision);
    decompose(value, components);
    store_components(e, inst, components);
}

NO_INLINE void store_result(struct emitter *e, const struct inst *inst, struct value value)
{
    const uint8_t *picked = mask_components(result_mask(e, 0));
    struct component *reg;

    if (UNLIKELY(!is_fast_result(e, inst) || value.type == TYPE_F64)) {
        store_any_result(e, inst, value);
        return;
    }
    /* mask_components() pads its list to four by repeating the last component. Write backwards, so
     * that the real entry overwrites the padding. */
    reg = ssa_register(e, inst->operands[0].ssa_index);
    UNROLLED
    for (unsigned i = 4; i-- > 0;)
        reg[picked[i]].bits = value.bits + FIELD(index, i);
}

void store_pair(struct emitter *e, const struct inst *inst, const struct component *first,
        const struct component *second)
{
    struct component second_index = destination_index(e, inst, 1);

    write_destination(e, inst, 0, destination_index(e, inst, 0), first);
    write_destination(e, inst, 1, second_index, second);
}
