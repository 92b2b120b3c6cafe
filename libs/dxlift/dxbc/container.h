/* The DXBC container: a checksummed list of tagged chunks. */
#ifndef DXLIFT_CONTAINER_H
#define DXLIFT_CONTAINER_H

#include "base/diag.h"
#include "dxbc/checksum.h"

#define TAG(a, b, c, d)                                                                            \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

enum {
    MAX_CONTAINER_SIZE = 256 << 20,
};

struct chunk {
    const uint8_t *data; /* NULL for a chunk that is absent. */
    uint32_t size;
    uint32_t tag;
    uint32_t offset; /* Of `data` in the container. */
};

struct container {
    const uint8_t *data;
    uint32_t size;
    struct chunk code;
    struct chunk inputs;
    struct chunk outputs;
    struct chunk patch_constants;
    struct chunk root_signature;
    struct chunk interfaces;
    bool has_dxil;
    bool is_effect;
    bool is_library;
};

static inline bool has_signatures(const struct container *container)
{
    return container->inputs.data || container->outputs.data || container->patch_constants.data;
}

/* Of `options`, which may be NULL, only DXLIFT_SWITCH_SKIP_CHECKSUM is read. Of two chunks of one
 * kind the first counts, with a warning. */
INTERNAL bool container_parse(struct container *container, const void *data, size_t size,
        const struct dxlift_options *options, struct diag *diag);

/* Fails, saying what the container holds instead, unless it has a DXBC program. */
INTERNAL bool container_require_code(const struct container *container, struct diag *diag);

/* Writing: `out` needs container_size() bytes. Chunk sizes must be multiples of 4. */
INTERNAL size_t container_size(const struct chunk *chunks, uint32_t count);
INTERNAL void container_write(
        uint8_t *out, const struct chunk *chunks, uint32_t count, enum checksum_variant variant);

#endif
