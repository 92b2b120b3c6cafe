/* What games and mods ship and Windows runs: each oddity gives the code of its plain spelling. */
#include "expect.h"

#define PS "ps_5_0\ndcl_input_ps linear v0.xyzw\ndcl_output o0.xyzw\n"
#define NO_SIGNATURES "// Input signature:\n//\n// Output signature:\n//\n"
#define FROM_CB "vs_5_0\ndcl_constantbuffer cb0[4]\ndcl_output o0.xyzw\n"

struct spelling {
    const char *odd;
    const char *plain;
};

static const struct spelling third_party[] = {
        {PS "dcl_temps 1\nadd r7, v0, v0\nmov o0, r7",
                PS "dcl_temps 8\nadd r7, v0, v0\nmov o0, r7"},
        {NO_SIGNATURES PS "mov o0, v0", PS "mov o0, v0"},
        {"vs_5_0\nmov o1, v2", "vs_5_0\ndcl_input v2.xyzw\ndcl_output o1.xyzw\nmov o1, v2"},
        {"// Output signature:\n// A 0 xy 0 NONE float\nvs_5_0\ndcl_output o0.xyzw\nmov o0, l(1.0)",
                "vs_5_0\ndcl_output o0.xyzw\nmov o0, l(1.0)"},
        {PS "add o0, v0, l(2.0)", PS "add o0, v0, l(2.0, 2.0, 2.0, 2.0)"},
        {PS "mov o0, v0.xy {mask}", PS "mov o0, v0.xyzw"},
        {PS "dp4 o0, v0.z {mask}, v0", PS "dp4 o0, v0.xyzw, v0"},
};

static const struct spelling harmless[] = {
        {PS "dcl_input_ps linear v0.xyzw\ndcl_output o0.xy\nmov o0, v0", PS "mov o0, v0"},
        {FROM_CB "dcl_constantbuffer cb0[2]\nmov o0, cb0[3]", FROM_CB "mov o0, cb0[3]"},
        {"vs_5_0\ndcl_constantbuffer cb0[1]\ndcl_output o0.xyzw\nmov o0, cb0[3]",
                FROM_CB "mov o0, cb0[3]"},
        {"vs_5_0\nmov o0, cb0[3]\ndcl_output o0.xyzw\ndcl_constantbuffer cb0[4]",
                FROM_CB "mov o0, cb0[3]"},
        {PS "mov o0, v0\nret\nld o0, v0, t9", PS "mov o0, v0"},
        {PS "nop\ndebug_break\nmov o0, v0", PS "mov o0, v0"},
        {PS "mov o0, v0\ndword 0x0300003e, 1, 2", PS "mov o0, v0\nret"},
        /* mov o0, v0 with an empty extended opcode token, then with a 64-bit index. */
        {PS "dword 0x86000036, 0, 0x001020f2, 0, 0x00101e46, 0", PS "mov o0, v0"},
        {PS "dword 0x06000036, 0x001020f2, 0, 0x00501e46, 0, 0", PS "mov o0, v0"},
        {PS "mov o0, icb[3]", PS "mov o0, l(0)"},
        {FROM_CB "mov o0, cb0[4096]", FROM_CB "mov o0, l(0)"},
        {"gs_5_0\ndcl_inputprimitive line\nmov o0, v[2][0]\nemit",
                "gs_5_0\ndcl_inputprimitive line\nmov o0, l(0)\nemit"},
};

static void check_spelling(const struct spelling *spelling)
{
    expect_same_code(translate_text(spelling->odd, NULL), translate_text(spelling->plain, NULL));
}

START_TEST(dxbc_third_party)
{
    check_spelling(&third_party[_i]);
}
END_TEST

START_TEST(harmless_oddity)
{
    check_spelling(&harmless[_i]);
}
END_TEST

