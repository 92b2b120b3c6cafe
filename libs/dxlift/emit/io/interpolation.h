/* Where in the pixel a pixel shader's inputs are taken (D3D11.3 §16.3, §16.4). */
#ifndef DXLIFT_INTERPOLATION_H
#define DXLIFT_INTERPOLATION_H

#include "emit/io/interface.h"

enum site {
    SITE_DECORATED, /* Wherever the variable's decorations put it, so a load does. */
    SITE_CENTRE,
    SITE_CENTROID,
    SITE_SAMPLE,
    SITE_FIRST_COVERED
};

/* Call at the start of the entry point, where flow is uniform. */
INTERNAL void prepare_interpolation(struct emitter *e);
/* The variable that holds Direct3D's x, y and z, and the reciprocal of its w. */
INTERNAL struct value position_shape(struct emitter *e);

/* An input's enum interpolation, as the host's options leave it. */
static inline unsigned interpolation_of(const struct emitter *e, const struct varying *varying)
{
    return e->options->flat_inputs >> varying->reg & 1 ? INTERPOLATION_CONSTANT
                                                       : varying->interpolation;
}

INTERNAL void decorate_interpolation(struct emitter *e, uint32_t variable, unsigned mode);
/* Declares and decorates the array of clip or cull distances that `reader` takes one from. */
INTERNAL void declare_interpolated_distances(
        struct emitter *e, enum builtin builtin, const struct varying *reader);
INTERNAL enum site site_for(const struct emitter *e, unsigned mode);

/* `shape.id` is the variable, `function` one of GLSL.std.450's three, and `argument` the id of its
 * second operand, or 0. */
INTERNAL struct value interpolate(
        struct emitter *e, struct value shape, unsigned function, uint32_t argument);
INTERNAL struct value interpolate_at(struct emitter *e, struct value shape, enum site site);

#endif
