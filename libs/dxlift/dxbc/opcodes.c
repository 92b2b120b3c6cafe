#include "dxbc/opcodes.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

/* Sampling needs derivatives in just the forms that only a pixel shader may use. */
#define TRAITS(code, dst_count, stages, class)                                                     \
    (((class) >= CLASS_MOVE && (dst_count) == 1                                                    \
                             && ((class) < CLASS_DOUBLE || (class) > CLASS_FROM_DOUBLE)            \
                     ? TRAIT_SIMPLE                                                                \
                     : 0)                                                                          \
            | ((class) == CLASS_DISCARD ? TRAIT_DISCARD                                            \
                            : (stages) == STAGES_PS && (class) != CLASS_DECLARE                    \
                                    && (class) != CLASS_EVALUATE                                   \
                            ? TRAIT_DERIVATIVE                                                     \
                            : (class) == CLASS_COUNTER                                             \
                                    || ((class) == CLASS_ATOMIC && (dst_count) == 2)               \
                            ? TRAIT_ATOMIC_RESULT                                                  \
                            : (code) == OP_CUSTOMDATA || (code) == OP_FCALL                        \
                                    || ((code) >= OP_DCL_FUNCTION_BODY                             \
                                            && (code) <= OP_DCL_INTERFACE)                         \
                            ? TRAIT_LONG_START                                                     \
                            : 0))

HOT_INLINE const struct opcode_info *opcode_info(unsigned opcode)
{
    static const struct opcode_info table[256] = {
#define OP(name, code, mnemonic, dst, src, stages, class, detail)                                  \
    [code] = {dst src, TRAITS(code, sizeof(dst) - 1, STAGES_##stages, CLASS_##class),              \
            sizeof(dst) - 1, sizeof(dst src) - 1, STAGES_##stages, CLASS_##class, detail},
#include "dxbc/opcodes.def"
#undef OP
    };

    return &table[opcode];
}

const char *opcode_name(unsigned opcode)
{
    static const char *const names[256] = {
#define OP(name, code, mnemonic, dst, src, stages, class, detail) [code] = (mnemonic),
#include "dxbc/opcodes.def"
#undef OP
    };

    return names[opcode] ? names[opcode] : "";
}
