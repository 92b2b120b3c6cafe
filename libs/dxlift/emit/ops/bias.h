/* DXLIFT_SWITCH_GRADIENTS_AS_BIAS: recognises gradients that are a sample's own derivatives. */
#ifndef DXLIFT_BIAS_H
#define DXLIFT_BIAS_H

#include "analysis/uniformity.h"
#include "emit/ops/ops.h"

/* Whether the switch can change anything in this translation. */
INTERNAL bool wants_biases(const struct emitter *e);
/* `uniformity` must cover the whole program, and outlast the emitters. */
INTERNAL void init_biases(struct emitter *e, const struct uniformity *uniformity);

/* Emits an instruction with `emit`, and notes which of its results are derivatives. */
INTERNAL void trace_derivatives(struct emitter *e, const struct inst *inst, inst_emitter *emit);

/* Whether a sample_d can take its level implicitly. `*bias` is then an id, or 0 for none. */
INTERNAL NO_INLINE bool find_bias(struct emitter *e, const struct inst *inst,
        const struct component *coordinates, const struct operand *gradients, unsigned axes,
        uint32_t *bias);

#endif
