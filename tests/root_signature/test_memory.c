/* Every allocation of every call fails in turn, and nothing may be left behind. */
#include "example.h"
#include "suite.h"
#include "support/counting_allocator.h"

enum call {
    PARSE,
    SERIALIZE,
    CONVERT,
    LAYOUT,
    CALL_COUNT
};

static enum dxlift_result make_call(enum call call, const struct dxlift_root_signature *input,
        const struct dxlift_options *options)
{
    struct dxlift_blob *container = must_serialize(input), *blob = NULL;
    struct dxlift_root_signature *signature = NULL;
    struct dxlift_root_layout *layout = NULL;
    enum dxlift_result result;

    if (call == PARSE)
        result = dxlift_root_signature_parse(
                container->data, container->size, options, &signature, NULL);
    else if (call == SERIALIZE)
        result = dxlift_root_signature_serialize(input, options, &blob, NULL);
    else if (call == CONVERT)
        result = dxlift_root_signature_convert(
                input, DXLIFT_ROOT_VERSION_1_0, options, &signature, NULL);
    else
        result = dxlift_root_signature_layout(input, 0, options, &layout, NULL);
    ck_assert_int_eq(result == DXLIFT_OK, signature || blob || layout);
    dxlift_free(signature);
    dxlift_free(blob);
    dxlift_free(layout);
    dxlift_free(container);
    return result;
}

START_TEST(each_allocation_may_fail)
{
    struct dxlift_root_range ranges[200]; /* Enough for validation to need memory of its own. */
    struct example example;
    enum dxlift_result result = DXLIFT_ERROR_OUT_OF_MEMORY;

    example_init(&example);
    for (uint32_t i = 0; i < COUNT(ranges); i++)
        ranges[i] = (struct dxlift_root_range){.count = 1, .space = i + 1};
    example.parameters[TABLE].ranges = ranges;
    example.parameters[TABLE].range_count = COUNT(ranges);

    for (size_t failing = 1; result != DXLIFT_OK; failing++) {
        struct allocation_counts counts = {.failing_call = failing};
        struct dxlift_options options = {.allocator = counting_allocator(&counts)};

        result = make_call(_i, &example.signature, &options);
        ck_assert_uint_gt(counts.calls, 0);
        ck_assert_int_eq(result, counts.calls >= failing ? DXLIFT_ERROR_OUT_OF_MEMORY : DXLIFT_OK);
        ck_assert_uint_eq(counts.held, 0);
    }
}
END_TEST

START_TEST(the_memory_limit_holds)
{
    struct dxlift_options options = {.memory_limit = 100};
    struct example example;

    example_init(&example);
    ck_assert_int_eq(make_call(_i, &example.signature, &options), DXLIFT_ERROR_OUT_OF_MEMORY);
    options.memory_limit = 2000;
    ck_assert_int_eq(make_call(_i, &example.signature, &options), DXLIFT_OK);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("root signature memory");
    TCase *tests = tcase_create("memory");

    tcase_add_loop_test(tests, each_allocation_may_fail, 0, CALL_COUNT);
    tcase_add_loop_test(tests, the_memory_limit_holds, 0, CALL_COUNT);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
