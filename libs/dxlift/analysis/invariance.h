/* Which arithmetic an invariant output depends on, and which of its sums add a product.
 *
 * FXC writes one expression as mad in one shader and as mul and add in another, and a depth
 * pre-pass needs the same position from both. With these facts the emitters give both spellings one
 * form. */
#ifndef DXLIFT_INVARIANCE_H
#define DXLIFT_INVARIANCE_H

#include "scan/shader.h"

enum {
    PRODUCT_NEGATED = 1 << 2,
    PRODUCT_NUMBER_SHIFT = 3,
};

/* A mul or an add. */
struct invariant_op {
    /* For an add, per source and component of the result: 0, or the product that the term is. That
     * is the number of the mul's invariant_op plus 1, above PRODUCT_NEGATED and the component of
     * the mul's result. */
    uint32_t products[2][4];
    bool is_term; /* A mul whose result an add takes. */
};

struct invariance {
    uint32_t *numbers; /* Per instruction: that of its invariant_op plus 1, or 0. */
    struct invariant_op *ops;
    uint32_t op_count;
};

/* Returns false if the shader has no invariant output or no such sum, or if memory runs out. */
INTERNAL bool find_invariance(
        const struct shader *shader, struct arena *arena, struct invariance *invariance);

#endif
