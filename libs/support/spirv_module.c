#define SPV_ENABLE_UTILITY_CODE
#include "support/spirv_module.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    HEADER_WORDS = 5,
    IMAGE_IS_STORAGE = 2, /* As the Sampled operand of OpTypeImage. */
};

/* spirv.h has only an inline definition; this makes it an external one. */
extern inline void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

struct spirv_module spirv_module_open(const uint32_t *code, size_t size)
{
    struct spirv_module module = {.first = code + HEADER_WORDS,
            .end = code + size / 4,
            .definitions = calloc(code[3], sizeof(*module.definitions)),
            .types = calloc(code[3], sizeof(*module.types)),
            .bound = code[3],
            .version = code[1]};

    if (!module.definitions || !module.types) {
        perror("reading a SPIR-V module");
        abort();
    }
    for (const uint32_t *i = module.first; i < module.end; i = spirv_next(i)) {
        bool has_result, has_type;

        SpvHasResultAndType(spirv_opcode(i), &has_result, &has_type);
        if (has_result)
            module.definitions[i[has_type ? 2 : 1]] = i;
        if (has_type)
            module.types[i[2]] = i[1];
    }
    return module;
}

void spirv_module_close(struct spirv_module *module)
{
    free(module->definitions);
    free(module->types);
}

const uint32_t *spirv_decoration(
        const struct spirv_module *module, uint32_t id, SpvDecoration decoration)
{
    /* Decorations come before what they decorate. */
    for (const uint32_t *i = module->first; i < module->definitions[id]; i = spirv_next(i)) {
        if (spirv_opcode(i) == SpvOpDecorate && i[1] == id && i[2] == (uint32_t)decoration)
            return i;
    }
    return NULL;
}

static enum dxlift_descriptor_type descriptor_type(
        const struct spirv_module *module, uint32_t storage_class, const uint32_t *type)
{
    if (spirv_opcode(type) == SpvOpTypeSampler)
        return DXLIFT_DESCRIPTOR_SAMPLER;
    if (spirv_opcode(type) == SpvOpTypeImage && type[3] == SpvDimBuffer)
        return type[7] == IMAGE_IS_STORAGE ? DXLIFT_DESCRIPTOR_STORAGE_TEXEL_BUFFER
                                           : DXLIFT_DESCRIPTOR_UNIFORM_TEXEL_BUFFER;
    if (spirv_opcode(type) == SpvOpTypeImage)
        return type[7] == IMAGE_IS_STORAGE ? DXLIFT_DESCRIPTOR_STORAGE_IMAGE
                                           : DXLIFT_DESCRIPTOR_SAMPLED_IMAGE;
    if (storage_class == SpvStorageClassStorageBuffer
            || spirv_decoration(module, type[1], SpvDecorationBufferBlock))
        return DXLIFT_DESCRIPTOR_STORAGE_BUFFER;
    return DXLIFT_DESCRIPTOR_UNIFORM_BUFFER;
}

bool spirv_descriptor_of(const struct spirv_module *module, const uint32_t *instruction,
        struct spirv_descriptor *descriptor)
{
    const uint32_t *set, *binding, *type;

    if (spirv_opcode(instruction) != SpvOpVariable || instruction[3] == SpvStorageClassFunction)
        return false;
    set = spirv_decoration(module, instruction[2], SpvDecorationDescriptorSet);
    binding = spirv_decoration(module, instruction[2], SpvDecorationBinding);
    if (!set || !binding)
        return false;

    *descriptor = (struct spirv_descriptor){.set = set[3], .binding = binding[3], .count = 1};
    type = module->definitions[module->definitions[instruction[1]][3]];
    if (spirv_opcode(type) == SpvOpTypeArray || spirv_opcode(type) == SpvOpTypeRuntimeArray) {
        descriptor->count = spirv_opcode(type) == SpvOpTypeArray ? module->definitions[type[3]][3]
                                                                 : DXLIFT_UNBOUNDED;
        type = module->definitions[type[2]];
    }
    descriptor->type = descriptor_type(module, instruction[3], type);
    if (spirv_opcode(type) == SpvOpTypeImage)
        descriptor->image_format = (SpvImageFormat)type[8];
    return true;
}
