/* Signatures without a program: dxlift_signatures_parse(), and stream output made from them. */
#include "chunks.h"
#include "expect.h"
#include "support/counting_allocator.h"

/* One element: UV 3 in v2.xyz or o2.xyz, with x as its second mask. */
#define ONE_ELEMENT(tag)                                                                           \
    CHUNK(tag, 1, 8, 32, 3, 0, DXLIFT_COMPONENT_FLOAT, 2, 0x107, 'U' | 'V' << 8)
#define PROGRAM(stage) CHUNK("SHEX", DXLIFT_STAGE_##stage << 16 | 0x50, 2)

static struct dxlift_signatures *signatures;

static void free_signatures(void)
{
    dxlift_free(signatures);
    signatures = NULL;
}

static void parse(struct bytes dxbc)
{
    free_signatures();
    ck_assert(dxlift_signatures_parse(dxbc.data, dxbc.size, NULL, &signatures, NULL) == DXLIFT_OK);
    memset(dxbc.data, 0, dxbc.size);
}

static void refuse(struct bytes dxbc, enum dxlift_result expected, const char *message)
{
    struct dxlift_error error;

    ck_assert_int_eq(
            dxlift_signatures_parse(dxbc.data, dxbc.size, NULL, &signatures, &error), expected);
    ck_assert_ptr_null(signatures);
    ck_assert_msg(strstr(error.message, message), "%s", error.message);
}

START_TEST(one_signature_is_enough)
{
    const struct dxlift_signature_element *element;

    parse(CONTAINER(ONE_ELEMENT("ISGN")));
    element = signatures->inputs.elements;
    ck_assert(signatures->inputs.count == 1 && !signatures->outputs.count
            && !signatures->has_program);
    ck_assert_str_eq(element->semantic, "UV");
    ck_assert(element->semantic_index == 3 && element->reg == 2);
    ck_assert(element->mask == 7 && element->used_mask == 1);
}
END_TEST

START_TEST(written_signatures_store_the_unused_components)
{
    parse(CONTAINER(ONE_ELEMENT("ISGN"), ONE_ELEMENT("OSGN"), ONE_ELEMENT("PCSG")));
    ck_assert_uint_eq(signatures->outputs.elements[0].used_mask, 6);
    ck_assert_uint_eq(signatures->patch_constants.elements[0].used_mask, 6);
    ck_assert_str_eq(signatures->patch_constants.elements[0].semantic, "UV");
    parse(CONTAINER(ONE_ELEMENT("PCSG"), PROGRAM(DOMAIN)));
    ck_assert_uint_eq(signatures->patch_constants.elements[0].used_mask, 1);
    parse(CONTAINER(CHUNK("PCSG", 1000, 8), PROGRAM(COMPUTE)));
    ck_assert_uint_eq(signatures->patch_constants.count, 0);
}
END_TEST

START_TEST(a_whole_shader_gives_what_reflection_does)
{
    static const char text[] =
            "ps_5_0\ndcl_input_ps linear v1.xy\ndcl_output o2.xyzw\nmov o2, v1.x";
    struct dxlift_shader *shader = parse_text(text);
    struct dxlift_signature_element expected = dxlift_shader_reflect(shader)->outputs.elements[0];
    struct bytes dxbc = assemble(text);

    parse(dxbc);
    ck_assert_uint_eq(expected.system_value, DXLIFT_SV_TARGET);
    ck_assert_str_eq(signatures->outputs.elements[0].semantic, expected.semantic);
    expected.semantic = signatures->outputs.elements[0].semantic;
    ck_assert_mem_eq(signatures->outputs.elements, &expected, sizeof(expected));
    dxlift_shader_free(shader);
    free(dxbc.data);
}
END_TEST

START_TEST(other_input_is_refused)
{
    struct bytes dxbc;

    refuse(CONTAINER(CHUNK("RTS0", 1)), DXLIFT_ERROR_INVALID_CONTAINER, "a root signature");
    refuse(CONTAINER(ONE_ELEMENT("ISGN"), CHUNK("DXIL", 0)), DXLIFT_ERROR_DXIL, "DXIL");
    refuse(CONTAINER(CHUNK("OSGN", 9, 8)), DXLIFT_ERROR_INVALID_CONTAINER, "do not fit");
    dxbc = CONTAINER(ONE_ELEMENT("ISGN"));
    ck_assert(dxlift_signatures_parse(dxbc.data, dxbc.size, NULL, NULL, NULL)
            == DXLIFT_ERROR_INVALID_ARGUMENT);
    dxbc.data[4] ^= 1;
    refuse(dxbc, DXLIFT_ERROR_CHECKSUM, "checksum");
}
END_TEST

START_TEST(memory_is_the_hosts)
{
    struct bytes dxbc = CONTAINER(ONE_ELEMENT("ISGN"));
    struct allocation_counts counts = {0};
    struct dxlift_options options = {.allocator = counting_allocator(&counts), .memory_limit = 1};
    enum dxlift_result result;

    while ((result = dxlift_signatures_parse(dxbc.data, dxbc.size, &options, &signatures, NULL))) {
        ck_assert(result == DXLIFT_ERROR_OUT_OF_MEMORY && !signatures && !counts.held);
        options.memory_limit += 32;
    }
    ck_assert_uint_gt(counts.held, 0);
    free_signatures();
    ck_assert_uint_eq(counts.held, 0);
}
END_TEST

START_TEST(stream_output_needs_no_program)
{
    static const struct dxlift_stream_output_entry entry = {
            .semantic = "uv", .semantic_index = 3, .component_count = 3};
    static const struct dxlift_options options = {.stream_output = &entry,
            .stream_output_count = 1,
            .pass_through_primitive = DXLIFT_PRIMITIVE_LINE};
    struct bytes dxbc = CONTAINER(ONE_ELEMENT("OSGN"));
    struct dxlift_module module = expect_module(&dxbc, &options);

    ck_assert_uint_eq(module.stage, DXLIFT_STAGE_GEOMETRY);
    ck_assert(module.features & DXLIFT_FEATURE_TRANSFORM_FEEDBACK);
    expect_refusal(&dxbc, NULL, DXLIFT_ERROR_INVALID_CONTAINER, "no SHDR or SHEX");
    dxbc = CONTAINER(ONE_ELEMENT("OSGN"), PROGRAM(VERTEX));
    expect_same_code(module, expect_module(&dxbc, &options));
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("signatures");
    TCase *tests = tcase_create("signatures");

    tcase_add_checked_fixture(tests, NULL, free_signatures);
    tcase_add_test(tests, one_signature_is_enough);
    tcase_add_test(tests, written_signatures_store_the_unused_components);
    tcase_add_test(tests, a_whole_shader_gives_what_reflection_does);
    tcase_add_test(tests, other_input_is_refused);
    tcase_add_test(tests, memory_is_the_hosts);
    tcase_add_test(tests, stream_output_needs_no_program);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
