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
#define CLASS(name, kind, detail, emitter, forms) CLASS_##name,
#include "dxbc/classes.def"
#undef CLASS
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
    SAMPLE_IMPLICIT = 1 << 8, /* The level comes from derivatives of the coordinates. */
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

enum opcode_trait {
    TRAIT_DERIVATIVE = 1 << 0, /* It reads the other pixels of its quad. */
    TRAIT_DISCARD = 1 << 1,
    TRAIT_ATOMIC_RESULT = 1 << 2,
    TRAIT_LONG_START = 1 << 3, /* A length or a call site may follow the first token. */
    TRAIT_SIMPLE = 1 << 4,     /* It is pure, has one result, and involves no doubles. */
    TRAIT_NO_CODE = 1 << 5,    /* It is not executed. */
    TRAIT_FLOW = 1 << 6,       /* It opens, closes or leaves a construct. */
    TRAIT_STRAIGHT = 1 << 7,   /* It does no more than read and write its operands. */
    TRAIT_PURE = 1 << 8,       /* Of those it writes only registers. */
    TRAIT_DOUBLE = 1 << 9,
};

/* The sets of traits that classes have. */
enum class_kind {
    KIND_NO_CODE = TRAIT_NO_CODE,
    KIND_FLOW = TRAIT_FLOW,
    KIND_EFFECT = 0,
    KIND_DISCARD = TRAIT_DISCARD,
    KIND_WRITES_MEMORY = TRAIT_STRAIGHT,
    KIND_PURE = TRAIT_STRAIGHT | TRAIT_PURE,
    KIND_DERIVATIVE = KIND_PURE | TRAIT_DERIVATIVE,
    KIND_DOUBLE = KIND_PURE | TRAIT_DOUBLE,
};

/* The columns of letters.def. */
enum operand_role {
    ROLE_NONE,
    ROLE_RESULT,
    ROLE_VALUE,
    ROLE_SRV,
    ROLE_UAV,
    ROLE_VIEW,     /* An SRV or a UAV. */
    ROLE_WRITABLE, /* A UAV or shared memory. */
    ROLE_READABLE, /* Any of the three. */
    ROLE_SAMPLER,
    ROLE_STREAM,
    ROLE_CALLEE,
    ROLE_SUBJECT,
};

enum operand_contents {
    HOLDS_ANY,
    HOLDS_FLOAT,
    HOLDS_INTEGER,
    HOLDS_DOUBLE,
    HOLDS_COUNT
};

/* Which components of a source are read, before its swizzle. */
enum operand_extent {
    READS_NOTHING,
    READS_PER_RESULT, /* Component n feeds component n of the results. */
    READS_SCALAR,
    READS_VECTOR, /* Those of vector_mask(). */
    READS_COUNT
};

struct letter_info {
    uint8_t role;
    uint8_t type;
    uint8_t extent;
    uint8_t access; /* LETTER_ACCESS() of the last two, for tables. */
};

#define LETTER_ACCESS(type, extent) ((extent)*HOLDS_COUNT + (type))

struct opcode_info {
    char operands[9]; /* The destinations' letters, then the sources'. */

    uint8_t dst_count;
    uint8_t operand_count;
    uint8_t stages;
    uint8_t class;
    uint16_t traits;
    uint16_t detail;
};

/* `opcode` must be below 256. Unassigned codes have CLASS_UNKNOWN and an empty name. */
INTERNAL const struct opcode_info *opcode_info(unsigned opcode);
INTERNAL const char *opcode_name(unsigned opcode);

INTERNAL const struct letter_info *letter_info(char letter);

static inline bool has_code(const struct opcode_info *info)
{
    return !(info->traits & TRAIT_NO_CODE);
}

static inline bool is_flow(const struct opcode_info *info)
{
    return info->traits & TRAIT_FLOW;
}

static inline bool is_straight(const struct opcode_info *info)
{
    return info->traits & TRAIT_STRAIGHT;
}

static inline bool is_pure(const struct opcode_info *info)
{
    return info->traits & TRAIT_PURE;
}

static inline bool is_double(const struct opcode_info *info)
{
    return info->traits & TRAIT_DOUBLE;
}

/* The components that a source with READS_VECTOR gives. */
static inline unsigned vector_mask(const struct opcode_info *info)
{
    return info->class == CLASS_DOT ? mask_of(info->detail & 7) : 15;
}

#endif
