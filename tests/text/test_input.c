/* Text as people save it, the errors in it, and the contract of the functions. */
#include <ctype.h>

#include "checks.h"

enum {
    VARIANT_SIZE = 4096,
    MANY_INSTRUCTIONS = 500000,
};

static const char sample[] =
        "// Output signature:\n"
        "//\n"
        "// Name Index Mask Register SysValue Format Used\n"
        "// ---- ----- ---- -------- -------- ------ ----\n"
        "// SV_TARGET 0 xyzw 0 TARGET uint x z\n"
        "//\n"
        "ps_5_0\n"
        "#line 3 \"sample.hlsl\"\n"
        "dcl_globalFlags refactoringAllowed | enable11_1ShaderExtensions\n"
        "dcl_immediateConstantBuffer { { 1.5e2, 0xab, -inf, 0},\n"
        "  { 1, 2, 3, 4} }\n"
        "dcl_resource_texture2d (float,float,float,float) t0\n"
        "dcl_input_ps linear centroid v0.xy\n"
        "sample_indexable(texture2d)(float,float,float,float) r0.xyzw, v0.xyxx, t0.xyzw, s0\n"
        "add_sat [precise(x)] o0.xz, -|r0.x|, icb[r0.y + 1].xyzw // sum\n"
        "ret\n";

static const struct variant {
    const char *start;
    const char *line_end;
    const char *space;
    const char *end;
    size_t width;
    bool big_endian;
    bool capitals;
} variants[] = {
        {"", "\r\n", " ", "", 1, false, false},
        {"", "\r", " ", "", 1, false, false},
        {"", "\r\r\n", " ", "\x1a", 1, false, false},
        {"\n\n", "  \n\n", " ", "", 1, false, false},
        {"\xef\xbb\xbf", "\n", " ", "", 1, false, false},
        {"", "\n\t", "\t", "", 1, false, false},
        {"", "\n", "\xc2\xa0", "", 1, false, false},
        {"", "\n", " ", "", 1, false, true},
        {"\x1b[1;31m", "\x1b[0m\x1b[K\n", " ", "", 1, false, false},
        {"\xff\xfe", "\r\n", " ", "", 2, false, false},
        {"\xfe\xff", "\n", "\xa0", "", 2, true, false},
        {"", "\r\n", " ", "", 2, false, false},
        {"", "\n", " ", "", 2, true, false},
        {"", "\n", " ", "", 4, false, false},
};

static size_t add_units(uint8_t *out, size_t size, const char *text, const struct variant *variant)
{
    for (; *text; text++, size += variant->width)
        out[size + (variant->big_endian ? variant->width - 1 : 0)] = (uint8_t)*text;
    return size;
}

static void assert_gives_sample(const void *text, size_t size)
{
    struct bytes expected = assemble(sample);
    struct dxlift_text_result result;
    enum dxlift_result status = dxlift_assemble(text, size, NULL, &result);

    ck_assert_msg(status == DXLIFT_OK, "%u:%u: %s", result.line, result.column, result.message);
    ck_assert_uint_eq(result.size, expected.size);
    ck_assert_mem_eq(result.data, expected.data, expected.size);
    dxlift_text_free(&result);
    free(expected.data);
}

START_TEST(variant_gives_the_same_container)
{
    const struct variant *variant = &variants[_i];
    uint8_t text[VARIANT_SIZE] = {0};
    size_t size = add_units(text, 0, variant->start, &(struct variant){.width = 1});

    for (const char *c = sample; *c; c++) {
        char letter[2] = {(char)(variant->capitals ? toupper((unsigned char)*c) : *c)};

        size = add_units(text, size,
                *c == '\n'          ? variant->line_end
                        : *c == ' ' ? variant->space
                                    : letter,
                variant);
    }
    assert_gives_sample(text, add_units(text, size, variant->end, variant));
}
END_TEST

START_TEST(last_line_may_end_in_any_way)
{
    assert_gives_sample(sample, sizeof(sample));
    assert_gives_sample(sample, sizeof(sample) - 2);
}
END_TEST

