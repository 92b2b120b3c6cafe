/* The assembler's signatures: read from tables or derived from declarations, then stored. */
#ifndef DXLIFT_TEXT_SIGNATURES_H
#define DXLIFT_TEXT_SIGNATURES_H

#include "parse/parser.h"

struct element {
    struct dxlift_signature_element fields; /* `used_mask` has the components read or written. */
    bool used_mask_is_raw;                  /* Unless this says to store it as it is. */
};

struct element_list {
    struct buffer elements;
    bool has_table;
};

struct signatures {
    struct element_list lists[SIGNATURE_KINDS];

    /* The table that the next comment line may belong to, or NULL. */
    struct element_list *open_table;
    bool table_has_heading;
    bool table_may_end;

    struct buffer statements; /* Those that derivation reads. */
};

static inline struct element *list_elements(const struct element_list *list)
{
    return (struct element *)(void *)list->elements.data;
}

static inline size_t list_count(const struct element_list *list)
{
    return list->elements.size / sizeof(struct element);
}

/* signature_table.c */
/* Reads a line that is empty or a comment, with the cursor after any "//". */
INTERNAL bool read_table_line(struct signatures *signatures, struct lexer *lexer);

/* derive.c */
INTERNAL void note_statement(struct signatures *signatures, const struct statement *statement);
/* Fills each list that has no table. */
INTERNAL bool derive_signatures(struct signatures *signatures, unsigned stage, struct lexer *lexer);

/* signature_chunk.c */
/* Fills up to SIGNATURE_KINDS chunks, in FXC's order and forms, and returns their number. */
INTERNAL uint32_t make_signature_chunks(const struct signatures *signatures, uint32_t version,
        bool min_precision, struct chunk *chunks);

#endif
