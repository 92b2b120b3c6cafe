/* Joins a builder's sections into one module. */
#ifndef DXLIFT_MODULE_H
#define DXLIFT_MODULE_H

#include "spirv/builder.h"

struct spv_entry_point {
    SpvExecutionModel model;
    SpvAddressingModel addressing;
    SpvMemoryModel memory;
    uint32_t function;
    const char *name;
};

/* Fails if the module is past one of SPIR-V's limits on ids. */
INTERNAL bool spv_check_ids(const struct spv *b);

/* The module's length in words, or 0 after reporting that it is past a limit of SPIR-V. */
INTERNAL size_t spv_module_size(const struct spv *b, const struct spv_entry_point *entry);
INTERNAL void spv_module_write(
        const struct spv *b, const struct spv_entry_point *entry, uint32_t *words);

#endif
