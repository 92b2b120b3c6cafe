/* Where registers live: in slots that name SSA values, or in Private variables.
 *
 * Here, and wherever an array of lanes is called `reg`, component c is at index c. Elsewhere lanes
 * are packed, one for each component of a mask. */
#ifndef DXLIFT_REGS_H
#define DXLIFT_REGS_H

#include "emit/index.h"

INTERNAL bool init_registers(struct emitter *e);

static inline bool is_slot(const struct emitter *e, uint32_t number)
{
    return number - e->first_slot < e->slot_count;
}

/* An index past the end reads 0, and drops a write. `mask` holds the components to move. */
INTERNAL void read_array(struct emitter *e, const struct register_array *array, struct lane index,
        unsigned mask, struct lane reg[4]);
INTERNAL void write_array(struct emitter *e, const struct register_array *array, struct lane index,
        unsigned mask, const struct lane *lanes);

INTERNAL const struct register_array *indexable_temp(struct emitter *e, uint32_t index);

/* `number` is that of scan/shader.h. */
INTERNAL void read_register(struct emitter *e, uint32_t number, unsigned mask, struct lane reg[4]);
INTERNAL void write_variable(
        struct emitter *e, uint32_t number, unsigned mask, const struct lane *lanes);

/* `mask` must not be empty. */
static ALWAYS_INLINE void write_slot(struct lane slot[4], unsigned mask, const struct lane *lanes)
{
    const uint8_t *to = mask_components(mask), *from = mask_components(mask_of(mask_count(mask)));

    UNROLLED
    for (unsigned i = 0; i < 4; i++)
        slot[to[i]] = lanes[from[i]];
}

static inline void write_register(
        struct emitter *e, uint32_t number, unsigned mask, const struct lane *lanes)
{
    if (!is_slot(e, number))
        write_variable(e, number, mask, lanes);
    else if (mask)
        write_slot(e->slots[number], mask, lanes);
}

/* Each hull phase starts with temps of its own. */
INTERNAL void clear_slots(struct emitter *e);
INTERNAL void clear_temp_variables(struct emitter *e);

#endif
