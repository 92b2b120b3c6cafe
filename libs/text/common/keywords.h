/* The names of enumerated values, for both reading and printing. */
#ifndef DXLIFT_TEXT_KEYWORDS_H
#define DXLIFT_TEXT_KEYWORDS_H

#include "common/buffer.h"

enum keyword_set {
    KEYWORDS_STAGE,
    KEYWORDS_DIMENSION,
    KEYWORDS_RETURN_TYPE,
    KEYWORDS_PRECISION,
    KEYWORDS_INTERPOLATION,
    KEYWORDS_SYSTEM_VALUE, /* As declarations number them. */
    KEYWORDS_SAMPLER_MODE,
    KEYWORDS_BUFFER_ACCESS,
    KEYWORDS_PRIMITIVE,
    KEYWORDS_TOPOLOGY,
    KEYWORDS_DOMAIN,
    KEYWORDS_PARTITIONING,
    KEYWORDS_TESS_OUTPUT,

    /* Flags, by the number of their bit in the opcode token. */
    KEYWORDS_GLOBAL_FLAG,
    KEYWORDS_UAV_FLAG,
    KEYWORDS_INTERFACE_FLAG,
    KEYWORDS_SYNC_FLAG,
    KEYWORDS_RESINFO_FLAG,
    KEYWORDS_SAMPLEINFO_FLAG,

    /* Signature tables. */
    KEYWORDS_TABLE_TITLE, /* enum signature_kind */
    KEYWORDS_TABLE_SYSTEM_VALUE,
    KEYWORDS_TABLE_TYPE,
};

struct keyword {
    const char *name;
    uint32_t value;
};

struct keywords {
    const char *const *names; /* By value; NULL for a value without a name. */
    uint32_t count;
    const char *what;              /* For error messages. */
    const struct keyword *aliases; /* Other tools' names, which are read but never printed. */
    uint32_t alias_count;
};

INTERNAL const struct keywords *keywords_of(enum keyword_set set);

/* NULL for a value without a name. */
INTERNAL const char *keyword_name(enum keyword_set set, uint32_t value);

/* Prints a value's name, or else its number. */
INTERNAL void buffer_add_keyword(struct buffer *buffer, enum keyword_set set, uint32_t value);

#endif
