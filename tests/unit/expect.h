/* What the unit tests ask of a translation. Each function fails the running test by itself. */
#ifndef DXLIFT_UNIT_EXPECT_H
#define DXLIFT_UNIT_EXPECT_H

#include <stdlib.h>

#include "assemble.h"
#include "base/base.h"
#include "suite.h"
#include "support/spirv_module.h"

/* As an operand in a pattern: any word. */
#define ANY 0xfffffffeu

/* `options` may be NULL. The module has passed spirv-val, and the caller frees it. */
struct dxlift_module expect_module(const struct bytes *dxbc, const struct dxlift_options *options);
struct dxlift_module translate_text(const char *text, const struct dxlift_options *options);

/* `message` is a part of the one expected. The first returns the fault's offset. */
size_t expect_refusal(const struct bytes *dxbc, const struct dxlift_options *options,
        enum dxlift_result expected, const char *message);
void refuse_text(const char *text, const struct dxlift_options *options,
        enum dxlift_result expected, const char *message);

/* Both of these free the modules. */
void expect_same_code(struct dxlift_module a, struct dxlift_module b);
void expect_other_code(struct dxlift_module a, struct dxlift_module b);

struct dxlift_shader *parse_text(const char *text);

/* Counts the instructions with this opcode whose operands start with the given words. */
#define COUNT(module, ...)                                                                         \
    count_instructions(module, (const uint32_t[]){__VA_ARGS__},                                    \
            sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))
unsigned count_instructions(
        const struct dxlift_module *module, const uint32_t *pattern, size_t length);

#endif
