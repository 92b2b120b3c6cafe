/* How text maps to tokens: what the parser and the printer must agree on. */
#ifndef DXLIFT_TEXT_SYNTAX_H
#define DXLIFT_TEXT_SYNTAX_H

#include "common/keywords.h"
#include "dxbc/decode.h"

/* ---- Operands ---- */

/* The low four bits of an operand token. */
enum selection {
    SELECTION_NONE = 0,
    SELECTION_SCALAR = 1,
    SELECTION_MASK = 2,
    SELECTION_SWIZZLE = 6,
    SELECTION_COMPONENT = 10,
};

/* What a register's name stands for when no components follow it. */
enum register_shape {
    SHAPE_VECTOR,   /* All four components. */
    SHAPE_RESOURCE, /* The same, but none in a declaration or an atomic. */
    SHAPE_SCALAR,   /* Its one component. */
    SHAPE_ID,       /* The same, but none in a declaration. */
    SHAPE_NAME,     /* No components. */
};

struct register_syntax {
    const char *name;
    enum register_shape shape;
};

/* `type` must be below OPERAND_TYPE_LIMIT. */
INTERNAL const struct register_syntax *register_syntax(unsigned type);

/* An operand's role is its letter in opcodes.def. These are the ones without an opcode's row. */
enum {
    ROLE_DECLARED = 'x',
    ROLE_INDEX = 's',
    ROLE_MESSAGE_ARGUMENT = 'm',
};

/* Whether components are written as a mask; other roles take a swizzle. */
static inline bool role_takes_mask(char role)
{
    return role == ROLE_DECLARED || (role >= 'A' && role <= 'Z');
}

/* ---- Instructions ---- */

#define BIT_EXTENDED 0x80000000u

enum extension_type {
    EXTENSION_OFFSETS = 1,
    EXTENSION_DIMENSION = 2,
    EXTENSION_RETURN_TYPE = 3,
};

enum {
    LENGTH_SHIFT = 24,
    MAX_SHORT_LENGTH = 127, /* In tokens; what the opcode token can state. */
    OFFSETS_SHIFT = 9,
    DIMENSION_SHIFT = 6,
    STRIDE_SHIFT = 11,
    STRIDE_BITS = 12,
    RETURN_TYPE_SHIFT = 6,
};

/* Gives the suffixes that only this opcode takes, if there are any. */
INTERNAL bool opcode_flag_set(unsigned opcode, enum keyword_set *set);

/* Whether the opcode takes _z or _nz. */
INTERNAL bool opcode_has_test(unsigned opcode);

/* FXC ends a few instructions with a token that means nothing and that its listings do not show.
 * Writing the same token lets a listing assemble to exactly its binary. */
INTERNAL bool fxc_padding(unsigned opcode, unsigned first_source_type, uint32_t offsets,
        uint32_t dimension, uint32_t *padding);

/* ---- Declarations ---- */

/* What follows a declaration's mnemonic: text that stands for itself, and fields, each of which is
 * '%' and a letter. The letters are these, and those that control_field() knows. */
enum declaration_field {
    FIELD_OPERAND = 'o',
    FIELD_NUMBER = 'n',        /* One word. */
    FIELD_FLOAT = 'f',         /* One word. */
    FIELD_SYSTEM_VALUE = 'v',  /* One word. */
    FIELD_TYPED_OPERAND = 'r', /* A return type and an operand, stored the other way round. */
    FIELD_BUFFER_SIZE = 'z',   /* One word, after a register range only. */
    FIELD_SPACE = 's',         /* One word, after a register range only. */
    FIELD_BODIES = 'b',        /* The rest of a function table. */
    FIELD_TABLES = 't',        /* The rest of an interface. */
    FIELD_SUFFIXES = 'x',      /* The flags of opcode_flag_set(). */
    FIELD_GLOBAL_FLAGS = 'g',
    FIELD_SAMPLE_COUNT = 'm',
    FIELD_CONTROL_POINTS = 'c',
};

enum {
    SAMPLE_COUNT_SHIFT = 16,
    SAMPLE_COUNT_BITS = 7,
    CONTROL_POINT_BITS = 6,
    INTERPOLATION_MODE_CONSTANT = 1,
    INTERPOLATION_MODE_LINEAR = 2,
};

/* A named value at TOKEN_CONTROL_SHIFT in the opcode token. */
struct control_field {
    char letter;
    enum keyword_set set;
    unsigned bits;
};

/* `opcode` must be a declaration's, other than OP_CUSTOMDATA. */
INTERNAL const char *declaration_layout(unsigned opcode);
INTERNAL const struct control_field *control_field(char letter);

/* ---- Messages ---- */

/* The words of printf and errorf, after the length. Operands and then the string follow. */
enum message_word {
    MESSAGE_ID,
    MESSAGE_FORMAT,
    MESSAGE_STRING_LENGTH,
    MESSAGE_OPERAND_COUNT,
    MESSAGE_OPERAND_WORDS,
    MESSAGE_HEADER_WORDS
};

enum {
    MESSAGE_ID_PRINTF = 0x200102,
    MESSAGE_ID_ERRORF = 0x200103,
    MESSAGE_FORMAT_PRINTF = 1,
};

/* The characters that a backslash and a letter stand for, and those letters. */
#define ESCAPED_CHARACTERS "\a\b\f\n\r\t\v\\"
#define ESCAPE_LETTERS "abfnrtv\\"

/* ---- Signatures ---- */

enum signature_kind {
    SIGNATURE_INPUT,
    SIGNATURE_OUTPUT,
    SIGNATURE_PATCH,
    SIGNATURE_KINDS
};

/* An element that has no register number, such as the depth output. */
struct special_element {
    const char *register_name; /* In a signature table. */
    const char *semantic;
    enum operand_type operand;
    enum dxlift_system_value system_value;
    enum dxlift_component_type type;
};

/* NULL past the last one. */
INTERNAL const struct special_element *special_element(size_t index);
/* NULL for a register with a number. */
INTERNAL const struct special_element *special_element_of_operand(uint32_t type);

/* As declarations number them: from rendertarget_array_index to sampleIndex. */
static inline bool is_integer_system_value(uint32_t value)
{
    return value >= 4 && value <= 10;
}

/* Whether the chunk stores the components that are never written in place of those used. */
static inline bool signature_is_written(enum signature_kind kind, unsigned stage)
{
    return kind == SIGNATURE_OUTPUT || (kind == SIGNATURE_PATCH && stage == DXLIFT_STAGE_HULL);
}

static inline bool stage_has_patch_constants(unsigned stage)
{
    return stage == DXLIFT_STAGE_HULL || stage == DXLIFT_STAGE_DOMAIN;
}

/* The component type that goes with a D3D_MIN_PRECISION. */
INTERNAL enum dxlift_component_type precision_type(uint32_t precision);

#endif
