/* Reports and attributes that a host can get wrong, with the message that each gets. */
#include <string.h>

#include "expect.h"

#define LOCATION(number, mask, first, count)                                                       \
    .reg = 0, .location = (number), .builtin = DXLIFT_NONE, .register_mask = (mask),               \
    .first_component = (first), .component_count = (count)
#define BUILTIN(number, mask, first, count)                                                        \
    .reg = 0, .location = DXLIFT_NONE, .builtin = (number), .register_mask = (mask),               \
    .first_component = (first), .component_count = (count)

static const char vertex_text[] = "vs_5_0\ndcl_input v1.xy\ndcl_output o0.xy\n"
                                  "mov o0.xy, v1.xyxx\n";
static const char pixel_text[] = "ps_5_0\ndcl_input_ps linear v0.xy\ndcl_output o0.xy\n"
                                 "mov o0.xy, v0.xyxx\n";

static const struct dxlift_varying unsound_outputs[] = {
        {LOCATION(0, 1, 0, 0)},
        {LOCATION(0, 0, 0, 1)},
        {LOCATION(0, 5, 0, 2)},
        {LOCATION(0, 3, 0, 1)},
        {LOCATION(0, 3, 3, 2)},
        {LOCATION(5000, 1, 0, 1)},
        {LOCATION(0, 1, 0, 1), .vertex_count = 33},
        {LOCATION(0, 1, 0, 1), .flags = DXLIFT_VARYING_PATCH},
        {.reg = 32, .builtin = DXLIFT_NONE, .register_mask = 1, .component_count = 1},
        {.reg = DXLIFT_NONE, .builtin = DXLIFT_NONE, .component_count = 1},
        {BUILTIN(DXLIFT_NONE, 1, 0, 1)},
        {BUILTIN(SpvBuiltInClipDistance, 3, 7, 2)},
        {BUILTIN(SpvBuiltInCullDistance, 15, 0, 1)},
        {BUILTIN(SpvBuiltInTessLevelOuter, 1, 0, 1)},
};

static struct dxlift_stage_io vertex_report(const struct dxlift_varying *outputs, uint32_t count)
{
    return (struct dxlift_stage_io){
            .outputs = outputs, .output_count = count, .stage = DXLIFT_STAGE_VERTEX};
}

