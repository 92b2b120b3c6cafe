/* Parsers for the values of options; struct option says how they are called. */
#ifndef DXLIFT_PROGRAM_VALUES_H
#define DXLIFT_PROGRAM_VALUES_H

#include "document.h"

/* Whether the `length` characters at `text` are exactly `word`. */
bool is_word(const char *text, size_t length, const char *word);

/* The bit that `name_of` gives this name, or 0. */
uint64_t bit_named(const char *text, size_t length, const char *(*name_of)(uint64_t bit));

/* These read exactly `length` characters, and say whether they could. */
bool read_decimal(const char *text, size_t length, uint32_t *number);
bool read_name(const char *text, size_t length, struct name_table table, uint32_t *value);

const char *parse_flag(const char *text, void *flag);
const char *parse_string(const char *text, void *string);
const char *parse_number(const char *text, void *number);
const char *parse_count(const char *text, void *count);
const char *parse_positive_float(const char *text, void *number);
const char *parse_target(const char *text, void *target);
const char *parse_without(const char *text, void *options);
const char *parse_with(const char *text, void *options);
const char *parse_layout(const char *text, void *flags);
const char *parse_parameter(const char *text, void *parameter);
const char *parse_word_parameter(const char *text, void *parameter);
const char *parse_tess_factor(const char *text, void *settings);
const char *parse_slot(const char *text, void *slot);
const char *parse_push_buffer(const char *text, void *options);
const char *parse_primitive(const char *text, void *primitive);
const char *parse_strides(const char *text, void *strides);
const char *parse_stream(const char *text, void *stream);
const char *parse_swizzle(const char *text, void *swizzles);
const char *parse_registers(const char *text, void *mask);

#endif
