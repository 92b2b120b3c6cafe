/* The contract of the public calls: arguments, ownership, names and messages. */
#include <stdio.h>

#include "expect.h"
#include "support/counting_allocator.h"

static const char shader_text[] = "ps_5_0\ndcl_constantbuffer cb3[1]\ndcl_output o0.xyzw\n"
                                  "mov o0, cb3[0]\nret\n";

START_TEST(version_is_that_of_the_header)
{
    char expected[32];

    snprintf(expected, sizeof(expected), "%d.%d.%d", DXLIFT_VERSION_MAJOR, DXLIFT_VERSION_MINOR,
            DXLIFT_VERSION_PATCH);
    ck_assert_str_eq(dxlift_version(), expected);
    ck_assert_uint_ne(dxlift_cache_version(), 0);
}
END_TEST

START_TEST(results_have_distinct_names)
{
    for (int i = DXLIFT_OK; i <= DXLIFT_ERROR_SYNTAX; i++) {
        for (int j = -1; j < i; j++)
            ck_assert_str_ne(dxlift_result_name(i), dxlift_result_name(j));
    }
    ck_assert_str_eq(dxlift_result_name(DXLIFT_ERROR_INVALID_SHADER), "invalid shader");
    ck_assert_str_eq(dxlift_result_name(1000), "unknown result");
}
END_TEST

START_TEST(only_single_known_bits_have_names)
{
    ck_assert_str_eq(dxlift_feature_name(DXLIFT_FEATURE_DEMOTE), "demote");
    ck_assert_str_eq(dxlift_feature_name(DXLIFT_FEATURE_DYNAMIC_INDEXING), "dynamic-indexing");
    ck_assert_str_eq(dxlift_switch_name(DXLIFT_SWITCH_SKIP_CHECKSUM), "skip-checksum");
    ck_assert_str_eq(dxlift_switch_name(DXLIFT_SWITCH_NO_SHARED_CLEAR), "no-shared-clear");
    ck_assert(!dxlift_feature_name(0) && !dxlift_feature_name(3));
    ck_assert(!dxlift_switch_name(0) && !dxlift_switch_name(3));
    ck_assert(!dxlift_feature_name(UINT64_C(1) << 63) && !dxlift_switch_name(UINT64_C(1) << 63));
}
END_TEST

