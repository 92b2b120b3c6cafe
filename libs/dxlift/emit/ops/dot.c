/* Dot products. A driver may reorder OpDot with its neighbours, where Direct3D's drivers treat it
 * as one unit, so each is a chain of precise operations. */

#include "emit/core/float_range.h"
#include "emit/ops/ops.h"

/* A computed point, with a literal 1 after its coordinates. */
static bool is_homogeneous(const struct component *vector, unsigned count)
{
    return !is_literal(vector[0]) && same_component(vector[count - 1], literal(float_bits(1)));
}

void emit_dot(struct emitter *e, const struct inst *inst)
{
    unsigned count = detail_of(inst), first = 0;
    struct component a[4], b[4];
    enum type type = float_type(e, inst);
    struct value sum;

    load_src_components(e, &inst->operands[1], mask_of(count), type, a);
    load_src_components(e, &inst->operands[2], mask_of(count), type, b);

    /* Starting from the term that needs no multiplication saves an instruction. */
    if (e->optimizes && (is_homogeneous(a, count) || is_homogeneous(b, count))) {
        count--;
        sum = scalar(e, is_homogeneous(a, count + 1) ? b[count] : a[count], type);
    } else {
        struct value x = scalar(e, a[first], type);
        struct value y = scalar(e, b[first++], type);

        sum = with_leading_zeros(
                make_precise(e, binary(e, SpvOpFMul, x, y)), float_product_zeros(x, y));
    }
    for (unsigned i = first; i < count; i++) {
        struct value x = scalar(e, a[i], type);
        struct value y = scalar(e, b[i], type);

        sum = with_leading_zeros(build_fma(e, x, y, sum, true),
                float_sum_zeros(float_product_zeros(x, y), sum.leading_zeros));
    }
    store_scalar(e, inst, component_of(sum, 0));
}
