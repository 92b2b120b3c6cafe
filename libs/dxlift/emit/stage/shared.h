/* Shared memory starts as zeros, since games read what they never wrote. */
#ifndef DXLIFT_SHARED_H
#define DXLIFT_SHARED_H

#include "emit/emitter.h"

INTERNAL void clear_shared_memory(struct emitter *e);

#endif
