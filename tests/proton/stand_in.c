#include "stand_in.h"

#include <string.h>

struct stand_in stand_in;

static int note_call(const char *function, void *blob, void *converter)
{
    stand_in.calls++;
    stand_in.last_function = function;
    stand_in.last_handle = blob ? blob : converter;
    if (blob && !strcmp(function, "parse_dxil_blob"))
        *(void **)blob = &stand_in.blob;
    else if (converter && !strcmp(function, "create_converter"))
        *(void **)converter = &stand_in.converter;
    return stand_in.result;
}

/* One body serves every row: a function's parameter of either name hides the null pointer here. */
static void *const blob = NULL, *const converter = NULL;
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define RETURN_void (void)
#define RETURN_int return
#define RETURN_uint32_t return (uint32_t)
#define FUNCTION(name, result, ...)                                                                \
    result dxil_spv_##name(__VA_ARGS__)                                                            \
    {                                                                                              \
        RETURN_##result note_call(#name, blob, converter);                                         \
    }
#include "functions.def"
