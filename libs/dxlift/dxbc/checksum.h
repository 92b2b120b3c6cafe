/* The container checksum: MD5's rounds with a padding of Direct3D's own. */
#ifndef DXLIFT_CHECKSUM_H
#define DXLIFT_CHECKSUM_H

#include "base/base.h"

enum {
    CHECKSUM_OFFSET = 4 /* In the container. */
};

enum checksum_variant {
    CHECKSUM_RETAIL,
    CHECKSUM_DEBUG, /* FXC's choice for shaders that use abort or printf. */
};

/* Both take a whole container, of at least its header's size. */
INTERNAL bool checksum_matches(const uint8_t *container, size_t size);
INTERNAL void checksum_store(uint8_t *container, size_t size, enum checksum_variant variant);

#endif
