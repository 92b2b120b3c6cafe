/* The opcode table; opcodes.def explains its columns. */
#ifndef DXLIFT_OPCODES_H
#define DXLIFT_OPCODES_H

#include "base/base.h"

enum opcode {
#define OP(name, code, mnemonic, dst, src, stages, class, detail) OP_##name = (code),
#include "dxbc/opcodes.def"
#undef OP
    OPCODE_LIMIT
};

enum opcode_class {
    CLASS_UNKNOWN,
    CLASS_DECLARE,
    CLASS_SECTION, /* Starts a subroutine or a hull phase. */
    CLASS_NOTHING,

    /* Control flow. */
    CLASS_IF,
    CLASS_ELSE,
    CLASS_LOOP,
    CLASS_SWITCH,
    CLASS_CASE,
    CLASS_END,
    CLASS_BREAK,
    CLASS_CONTINUE,
    CLASS_RETURN,

    /* Other effects. */
    CLASS_CALL,
    CLASS_DISCARD,
    CLASS_EMIT,
    CLASS_SYNC,
    CLASS_STORE,
    CLASS_STORE_TYPED,
    CLASS_ATOMIC,
    CLASS_COUNTER,

    /* From here on, an instruction does nothing but write registers. */
    CLASS_MOVE,
    CLASS_SELECT,
    CLASS_SWAP,
    CLASS_UNARY,
    CLASS_BINARY,
    CLASS_MATH,
    CLASS_COMPARE,
    CLASS_MAD,
    CLASS_DOT,
    CLASS_FRACTION,
    CLASS_RECIPROCAL,
    CLASS_SINCOS,
    CLASS_DERIVATIVE,
    CLASS_ADD,
    CLASS_INTEGER_MAD,
    CLASS_MULTIPLY,
    CLASS_DIVIDE,
    CLASS_CARRY,
    CLASS_LOGIC,
    CLASS_NOT,
    CLASS_SHIFT,
    CLASS_BIT_FIELD,
    CLASS_FIRST_BIT,
    CLASS_MSAD,
    CLASS_TO_INTEGER,
    CLASS_TO_HALF,
    CLASS_FROM_HALF,
    CLASS_DOUBLE,
    CLASS_DOUBLE_MATH,
    CLASS_DOUBLE_COMPARE,
    CLASS_DOUBLE_MOVE,
    CLASS_TO_DOUBLE,
    CLASS_FROM_DOUBLE,
    CLASS_SAMPLE,
    CLASS_LOD,
    CLASS_FETCH,
    CLASS_SIZE,
    CLASS_BUFFER_SIZE,
    CLASS_SAMPLE_INFO,
    CLASS_SAMPLE_POS,
    CLASS_CHECK_ACCESS,
    CLASS_LOAD,
    CLASS_EVALUATE,
};

/* The detail of CLASS_SAMPLE. */
enum sample_flag {
    SAMPLE_GATHER = 1 << 0,
    SAMPLE_OFFSET = 1 << 1,
    SAMPLE_COMPARE = 1 << 2,
    SAMPLE_BIAS = 1 << 3,
    SAMPLE_LEVEL = 1 << 4,
    SAMPLE_LEVEL_ZERO = 1 << 5,
    SAMPLE_GRADIENTS = 1 << 6,
    SAMPLE_CLAMP = 1 << 7,
};

enum stage_set {
    STAGES_PS = 1 << DXLIFT_STAGE_PIXEL,
    STAGES_VS = 1 << DXLIFT_STAGE_VERTEX,
    STAGES_GS = 1 << DXLIFT_STAGE_GEOMETRY,
    STAGES_HS = 1 << DXLIFT_STAGE_HULL,
    STAGES_DS = 1 << DXLIFT_STAGE_DOMAIN,
    STAGES_CS = 1 << DXLIFT_STAGE_COMPUTE,
    STAGES_TESS = STAGES_HS | STAGES_DS,
    STAGES_GRAPHICS = STAGES_PS | STAGES_VS | STAGES_GS | STAGES_TESS,
    STAGES_ALL = STAGES_GRAPHICS | STAGES_CS,
};

/* What follows from the other columns. The first three matter to a discarded pixel. */
enum opcode_trait {
    TRAIT_DERIVATIVE = 1 << 0,
    TRAIT_DISCARD = 1 << 1,
    TRAIT_ATOMIC_RESULT = 1 << 2,
    TRAIT_LONG_START = 1 << 3, /* A length or a call site may follow the first token. */
    TRAIT_SIMPLE = 1 << 4,     /* It only writes one register, and involves no doubles. */
};

struct opcode_info {
    char operands[9]; /* The destinations' letters, then the sources'. */
    uint8_t traits;
    uint8_t dst_count;
    uint8_t operand_count;
    uint8_t stages;
    uint8_t class;
    uint16_t detail;
};

/* `opcode` must be below 256. Unassigned codes have CLASS_UNKNOWN and an empty name. */
INTERNAL const struct opcode_info *opcode_info(unsigned opcode);
INTERNAL const char *opcode_name(unsigned opcode);

#endif
