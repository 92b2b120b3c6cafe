/* What must hold for a module beyond validity. Each check returns NULL, or what is wrong. */
#ifndef DXLIFT_TESTS_CHECKS_H
#define DXLIFT_TESTS_CHECKS_H

#include "support/spirv_module.h"

/* An array of descriptors is the one composite type that may hold handles, and has no values. */
const char *find_handle_in_composite(const struct spirv_module *module);
const char *find_logical_pointer_in_bitcast(const struct spirv_module *module);

/* A capability or an extension that these do not know is a fault too. */
const char *find_unused_capability(const struct spirv_module *module);
const char *find_unused_extension(const struct spirv_module *module);

/* These compare what the library reports with the code. */
const char *find_misreported_capability(
        const struct spirv_module *module, const struct dxlift_module *report);
const char *find_misreported_feature(
        const struct spirv_module *module, const struct dxlift_module *report);
const char *find_misreported_binding(
        const struct spirv_module *module, const struct dxlift_module *report);

#endif
