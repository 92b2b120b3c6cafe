/* Program tokens to instructions. This checks the encoding only; the scan checks the meaning. */
#ifndef DXLIFT_DECODE_H
#define DXLIFT_DECODE_H

#include "base/arena.h"
#include "dxbc/container.h"
#include "dxbc/opcodes.h"
#include "dxbc/swizzle.h"

#define TOKEN_EXTENDED 0x80000000u

enum {
    MAX_INSTRUCTIONS = 1 << 21,
    MAX_INDEX_NESTING = 4, /* Of operands inside each other's indices. */
    MAX_OPERANDS = 8,
    NOT_SSA = 255,
};

enum operand_type {
    OPERAND_TEMP = 0,
    OPERAND_INPUT = 1,
    OPERAND_OUTPUT = 2,
    OPERAND_INDEXABLE_TEMP = 3,
    OPERAND_IMMEDIATE32 = 4,
    OPERAND_IMMEDIATE64 = 5,
    OPERAND_SAMPLER = 6,
    OPERAND_RESOURCE = 7,
    OPERAND_CONSTANT_BUFFER = 8,
    OPERAND_IMMEDIATE_BUFFER = 9,
    OPERAND_LABEL = 10,
    OPERAND_PRIMITIVE_ID = 11,
    OPERAND_DEPTH = 12,
    OPERAND_NULL = 13,
    OPERAND_RASTERIZER = 14,
    OPERAND_OUTPUT_COVERAGE = 15,
    OPERAND_STREAM = 16,
    OPERAND_FUNCTION_BODY = 17,
    OPERAND_FUNCTION_TABLE = 18,
    OPERAND_INTERFACE = 19,
    OPERAND_FUNCTION_INPUT = 20,
    OPERAND_FUNCTION_OUTPUT = 21,
    OPERAND_CONTROL_POINT_ID = 22,
    OPERAND_FORK_INSTANCE = 23,
    OPERAND_JOIN_INSTANCE = 24,
    OPERAND_INPUT_CONTROL_POINT = 25,
    OPERAND_OUTPUT_CONTROL_POINT = 26,
    OPERAND_PATCH_CONSTANT = 27,
    OPERAND_DOMAIN_POINT = 28,
    OPERAND_THIS = 29,
    OPERAND_UAV = 30,
    OPERAND_SHARED_MEMORY = 31,
    OPERAND_THREAD_ID = 32,
    OPERAND_GROUP_ID = 33,
    OPERAND_THREAD_IN_GROUP = 34,
    OPERAND_INPUT_COVERAGE = 35,
    OPERAND_THREAD_INDEX = 36,
    OPERAND_GS_INSTANCE = 37,
    OPERAND_DEPTH_GREATER_EQUAL = 38,
    OPERAND_DEPTH_LESS_EQUAL = 39,
    OPERAND_CYCLE_COUNTER = 40,
    OPERAND_STENCIL_REF = 41,
    OPERAND_INNER_COVERAGE = 42,
    OPERAND_TYPE_LIMIT
};

enum operand_modifier {
    MODIFIER_NEGATE = 1 << 0,
    MODIFIER_ABSOLUTE = 1 << 1,
    MODIFIER_NON_UNIFORM = 1 << 2,
    MODIFIER_PRECISION_SHIFT = 3, /* Three bits of D3D_MIN_PRECISION. */
};

/* Fields of an instruction's first token. */
enum {
    TOKEN_SATURATE = 1 << 13,
    TOKEN_TEST_NONZERO = 1 << 18,
    TOKEN_PRECISE_SHIFT = 19,
    TOKEN_CONTROL_SHIFT = 11,
};

/* Those of `sync`. */
enum {
    SYNC_THREADS = 1 << 11,
    SYNC_SHARED = 1 << 12,
    SYNC_UAV_GROUP = 1 << 13,
    SYNC_UAV_GLOBAL = 1 << 14,
};

enum {
    CUSTOM_DATA_IMMEDIATE_BUFFER = 3,
    CUSTOM_DATA_MESSAGE = 4,
};

struct operand;

/* The registers that are added to an operand's indices; NULL where an index is a plain number. */
struct relative_indices {
    struct operand *of[3];
};

