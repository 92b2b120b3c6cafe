/* What the assembler warns of, and what it does not. */
#include "checks.h"

#define VERTEX "vs_5_0\ndcl_input v0.xy\ndcl_output o1.xy\n"
#define TABLE "// Input signature:\n// A 0 x 0 NONE float\n"

static const struct {
    const char *text;
    const char *warnings[3]; /* The start of each, after its line and column. */
} cases[] = {
        {VERTEX "iadd o1.x, v0.y, l(1)",
                {"2:1: v0.y is only used as an integer, but is float without a note: add {uint}",
                        "3:1: o1.x is only used as an integer"}},
        {VERTEX "utof o1.xy, v0.xy", {"2:1: v0.xy "}},
        {VERTEX "utof o1.x, v0.x\nadd o1.y, v0.x, v0.y", {0}},
        {VERTEX "mov o1.xy, v0.xy", {0}},
        {VERTEX "mov o1.xy, l(7, 1.0, 0, 0)", {"3:1: o1.x "}},
        {VERTEX "mov r0.zw, v0.xxxy\nmov o1.xy, cb0[r0.w + 1].xy", {"2:1: v0.y "}},
        {VERTEX "ftoi r3.x, v0.x\nmovc o1.y, r0.x, l(0), r3.x", {"3:1: o1.y "}},
        {VERTEX "dcl_input_sgv v1.x, instance_id\nmov o1.y, v1.x", {"3:1: o1.y "}},
        {VERTEX "dcl_output_siv o2.x, viewport_array_index\nmov o2.x, v0.y", {"2:1: v0.y "}},
        {VERTEX "dcl_resource_buffer (sint) t2\nld o1.x, l(0), t2", {"3:1: o1.x "}},
        {VERTEX "dcl_resource_buffer (unorm) t2\nld o1.x, l(0), t2", {0}},
        {VERTEX "resinfo_uint o1.x, l(0), t0\nresinfo o1.y, l(0), t0", {"3:1: o1.x "}},
        {VERTEX "ld_raw o1.xy, l(0), t0\nstore_raw u0.xy, l(0), v0.xy", {0}},
        {VERTEX "and o1.x, v0.x, l(255)", {"2:1: v0.x ", "3:1: o1.x "}},
        {VERTEX "lt r0.x, r1.x, r1.y\nand o1.x, r0.x, l(1.0)\nand o1.y, r0.x, v0.x", {0}},
        {"vs_5_0\ndcl_input v0.x {float}\ndcl_output o0.x {int}\nineg o0.x, v0.x", {0}},
        {"ps_5_0\ndcl_input_ps linear v0.x\ndcl_input_ps constant v1.x\niadd r0.x, v0.x, v1.x",
                {"3:1: v1.x "}},
        {"hs_5_0\nhs_fork_phase\ndcl_input vicp[3][0].x\ndcl_output o0.x\nitof o0.x, vicp[0][0].x\n"
         "hs_fork_phase\ndcl_input vicp[3][0].x\ndcl_output o1.x\nftoi o1.x, l(1.0)",
                {"3:1: vicp0.x ", "8:1: o1.x "}},

        {TABLE "vs_5_0\ndcl_input v0.x\nitof r0.x, v0.x", {0}},
        {TABLE "vs_5_0\ndcl_input v1.x\nitof r0.x, v1.x",
                {"4:1: v1.x is only used as an integer, but has no type"}},
        {TABLE "vs_5_0\ndcl_input v0.x {float}", {0}},
        {TABLE "vs_5_0\ndcl_input v0.x {uint}", {"4:1: the note {uint} has no effect: the sig"}},
        {"vs_5_0\ndcl_input v0.x\ndcl_input v0.x {int}", {"3:1: the note {int} has no effect: an"}},
        {"cs_5_0\ndcl_uav_raw u0 {uint}", {"2:1: the note {uint} has no effect: this register"}},
        {TABLE "//\n// Added:\n// B 0 x 1 NONE uint\nvs_5_0", {"5:4: this row is in no table"}},
        {"// Sizes: 1 3 4 3 1 0\nvs_5_0", {0}},

        {"vs_5_0\nmov r0.xyz, l(1, 2, 3)\ndp4 r0.w, r1, l(1, 2, 3)", {0}},
        {"vs_5_0\ndcl_output o0.x\nmov r0.yzw, l(1, 2, 3)\nnot o0.x, r0.x",
                {"2:1: o0.x ", "3:13: the destination has a component that this literal leaves"}},
        {"ps_5_0\ndcl_input r\nlabel r0", {"2:11: this cannot be a temp", "3:7: this cannot be"}},
};

START_TEST(text_gets_its_warnings)
{
    struct dxlift_text_result result;
    size_t count = 0;

    ck_assert_int_eq(
            dxlift_assemble(cases[_i].text, strlen(cases[_i].text), NULL, &result), DXLIFT_OK);
    ck_assert_str_eq(result.message, "");
    for (const struct dxlift_text_warning *warning;
            (warning = dxlift_text_get_warning(&result, count)); count++) {
        const char *expected = cases[_i].warnings[count];
        char line[DXLIFT_MESSAGE_SIZE + 32];

        (void)snprintf(
                line, sizeof(line), "%u:%u: %s", warning->line, warning->column, warning->message);
        ck_assert_msg(expected && !strncmp(line, expected, strlen(expected)), "%s\ngave %s",
                cases[_i].text, line);
    }
    ck_assert_msg(
            !cases[_i].warnings[count], "%s\nlacks %s", cases[_i].text, cases[_i].warnings[count]);
    ck_assert_uint_eq(result.warning_count, count);
    dxlift_text_free(&result);
    ck_assert_ptr_null(dxlift_text_get_warning(&result, 0));
    ck_assert_ptr_null(dxlift_text_get_warning(NULL, 0));
}
END_TEST

START_TEST(warnings_are_bounded)
{
    static const char line[] = "\nmov r0, l(1, 2)";
    char text[200 * sizeof(line)] = "vs_5_0";
    struct dxlift_text_result result;

    for (size_t i = 0; i < 150; i++)
        memcpy(text + strlen(text), line, sizeof(line));
    ck_assert_int_eq(dxlift_assemble(text, strlen(text), NULL, &result), DXLIFT_OK);
    ck_assert_uint_eq(result.warning_count, 101);
    ck_assert_uint_eq(dxlift_text_get_warning(&result, 99)->line, 101);
    ck_assert_ptr_nonnull(strstr(dxlift_text_get_warning(&result, 100)->message, "more warnings"));
    dxlift_text_free(&result);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("warnings");
    TCase *tests = tcase_create("warnings");

    tcase_add_loop_test(tests, text_gets_its_warnings, 0, COUNT(cases));
    tcase_add_test(tests, warnings_are_bounded);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
