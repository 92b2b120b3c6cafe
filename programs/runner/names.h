/* Names such as t3:space1 and rt0, and the resources that they stand for. */
#ifndef DXLIFT_RUNNER_NAMES_H
#define DXLIFT_RUNNER_NAMES_H

#include "test.h"

struct name parse_name(struct test *t, const char *text);
struct name take_name(struct test *t);
/* The number of a name that must be of one kind, such as NAME_TARGET. */
uint32_t take_index(struct test *t, enum name_kind kind);
const char *spell_name(struct test *t, struct name name);

/* NULL if there is none. */
const struct resource *find_resource(struct test *t, struct name name);
/* Fails if there is none. */
const struct view *resource_view(struct test *t, struct name name);

/* Replaces any resource of that name. */
struct resource *define_resource(struct test *t, struct name name, struct view view);
void remove_resource(struct test *t, struct name name);

#endif
