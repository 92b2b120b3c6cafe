/* SPIR-V instructions that take and give values. */
#ifndef DXLIFT_BUILD_H
#define DXLIFT_BUILD_H

#include "emit/core/capability.h"
#include "emit/core/constant.h"
#include "emit/core/cse.h"

static inline uint32_t type_of(struct emitter *e, struct value value)
{
    return spv_type(&e->spv, value.type, value.width);
}

/* The same for a value that exists, whose type must have been declared. */
static ALWAYS_INLINE uint32_t declared_type(const struct emitter *e, struct value value)
{
    ASSERT(has_failed(e) || e->spv.types[value.type][value.width - 1]);
    return e->spv.types[value.type][value.width - 1];
}

/* Operations. The result has the type of `a` unless one is given. */
INTERNAL struct value unary(struct emitter *e, SpvOp op, enum type type, struct value a);
INTERNAL struct value binary(struct emitter *e, SpvOp op, struct value a, struct value b);
INTERNAL struct value binary_const(struct emitter *e, SpvOp op, struct value a, uint32_t bits);
INTERNAL struct value compare(struct emitter *e, SpvOp op, struct value a, struct value b);
INTERNAL struct value compare_const(struct emitter *e, SpvOp op, struct value a, uint32_t bits);
INTERNAL struct value build_select(
        struct emitter *e, struct value condition, struct value yes, struct value no);
INTERNAL struct value build_select_const(
        struct emitter *e, struct value condition, uint32_t yes, struct value no);
/* A GLSL.std.450 function of one to three arguments. */
INTERNAL struct value build_ext_inst(
        struct emitter *e, unsigned function, const struct value *arguments, unsigned count);
INTERNAL struct value build_ext_inst_const(
        struct emitter *e, unsigned function, struct value a, uint32_t bits);
INTERNAL struct value clamp_const(struct emitter *e, struct value a, uint32_t least, uint32_t most);

/* a * b + c. Only SPV_KHR_fma promises that it rounds once. A precise one is not regrouped. */
INTERNAL struct value build_fma(
        struct emitter *e, struct value a, struct value b, struct value c, bool is_precise);

/* Keeps a driver from fusing or reordering the float operation that made `value`. */
INTERNAL struct value make_precise(struct emitter *e, struct value value);

INTERNAL struct value load_value(
        struct emitter *e, uint32_t pointer, enum type type, unsigned width);
/* OpAccessChain with up to four indices. */
INTERNAL uint32_t access_chain(struct emitter *e, SpvStorageClass storage, uint32_t pointee,
        const uint32_t *base_and_indices, size_t count);

/* Names a variable "<prefix><number>" if the host wants names; `number` may be DXLIFT_NONE. */
INTERNAL void name_variable(struct emitter *e, uint32_t id, const char *prefix, uint32_t number);

#endif
