#include "example.h"
#include "suite.h"

START_TEST(going_up_spells_out_volatility)
{
    struct example example;
    struct dxlift_root_signature *s;

    example_init(&example);
    example.signature.version = DXLIFT_ROOT_VERSION_1_0;
    s = must_convert(&example.signature, _i);
    ck_assert_uint_eq(s->version, _i);
    for (size_t i = 0; i < COUNT(example.ranges); i++)
        ck_assert_uint_eq(s->parameters[TABLE].ranges[i].flags, 0x3);
    ck_assert_uint_eq(s->parameters[SAMPLER_TABLE].ranges[0].flags, 0x1);
    ck_assert_uint_eq(s->parameters[CONSTANTS].flags, 0);
    for (size_t i = ROOT_CBV; i <= ROOT_UAV; i++)
        ck_assert_uint_eq(s->parameters[i].flags, 0x2);
    ck_assert_int_eq(dxlift_root_signature_validate(s, NULL, NULL), DXLIFT_OK);
    dxlift_free(s);
}
END_TEST

START_TEST(flags_last_while_the_version_has_them)
{
    struct example example;
    struct dxlift_root_signature *s;

    example_init(&example);
    example.ranges[1].flags = 0x8;
    example.parameters[ROOT_SRV].flags = 0x4;
    example.sampler.flags = 0x1;
    example.sampler.border_color = 3;
    s = must_convert(&example.signature, _i);
    example.ranges[1].count = 99;
    ck_assert_uint_eq(s->parameters[TABLE].ranges[1].count, 2);
    ck_assert_uint_eq(s->parameters[TABLE].ranges[0].flags, 0);
    ck_assert_uint_eq(
            s->parameters[TABLE].ranges[1].flags, _i >= DXLIFT_ROOT_VERSION_1_1 ? 0x8 : 0);
    ck_assert_uint_eq(s->parameters[ROOT_SRV].flags, _i >= DXLIFT_ROOT_VERSION_1_1 ? 0x4 : 0);
    ck_assert_uint_eq(s->samplers[0].flags, _i == DXLIFT_ROOT_VERSION_1_2 ? 0x1 : 0);
    ck_assert_uint_eq(s->samplers[0].border_color, 3);
    dxlift_free(s);
}
END_TEST

START_TEST(impossible_conversions_are_refused)
{
    struct example example;
    struct dxlift_root_signature *s;

    example_init(&example);
    example.sampler.flags = 0x2;
    ck_assert_int_eq(dxlift_root_signature_convert(
                             &example.signature, DXLIFT_ROOT_VERSION_1_1, NULL, &s, NULL),
            DXLIFT_ERROR_INVALID_ROOT_SIGNATURE);
    ck_assert_ptr_null(s);
    ck_assert_int_eq(dxlift_root_signature_convert(&example.signature, 0, NULL, &s, NULL),
            DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert_int_eq(dxlift_root_signature_convert(NULL, DXLIFT_ROOT_VERSION_1_1, NULL, &s, NULL),
            DXLIFT_ERROR_INVALID_ARGUMENT);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("root signature versions");
    TCase *tests = tcase_create("convert");

    tcase_add_loop_test(tests, going_up_spells_out_volatility, DXLIFT_ROOT_VERSION_1_1,
            DXLIFT_ROOT_VERSION_1_2 + 1);
    tcase_add_loop_test(tests, flags_last_while_the_version_has_them, DXLIFT_ROOT_VERSION_1_0,
            DXLIFT_ROOT_VERSION_1_2 + 1);
    tcase_add_test(tests, impossible_conversions_are_refused);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
