/* The offsets, in texels, that an instruction adds to its address. */
#ifndef DXLIFT_OFFSET_H
#define DXLIFT_OFFSET_H

#include "emit/resource/image.h"

INTERNAL uint32_t immediate_offset(const struct inst *inst, unsigned axis);
INTERNAL void add_immediate_offset(struct emitter *e, struct image_operands *operands,
        const struct inst *inst, struct image_layout layout);

/* The offset of gather4_po. What the device may not reach is added to `coordinates` instead. */
INTERNAL COLD void load_gather_offset(struct emitter *e, const struct descriptor *image,
        const struct operand *src, struct component offset[4], struct component coordinates[4]);
INTERNAL void add_gather_offset(
        struct emitter *e, struct image_operands *operands, const struct component offset[4]);

#endif
