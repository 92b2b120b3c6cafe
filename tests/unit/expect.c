#include "expect.h"

#include "support/counting_allocator.h"
#include "support/validate.h"

struct dxlift_module expect_module(const struct bytes *dxbc, const struct dxlift_options *options)
{
    struct validation validation;
    struct dxlift_module module;
    enum dxlift_result result = dxlift_translate(dxbc->data, dxbc->size, options, &module);

    ck_assert_msg(result == DXLIFT_OK, "%s: %s", dxlift_result_name(result), module.message);
    ck_assert_str_eq(module.message, "");
    ck_assert_msg(validate_spirv(module.code, module.size,
                          options ? options->target : DXLIFT_TARGET_DEFAULT, &validation),
            "%s", validation.message);
    return module;
}

struct dxlift_module translate_text(const char *text, const struct dxlift_options *options)
{
    struct bytes dxbc = assemble(text);
    struct dxlift_module module = expect_module(&dxbc, options);

    free(dxbc.data);
    return module;
}

size_t expect_refusal(const struct bytes *dxbc, const struct dxlift_options *options,
        enum dxlift_result expected, const char *message)
{
    struct dxlift_options counted = options ? *options : (struct dxlift_options){0};
    struct allocation_counts counts = {0};
    struct dxlift_module module;
    enum dxlift_result result;

    counted.allocator = counting_allocator(&counts);
    result = dxlift_translate(dxbc->data, dxbc->size, &counted, &module);
    ck_assert_msg(result == expected && strstr(module.message, message),
            "expected %s, \"%s\", but got %s, \"%s\"", dxlift_result_name(expected), message,
            dxlift_result_name(result), module.message);
    ck_assert(!module.code && !module.size && !module.binding_count);
    ck_assert_uint_le(module.offset, dxbc->size);
    ck_assert_uint_eq(counts.held, 0);
    return module.offset;
}

void refuse_text(const char *text, const struct dxlift_options *options,
        enum dxlift_result expected, const char *message)
{
    struct bytes dxbc = assemble(text);

    expect_refusal(&dxbc, options, expected, message);
    free(dxbc.data);
}

static bool compare_and_free(struct dxlift_module *a, struct dxlift_module *b)
{
    bool same = a->size == b->size && !memcmp(a->code, b->code, a->size);

    dxlift_module_free(a);
    dxlift_module_free(b);
    return same;
}

void expect_same_code(struct dxlift_module a, struct dxlift_module b)
{
    ck_assert_msg(compare_and_free(&a, &b), "the modules differ");
}

void expect_other_code(struct dxlift_module a, struct dxlift_module b)
{
    ck_assert_msg(!compare_and_free(&a, &b), "the modules are the same");
}

struct dxlift_shader *parse_text(const char *text)
{
    struct bytes dxbc = assemble(text);
    struct dxlift_shader *shader;
    struct dxlift_error error;

    ck_assert_msg(dxlift_shader_parse(dxbc.data, dxbc.size, NULL, &shader, &error) == DXLIFT_OK,
            "%s", error.message);
    free(dxbc.data);
    return shader;
}

static bool matches(const uint32_t *instruction, const uint32_t *pattern, size_t length)
{
    if (spirv_opcode(instruction) != pattern[0] || instruction + length > spirv_next(instruction))
        return false;
    for (size_t i = 1; i < length; i++) {
        if (pattern[i] != ANY && pattern[i] != instruction[i])
            return false;
    }
    return true;
}

unsigned count_instructions(
        const struct dxlift_module *module, const uint32_t *pattern, size_t length)
{
    struct spirv_module code = spirv_module_open(module->code, module->size);
    unsigned count = 0;

    for (const uint32_t *at = code.first; at < code.end; at = spirv_next(at))
        count += matches(at, pattern, length);
    spirv_module_close(&code);
    return count;
}
