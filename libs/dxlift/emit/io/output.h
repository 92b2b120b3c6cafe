/* A stage's outputs: declared at the start, and stored from the registers at the end or at `emit`.
 */
#ifndef DXLIFT_OUTPUT_H
#define DXLIFT_OUTPUT_H

#include "emit/io/input.h"
#include "emit/regs/regs.h"

/* Components that stream output takes, but that are not a whole variable of their own. */
struct xfb_output {
    const struct varying *varying;
    uint32_t variable;
    uint8_t mask;
};

INTERNAL bool declare_outputs(struct emitter *e);
/* The variable that holds all of an output and nothing else, or 0. */
INTERNAL uint32_t whole_output_variable(struct emitter *e, const struct varying *varying);
INTERNAL uint32_t declare_stream_location(
        struct emitter *e, unsigned stream, const struct location *location);

/* If `passed_vertex` is not NULL, the values come from that vertex of the inputs instead. */
INTERNAL void store_outputs(
        struct emitter *e, unsigned stream, const struct component *passed_vertex);

#endif
