#include "dxbc/opcodes.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

enum {
#define CLASS(name, kind, detail, emitter, forms) KIND_OF_##name = (kind),
#include "dxbc/classes.def"
#undef CLASS
};

#define IS_SIMPLE(kind, dst_count)                                                                 \
    (((kind) & (TRAIT_PURE | TRAIT_DOUBLE)) == TRAIT_PURE && (dst_count) == 1)
#define SAMPLES_IMPLICITLY(class, detail) ((class) == CLASS_SAMPLE && (detail)&SAMPLE_IMPLICIT)
#define HAS_ATOMIC_RESULT(class, dst_count)                                                        \
    ((class) == CLASS_COUNTER || ((class) == CLASS_ATOMIC && (dst_count) == 2))
#define HAS_LONG_START(code)                                                                       \
    ((code) == OP_CUSTOMDATA || (code) == OP_FCALL || (code) == OP_DCL_FUNCTION_BODY               \
            || (code) == OP_DCL_FUNCTION_TABLE || (code) == OP_DCL_INTERFACE)

#define TRAITS(code, dst_count, class, kind, detail)                                               \
    ((kind) | TRAIT_SIMPLE * IS_SIMPLE(kind, dst_count)                                            \
            | TRAIT_DERIVATIVE * SAMPLES_IMPLICITLY(class, detail)                                 \
            | TRAIT_ATOMIC_RESULT * HAS_ATOMIC_RESULT(class, dst_count)                            \
            | TRAIT_LONG_START * HAS_LONG_START(code))

HOT_INLINE const struct opcode_info *opcode_info(unsigned opcode)
{
    static const struct opcode_info table[256] = {
#define OP(name, code, mnemonic, dst, src, stages, class, detail)                                  \
    [code] = {dst src, sizeof(dst) - 1, sizeof(dst src) - 1, STAGES_##stages, CLASS_##class,       \
            TRAITS(code, sizeof(dst) - 1, CLASS_##class, KIND_OF_##class, detail), detail},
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

HOT_INLINE const struct letter_info *letter_info(char letter)
{
    static const struct letter_info table[128] = {
#define LETTER(letter, role, type, extent)                                                         \
    [letter] = {ROLE_##role, HOLDS_##type, READS_##extent,                                         \
            LETTER_ACCESS(HOLDS_##type, READS_##extent)},
#include "dxbc/letters.def"
#undef LETTER
    };

    return &table[(unsigned char)letter];
}