struct operand {
    union {
        /* A literal's words; a one-component literal is replicated. */
        uint32_t literal[4];
        struct {
            uint32_t index[3];
            uint32_t index_count;
        };
    };
    struct relative_indices *relative; /* NULL if no index has one. */
    union {
        struct swizzled_mask selection;
        struct {
            uint8_t mask;
            uint8_t swizzle;
        };
    };
    uint8_t type;
    uint8_t modifiers;
    uint8_t form; /* For printing: the low 4 bits of the token. The scan does not keep it. */
    /* For the scan: the number of a register that may be an SSA value, or else NOT_SSA; and what
     * the operand names, as an index in one of its tables. */
    uint8_t ssa_index;
    uint16_t ref;
};

struct inst {
    struct operand *operands; /* Destinations first, as in opcode_info(). */
    uint32_t token;           /* The first token, which holds the controls. */
    uint32_t offset;          /* In bytes from the container's start. */
    union {
        /* Declarations and custom data: the words after the operand or the length. */
        struct {
            uint32_t offset;
            uint32_t count;
        } words;
        /* Others: their extended opcode tokens, 0 where absent. */
        struct {
            uint32_t sample_controls;
            uint32_t resource_dimension;
            uint32_t return_type;
        };
        uint32_t call_site; /* fcall */
        /* For the scan: the index of what control flow opens, closes or calls. */
        uint32_t construct;
        uint32_t function;
    };
    uint8_t opcode;
    /* For the scan: per destination, the components that are read later; and those of the first
     * destination that may be read as anything but a float. */
    uint8_t live[2];
    uint8_t read_as_bits;
};

struct program {
    const uint8_t *container;
    const uint8_t *first; /* The instructions' tokens. */
    const uint8_t *end;
    struct inst *insts;
    uint32_t count;
    uint32_t token_count;
    uint8_t stage;
    uint8_t major;
    uint8_t minor;
};

/* Fills all of `program`. */
INTERNAL bool decode_program(
        struct program *program, const struct container *container, struct arena *arena);

/* The steps of that, for a caller that keeps only some instructions. The first leaves the list of
 * instructions empty. */
INTERNAL bool decode_header(
        struct program *program, const struct container *container, struct diag *diag);
/* Checks the opcode and the length of an instruction. Returns its end, or NULL on failure. */
INTERNAL const uint8_t *measure_inst(
        const struct program *program, const uint8_t *at, struct diag *diag);
INTERNAL bool check_inst_count(const struct program *program, uint32_t count, struct diag *diag);
/* The end of an instruction that has been measured. */
INTERNAL const uint8_t *skip_inst(const uint8_t *at);
/* Fills `inst` but for what `operands` holds. Returns the place of its operands, or NULL. */
INTERNAL const uint8_t *decode_start(const struct program *program, const uint8_t *at,
        const uint8_t *end, struct inst *inst, struct operand *operands, struct arena *arena);
/* `end` is that of the instruction. Returns the operand's end, or NULL. */
INTERNAL const uint8_t *decode_operand(const struct program *program, const uint8_t *at,
        const uint8_t *end, struct operand *operand, struct arena *arena);
/* Those two for a whole instruction. `operands` must have room for as many as the opcode has. */
INTERNAL bool decode_inst(const struct program *program, const uint8_t *at, const uint8_t *end,
        struct inst *inst, struct operand *operands, struct arena *arena);

/* `i` must be below `inst->words.count`. */
static inline uint32_t inst_word(const struct program *program, const struct inst *inst, size_t i)
{
    return read_u32(program->container + inst->words.offset + 4 * i);
}

static inline struct operand *relative_index(const struct operand *operand, unsigned dimension)
{
    return operand->relative ? operand->relative->of[dimension] : NULL;
}

static inline bool is_marked_precise(const struct inst *inst)
{
    return bit_field(inst->token, TOKEN_PRECISE_SHIFT, 4) != 0;
}

/* The components of a destination, or of both. */
static inline unsigned computed_mask(const struct inst *inst)
{
    unsigned count = opcode_info(inst->opcode)->dst_count;

    return (count ? inst->operands[0].mask : 0u) | (count == 2 ? inst->operands[1].mask : 0u);
}

/* The components of a source, before its swizzle, that an instruction may read. */
static inline unsigned source_mask(const struct inst *inst, char letter)
{
    unsigned extent = letter_info(letter)->extent;

    if (extent == READS_PER_RESULT)
        return computed_mask(inst);
    return extent == READS_SCALAR ? 1 : vector_mask(opcode_info(inst->opcode));
}

#endif
