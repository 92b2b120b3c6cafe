/* Prints nested facts to standard output, as JSON or as indented text. */
#ifndef DXLIFT_PROGRAM_DOCUMENT_H
#define DXLIFT_PROGRAM_DOCUMENT_H

#include <stdbool.h>

#include "report.h"

enum {
    MAX_DOCUMENT_DEPTH = 8
};

enum nesting {
    NEST_SECTION, /* An object with one member per line. */
    NEST_ROWS,    /* A list of NEST_ROW. */
    NEST_ROW,     /* An object on one line. */
    NEST_VALUES,  /* A list of strings or numbers on one line. */
};

struct document {
    bool json;
    int depth;
    struct level {
        enum nesting nesting;
        bool empty;
    } levels[MAX_DOCUMENT_DEPTH];
};

/* Names for the values of an enum, or for the bits of a mask. Entries may be NULL. */
struct name_table {
    const char *const *names;
    size_t count;
};

#define NAMES(array) ((struct name_table){array, ARRAY_SIZE(array)})

/* `key` is NULL for the outermost section and inside a list. */
void put_open(struct document *d, const char *key, enum nesting nesting);
void put_close(struct document *d);

/* `text` may hold any bytes. In JSON each becomes the code point of the same number. */
void put_string(struct document *d, const char *key, const char *text);
void put_number(struct document *d, const char *key, uint32_t number);
void put_bool(struct document *d, const char *key, bool value);

/* JSON gets null for NaN and the infinities. */
void put_float(struct document *d, const char *key, float number);

/* For a number whose highest value means something else, which text spells as `word`. JSON gets
 * null. */
void put_number_or(struct document *d, const char *key, uint32_t number, const char *word);

/* A value or a bit with no name is given as a string that holds its number. */
void put_enum(struct document *d, const char *key, uint32_t value, struct name_table table);
void put_flags(struct document *d, const char *key, uint32_t flags, struct name_table table);

/* For features and warnings, which the library names. */
void put_bits(
        struct document *d, const char *key, uint64_t bits, const char *(*name_of)(uint64_t bit));

#endif
