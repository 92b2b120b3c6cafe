/* A shader's disassembly, split into instructions and operands. The tool reads shaders this way so
 * that it shares no analysis with the translator that it checks. */
#ifndef DXLIFT_COMPARE_LISTING_H
#define DXLIFT_COMPARE_LISTING_H

#include "harness/gpu.h"

enum {
    MAX_OPERANDS = 10
};

/* A part of the listing's text. */
struct span {
    const char *start;
    int length;
};

struct operand {
    struct span text; /* With its modifiers. */
    char file[28];    /* In lower case: "r", "cb", "l", "vthreadid". */
    uint32_t number;
    /* The last index in brackets is `offset` plus this component of a temp, or DXLIFT_NONE. */
    uint32_t offset;
    uint32_t relative; /* 4 * register + component */
    uint8_t mask;
    uint8_t swizzle[4];
    uint32_t literal[4];
};

/* Every line is one, so that the text can be put together again. */
struct instruction {
    struct span line;
    char opcode[40]; /* Without "_sat" and "_indexable"; empty for a comment or data. */
    struct operand operands[MAX_OPERANDS];
    unsigned operand_count;
};

struct listing {
    const char *text;
    uint32_t temp_count;
    size_t line_count;
};

/* The text lasts until gpu_reset(). */
bool listing_open(struct gpu *gpu, const void *dxbc, size_t size, struct listing *listing);

/* Reads the line at `*cursor`, which starts as a listing's text. Returns false at the end. */
bool read_instruction(const char **cursor, struct instruction *instruction);

/* Whether `word` is among `words`, each of which is followed by a space. */
bool is_among(const char *word, const char *words);

bool starts_with(const char *text, const char *prefix);

#endif
