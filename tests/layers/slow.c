#define DXLIFT_NO_FAST_PATHS
#define DXLIFT_API static
#include "unity.c"

#include "slow.h"

enum dxlift_result translate_slowly(const void *dxbc, size_t size,
        const struct dxlift_options *options, struct dxlift_module *module)
{
    return dxlift_translate(dxbc, size, options, module);
}
