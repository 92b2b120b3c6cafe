#define _POSIX_C_SOURCE 200809L
#include "values.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arguments.h"

enum {
    MAX_VALUES = 1 << 20
};

static uint64_t bits_of_double(double number)
{
    uint64_t bits;

    memcpy(&bits, &number, sizeof(bits));
    return bits;
}

static bool is_made_of(const char *text, const char *characters)
{
    return *text && !text[strspn(text, characters)];
}

static bool holds_words(const struct format *format)
{
    return format->bits == 32 && format_is_integer(format);
}

static struct value exact_value(struct test *t, const char *text, const struct format *format)
{
    uint32_t bits = parse_number(t, text), mask = UINT32_MAX >> (32 - format->bits);
    bool negative = text[0] == '-' && bits;

    if (negative ? ~bits > mask >> 1 : bits > mask)
        fail(t, "%s does not fit a channel of %s", text, format->name);
    return (struct value){.kind = VALUE_EXACT, .bits = bits & mask, .format = format};
}

static struct value double_value(struct test *t, const char *text, const struct format *format)
{
    double number = parse_real(t, format_text(t, "%.*s", (int)strlen(text) - 1, text));

    if (!holds_words(format))
        fail(t, "the double %s does not fit %s", text, format->name);
    return (struct value){
            .kind = VALUE_DOUBLE, .bits = (uint32_t)bits_of_double(number), .number = number};
}

static struct value number_value(struct test *t, const char *text, const struct format *format)
{
    struct value value = {.kind = VALUE_NUMBER, .number = parse_real(t, text), .format = format};

    if (holds_words(format))
        value.format = format_find("r32_float");
    if (format_is_integer(value.format))
        fail(t, "%s is not an integer, which %s needs", text, format->name);
    /* Rounding by way of a double could be off by one bit. */
    value.bits = channel_encode(
            value.format, value.format->bits == 32 ? strtof(text, NULL) : value.number);
    return value;
}

static struct value single_value(struct test *t, const char *text, const struct format *format)
{
    bool is_hex = !strncasecmp(text, "0x", 2) && is_made_of(text + 2, "0123456789abcdefABCDEF");
    bool is_integer = is_made_of(text + (text[0] == '-' || text[0] == '+'), "0123456789");

    if (!strcmp(text, "_"))
        return (struct value){.kind = VALUE_ANY};
    if (is_hex || (is_integer && format_is_integer(format)))
        return exact_value(t, text, format);
    if (strlen(text) > 1 && tolower((unsigned char)text[strlen(text) - 1]) == 'l')
        return double_value(t, text, format);
    return number_value(t, text, format);
}

static struct value value_with_alternatives(
        struct test *t, const char *text, const struct format *format)
{
    struct value first = {0}, *last = &first;

    for (const char *rest = text;;) {
        int length = (int)strcspn(rest, "|");
        struct value *next;

        *last = single_value(t, format_text(t, "%.*s", length, rest), format);
        if ((last->kind == VALUE_DOUBLE) != (first.kind == VALUE_DOUBLE))
            fail(t, "'%s' mixes doubles with other values", text);
        if (!rest[length])
            break;
        rest += length + 1;
        last->alternative = next = allocate(t, sizeof(*next));
        last = next;
    }
    first.text = text;
    first.line = t->line;
    return first;
}

static void append(struct test *t, struct values *values, struct value value)
{
    size_t count = values->count;

    if (count == MAX_VALUES)
        fail(t, "there are more than %d values", MAX_VALUES);
    /* The capacity is the power of two that the count has reached. */
    if (!(count & (count - 1))) {
        struct value *larger = allocate(t, (count ? 2 * count : 1) * sizeof(value));

        if (count)
            memcpy(larger, values->items, count * sizeof(value));
        values->items = larger;
    }
    values->items[values->count++] = value;
    if (value.kind == VALUE_DOUBLE)
        append(t, values,
                (struct value){.kind = VALUE_SECOND_HALF,
                        .bits = (uint32_t)(bits_of_double(value.number) >> 32)});
}

static void append_range(struct test *t, struct values *values, char *text, char *dots)
{
    int64_t next, last;

    *dots = 0;
    next = (int32_t)parse_number(t, text);
    last = (int32_t)parse_number(t, dots + 2);
    for (int step = next < last ? 1 : -1; next != last + step; next += step)
        append(t, values,
                value_with_alternatives(t, format_text(t, "%" PRId64, next), values->format));
}

static void append_word(struct test *t, struct values *values, const struct word *word)
{
    char *text = format_text(t, "%s", word->text);
    char *star = strchr(text, '*'), *dots = strstr(text, "..");
    struct value value;
    uint32_t times = 1;

    t->line = word->line;
    if (dots) {
        append_range(t, values, text, dots);
        return;
    }
    if (star) {
        *star = 0;
        times = parse_number(t, star + 1);
    }
    value = value_with_alternatives(t, text, values->format);
    while (times--)
        append(t, values, value);
}

