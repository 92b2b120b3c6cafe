/* Integers that are linear in the ids of a thread and its group, as most addresses are. */
#ifndef DXLIFT_LINEAR_FORM_H
#define DXLIFT_LINEAR_FORM_H

#include "scan/shader.h"

enum term {
    TERM_THREAD,                  /* x, y and z in the group. */
    TERM_GROUP = TERM_THREAD + 3, /* x, y and z of the group. */
    TERM_CONSTANT = TERM_GROUP + 3,
    TERM_COUNT
};

/* All zeros is a value of which nothing is known. */
struct linear_form {
    int64_t factors[TERM_COUNT];
    bool is_known;
};

/* The forms of the first `count` registers, by number and component. */
struct register_forms {
    const struct shader *shader;
    struct linear_form (*of)[4];
    uint32_t count;
};

/* a * factor + b. `factor` must be below 2^33. */
INTERNAL struct linear_form add_scaled(struct linear_form a, int64_t factor, struct linear_form b);

/* `component` is that after the swizzle. */
INTERNAL struct linear_form source_form(
        const struct register_forms *forms, const struct operand *source, unsigned component);

/* Follows an instruction that is not control flow. */
INTERNAL void update_forms(const struct register_forms *forms, const struct inst *inst);
/* `set` has a component mask for each register. */
INTERNAL void forget_forms(const struct register_forms *forms, const uint8_t *set);

static inline bool is_constant_form(const struct linear_form *form)
{
    int64_t any = 0;

    for (unsigned i = 0; i < TERM_CONSTANT; i++)
        any |= form->factors[i];
    return form->is_known && !any;
}

#endif
