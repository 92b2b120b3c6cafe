/* Functions, and what each stage puts around the program's own code. */
#ifndef DXLIFT_STAGES_H
#define DXLIFT_STAGES_H

#include "emit/emitter.h"

/* function.c */
/* Runs the main function, or the control point phase, from the entry point. */
INTERNAL void run_main_function(struct emitter *e);
/* Opens a function with no parameters, and closes any function. */
INTERNAL void begin_procedure(struct emitter *e, uint32_t id);
INTERNAL void end_procedure(struct emitter *e);
/* All the functions that the entry point can call. */
INTERNAL void emit_functions(struct emitter *e);

/* dot.c */
INTERNAL void emit_dot_functions(struct emitter *e);

/* geometry.c */
/* After anything that can emit a vertex. */
INTERNAL void return_after_last_vertex(struct emitter *e);
INTERNAL void emit_pass_through(struct emitter *e);
INTERNAL void emit_vertex_functions(struct emitter *e);

/* hull.c: the entry point's body, and then a function that it may have asked for. */
INTERNAL uint32_t emit_hull_phases(struct emitter *e);
INTERNAL void emit_temp_clearer(struct emitter *e, uint32_t id);

/* shared.c */
INTERNAL void clear_shared_memory(struct emitter *e);

/* modes.c */
INTERNAL void declare_stage_modes(struct emitter *e);
/* After the code, since it depends on the types that the module has. */
INTERNAL void declare_float_controls(struct emitter *e);

#endif
