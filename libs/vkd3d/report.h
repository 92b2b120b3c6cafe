/* What the user asks for through environment variables: counts, a log, dumps and the fallback. */
#ifndef DXLIFT_VKD3D_REPORT_H
#define DXLIFT_VKD3D_REPORT_H

#include "call.h"

bool fallback_is_allowed(void);

/* Dumps the source before dxlift reads it, so that even a crash leaves the shader behind. */
void report_source(const struct call *call);

/* Counts and logs the verdict. `code` is the result of a compile call, and otherwise NULL. */
void report_verdict(const struct call *call, const struct abi_code *code);

#endif
