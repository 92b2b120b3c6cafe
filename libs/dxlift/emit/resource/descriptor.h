/* Declares a bound resource at its first use, and reaches it: as a handle, or through pointers.
 * Handles and logical pointers are never values: nothing casts them or puts them in composites. */
#ifndef DXLIFT_DESCRIPTOR_H
#define DXLIFT_DESCRIPTOR_H

#include "emit/resource/access.h"
#include "emit/resource/element.h"

struct descriptor {
    struct bound_resource *bound;
    struct component element; /* In the descriptor array, or in the table of addresses. */
    uint32_t base;            /* The variable, or the pointer made from an address. */
    uint32_t index;           /* 0 unless the variable is an array. */
    bool is_non_uniform;
};

/* For a counter by address, `base` is left 0: see load_address(). */
INTERNAL struct descriptor find_descriptor(
        struct emitter *e, struct bound_resource *bound, struct descriptor_index which);

/* A device address as two words, and the pointer to the resource's block there. */
INTERNAL struct value load_address(struct emitter *e, const struct descriptor *descriptor);
INTERNAL uint32_t address_pointer(
        struct emitter *e, const struct descriptor *descriptor, struct value address);

/* Decorates what an access consumes, if its descriptor varies between invocations. */
INTERNAL uint32_t mark_non_uniform(struct emitter *e, bool is_non_uniform, uint32_t id);

/* To the image, sampler or block. */
INTERNAL uint32_t descriptor_pointer(struct emitter *e, const struct descriptor *descriptor);
INTERNAL uint32_t load_handle(struct emitter *e, const struct descriptor *descriptor);

/* To the array that a buffer's block holds. */
INTERNAL uint32_t elements_pointer(struct emitter *e, const struct descriptor *descriptor);
/* An element of a buffer: a word, or a constant buffer's vector. */
INTERNAL uint32_t element_pointer(
        struct emitter *e, const struct descriptor *descriptor, uint32_t index);
INTERNAL struct value load_constants(
        struct emitter *e, const struct descriptor *descriptor, uint32_t index);

INTERNAL SpvImageFormat image_format(const struct emitter *e, const struct bound_resource *bound);

/* How a texture is addressed. */
struct image_layout {
    uint8_t dim;   /* SpvDim */
    uint8_t axes;  /* Coordinates, without the layer. */
    uint8_t sizes; /* Numbers in its size, without the layers. */
    bool is_array;
};

INTERNAL struct image_layout image_layout(unsigned dimension);

#endif
