/* A second copy of the library, built without its fast paths. */
#ifndef DXLIFT_TESTS_SLOW_H
#define DXLIFT_TESTS_SLOW_H

#include "dxlift.h"

/* As dxlift_translate(). */
enum dxlift_result translate_slowly(const void *dxbc, size_t size,
        const struct dxlift_options *options, struct dxlift_module *module);

#endif
