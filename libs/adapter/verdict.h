/* How an adapter has answered one call of its host. */
#ifndef DXLIFT_ADAPTER_VERDICT_H
#define DXLIFT_ADAPTER_VERDICT_H

#include <stdbool.h>

#include "dxlift.h"

/* An adapter that is linked statically is one translation unit, so that it adds no names of its own
 * to the host's. */
#ifdef DXLIFT_ADAPTER_UNITY
#define PRIVATE static
#else
#define PRIVATE
#endif

enum outcome {
    OUTCOME_SERVED,
    OUTCOME_FAILED,
    OUTCOME_FOREIGN,   /* Not DXBC for Vulkan, so never dxlift's job. */
    OUTCOME_FORWARDED, /* DXBC for Vulkan, with state that dxlift does not model. */
    OUTCOME_COUNT
};

struct verdict {
    enum outcome outcome;
    int result; /* The host's code for a call that was served or has failed. */
    char reason[DXLIFT_MESSAGE_SIZE]; /* Of one that was not served. */
};

#endif
