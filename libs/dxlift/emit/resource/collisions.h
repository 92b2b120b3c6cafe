/* Refuses options that put two things which a module uses in one place by accident. */
#ifndef DXLIFT_COLLISIONS_H
#define DXLIFT_COLLISIONS_H

#include "emit/emitter.h"

/* Call it when all code has been emitted. */
INTERNAL bool check_collisions(const struct emitter *e);

#endif
