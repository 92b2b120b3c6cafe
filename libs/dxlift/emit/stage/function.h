/* Walks the instructions of each function, and hands each to its emitter. */
#ifndef DXLIFT_FUNCTION_H
#define DXLIFT_FUNCTION_H

#include "emit/emitter.h"

/* Runs the main function, or the control point phase, from the entry point. */
INTERNAL void run_main_function(struct emitter *e);
/* All the functions that the entry point can call. */
INTERNAL void emit_functions(struct emitter *e);

#endif
