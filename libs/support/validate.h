/* spirv-val, as linked from the system's SPIRV-Tools. */
#ifndef DXLIFT_SUPPORT_VALIDATE_H
#define DXLIFT_SUPPORT_VALIDATE_H

#include <stdbool.h>

#include "dxlift.h"

struct validation {
    char message[1024]; /* Empty for a valid module. */
};

/* `size` is in bytes. */
bool validate_spirv(
        const uint32_t *code, size_t size, enum dxlift_target target, struct validation *result);

#endif