START_TEST(null_arguments_are_refused)
{
    struct bytes dxbc = assemble(shader_text);
    struct dxlift_shader *shader = parse_text(shader_text);
    struct dxlift_module module;
    struct dxlift_error error;

    ck_assert(dxlift_translate(dxbc.data, dxbc.size, NULL, NULL) == DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert(dxlift_shader_translate(shader, NULL, NULL) == DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert(dxlift_shader_translate(NULL, NULL, &module) == DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert_str_eq(module.message, "the shader is NULL");
    ck_assert(dxlift_shader_parse(dxbc.data, dxbc.size, NULL, NULL, &error)
            == DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert_str_eq(error.message, "the place for the shader is NULL");
    ck_assert_ptr_null(dxlift_shader_reflect(NULL));
    expect_refusal(&(struct bytes){NULL, 64}, NULL, DXLIFT_ERROR_INVALID_ARGUMENT, "is NULL");
    expect_refusal(&(struct bytes){NULL, 0}, NULL, DXLIFT_ERROR_INVALID_CONTAINER, "not a DXBC");
    dxlift_shader_free(shader);
    free(dxbc.data);
}
END_TEST

START_TEST(freeing_accepts_null_and_repeats)
{
    struct dxlift_module module = translate_text(shader_text, NULL);

    dxlift_module_free(&module);
    ck_assert(!module.code && !module.bindings && !module.capabilities);
    dxlift_module_free(&module);
    dxlift_module_free(NULL);
    dxlift_shader_free(NULL);
    dxlift_free(NULL);
}
END_TEST

START_TEST(code_is_the_one_block_of_a_module)
{
    struct allocation_counts counts = {0};
    struct dxlift_options options = {.allocator = counting_allocator(&counts)};
    struct dxlift_module module = translate_text(shader_text, &options);

    ck_assert_uint_ge(counts.held, module.size);
    options.allocator.release(&counts, module.code);
    ck_assert_uint_eq(counts.held, 0);
}
END_TEST

START_TEST(half_an_allocator_is_refused)
{
    struct allocation_counts counts = {0};
    struct dxlift_options options = {.allocator = counting_allocator(&counts)};
    struct bytes dxbc = assemble(shader_text);
    struct dxlift_shader *shader = parse_text(shader_text), *other;
    struct dxlift_module module;

    if (_i)
        options.allocator.allocate = NULL;
    else
        options.allocator.release = NULL;
    ck_assert(dxlift_translate(dxbc.data, dxbc.size, &options, &module)
            == DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert_ptr_nonnull(strstr(module.message, "an allocator needs both"));
    ck_assert(dxlift_shader_translate(shader, &options, &module) == DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert(dxlift_shader_parse(dxbc.data, dxbc.size, &options, &other, NULL)
            == DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert_uint_eq(counts.calls, 0);
    dxlift_shader_free(shader);
    free(dxbc.data);
}
END_TEST

START_TEST(memory_limit_is_named_when_reached)
{
    refuse_text(shader_text, &(struct dxlift_options){.memory_limit = 100},
            DXLIFT_ERROR_OUT_OF_MEMORY, "its limit of 100 bytes");
    expect_same_code(translate_text(shader_text, NULL),
            translate_text(shader_text, &(struct dxlift_options){.memory_limit = SIZE_MAX}));
}
END_TEST

START_TEST(parsed_shader_outlives_its_input_and_has_its_own_allocator)
{
    struct allocation_counts counts = {0};
    struct dxlift_options options = {.allocator = counting_allocator(&counts)};
    struct bytes dxbc = assemble(shader_text);
    struct dxlift_shader *shader;
    struct dxlift_module module;
    size_t calls;

    ck_assert(dxlift_shader_parse(dxbc.data, dxbc.size, &options, &shader, NULL) == DXLIFT_OK);
    memset(dxbc.data, 0xff, dxbc.size);
    calls = counts.calls;
    ck_assert(dxlift_shader_translate(shader, NULL, &module) == DXLIFT_OK);
    ck_assert_uint_eq(counts.calls, calls);
    ck_assert_str_eq(dxlift_shader_reflect(shader)->outputs.elements[0].semantic, "SV_Target");
    dxlift_shader_free(shader);
    ck_assert_uint_eq(counts.held, 0);
    expect_same_code(module, translate_text(shader_text, NULL));
    free(dxbc.data);
}
END_TEST

START_TEST(error_names_the_instruction_and_its_offset)
{
    struct bytes dxbc = assemble("vs_5_0\nnop\nendif\n");
    struct dxlift_shader *shader = (void *)&dxbc;
    struct dxlift_error error;
    char expected[DXLIFT_MESSAGE_SIZE];

    ck_assert(dxlift_shader_parse(dxbc.data, dxbc.size, NULL, &shader, &error)
            == DXLIFT_ERROR_INVALID_SHADER);
    ck_assert_ptr_null(shader);
    ck_assert_uint_eq(read_u32(dxbc.data + error.offset), 0x01000015);
    snprintf(expected, sizeof(expected),
            "endif: it does not match the innermost if, loop or switch (at byte %zu)",
            error.offset);
    ck_assert_str_eq(error.message, expected);
    ck_assert_uint_eq(
            expect_refusal(&dxbc, NULL, DXLIFT_ERROR_INVALID_SHADER, expected), error.offset);
    ck_assert(dxlift_shader_parse(dxbc.data, dxbc.size, NULL, &shader, NULL)
            == DXLIFT_ERROR_INVALID_SHADER);
    free(dxbc.data);
}
END_TEST

START_TEST(message_escapes_the_bytes_of_a_semantic)
{
    refuse_text("// Input signature:\n// A\\x1b\\x0a\\xff 0 x 32 NONE float\nvs_5_0\n", NULL,
            DXLIFT_ERROR_INVALID_SHADER, "semantic A\\x1b\\x0a\\xff,");
}
END_TEST

START_TEST(target_selects_the_version)
{
    static const uint32_t versions[] = {0x10300, 0x10000, 0x10300, 0x10500, 0x10600, 0x10600};
    struct dxlift_module module =
            translate_text(shader_text, &(struct dxlift_options){.target = _i});

    ck_assert_uint_eq(module.code[1], versions[_i]);
    ck_assert_uint_eq(module.stage, DXLIFT_STAGE_PIXEL);
    dxlift_module_free(&module);
}
END_TEST

/* Each length leaves the name's last word differently filled. */
START_TEST(entry_point_takes_the_given_name)
{
    const char *name = &"abcde"[_i];
    struct dxlift_module module =
            translate_text(shader_text, &(struct dxlift_options){.entry_point = name});
    uint8_t start[8] = {0};

    memcpy(start, name, strlen(name) + 1);
    ck_assert_uint_eq(
            COUNT(&module, SpvOpEntryPoint, SpvExecutionModelFragment, ANY, read_u32(start)), 1);
    dxlift_module_free(&module);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("api");
    TCase *tests = tcase_create("api");

    tcase_add_test(tests, version_is_that_of_the_header);
    tcase_add_test(tests, results_have_distinct_names);
    tcase_add_test(tests, only_single_known_bits_have_names);
    tcase_add_test(tests, null_arguments_are_refused);
    tcase_add_test(tests, freeing_accepts_null_and_repeats);
    tcase_add_test(tests, code_is_the_one_block_of_a_module);
    tcase_add_loop_test(tests, half_an_allocator_is_refused, 0, 2);
    tcase_add_test(tests, memory_limit_is_named_when_reached);
    tcase_add_test(tests, parsed_shader_outlives_its_input_and_has_its_own_allocator);
    tcase_add_test(tests, error_names_the_instruction_and_its_offset);
    tcase_add_test(tests, message_escapes_the_bytes_of_a_semantic);
    tcase_add_loop_test(tests, target_selects_the_version, 0, DXLIFT_TARGET_VULKAN_1_4 + 1);
    tcase_add_loop_test(tests, entry_point_takes_the_given_name, 0, 5);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