static const struct {
    const char *text;
    uint32_t line;
    uint32_t column;
    const char *message;
} errors[] = {
        {"", 1, 1, "no shader model"},
        {"// a\nmov r0, r1", 2, 1, "expected a shader model such as ps_5_0, found 'mov'"},
        {"DXBC\x01\x02", 1, 1, "a compiled shader"},
        {"\n  ps_3_0\n  texld r0, v0, s0", 2, 3, "Direct3D 9"},
        {"ps_5_0 ret", 1, 8, "expected the end of the line, found 'ret'"},
        {"ps_5_0\nps_5_0", 2, 1, "expected an instruction, found 'ps_5_0'"},
        {"ps_5_0\r\n\r\n\tmove r0, r1", 3, 2, "expected an instruction, found 'move'"},
        {"ps_5_0\n#define A", 2, 1, "expected an instruction"},
        {"ps_5_0\nmov_z r0, r1", 2, 5, "expected a suffix"},
        {"ps_5_0\nadd r0, r1 // r2", 2, 12, "add takes 3 operands"},
        {"ps_5_0\nmov r0, r1, r2", 2, 11, "mov takes 2 operands"},
        {"ps_5_0\nmov r0 r1", 2, 8, "expected ',', found 'r1'"},
        {"ps_5_0\nmov r0.yx, r1", 2, 8, "xyzw order"},
        {"ps_5_0\nmov r0, r1.xyzwx", 2, 12, "at most four"},
        {"ps_5_0\nmov r0, r1.xq", 2, 12, "found 'xq'"},
        {"ps_5_0\nmov r0, q1", 2, 9, "expected a register"},
        {"ps_5_0\nmov r0, |r1", 2, 12, "expected '|', found the end of the line"},
        {"ps_5_0\nmov r0, r1 {uint}", 2, 13, "found 'uint'"},
        {"ps_5_0\nmov r0, cb0[1][2][3]", 2, 19, "three indices"},
        {"ps_5_0\nmov r4294967296, r1", 2, 6, "does not fit in 32 bits"},
        {"ps_5_0\nmov r0, l(-2147483649)", 2, 12, "least signed integer"},
        {"ps_5_0\nmov r0, l(3.5e38)", 2, 11, "too large"},
        {"ps_5_0\nmov r0, l(1,5)", 2, 9, "one or four values"},
        {"ps_5_0\nmov r0, l(1,500000, 2)", 2, 9, "fractions with a point"},
        {"ps_5_0\nmov r0, l(1, 2, 3, 4, 5)", 2, 9, "one or four values"},
        {"ps_5_0\nmov r0.xzy, r1", 2, 8, "xyzw order"},
        {"ps_5_0\nmov r0, r1; mov r1, r0", 2, 11, "nothing may follow ';'"},
        {"ps_5_0\nadd r0, r1;", 2, 12, "add takes 3 operands"},
        {"ps_5_0\nnop /* a\n*/ ret /* b\nret", 3, 8, "comment is not closed"},
        {"ps_5_0\nMicrosoft (R)", 2, 1, "expected an instruction"},
        {"a.hlsl(1,1): error X3000: syntax error", 1, 1, "expected a shader model"},
        {"// a\ncbuffer c : register(b0)\n{", 2, 1, "HLSL source"},
        {"#if 0\nps_5_0\n#endif\nconst BYTE a[] =\n{\n1\n};\n#if 0", 8, 1, "one shader"},
        {"ps_5_0\nundecipherable custom data 35 two", 2, 31, "expected a number"},
        {"ps_5_0\ndcl_function_table ft0 = {...}", 2, 27, "leaves out this list"},
        {"ps_5_0\ndcl_input_siv v0.x, <unhandled value>", 2, 21, "leaves out a value"},
        {"ps_5_0\n.param A.x, v0.x, float", 2, 1, "must follow .input"},
        {"ps_5_0\n.input\n.param A.x, r0.x, float", 3, 13, "expected a register"},
        {"ps_5_0\n.input\n.param A.x, v0.x, half", 3, 19, "expected a format"},
        {"ps_5_0\n.input\n.input", 3, 1, "already has a table"},
        {"ps_5_0\n.data", 2, 2, "expected input, output"},
        {"ps_5_0\nmov r0, l(1.0.0)", 2, 14, "expected ')'"},
        {"ps_5_0\nmov r0, l(1e)", 2, 12, "expected ')'"},
        {"ps_5_0\n\xc2\xa0mov r0, l(\xe2\x88\x92"
         "1)",
                2, 12, "found '\\xe2\\x88\\x92'"},
        {"ps_5_0\nld(8,0,0) r0, r1, t0", 2, 4, "between -8 and 7"},
        {"ps_5_0\ndcl_resource_texture4d (float) t0", 2, 14, "expected a dimension"},
        {"ps_5_0\ndcl_uav_raw_hot u0", 2, 13, "expected glc, rov or opc"},
        {"ps_5_0\ndcl_input_control_point_count 64", 2, 31, "6 bits"},
        {"ps_5_0\ndcl_immediateConstantBuffer { {1, 2, 3, 4},\n {1, 2} }", 3, 2, "four values"},
        {"ps_5_0\ndcl_immediateConstantBuffer { {1, 2, 3, 4},\n", 2, 44, "expected '{' or '}'"},
        {"ps_5_0\nprintf \"open", 2, 8, "no closing quote"},
        {"// Input signature:\n// A 0 x 0 NONE half\nps_5_0", 2, 17, "expected a format"},
        {"// Input signature:\n// A x 0 NONE float\nps_5_0", 2, 4, "expected a row"},
        {"// Input signature:\n// Input signature:\nps_5_0", 2, 4, "already has a table"},
};

