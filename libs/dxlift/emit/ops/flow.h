/* Structured control flow. */
#ifndef DXLIFT_FLOW_H
#define DXLIFT_FLOW_H

#include "emit/emitter.h"

INTERNAL bool init_flow(struct emitter *e);

INTERNAL bool in_loop(const struct emitter *e);

#endif
