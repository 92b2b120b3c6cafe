/* The host's options and quirks, in dxlift's terms. */
#ifndef DXLIFT_PROTON_OPTIONS_H
#define DXLIFT_PROTON_OPTIONS_H

#include "converter.h"

/* What these cannot honour, they refuse by name: they fail the converter and return false. */
PRIVATE bool read_option(struct converter *converter, const void *option);
PRIVATE bool read_meta_descriptor(
        struct converter *converter, uint32_t meta, const struct meta_buffer *buffer);

#endif
