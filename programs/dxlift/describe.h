/* The facts that `info` and `compile --json` print, each into an open section. */
#ifndef DXLIFT_PROGRAM_DESCRIBE_H
#define DXLIFT_PROGRAM_DESCRIBE_H

#include "document.h"
#include "support/file.h"

void describe_shader(struct document *d, const struct dxlift_reflection *shader);
void describe_root_signature(struct document *d, const struct dxlift_root_signature *signature);

void describe_signature(
        struct document *d, const char *key, const struct dxlift_signature *signature);
void describe_linkage(struct document *d, const struct dxlift_class_linkage *linkage);
void put_mask(struct document *d, const char *key, unsigned mask);
void put_primitive(struct document *d, const char *key, uint32_t primitive);

/* A whole JSON object, for the module that `dxbc` gave with these options. */
void print_module(const struct dxlift_module *module, const struct bytes *dxbc,
        const struct dxlift_options *options);

/* The members that a shader's resources and a table's ranges share. */
void describe_registers(struct document *d, uint32_t resource_class, uint32_t space,
        uint32_t first_register, uint32_t count);

#endif
