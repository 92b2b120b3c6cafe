/* The facts that `info` prints, each into an open section. */
#ifndef DXLIFT_PROGRAM_DESCRIBE_H
#define DXLIFT_PROGRAM_DESCRIBE_H

#include "document.h"

void describe_shader(struct document *d, const struct dxlift_reflection *shader);
void describe_root_signature(struct document *d, const struct dxlift_root_signature *signature);

/* The members that a shader's resources and a table's ranges share. */
void describe_registers(struct document *d, uint32_t resource_class, uint32_t space,
        uint32_t first_register, uint32_t count);

#endif
