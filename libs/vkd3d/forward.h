/* The real libvkd3d-shader, for the calls that dxlift does not answer. */
#ifndef DXLIFT_VKD3D_FORWARD_H
#define DXLIFT_VKD3D_FORWARD_H

#include "call.h"

/* Loads the library on first use. It is not linked, because a preloaded adapter also enters every
 * shell and helper that the program starts. */
bool forward_is_possible(enum entry_point entry);

/* Whether this thread is inside forward(). The library calls its own exports through the dynamic
 * linker, and must get its own answers. */
bool forward_is_running(void);

/* `code` is not used by a scan. */
int forward(enum entry_point entry, const struct abi_request *request, struct abi_code *code,
        char **messages);

#endif
