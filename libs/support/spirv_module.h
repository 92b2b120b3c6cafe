/* Reading a valid SPIR-V module, whichever translator made it. */
#ifndef DXLIFT_SUPPORT_SPIRV_MODULE_H
#define DXLIFT_SUPPORT_SPIRV_MODULE_H

#include <spirv/unified1/spirv.h>
#include <stdbool.h>

#include "dxlift.h"

/* An instruction is a pointer to its first word. */
struct spirv_module {
    const uint32_t *first;
    const uint32_t *end;
    const uint32_t **definitions; /* By id. */
    uint32_t *types;              /* By id; 0 for one that is no value. */
    uint32_t bound;               /* Above every id. */
    uint32_t version;             /* As in the header: 0x10300 is 1.3. */
};

struct spirv_descriptor {
    uint32_t set;
    uint32_t binding;
    uint32_t type;  /* enum dxlift_descriptor_type */
    uint32_t count; /* Or DXLIFT_UNBOUNDED. */
    SpvImageFormat image_format;
};

static inline SpvOp spirv_opcode(const uint32_t *instruction)
{
    return (SpvOp)(instruction[0] & SpvOpCodeMask);
}

static inline const uint32_t *spirv_next(const uint32_t *instruction)
{
    return instruction + (instruction[0] >> SpvWordCountShift);
}

/* `code` must outlast the module. Ends the process if memory runs out. */
struct spirv_module spirv_module_open(const uint32_t *code, size_t size);
void spirv_module_close(struct spirv_module *module);

/* The OpDecorate that gives `id` this decoration, or NULL. */
const uint32_t *spirv_decoration(
        const struct spirv_module *module, uint32_t id, SpvDecoration decoration);

/* Whether the instruction is a variable that takes a descriptor, and if so, which. */
bool spirv_descriptor_of(const struct spirv_module *module, const uint32_t *instruction,
        struct spirv_descriptor *descriptor);

#endif
