/* libdxlift-proton as one translation unit, whose only global names are the wrappers. */
#define DXLIFT_ADAPTER_UNITY

/* First, since it chooses what the system's headers declare. */
#include "adapter/system.c"

#include "adapter/report.c"

#include "bindings.c"
#include "converter.c"
#include "library.c"
#include "options.c"
#include "parse.c"
#include "run.c"
#include "setup.c"
#include "varyings.c"
