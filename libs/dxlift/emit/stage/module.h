/* From a scanned shader to a finished module. */
#ifndef DXLIFT_EMIT_MODULE_H
#define DXLIFT_EMIT_MODULE_H

#include "scan/shader.h"

/* `options` must have been checked. On success `module` owns one block from the arena's allocator.
 */
INTERNAL bool emit_module(const struct shader *shader, const struct dxlift_options *options,
        struct arena *arena, struct dxlift_module *module);

#endif
