/* Where registers live: as SSA values, or in Private variables.
 *
 * Here, and wherever an array of components is called `reg`, component c is at index c. Elsewhere
 * components are packed, one for each component of a mask. */
#ifndef DXLIFT_REGS_H
#define DXLIFT_REGS_H

#include "emit/core/index.h"

INTERNAL bool init_registers(struct emitter *e);

static inline bool is_ssa_register(const struct emitter *e, uint32_t number)
{
    return number - e->regs.first_ssa_register < e->regs.ssa_register_count;
}

/* The four components of a register for which is_ssa_register() holds. */
static ALWAYS_INLINE struct component *ssa_register(const struct emitter *e, uint32_t number)
{
    return e->regs.values[number];
}

/* The outputs, if an instruction computes a register's number; and a hull shader's patch constants.
 */
static inline const struct register_array *output_array(const struct emitter *e)
{
    return &e->regs.output_array;
}

static inline const struct register_array *patch_array(const struct emitter *e)
{
    return &e->regs.patch_array;
}

/* Before a call, which may store to any register. */
static inline void forget_last_store(struct emitter *e)
{
    e->regs.last_store.block = 0;
}

/* Until the next call, writes of these registers go to their stand-ins. The first of a number
 * counts. */
static inline void use_stand_ins(struct emitter *e, struct stand_in *stand_ins, unsigned count)
{
    e->regs.stand_ins = stand_ins;
    e->regs.stand_in_count = count;
}

/* An index past the end reads 0, and drops a write. `mask` holds the components to move. */
INTERNAL void read_array(struct emitter *e, const struct register_array *array,
        struct component index, unsigned mask, struct component reg[4]);
INTERNAL void write_array(struct emitter *e, const struct register_array *array,
        struct component index, unsigned mask, const struct component *components);

INTERNAL const struct register_array *indexable_temp(struct emitter *e, uint32_t index);

/* `number` is that of scan/shader.h. */
INTERNAL void read_register(
        struct emitter *e, uint32_t number, unsigned mask, struct component reg[4]);
INTERNAL void write_variable(
        struct emitter *e, uint32_t number, unsigned mask, const struct component *components);

/* `mask` must not be empty. */
static ALWAYS_INLINE void write_ssa_register(
        struct component reg[4], unsigned mask, const struct component *components)
{
    const uint8_t *to = mask_components(mask), *from = mask_components(mask_of(mask_count(mask)));

    ASSERT(mask);
    UNROLLED
    for (unsigned i = 0; i < 4; i++)
        reg[to[i]] = components[from[i]];
}

static inline void write_register(
        struct emitter *e, uint32_t number, unsigned mask, const struct component *components)
{
    if (!is_ssa_register(e, number))
        write_variable(e, number, mask, components);
    else if (mask)
        write_ssa_register(e->regs.values[number], mask, components);
}

/* Each hull phase starts with temps of its own. */
INTERNAL void clear_ssa_registers(struct emitter *e);
INTERNAL void clear_temp_variables(struct emitter *e);

#endif
