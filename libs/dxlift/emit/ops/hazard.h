/* Emits the barriers that analysis/barriers.h asks for. */
#ifndef DXLIFT_HAZARD_H
#define DXLIFT_HAZARD_H

#include "emit/emitter.h"

/* For a compute shader. Returns whether any instruction may need a barrier. */
INTERNAL bool init_hazards(struct emitter *e);

/* Before an instruction. */
INTERNAL void resolve_hazard(struct emitter *e, const struct inst *inst);

#endif
