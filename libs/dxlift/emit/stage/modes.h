/* Execution modes. */
#ifndef DXLIFT_MODES_H
#define DXLIFT_MODES_H

#include "emit/emitter.h"

INTERNAL void declare_stage_modes(struct emitter *e);
/* After the code, since it depends on the types that the module has. */
INTERNAL void declare_float_controls(struct emitter *e);

#endif
