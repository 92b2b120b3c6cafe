#include "emit/core/index.h"

/* OpExtInst stands for UMin. */
static struct component shared_operation(struct emitter *e, SpvOp op, enum type type,
        struct component a, struct component b, uint64_t largest)
{
    struct value operands[2];
    struct value result;
    uint64_t key;

    operands[0] = scalar(e, a, TYPE_U32);
    operands[1] = scalar(e, b, TYPE_U32);
    key = key_of(operands[0].id, operands[1].id);
    result = make_value(cse_find(e, CSE_OPERATION | op << 8, key), type, 1);
    if (!result.id) {
        result = op == SpvOpExtInst
                ? build_ext_inst(e, GLSLstd450UMin, operands, 2)
                : value_like(result,
                        SPV_OP(&e->spv, op, type_of(e, result), operands[0].id, operands[1].id));
        cse_insert(e, CSE_OPERATION | op << 8, key, result.id);
    }
    return component_of(
            with_leading_zeros(result, largest >> 32 ? 0 : 32 - bit_length((uint32_t)largest)), 0);
}

NO_INLINE struct component index_add(struct emitter *e, struct component a, struct component b)
{
    if (is_literal(a) && is_literal(b))
        return literal(a.id + b.id);
    if (!a.id || !b.id)
        return a.id ? a : b;
    return shared_operation(
            e, SpvOpIAdd, TYPE_U32, a, b, (uint64_t)largest_index(a) + largest_index(b));
}

NO_INLINE struct component index_multiply(struct emitter *e, struct component a, uint32_t factor)
{
    if (is_literal(a))
        return literal(a.id * factor);
    if (factor == 1)
        return a;
    return shared_operation(
            e, SpvOpIMul, TYPE_U32, a, literal(factor), (uint64_t)largest_index(a) * factor);
}

NO_INLINE struct component index_shift_right(struct emitter *e, struct component a, unsigned count)
{
    if (is_literal(a))
        return literal(a.id >> count);
    return shared_operation(
            e, SpvOpShiftRightLogical, TYPE_U32, a, literal(count), largest_index(a) >> count);
}

NO_INLINE struct component index_and(struct emitter *e, struct component a, uint32_t mask)
{
    if (is_literal(a))
        return literal(a.id & mask);
    if (!(largest_index(a) & ~mask))
        return a;
    return shared_operation(e, SpvOpBitwiseAnd, TYPE_U32, a, literal(mask), mask);
}

NO_INLINE struct component index_min(struct emitter *e, struct component a, uint32_t most)
{
    if (largest_index(a) <= most)
        return a;
    if (is_literal(a) || !most)
        return literal(most);
    return shared_operation(e, SpvOpExtInst, TYPE_U32, a, literal(most), most);
}

NO_INLINE struct component index_below(
        struct emitter *e, struct component a, struct component limit)
{
    if (is_literal(limit) && largest_index(a) < limit.id)
        return literal(UINT32_MAX);
    if (is_literal(limit) && (is_literal(a) || !limit.id))
        return literal(0);
    return shared_operation(e, SpvOpULessThan, TYPE_BOOL, a, limit, UINT32_MAX);
}

NO_INLINE struct component index_equal(struct emitter *e, struct component a, uint32_t b)
{
    if (is_literal(a))
        return literal(a.id == b ? UINT32_MAX : 0);
    return shared_operation(e, SpvOpIEqual, TYPE_BOOL, a, literal(b), UINT32_MAX);
}

NO_INLINE struct component index_select(
        struct emitter *e, struct component condition, struct component yes, struct component no)
{
    struct value test, a, b;

    if (is_literal(condition))
        return condition.id ? yes : no;
    test = scalar(e, condition, TYPE_BOOL);
    a = scalar(e, yes, TYPE_U32);
    b = scalar(e, no, TYPE_U32);
    return component_of(build_select(e, test, a, b), 0);
}
