/* The parts of struct dxlift_reflection that translation itself has no use for. */
#ifndef DXLIFT_REFLECT_H
#define DXLIFT_REFLECT_H

#include "scan/shader.h"

/* Completes `shader->info` with the lists and features that only a host needs. */
INTERNAL bool reflect_shader(struct shader *shader, struct arena *arena);

#endif
