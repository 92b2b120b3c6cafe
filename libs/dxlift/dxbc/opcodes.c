#include "dxbc/opcodes.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

const struct opcode_info *opcode_info(unsigned opcode)
{
    static const struct opcode_info table[OPCODE_LIMIT] = {
#define OP(name, code, mnemonic, dst, src, stages, class, detail)                                  \
    [code] = {dst src, sizeof(dst) - 1, sizeof(dst src) - 1, STAGES_##stages, CLASS_##class,       \
            detail},
#include "dxbc/opcodes.def"
#undef OP
    };

    return &table[opcode];
}

const char *opcode_name(unsigned opcode)
{
    static const char *const names[OPCODE_LIMIT] = {
#define OP(name, code, mnemonic, dst, src, stages, class, detail) [code] = (mnemonic),
#include "dxbc/opcodes.def"
#undef OP
    };

    return names[opcode] ? names[opcode] : "";
}