static void expect_no_link(const struct dxlift_stage_io *producer,
        const struct dxlift_stage_io *consumer, const char *message)
{
    struct dxlift_error error;

    ck_assert_int_eq(
            dxlift_stages_link(producer, consumer, NULL, &error), DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert_msg(strstr(error.message, message), "%s", error.message);
}

static void refuse_producer(struct dxlift_stage_io producer, const char *message)
{
    refuse_text(pixel_text, &(struct dxlift_options){.previous_io = &producer},
            DXLIFT_ERROR_INVALID_ARGUMENT, message);
    expect_no_link(&producer, &(struct dxlift_stage_io){.stage = DXLIFT_STAGE_PIXEL}, message);
}

START_TEST(unsound_output_is_refused)
{
    refuse_producer(vertex_report(&unsound_outputs[_i], 1), "output 0 of the stage before has a");
}
END_TEST

START_TEST(unsound_report_is_refused)
{
    const struct dxlift_varying overlapping[] = {{LOCATION(2, 3, 0, 2)}, {LOCATION(2, 4, 1, 1)}};
    const struct dxlift_stage_io empty = vertex_report(NULL, 0);

    refuse_producer(vertex_report(overlapping, 2), "overlaps another in location 2");
    refuse_producer(vertex_report(NULL, 1), "a count of 1 outputs");
    refuse_producer((struct dxlift_stage_io){.stage = 6}, "unknown stage");
    refuse_producer((struct dxlift_stage_io){.stage = DXLIFT_STAGE_COMPUTE}, "a compute shader");
    expect_no_link(NULL, &empty, "is NULL");
    expect_no_link(&empty, NULL, "is NULL");
    expect_no_link(&empty, &(struct dxlift_stage_io){.input_count = 3}, "a count of 3 inputs");
}
END_TEST

START_TEST(unsound_attributes_are_refused)
{
    const struct dxlift_vertex_attribute twice[] = {
            {.location = 1, .component_type = DXLIFT_COMPONENT_FLOAT},
            {.location = 1, .component_type = DXLIFT_COMPONENT_UINT}, {.location = 2}};
    const struct {
        struct dxlift_options options;
        const char *message;
    } cases[] = {{{.attributes = twice, .attribute_count = 2}, "two attributes are at location 1"},
            {{.attributes = twice + 2, .attribute_count = 1}, "attribute 0 has an unknown type"},
            {{.attribute_count = 1}, "a count of 1"}};
    const struct dxlift_stage_io empty = vertex_report(NULL, 0);
    struct dxlift_error error;

    for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
        refuse_text(
                vertex_text, &cases[i].options, DXLIFT_ERROR_INVALID_ARGUMENT, cases[i].message);
        ck_assert_int_eq(dxlift_attributes_link(&empty, &cases[i].options, &error),
                DXLIFT_ERROR_INVALID_ARGUMENT);
        ck_assert_ptr_nonnull(strstr(error.message, cases[i].message));
    }
    ck_assert_int_eq(dxlift_attributes_link(NULL, NULL, NULL), DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert_int_eq(dxlift_attributes_link(&empty, NULL, NULL), DXLIFT_OK);
    refuse_text(vertex_text, &(struct dxlift_options){.attributes = twice, .previous_io = &empty},
            DXLIFT_ERROR_INVALID_ARGUMENT, "only one of");
}
END_TEST

START_TEST(unknown_input_primitive_is_refused)
{
    refuse_text(vertex_text, &(struct dxlift_options){.input_primitive = 4},
            DXLIFT_ERROR_INVALID_ARGUMENT, "input_primitive 4");
    refuse_text(vertex_text, &(struct dxlift_options){.input_primitive = 40},
            DXLIFT_ERROR_INVALID_ARGUMENT, "input_primitive 40");
}
END_TEST

/* The containers are gone by the time that the reports are read. */
START_TEST(reports_outlive_their_shaders)
{
    const struct dxlift_vertex_attribute past_registers = {
            .location = 33, .component_type = DXLIFT_COMPONENT_FLOAT};
    const struct dxlift_options unbound = {.attributes = &past_registers, .attribute_count = 1};
    struct dxlift_module vertex = translate_text(vertex_text, NULL);
    struct dxlift_module pixel = translate_text(pixel_text, NULL);

    ck_assert_str_eq(vertex.io->outputs[0].semantic, "TEXCOORD");
    ck_assert_int_eq(dxlift_stages_link(vertex.io, pixel.io, NULL, NULL), DXLIFT_OK);
    ck_assert_int_eq(
            dxlift_attributes_link(vertex.io, &unbound, NULL), DXLIFT_ERROR_INVALID_ARGUMENT);
    dxlift_module_free(&vertex);
    dxlift_module_free(&pixel);

    vertex = translate_text(vertex_text, &unbound);
    ck_assert_uint_eq(vertex.io->input_count, 0);
    ck_assert_uint_eq(vertex.warnings, DXLIFT_WARNING_MISSING_INPUT);
    dxlift_module_free(&vertex);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("reports");
    TCase *tests = tcase_create("reports");

    tcase_add_loop_test(tests, unsound_output_is_refused, 0, ARRAY_SIZE(unsound_outputs));
    tcase_add_test(tests, unsound_report_is_refused);
    tcase_add_test(tests, unsound_attributes_are_refused);
    tcase_add_test(tests, unknown_input_primitive_is_refused);
    tcase_add_test(tests, reports_outlive_their_shaders);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
