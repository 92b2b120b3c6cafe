/* Streams and stream output, as locations and transform feedback decorations. */
#ifndef DXLIFT_XFB_H
#define DXLIFT_XFB_H

#include "emit/io/output.h"

/* In place of declare_outputs(), for a shader with stream output or with several streams. */
INTERNAL bool declare_streams(struct emitter *e);

#endif