/* Neither a range's id nor its first register shows in the code, only the distance from that. */
START_TEST(dxbc_sm51_ranges)
{
#define RANGE(id, bounds)                                                                          \
    "ps_5_1\ndcl_resource_texture2d (float) T" id "[" bounds "], space=3\n"                        \
    "dcl_input_ps constant v0.x {uint}\ndcl_output o0.xyzw\nld o0, l(0), T" id
    struct dxlift_module module = translate_text(RANGE("9", "20:23") "[v0.x + 21].xyzw", NULL);

    ck_assert_uint_eq(module.binding_count, 1);
    ck_assert(module.bindings->space == 3 && module.bindings->first_register == 20);
    ck_assert(module.bindings->count == 4 && module.bindings->descriptor_count == 4);
    ck_assert_uint_eq(COUNT(&module, SpvOpDecorate, ANY, SpvDecorationNonUniform), 0);
    expect_same_code(module, translate_text(RANGE("0", "0:3") "[v0.x + 1].xyzw", NULL));
    expect_same_code(translate_text(RANGE("9", "20:23") "[22].xyzw", NULL),
            translate_text(RANGE("0", "0:3") "[2].xyzw", NULL));
    expect_other_code(translate_text(RANGE("9", "20:23") "[22].xyzw", NULL),
            translate_text(RANGE("0", "0:3") "[1].xyzw", NULL));
}
END_TEST

static const struct {
    const char *text;
    SpvOp access;
    unsigned word; /* The one that holds the pointer or the image. */
} non_uniform_accesses[] = {
        {"dcl_resource_texture2d (float) T0[0:*]\ndcl_sampler S0[0:0]\n"
         "sample o0, l(0), T0[v0.x + 0].xyzw {nonuniform}, S0[0]",
                SpvOpImageSampleImplicitLod, 3},
        {"dcl_resource_texture2d (float) T0[0:0]\ndcl_sampler S0[0:3]\n"
         "sample o0, l(0), T0[0].xyzw, S0[v0.x + 0] {nonuniform}",
                SpvOpImageSampleImplicitLod, 3},
        {"dcl_resource_buffer (float) T0[0:*]\nld o0, l(0), T0[v0.x + 0].xyzw {nonuniform}",
                SpvOpImageFetch, 3},
        {"dcl_uav_typed_texture2d (float) U0[1:8]\n"
         "store_uav_typed U0[v0.x + 1].xyzw {nonuniform}, l(0), l(0)",
                SpvOpImageWrite, 1},
        {"dcl_uav_typed_texture2d (uint) U0[1:8]\natomic_or U0[v0.x + 1] {nonuniform}, l(0), l(1)",
                SpvOpAtomicOr, 3},
        {"dcl_uav_raw U0[1:8]\natomic_or U0[v0.x + 1] {nonuniform}, l(0), l(1)", SpvOpAtomicOr, 3},
};

START_TEST(dxbc_sm51_ranges_non_uniform)
{
    char text[512];
    struct dxlift_module module;
    struct spirv_module code;
    unsigned decorated = 0;

    snprintf(text, sizeof(text), "ps_5_1\ndcl_input_ps constant v0.x {uint}\ndcl_output o0\n%s",
            non_uniform_accesses[_i].text);
    module = translate_text(text, NULL);
    code = spirv_module_open(module.code, module.size);
    for (const uint32_t *at = code.first; at < code.end; at = spirv_next(at)) {
        decorated += spirv_opcode(at) == non_uniform_accesses[_i].access
                && spirv_decoration(
                        &code, at[non_uniform_accesses[_i].word], SpvDecorationNonUniform);
    }
    ck_assert_uint_eq(decorated, 1);
    spirv_module_close(&code);
    dxlift_module_free(&module);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("leniency");
    TCase *tests = tcase_create("leniency");

    tcase_add_loop_test(tests, dxbc_third_party, 0, ARRAY_SIZE(third_party));
    tcase_add_loop_test(tests, harmless_oddity, 0, ARRAY_SIZE(harmless));
    tcase_add_test(tests, dxbc_sm51_ranges);
    tcase_add_loop_test(tests, dxbc_sm51_ranges_non_uniform, 0, ARRAY_SIZE(non_uniform_accesses));
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
