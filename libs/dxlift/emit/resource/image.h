/* What the instructions on images and texel buffers share. */
#ifndef DXLIFT_IMAGE_H
#define DXLIFT_IMAGE_H

#include "emit/resource/descriptor.h"

/* Asks for an index that robust access rejects, as a word's and as a texel's. */
enum {
    REJECTED_WORD = 0x3ffffffc
};
#define REJECTED_TEXEL UINT32_MAX

/* The operands of an image instruction, built in the order that SPIR-V lists them. */
struct image_operands {
    uint32_t words[12];
    size_t count;
    size_t mask_at; /* 0 until there is an optional operand. */
};

static inline void add_operand(struct image_operands *operands, uint32_t id)
{
    ASSERT(operands->count < ARRAY_SIZE(operands->words));
    operands->words[operands->count++] = id;
}

static inline void add_optional(
        struct image_operands *operands, SpvImageOperandsMask kind, uint32_t id)
{
    if (!operands->mask_at) {
        operands->mask_at = operands->count;
        add_operand(operands, 0);
    }
    /* SPIR-V orders optional operands by their bit. */
    ASSERT((uint32_t)kind > operands->words[operands->mask_at]);
    operands->words[operands->mask_at] |= kind;
    add_operand(operands, id);
}

/* Runs a sampling, gathering or reading instruction, whose result has `width` components, and
 * decomposes that over `texel`. If `status` is not NULL, it gets whether the texels were resident.
 */
INTERNAL void read_image(struct emitter *e, const struct descriptor *image, SpvOp op,
        const struct image_operands *operands, unsigned width, struct component texel[4],
        struct component *status);

INTERNAL void write_image(struct emitter *e, const struct descriptor *image, uint32_t handle,
        uint32_t address, uint32_t texel);

/* Moves an index into a buffer's view, if the host shares one descriptor between views. */
INTERNAL struct component apply_view_offset(
        struct emitter *e, const struct descriptor *buffer, struct component index);
/* The elements of that view. */
INTERNAL struct component view_length(struct emitter *e, const struct descriptor *buffer);

/* Fits an address to the view, whose being an array may differ from the declaration's. Returns the
 * number of its components. */
INTERNAL unsigned fit_layer(const struct bound_resource *bound, struct component address[4]);
/* The components of an address that the declaration gives a meaning. */
INTERNAL unsigned address_mask(const struct bound_resource *bound);

#endif
