/* The whole library as one translation unit; base/base.h says why. */
#define DXLIFT_UNITY

#include "base/arena.c"
#include "base/diag.c"

#include "dxbc/checksum.c"
#include "dxbc/container.c"
#include "dxbc/decode.c"
#include "dxbc/opcodes.c"
#include "dxbc/signature.c"

#include "root/convert.c"
#include "root/layout.c"
#include "root/overlap.c"
#include "root/parse.c"
#include "root/serialize.c"
#include "root/structure.c"
#include "root/validate.c"

#include "names.c"
