/* Stream output, as transform feedback decorations. */
#ifndef DXLIFT_XFB_H
#define DXLIFT_XFB_H

#include "emit/io/output.h"

INTERNAL bool declare_stream_output(struct emitter *e);

#endif
