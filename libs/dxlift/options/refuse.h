/* What the checks of options share. */
#ifndef DXLIFT_REFUSE_H
#define DXLIFT_REFUSE_H

#include "base/diag.h"

enum {
    MAX_PUSH_SIZE = 65536
};

#define REFUSE(...) diag_fail(diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0, __VA_ARGS__)

#endif
