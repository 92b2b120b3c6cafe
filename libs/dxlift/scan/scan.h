/* From a container to a struct shader. Whatever this accepts, the emitters can translate. */
#ifndef DXLIFT_SCAN_H
#define DXLIFT_SCAN_H

#include "scan/shader.h"

/* The shader points into the container and into the arena. */
INTERNAL bool scan_shader(
        struct shader *shader, const struct container *container, struct arena *arena);

#endif
