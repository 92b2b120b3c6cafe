/* Plays dxil-spirv: each function notes that it was called, and with which handle. */
#ifndef DXLIFT_TESTS_PROTON_STAND_IN_H
#define DXLIFT_TESTS_PROTON_STAND_IN_H

#include "abi.h"

#define FUNCTION(name, result, ...) result dxil_spv_##name(__VA_ARGS__);
#include "functions.def"

struct stand_in {
    int result; /* Of every function that has one. */
    unsigned calls;
    const char *last_function;
    const void *last_handle;
    /* Their addresses are the handles. */
    int blob;
    int converter;
};

extern struct stand_in stand_in;

#endif
