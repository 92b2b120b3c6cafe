/* The words of the current command. Whatever is missing or malformed fails the case. */
#ifndef DXLIFT_RUNNER_ARGUMENTS_H
#define DXLIFT_RUNNER_ARGUMENTS_H

#include "test.h"

/* Lists of choices end with NULL. An empty string holds a place and matches nothing. */
extern const char *const stage_names[];
extern const char *const target_names[];     /* By enum dxlift_target. */
extern const char *const comparison_names[]; /* By VkCompareOp. */
extern const char *const on_off[];

/* Makes `lines` the current command. Only `shader` keeps its indented lines as they are. */
void read_command(struct test *t, const struct line *lines, size_t count);

/* Fails on any argument, or any values, that nothing has taken. */
void end_arguments(struct test *t);

/* The next argument that is not KEY=VALUE, or NULL. */
const char *peek_word(struct test *t);
const char *take_word(struct test *t, const char *what);
bool take_flag(struct test *t, const char *flag);
/* Takes the next word only if it is one of the choices; otherwise returns -1. */
int take_optional_choice(struct test *t, const char *const *choices);
unsigned take_choice(struct test *t, const char *what, const char *const *choices);

/* These read KEY=VALUE. Without it, they return NULL or `fallback`. */
const char *key_text(struct test *t, const char *key);
const char *required_key(struct test *t, const char *key);
uint32_t key_number(struct test *t, const char *key, uint32_t fallback);
/* `word` stands for 0xffffffff. */
uint32_t key_number_or(struct test *t, const char *key, const char *word, uint32_t fallback);
double key_real(struct test *t, const char *key, double fallback);
unsigned key_choice(struct test *t, const char *key, const char *const *choices, unsigned fallback);
/* A list with commas, as the bits of its choices. */
uint32_t key_choices(struct test *t, const char *key, const char *const *choices);

/* A negative number gives its two's complement. */
uint32_t parse_number(struct test *t, const char *text);
double parse_real(struct test *t, const char *text);
/* Up to `most` numbers with `separator` between them. Returns how many there are. */
unsigned parse_numbers(
        struct test *t, const char *text, char separator, uint32_t *numbers, unsigned most);
struct dxlift_descriptor_slot parse_slot(struct test *t, const char *text);
unsigned parse_choice(struct test *t, const char *text, const char *const *choices);
/* One of x, y, z and w as 0 to 3, and several as a mask. */
unsigned parse_component(struct test *t, char letter);
unsigned parse_mask(struct test *t, const char *text);

/* These two return -1 and 0 if there is no such name. */
int find_choice(const char *text, const char *const *choices);
uint64_t find_bit(const char *text, const char *(*name_of)(uint64_t));

void update_number(struct test *t, const char *key, uint32_t *number);
uint32_t required_number(struct test *t, const char *key);

#endif
