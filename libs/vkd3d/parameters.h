/* vkd3d's shader parameters: pipeline state that arrives as a list of named values. */
#ifndef DXLIFT_VKD3D_PARAMETERS_H
#define DXLIFT_VKD3D_PARAMETERS_H

#include "call.h"

/* Sets `call->parameters` from whichever of the two lists applies. */
void read_parameters(struct call *call);

#endif
