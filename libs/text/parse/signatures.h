/* The assembler's signatures: read from tables or derived from declarations, then stored. */
#ifndef DXLIFT_TEXT_SIGNATURES_H
#define DXLIFT_TEXT_SIGNATURES_H

#include "parse/parser.h"
#include "parse/usage.h"

struct element {
    struct dxlift_signature_element fields; /* `used_mask` has the components read or written. */
    bool used_mask_is_raw;                  /* Unless this says to store it as it is. */
};

struct element_list {
    struct buffer elements;
    bool has_table;
};

/* A statement that bears on the signatures. Derivation says where its register belongs. */
struct noted_statement {
    struct statement statement;
    enum signature_kind kind; /* SIGNATURE_KINDS for none. */
    uint32_t stream;
};

struct signatures {
    struct element_list lists[SIGNATURE_KINDS];

    /* The table that the next comment line may belong to, or NULL. */
    struct element_list *open_table;
    bool table_has_heading;
    bool table_may_end;

    struct element_list *open_section; /* Likewise for the next .param line. */

    struct buffer statements; /* Of struct noted_statement. */
};

static inline struct element *list_elements(const struct element_list *list)
{
    return (struct element *)(void *)list->elements.data;
}

static inline size_t list_count(const struct element_list *list)
{
    return list->elements.size / sizeof(struct element);
}

static inline struct noted_statement *noted_statements(const struct signatures *signatures)
{
    return (struct noted_statement *)(void *)signatures->statements.data;
}

static inline size_t noted_count(const struct signatures *signatures)
{
    return signatures->statements.size / sizeof(struct noted_statement);
}

/* signature_table.c */
/* Reads a line that is empty or a comment, with the cursor after any "//". */
INTERNAL bool read_table_line(
        struct signatures *signatures, struct lexer *lexer, struct warnings *warnings);
/* Fails at `at` if the list has a table already. */
INTERNAL bool claim_for_table(struct element_list *list, struct lexer *lexer, const char *at);
/* Copies the name that ends at `end`. */
INTERNAL bool take_semantic(
        struct lexer *lexer, const char *end, struct arena *arena, const char **semantic);
INTERNAL bool expect_table_system_value(struct lexer *lexer, uint32_t *value);

/* signature_section.c */
/* Reads a line that starts with '.'. */
INTERNAL bool read_section_line(struct signatures *signatures, struct lexer *lexer);

/* derive.c */
INTERNAL void note_statement(struct signatures *signatures, const struct statement *statement);
/* Fills each list that has no table. */
INTERNAL bool derive_signatures(struct signatures *signatures, unsigned stage, struct lexer *lexer);

/* signature_check.c */
INTERNAL void check_signature_types(
        const struct signatures *signatures, const struct usage *usage, struct warnings *warnings);

/* signature_chunk.c */
/* Fills up to SIGNATURE_KINDS chunks, in FXC's order and forms, and returns their number. */
INTERNAL uint32_t make_signature_chunks(const struct signatures *signatures, uint32_t version,
        bool min_precision, struct chunk *chunks);

#endif
