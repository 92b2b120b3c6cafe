/* Signature chunks, in all their forms. */
#ifndef DXLIFT_SIGNATURE_H
#define DXLIFT_SIGNATURE_H

#include "base/arena.h"
#include "dxbc/container.h"

enum {
    MAX_SIGNATURE_ELEMENTS = 520, /* Four streams of 32 scalar-packed registers, and some more. */
    MAX_SEMANTIC_LENGTH = 1024,
};

/* Gives the elements as stored: an output's `used_mask` names the components that are never
 * written. An absent chunk gives none. Semantics point into the chunk. */
INTERNAL bool signature_parse(const struct chunk *chunk, struct arena *arena,
        struct dxlift_signature_element **elements, uint32_t *count);

/* What a pixel shader output's semantic stands for; FXC does not store it. */
INTERNAL enum dxlift_system_value pixel_output_system_value(const char *semantic);

/* Turns an element of a signature that its shader writes into what the public struct promises. */
static inline void interpret_output(struct dxlift_signature_element *element, bool is_pixel)
{
    element->used_mask = element->mask & (uint8_t)~element->used_mask;
    if (is_pixel && !element->system_value)
        element->system_value = pixel_output_system_value(element->semantic);
}

#endif
