#include "emit/ops/bias.h"

/* A component that is a derivative times a factor. */
struct gradient {
    struct component operand;
    struct component factor;
    bool is_along_y;
};

struct gradient_trace {
    const struct uniformity *uniformity;
    struct map numbers; /* From a component to its place in `gradients`, plus 1. */
    struct gradient *gradients;
    uint32_t count;
};

/* The trace follows SSA values. A pixel that is killed at once is missing from its quad. */
bool wants_biases(const struct emitter *e)
{
    return has_switch(e, DXLIFT_SWITCH_GRADIENTS_AS_BIAS) && e->uses_ssa
            && (!(e->shader->info.flags & DXLIFT_SHADER_DISCARDS) || e->shader->must_outlive_discard
                    || has_feature(e, DXLIFT_FEATURE_DEMOTE));
}

void init_biases(struct emitter *e, const struct uniformity *uniformity)
{
    e->ops.gradient_trace = arena_alloc(e->arena, sizeof(*e->ops.gradient_trace));
    if (e->ops.gradient_trace)
        *e->ops.gradient_trace =
                (struct gradient_trace){uniformity, map_make(e->arena, 5), NULL, 0};
}

/* NULL if the component of a source is not known to be one. */
static const struct gradient *find_gradient(
        const struct emitter *e, const struct operand *src, unsigned component)
{
    const struct gradient_trace *trace = e->ops.gradient_trace;
    struct component value;
    uint32_t number;

    if (!is_ssa_register(e, src->ssa_index) || src->modifiers & SIGN_MODIFIERS)
        return NULL;
    value = ssa_register(e, src->ssa_index)[swizzle_component(src->swizzle, component)];
    number = is_literal(value) ? 0 : map_find(&trace->numbers, 1u + value.index, value.id);
    return number ? &trace->gradients[number - 1] : NULL;
}

static void note_gradient(struct emitter *e, struct component value, struct gradient gradient)
{
    struct gradient_trace *trace = e->ops.gradient_trace;
    struct gradient *gradients =
            arena_extend(e->arena, trace->gradients, trace->count, sizeof(*gradients));

    if (!gradients || is_literal(value))
        return;
    trace->gradients = gradients;
    gradients[trace->count++] = gradient;
    *map_place(&trace->numbers, 1u + value.index, value.id) = trace->count;
}

static struct component load_component(
        struct emitter *e, const struct operand *src, unsigned component)
{
    struct component components[4];

    load_src_components(e, src, 1u << component, TYPE_F32, components);
    return components[0];
}

static bool is_unscaled(const struct gradient *gradient)
{
    return same_component(gradient->factor, literal(float_bits(1)));
}

/* Of one component of the result. Returns false if that will be none. */
static bool predict_gradient(
        struct emitter *e, const struct inst *inst, unsigned component, struct gradient *result)
{
    if (inst->opcode != OP_MUL) {
        *result = (struct gradient){load_component(e, &inst->operands[1], component),
                literal(float_bits(1)),
                inst->opcode == OP_DERIV_RTY || inst->opcode >= OP_DERIV_RTY_COARSE};
        return true;
    }
    for (unsigned i = 1; i <= 2; i++) {
        const struct gradient *source = find_gradient(e, &inst->operands[i], component);

        if (source && is_unscaled(source)) {
            *result = *source;
            result->factor = load_component(e, &inst->operands[3 - i], component);
            return true;
        }
    }
    return false;
}

void trace_derivatives(struct emitter *e, const struct inst *inst, inst_emitter *emit)
{
    struct gradient results[4];
    unsigned mask = 0;

    if (e->ops.gradient_trace
            && (inst->opcode == OP_MUL || opcode_info(inst->opcode)->class == CLASS_DERIVATIVE)
            && is_ssa_register(e, inst->operands[0].ssa_index) && !(inst->token & TOKEN_SATURATE)) {
        for (unsigned i = 0; i < 4; i++) {
            if (inst->live[0] >> i & 1 && predict_gradient(e, inst, i, &results[i]))
                mask |= 1u << i;
        }
    }
    emit(e, inst);
    for (; mask; mask &= mask - 1)
        note_gradient(e, ssa_register(e, inst->operands[0].ssa_index)[lowest_bit(mask)],
                results[lowest_bit(mask)]);
}

/* The factor of the first axis stands for all. */
bool find_bias(struct emitter *e, const struct inst *inst, const struct component *coordinates,
        const struct operand *gradients, unsigned axes, uint32_t *bias)
{
    const struct gradient *along_x = NULL;
    struct value factor;

    if (!e->ops.gradient_trace || in_varying_flow(e->ops.gradient_trace->uniformity, inst))
        return false;
    do {
        const struct gradient *along_y = find_gradient(e, &gradients[1], --axes);

        along_x = find_gradient(e, &gradients[0], axes);
        if (!along_x || !along_y || along_x->is_along_y || !along_y->is_along_y
                || !same_component(along_x->operand, coordinates[axes])
                || !same_component(along_y->operand, coordinates[axes])
                || !same_component(along_x->factor, along_y->factor))
            return false;
    } while (axes);
    *bias = 0;
    if (is_unscaled(along_x))
        return true;
    factor = apply_modifiers(e, scalar(e, along_x->factor, TYPE_F32), MODIFIER_ABSOLUTE);
    *bias = build_ext_inst(e, GLSLstd450Log2, &factor, 1).id;
    return true;
}
