/* dxlift's reflection, in the chained structs that ask for it. */
#ifndef DXLIFT_VKD3D_SCAN_H
#define DXLIFT_VKD3D_SCAN_H

#include "call.h"

bool scan_is_wanted(const struct call *call);

/* Empties the results, which arrive uninitialised, and which clients free even after a failure. */
void scan_clear(const struct call *call);

bool scan_fill(struct call *call, const struct dxlift_reflection *reflection);

/* Frees what scan_fill() made, also in part, and empties the results again. */
void scan_release(const struct call *call);

#endif
