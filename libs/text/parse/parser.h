/* Statements to program tokens. Each parse_*() appends to `tokens`, or reports a syntax error and
 * returns false. The tokens of a statement never depend on other statements. */
#ifndef DXLIFT_TEXT_PARSER_H
#define DXLIFT_TEXT_PARSER_H

#include "common/decimal.h"
#include "common/syntax.h"
#include "parse/lexer.h"
#include "parse/warnings.h"

/* Statements that are not named after an opcode; their numbers follow the opcodes'. */
enum pseudo_opcode {
    PSEUDO_IMMEDIATE_BUFFER = OPCODE_LIMIT,
    PSEUDO_PRINTF,
    PSEUDO_ERRORF,
    PSEUDO_DWORD,
    PSEUDO_UNDECIPHERABLE,
    STATEMENT_LIMIT
};

enum {
    MNEMONIC_SLOTS = 1024,
};

struct mnemonic_table {
    uint16_t slots[MNEMONIC_SLOTS]; /* One more than a mnemonic's number; 0 in a free slot. */
};

/* The register in an index such as [r0.x + 1]. */
struct relative_index {
    uint32_t type;
    uint32_t number;
    uint32_t component;
    bool is_present;
};

/* What is needed of an operand after its tokens are written. */
struct parsed_operand {
    uint32_t type;
    uint32_t first_index;
    uint32_t last_index;
    uint32_t mask;
    uint32_t swizzle;
    uint32_t values[4];   /* Of l(). */
    uint32_t value_count; /* How many of them were written. */
    uint32_t precision;
    uint32_t component_type; /* As in {uint}; 0 without one. */
    bool is_range;
    struct relative_index relative; /* The last, if there are several. */
};

/* The same for a statement. */
struct statement {
    const char *at;
    uint32_t opcode; /* Or an enum pseudo_opcode. */
    uint32_t controls;
    uint32_t system_value;
    uint32_t return_types;
    struct parsed_operand operand; /* A declaration's. */
};

struct parser {
    struct lexer lexer;
    struct buffer tokens;
    struct warnings warnings;
    struct mnemonic_table mnemonics;
    struct parsed_operand operands[MAX_OPERANDS + 1]; /* Of the last instruction. */
};

/* mnemonic.c */
INTERNAL void mnemonic_table_init(struct mnemonic_table *table);
/* Takes the longest mnemonic, and leaves its suffixes. */
INTERNAL bool expect_mnemonic(struct parser *p, uint32_t *opcode);

/* literal.c */
/* Values up to and including `closer`; `count` receives their number. */
INTERNAL bool parse_values(struct parser *p, char closer, bool doubles, uint32_t *count);
/* Whether the values from `at` on could also be read with a decimal comma. */
INTERNAL bool may_have_decimal_comma(const char *at, uint32_t count);
/* A number that is a float even without a point. */
INTERNAL bool parse_float(struct parser *p);

/* operand.c */
INTERNAL bool parse_operand(struct parser *p, char role, struct parsed_operand *operand);
INTERNAL bool expect_mask(struct lexer *lexer, uint32_t *mask);

/* declaration.c */
INTERNAL bool parse_declaration(struct parser *p, struct statement *statement);
/* The four types and the closing parenthesis. */
INTERNAL bool expect_return_type(struct lexer *lexer, uint32_t *types);

/* data.c: these write the whole statement, its first token included. */
INTERNAL bool parse_immediate_buffer(struct parser *p);
INTERNAL bool parse_message(struct parser *p, uint32_t id);
INTERNAL bool parse_custom_data(struct parser *p);
INTERNAL bool parse_undecipherable(struct parser *p);
INTERNAL bool parse_words(struct parser *p);

/* instruction.c */
/* Stops at the end of the statement's last line. */
INTERNAL bool parse_statement(struct parser *p, struct statement *statement);

#endif
