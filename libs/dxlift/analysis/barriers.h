/* Finds the barriers that a compute shader lacks because it expects its threads to run in lockstep.
 *
 * A hazard is a pair of accesses in conflict with no barrier on some path between them. In uniform
 * flow the second gets a control barrier. In varying flow that could hang the group, so it goes
 * before that flow if the first access does too; otherwise a memory barrier stands in, which is
 * enough among threads that do run in lockstep. */
#ifndef DXLIFT_BARRIERS_H
#define DXLIFT_BARRIERS_H

#include "analysis/uniformity.h"

/* Returns, by instruction, the SYNC_* bits of the barrier before it; NULL on failure. `memories` is
 * as for find_accesses(). */
INTERNAL COLD const uint16_t *place_barriers(
        const struct uniformity *uniformity, unsigned memories, struct arena *arena);

#endif
