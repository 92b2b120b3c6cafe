/* A stage's outputs: declared at the start, and stored from the registers at the end or at `emit`.
 */
#ifndef DXLIFT_OUTPUT_H
#define DXLIFT_OUTPUT_H

#include "emit/io/input.h"
#include "emit/regs/regs.h"

/* How stream output changes the outputs. All zeros is each in the location of its register. */
struct output_layout {
    uint32_t first_locations[MAX_STREAMS];
    unsigned dropped_streams; /* Bit n: stream n has no variables but those for its captures. */
    const uint8_t *pieces;    /* Per output, or NULL: not 0 if parts replace its variable. */
    uint32_t copied_components;
};

INTERNAL bool declare_outputs(struct emitter *e, const struct output_layout *layout);
/* A variable that takes the components of an output that its `register_mask` names. */
INTERNAL uint32_t declare_output_part(struct emitter *e, const struct location *location);

INTERNAL bool is_builtin_output(const struct emitter *e, const struct varying *varying);
/* Whether one variable holds all of an output and nothing else, and that variable. */
INTERNAL bool has_whole_variable(const struct emitter *e, const struct varying *varying);
INTERNAL uint32_t whole_output_variable(struct emitter *e, const struct varying *varying);
/* What an output counts against the limit on a vertex's components, and that limit. */
INTERNAL uint32_t output_components(const struct emitter *e, const struct varying *varying);
INTERNAL uint32_t most_output_components(const struct emitter *e);
/* Whether a geometry shader emits points, which need their size even where there is no room. */
INTERNAL bool must_write_point_size(const struct emitter *e);
/* A geometry shader's OutputVertices: as declared, or as many as it can really emit where the
 * declared number has too many components. */
INTERNAL uint32_t output_vertex_count(const struct emitter *e);

/* If `passed_vertex` is not NULL, the values come from that vertex of the inputs instead. */
INTERNAL void store_outputs(
        struct emitter *e, unsigned stream, const struct component *passed_vertex);

#endif
