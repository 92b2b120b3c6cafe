/* Decoded instructions to text. None of this fails: what the syntax cannot express comes out as the
 * nearest thing that it can, and disassemble.c notices. */
#ifndef DXLIFT_TEXT_PRINTER_H
#define DXLIFT_TEXT_PRINTER_H

#include "common/decimal.h"
#include "common/syntax.h"

struct printer {
    struct buffer text;
    const struct program *program;
};

enum value_style {
    STYLE_INTEGER,
    STYLE_FLOAT,
    STYLE_UNTYPED, /* Whichever the bits look like. */
};

/* operand.c */
INTERNAL void print_value(struct buffer *text, uint32_t bits, enum value_style style);
INTERNAL void print_mask(struct buffer *text, unsigned mask);
/* `precision` is the one that the instruction converts the operand to. */
INTERNAL void print_operand(
        struct printer *p, const struct operand *operand, char role, unsigned precision);

static inline unsigned operand_precision(const struct operand *operand)
{
    return operand->modifiers >> MODIFIER_PRECISION_SHIFT;
}

/* A declaration's three indices are a name and a range of registers. */
static inline bool declares_range(const struct operand *operand)
{
    return operand->index_count == 3;
}

/* instruction.c */
INTERNAL void print_instruction(struct printer *p, const struct inst *inst);
INTERNAL void print_flag_suffixes(struct buffer *text, const struct inst *inst);
INTERNAL void print_return_type(struct buffer *text, uint32_t types);

/* declaration.c */
INTERNAL void print_declaration(struct printer *p, const struct inst *inst);

/* data.c */
INTERNAL void print_custom_data(struct printer *p, const struct inst *inst);
INTERNAL void print_words(struct buffer *text, const uint8_t *words, size_t count);

/* signature_table.c */
INTERNAL bool print_signatures(struct printer *p, const struct container *container);

#endif
