/* From register components to values: casts, extracts, shuffles and constructions. */
#ifndef DXLIFT_COMPOSE_H
#define DXLIFT_COMPOSE_H

#include "emit/core/build.h"

/* The same bits in another type. To a bool, it tests them; from one, it gives a mask. This is the
 * only place where a value is bitcast. */
INTERNAL struct value coerce(struct emitter *e, struct value value, enum type type);
/* Builds a value from components. `count` is that of the components, so twice the width for
 * doubles. */
INTERNAL struct value compose(
        struct emitter *e, const struct component *components, unsigned count, enum type type);
/* The same for two to four 32-bit components, the last of which is repeated up to `d`. */
INTERNAL struct value compose_padded(struct emitter *e, struct component a, struct component b,
        struct component c, struct component d, struct value shape);
/* scalar() for a component that is not one already. */
INTERNAL struct value make_scalar(struct emitter *e, struct component component, enum type type);

static ALWAYS_INLINE struct value scalar(
        struct emitter *e, struct component component, enum type type)
{
    if ((component.bits & (FIELD(type, 255) | FIELD(width, 255))) == make_value(0, type, 1).bits)
        return (struct value){.bits = component.bits};
    return make_scalar(e, component, type);
}

INTERNAL NO_INLINE uint32_t u32_id(struct emitter *e, struct component component);

#endif
