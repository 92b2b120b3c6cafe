/* Answers a call with dxlift. */
#ifndef DXLIFT_VKD3D_SERVE_H
#define DXLIFT_VKD3D_SERVE_H

#include "call.h"

/* `code` receives the module of a compile call. Unless this returns true, it leaves nothing
 * allocated, and every result is empty. */
bool serve(struct call *call, struct abi_code *code);

#endif