struct values take_values(struct test *t, const struct format *format)
{
    struct command *command = &t->command;
    struct values values = {.format = format ? format : format_find("r32_uint")};

    if (!command->values)
        return values;
    for (size_t i = 0; i < command->value_count; i++)
        append_word(t, &values, &command->values[i]);
    t->line = command->lines->number;
    if (!values.count)
        fail(t, "there are no values after '='");
    if (values.count % values.format->channels)
        fail(t, "%zu values are not a whole number of %s texels", values.count,
                values.format->name);
    command->values = NULL;
    return values;
}

struct values take_required_values(struct test *t, const struct format *format)
{
    if (!t->command.values)
        fail(t, "'%s' needs values, after an '=' with spaces around it", t->command.name);
    return take_values(t, format);
}

void store_value(struct test *t, const struct values *values, size_t from, void *texels, size_t to)
{
    const struct value *value = &values->items[from];

    if (value->kind == VALUE_ANY || value->alternative)
        fail(t, "'%s' is only for probes", value->text);
    channel_store(values->format, texels, to, value->bits);
}

static double load_double(const struct format *format, const void *texels, size_t index)
{
    uint64_t bits = channel_load(format, texels, index)
            | (uint64_t)channel_load(format, texels, index + 1) << 32;
    double number;

    memcpy(&number, &bits, sizeof(number));
    return number;
}

/* Maps a float's bits to integers in the same order, with both zeros at 0. */
static int64_t float_rank(uint64_t bits, unsigned width)
{
    uint64_t sign = UINT64_C(1) << (width - 1);

    return bits & sign ? -(int64_t)(bits - sign) : (int64_t)bits;
}

static int64_t channel_rank(const struct format *format, uint32_t bits)
{
    if (format->type == CHANNEL_FLOAT)
        return float_rank(bits, format->bits);
    if (format->type == CHANNEL_SNORM && bits >> (format->bits - 1))
        return (int64_t)bits - (INT64_C(1) << format->bits);
    return bits;
}

static bool is_near(double expected, double actual, int64_t expected_rank, int64_t actual_rank,
        struct tolerance tolerance)
{
    uint64_t steps = expected_rank < actual_rank ? (uint64_t)actual_rank - (uint64_t)expected_rank
                                                 : (uint64_t)expected_rank - (uint64_t)actual_rank;

    if (isnan(expected) || isnan(actual))
        return isnan(expected) && isnan(actual);
    return (tolerance.ulp && steps <= tolerance.ulp && !isinf(expected) && !isinf(actual))
            || (tolerance.absolute > 0 && fabs(expected - actual) <= tolerance.absolute);
}

static bool double_matches(double expected, double actual, struct tolerance tolerance)
{
    uint64_t wanted = bits_of_double(expected), found = bits_of_double(actual);

    return wanted == found
            || is_near(expected, actual, float_rank(wanted, 64), float_rank(found, 64), tolerance);
}

static bool matches_one(const struct value *value, const struct format *format, const void *texels,
        size_t index, struct tolerance tolerance)
{
    uint32_t bits = channel_load(format, texels, index);

    switch (value->kind) {
    case VALUE_EXACT:
        return bits == value->bits;
    case VALUE_NUMBER:
        return bits == value->bits
                || is_near(value->number, channel_decode(value->format, bits),
                        channel_rank(value->format, value->bits), channel_rank(value->format, bits),
                        tolerance);
    case VALUE_DOUBLE:
        return double_matches(value->number, load_double(format, texels, index), tolerance);
    default:
        return true;
    }
}

bool value_matches(const struct value *value, const struct format *format, const void *texels,
        size_t index, struct tolerance tolerance)
{
    while (value && !matches_one(value, format, texels, index, tolerance))
        value = value->alternative;
    return value != NULL;
}

const char *describe_actual(struct test *t, const struct value *value, const struct format *format,
        const void *texels, size_t index)
{
    uint32_t bits = channel_load(format, texels, index);
    int digits = (int)format->bits / 4;
    struct format shown;

    if (value->kind == VALUE_DOUBLE) {
        double number = load_double(format, texels, index);

        return format_text(t, "%.17gl (0x%016" PRIx64 ")", number, bits_of_double(number));
    }
    shown = *value->format;
    if (shown.type == CHANNEL_UINT && value->text[0] == '-')
        shown.type = CHANNEL_SINT;
    return format_text(t, "%.*g (0x%0*" PRIx32 ")", format_is_integer(&shown) ? 10 : 9,
            channel_decode(&shown, bits), digits, bits);
}
