/* The least of a host, for tests/packaging to link with the installed flags on other systems. */
#include "stand_in.h"

int run_converter(void *converter);

int run_converter(void *converter)
{
    return dxil_spv_converter_run(converter);
}
