/* The library's calls in one form, so that each can be put under each condition. */
#ifndef DXLIFT_LIMITS_CALLS_H
#define DXLIFT_LIMITS_CALLS_H

#include <stdbool.h>

#include "dxlift_text.h"

enum call {
    CALL_TRANSLATE,
    CALL_PARSE,
    CALL_SHADER_TRANSLATE,
    CALL_DISASSEMBLE,
    CALL_ASSEMBLE,
    CALL_COUNT
};

extern const char *const call_names[CALL_COUNT];

/* What a call gave, after all of it was released. */
struct answer {
    enum dxlift_result result;
    uint64_t hash;   /* Of the output. */
    bool consistent; /* It had an output and no message, or a message and no output. */
};

/* One shader in the form that each call takes, and what each gives in ordinary conditions. */
struct input {
    const uint8_t *dxbc;
    size_t size;
    struct dxlift_shader *shader;
    struct dxlift_text_result text;
    struct answer usual[CALL_COUNT];
};

/* `dxbc` must outlast the input. False if a call fails, after saying why. */
bool input_init(struct input *input, const char *name, const void *dxbc, size_t size);
void input_free(struct input *input);

struct answer make_call(
        const struct input *input, enum call call, const struct dxlift_options *given);
bool is_usual(const struct input *input, enum call call, struct answer answer);

#endif
