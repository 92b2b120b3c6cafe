/* Dot products. A driver may reorder OpDot with its neighbours, where Direct3D's treat it as one
 * unit, so each is a chain of precise operations. A shader with several calls one function. */
#include "emit/core/cfg.h"
#include "emit/ops/dot.h"
#include "emit/ops/ops.h"

enum {
    LEAST_CALLS = 3 /* With fewer, the function is larger than the chains that it replaces. */
};

static struct value dot_chain(
        struct emitter *e, const struct component a[4], const struct component b[4], unsigned count)
{
    struct value sum = scalar(e, a[0], TYPE_F32);

    sum = make_precise(e, binary(e, SpvOpFMul, sum, scalar(e, b[0], TYPE_F32)));
    for (unsigned i = 1; i < count; i++) {
        struct value terms[3];

        terms[0] = scalar(e, a[i], TYPE_F32);
        terms[1] = scalar(e, b[i], TYPE_F32);
        terms[2] = sum;
        sum = make_precise(e, build_ext_inst(e, GLSLstd450Fma, terms, 3));
    }
    return sum;
}

/* For the first product of its length. DXLIFT_NONE if there is to be no function. */
static uint32_t choose_dot_function(struct emitter *e, const struct inst *first)
{
    const struct inst *end = e->shader->program.insts + e->shader->program.count;
    unsigned calls = 0;

    for (const struct inst *inst = first; inst != end && calls < LEAST_CALLS; inst++)
        calls += inst->opcode == first->opcode;
    return calls < LEAST_CALLS ? DXLIFT_NONE : spv_id(&e->spv);
}

void emit_dot(struct emitter *e, const struct inst *inst)
{
    unsigned count = detail_of(inst);
    uint32_t *function = &e->ops.dot_functions[count - 2];
    struct component a[4], b[4];
    struct value sum;

    if (!*function)
        *function = choose_dot_function(e, inst);
    if (*function == DXLIFT_NONE) {
        load_src_components(e, &inst->operands[1], mask_of(count), TYPE_F32, a);
        load_src_components(e, &inst->operands[2], mask_of(count), TYPE_F32, b);
        sum = dot_chain(e, a, b, count);
    } else {
        uint32_t x = load_src(e, &inst->operands[1], mask_of(count), TYPE_F32).id;
        uint32_t y = load_src(e, &inst->operands[2], mask_of(count), TYPE_F32).id;

        sum = make_value(
                SPV_OP(&e->spv, SpvOpFunctionCall, e->spv.types[TYPE_F32][0], *function, x, y),
                TYPE_F32, 1);
    }
    store_scalar(e, inst, component_of(sum, 0));
}

void emit_dot_functions(struct emitter *e)
{
    for (unsigned count = 2; count <= 4; count++) {
        uint32_t function = e->ops.dot_functions[count - 2];
        uint32_t parameters[2];
        struct component a[4], b[4];

        if (!function || function == DXLIFT_NONE)
            continue;
        spv_function(&e->spv, function, e->spv.types[TYPE_F32][0],
                e->spv.types[TYPE_F32][count - 1], parameters, 2);
        open_scope(e);
        decompose_four(make_value(parameters[0], TYPE_F32, count), a);
        decompose_four(make_value(parameters[1], TYPE_F32, count), b);
        SPV_DO(&e->spv, SpvOpReturnValue, dot_chain(e, a, b, count).id);
        e->spv.block = 0;
        end_procedure(e);
    }
}
