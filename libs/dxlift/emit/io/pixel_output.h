/* A pixel shader's outputs: render targets, depth, coverage and stencil. */
#ifndef DXLIFT_PIXEL_OUTPUT_H
#define DXLIFT_PIXEL_OUTPUT_H

#include "emit/io/output.h"

INTERNAL void store_pixel_outputs(struct emitter *e);

#endif
