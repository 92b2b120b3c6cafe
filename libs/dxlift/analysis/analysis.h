/* Facts about a scanned shader that no option affects. Analyses reject nothing: only memory can
 * fail. */
#ifndef DXLIFT_ANALYSIS_H
#define DXLIFT_ANALYSIS_H

#include "scan/shader.h"

INTERNAL bool analyse_shader(struct shader *shader, struct arena *arena);

#endif
