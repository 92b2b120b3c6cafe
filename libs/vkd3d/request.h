/* Checks the structs that a client passes, and gathers them in a call. */
#ifndef DXLIFT_VKD3D_REQUEST_H
#define DXLIFT_VKD3D_REQUEST_H

#include "call.h"

/* Fills in all of `call`. */
bool read_request(struct call *call, enum entry_point entry, const struct abi_request *request);

#endif