START_TEST(error_has_its_place)
{
    struct dxlift_text_result result;
    enum dxlift_result status =
            dxlift_assemble(errors[_i].text, strlen(errors[_i].text), NULL, &result);

    ck_assert_msg(status == DXLIFT_ERROR_SYNTAX && result.line == errors[_i].line
                    && result.column == errors[_i].column
                    && strstr(result.message, errors[_i].message),
            "%s\ngave %u:%u: %s", errors[_i].text, result.line, result.column, result.message);
    ck_assert_ptr_null(result.data);
    dxlift_text_free(&result);
}
END_TEST

START_TEST(nul_does_not_end_the_text)
{
    static const char text[] = "ps_5_0\n\0ret";
    struct dxlift_text_result result;

    ck_assert_int_eq(dxlift_assemble(text, sizeof(text) - 1, NULL, &result), DXLIFT_ERROR_SYNTAX);
    ck_assert_str_eq(result.message, "expected an instruction, found a NUL byte");
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    struct dxlift_text_result result;
    struct bytes container = assemble(sample);
    struct dxlift_options options = {.switches = DXLIFT_SWITCH_SKIP_CHECKSUM};

    ck_assert_int_eq(dxlift_assemble(sample, 1, NULL, NULL), DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert_int_eq(dxlift_disassemble(sample, 1, NULL, NULL), DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert_int_eq(dxlift_assemble(NULL, 1, NULL, &result), DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert_int_eq(dxlift_disassemble(sample, sizeof(sample), NULL, &result),
            DXLIFT_ERROR_INVALID_CONTAINER);

    container.data[4] ^= 1;
    ck_assert_int_eq(dxlift_disassemble(container.data, container.size, NULL, &result),
            DXLIFT_ERROR_CHECKSUM);
    ck_assert_int_eq(
            dxlift_disassemble(container.data, container.size, &options, &result), DXLIFT_OK);
    dxlift_text_free(&result);
    dxlift_text_free(&result);
    dxlift_text_free(NULL);
    free(container.data);
}
END_TEST

static void *allocate_counted(void *user, size_t size)
{
    ++*(int *)user;
    return malloc(size);
}

static void release_counted(void *user, void *block)
{
    --*(int *)user;
    free(block);
}

/* A low limit makes the blocks small, so that each allocation is the failing one at some limit. */
START_TEST(running_out_of_memory_is_clean)
{
    struct bytes container = assemble(sample);
    int blocks = 0;
    struct dxlift_options options = {.allocator = {allocate_counted, release_counted, &blocks}};
    struct dxlift_text_result result;
    enum dxlift_result status;

    do {
        options.memory_limit += 8;
        status = _i ? dxlift_disassemble(container.data, container.size, &options, &result)
                    : dxlift_assemble(sample, sizeof(sample), &options, &result);
        ck_assert_int_eq(blocks, status == DXLIFT_OK);
        ck_assert_int_eq(result.data != NULL, status == DXLIFT_OK);
    } while (status == DXLIFT_ERROR_OUT_OF_MEMORY);
    ck_assert_int_eq(status, DXLIFT_OK);
    ck_assert_uint_gt(options.memory_limit, sizeof(sample));
    if (_i)
        assert_gives_sample(result.data, result.size);
    else
        ck_assert_mem_eq(result.data, container.data, container.size);
    dxlift_text_free(&result);
    ck_assert_int_eq(blocks, 0);
    free(container.data);
}
END_TEST

/* They are all nested, so an indentation without a bound would take terabytes. */
START_TEST(many_instructions_take_linear_space)
{
    static const char line[] = "loop\n";
    char *text = calloc(MANY_INSTRUCTIONS + 1, sizeof(line) - 1);
    struct dxlift_options options = {.memory_limit = (size_t)1000 * MANY_INSTRUCTIONS};
    struct dxlift_text_result printed;
    struct bytes container;

    ck_assert_ptr_nonnull(text);
    for (size_t i = 0; i < MANY_INSTRUCTIONS; i++)
        memcpy(text + i * (sizeof(line) - 1), line, sizeof(line) - 1);
    container = assemble_statements(text);
    ck_assert_uint_eq(find_program(container.data).size / 4, 2 + MANY_INSTRUCTIONS);
    ck_assert_int_eq(
            dxlift_disassemble(container.data, container.size, &options, &printed), DXLIFT_OK);
    dxlift_text_free(&printed);
    free(container.data);
    free(text);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("input");
    TCase *tests = tcase_create("input");

    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, variant_gives_the_same_container, 0, COUNT(variants));
    tcase_add_test(tests, last_line_may_end_in_any_way);
    tcase_add_loop_test(tests, error_has_its_place, 0, COUNT(errors));
    tcase_add_test(tests, nul_does_not_end_the_text);
    tcase_add_test(tests, bad_arguments_are_refused);
    tcase_add_loop_test(tests, running_out_of_memory_is_clean, 0, 2);
    tcase_add_test(tests, many_instructions_take_linear_space);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
