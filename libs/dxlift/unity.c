/* The whole library as one translation unit; base/base.h says why. */
#define DXLIFT_UNITY

#include "base/arena.c"
#include "base/diag.c"

#include "dxbc/checksum.c"
#include "dxbc/container.c"
#include "dxbc/decode.c"
#include "dxbc/opcodes.c"
#include "dxbc/signature.c"

#include "names.c"
