/* Operands that name memory, and the addresses and results that go with them. */
#ifndef DXLIFT_RESOURCE_OPERAND_H
#define DXLIFT_RESOURCE_OPERAND_H

#include "emit/operand/operand.h"
#include "emit/resource/buffer.h"

/* Where read_image() is to put an instruction's status, which starts as resident; NULL if nothing
 * reads it. */
INTERNAL struct component *status_of(
        struct emitter *e, const struct inst *inst, struct component *status);
/* Applies the resource's swizzle to `texel`, and writes that and any status. */
INTERNAL void store_texel(struct emitter *e, const struct inst *inst,
        const struct operand *resource, const struct component texel[4], struct component status);
/* The integer coordinates of a typed UAV's texel. */
INTERNAL struct value load_texel_address(
        struct emitter *e, const struct descriptor *image, const struct operand *address);

/* `structure` is ignored for raw memory. `span` is the number of words that may be accessed. */
INTERNAL struct word_address locate_words(struct emitter *e, const struct operand *memory,
        struct component structure, struct component byte, unsigned span);

#endif
