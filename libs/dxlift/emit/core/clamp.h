/* Minimum, maximum and saturation of floats, which pass over NaN (D3D11.3 §3.1.3.1).
 *
 * NMin, NMax and NClamp do so too, but SignedZeroInfNanPreserve does not cover them, so Vulkan lets
 * a driver assume that they see no NaN. DXLIFT_SWITCH_EXPLICIT_NAN tests the bits instead. */
#ifndef DXLIFT_CLAMP_H
#define DXLIFT_CLAMP_H

#include "emit/core/compose.h"

/* `function` is NMin or NMax. */
INTERNAL struct value build_min_max(
        struct emitter *e, unsigned function, struct value a, struct value b, bool is_precise);
INTERNAL struct value saturate(struct emitter *e, struct value value);
/* For 32-bit floats. It tests their bits, so that no float mode can remove it. */
INTERNAL struct value build_is_nan(struct emitter *e, struct value value);

#endif
