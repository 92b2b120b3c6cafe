/* Dot products. */
#ifndef DXLIFT_DOT_H
#define DXLIFT_DOT_H

#include "emit/emitter.h"

INTERNAL void emit_dot_functions(struct emitter *e);

#endif
