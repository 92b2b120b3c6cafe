/* The key of a translation in a shader cache. */
#ifndef DXLIFT_KEY_H
#define DXLIFT_KEY_H

#include "dxbc/container.h"

/* `library` stands for this release's code. `container` may be all zeros. */
INTERNAL bool make_key(uint64_t library, const struct container *container,
        const struct dxlift_options *options, struct dxlift_key *key, struct diag *diag);

#endif
