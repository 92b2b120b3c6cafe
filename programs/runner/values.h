/* The values after a command's '=': as contents, and as what a probe expects. */
#ifndef DXLIFT_RUNNER_VALUES_H
#define DXLIFT_RUNNER_VALUES_H

#include "test.h"

enum value_kind {
    VALUE_EXACT,       /* An integer or a bit pattern. */
    VALUE_NUMBER,      /* A float or a normalised channel. */
    VALUE_DOUBLE,      /* It also covers the next channel... */
    VALUE_SECOND_HALF, /* ...which is this. */
    VALUE_ANY
};

/* One channel. */
struct value {
    enum value_kind kind;
    uint32_t bits;
    double number;
    const struct format *format; /* In which `bits` stand for `number`. */
    const char *text;
    unsigned line;
    const struct value *alternative;
};

struct values {
    const struct format *format;
    struct value *items;
    size_t count;
};

struct tolerance {
    uint32_t ulp;
    double absolute;
};

/* `format` may be NULL for untyped words. The list is empty if the command has no '='. */
struct values take_values(struct test *t, const struct format *format);
struct values take_required_values(struct test *t, const struct format *format);

/* Stores value `from` as channel `to` of `texels`. */
void store_value(struct test *t, const struct values *values, size_t from, void *texels, size_t to);

/* These compare and print channel `index` of `texels`, read in the manner of `value`. */
bool value_matches(const struct value *value, const struct format *format, const void *texels,
        size_t index, struct tolerance tolerance);
const char *describe_actual(struct test *t, const struct value *value, const struct format *format,
        const void *texels, size_t index);

#endif
