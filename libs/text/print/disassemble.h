/* A whole container to text. */
#ifndef DXLIFT_TEXT_DISASSEMBLE_H
#define DXLIFT_TEXT_DISASSEMBLE_H

#include "base/arena.h"
#include "dxbc/container.h"
#include "dxlift_text.h"

/* Sets the result's data, or reports to the arena's diag. */
INTERNAL void disassemble_container(
        const struct container *container, struct arena *arena, struct dxlift_text_result *result);

#endif
