/* Emitting vertices and cutting strips. */
#ifndef DXLIFT_GEOMETRY_H
#define DXLIFT_GEOMETRY_H

#include "emit/emitter.h"

/* Call after anything that can emit a vertex. */
INTERNAL void return_after_last_vertex(struct emitter *e);
INTERNAL void emit_pass_through(struct emitter *e);
INTERNAL void emit_vertex_functions(struct emitter *e);

#endif
