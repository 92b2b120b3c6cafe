/* Locations, stream output, patch constants and view instancing. */
#include <string.h>

#include "host.h"

static const char vertex_shader[] = "vs_5_0\n"
                                    "dcl_input v0.xyzw\n"
                                    "dcl_input v1.xy\n"
                                    "dcl_input_sgv v2.x, vertex_id\n"
                                    "dcl_output_siv o0.xyzw, position\n"
                                    "dcl_output o1.xyz\n"
                                    "dcl_output o2.xy\n"
                                    "mov o0.xyzw, v0.xyzw\n"
                                    "mov o1.xyz, v1.xyxx\n"
                                    "utof o2.xy, v2.xxxx\n"
                                    "ret\n";

static const char pixel_shader[] = "ps_5_0\n"
                                   "dcl_input_ps_siv linear noperspective v0.xyzw, position\n"
                                   "dcl_input_ps linear v1.xy\n"
                                   "dcl_output o0.xyzw\n"
                                   "add o0.xyzw, v0.xyzw, v1.xyxy\n"
                                   "ret\n";

/* `user` points to what is added to each register. */
static abi_bool shift_attribute(void *user, const struct abi_varying *varying, uint32_t *location)
{
    ck_assert_str_eq(varying->name, "TEXCOORD");
    ck_assert(varying->index == varying->first_register && varying->register_count == 1);
    *location = varying->first_register + *(const uint32_t *)user;
    return 1;
}

/* `user` points to the answer, or is NULL to accept the adapter's own. */
static abi_bool place_varying(
        void *user, const struct abi_varying *varying, struct abi_location *place)
{
    ck_assert(place->location == varying->first_register && !place->component && !place->flags);
    if (user)
        *place = *(const struct abi_location *)user;
    return 1;
}

static void expect_inputs(const struct dxlift_signature_element *elements, uint32_t count)
{
    const struct dxlift_signature previous = {elements, count};

    expect_change((struct dxlift_options){.switches = DXLIFT_SWITCH_LINK_BY_SEMANTIC,
                          .previous_outputs = &previous},
            0);
}

START_TEST(attributes_are_where_the_host_says)
{
    static const struct dxlift_signature_element moved[] = {
            {"TEXCOORD", 0, .component_type = DXLIFT_COMPONENT_FLOAT, .reg = 4, .mask = 15},
            {"TEXCOORD", 1, .component_type = DXLIFT_COMPONENT_FLOAT, .reg = 5, .mask = 3}};
    uint32_t shift = 0;

    start(vertex_shader, NULL, 0);
    dxil_spv_converter_set_vertex_input_remapper(host.converter, shift_attribute, &shift);
    expect_native((struct dxlift_options){0}, 0);
    shift = 4;
    expect_inputs(moved, COUNT_OF(moved));
    shift = 31;
    expect_failure(ABI_INVALID_ARGUMENT, "no location for input v1");
}
END_TEST

START_TEST(pixel_inputs_follow_a_mesh_shader)
{
    static const struct dxlift_signature_element moved[] = {
            {"TEXCOORD", 1, .component_type = DXLIFT_COMPONENT_FLOAT, .reg = 6, .mask = 12}};
    struct abi_location place = {6, 2, 0};

    start(pixel_shader, NULL, 0);
    dxil_spv_converter_set_stage_input_remapper(host.converter, place_varying, &place);
    expect_inputs(moved, COUNT_OF(moved));
    place = (struct abi_location){1, 0, ABI_PER_PRIMITIVE};
    expect_change(
            (struct dxlift_options){.target = DXLIFT_TARGET_VULKAN_1_2, .per_primitive_inputs = 2},
            0);
    place.flags = 2;
    expect_failure(ABI_UNSUPPORTED, "input v1 is refused: it has the unknown flags 0x2");

    start(pixel_shader, NULL, 0);
    place = (struct abi_location){6, 3, 0};
    dxil_spv_converter_set_stage_input_remapper(host.converter, place_varying, &place);
    expect_failure(ABI_INVALID_ARGUMENT, "no location for input v1");
}
END_TEST

START_TEST(outputs_are_announced_and_stay_put)
{
    start(vertex_shader, NULL, 0);
    dxil_spv_converter_set_stage_output_remapper(host.converter, place_varying, NULL);
    expect_native((struct dxlift_options){0}, 0);
    dxil_spv_converter_set_stage_output_remapper(
            host.converter, place_varying, &(struct abi_location){1, 0, 0});
    expect_failure(ABI_UNSUPPORTED, "moves or rejects o2");
}
END_TEST

/* `user` holds the places of the position, TEXCOORD1 and TEXCOORD2. */
static abi_bool capture(void *user, const struct abi_semantic *semantic, struct abi_capture *place)
{
    *place = ((const struct abi_capture *)
                    user)[strcmp(semantic->name, "TEXCOORD") ? 0 : semantic->index];
    return 1;
}

START_TEST(captures_are_sorted_spaced_and_cut)
{
    struct abi_capture places[] = {{20, 32, 1, 1}, {4, 32, 1, 1}, {0}};
    static const struct dxlift_stream_output_entry spaced[] = {
            {NULL, .component_count = 1, .buffer = 1},
            {"TEXCOORD", 1, .component_count = 3, .buffer = 1},
            {NULL, .component_count = 1, .buffer = 1},
            {"SV_Position", .component_count = 3, .buffer = 1}};
    static const struct dxlift_stream_output_entry packed[] = {
            {"TEXCOORD", 2, .component_count = 2},
            {"SV_Position", .component_count = 2, .buffer = 3},
            {"TEXCOORD", 1, .component_count = 3, .buffer = 3}};

    start(vertex_shader, NULL, 0);
    dxil_spv_converter_set_stream_output_remapper(host.converter, capture, places);
    expect_change((struct dxlift_options){.stream_output = spaced,
                          .stream_output_count = COUNT_OF(spaced),
                          .stream_output_strides = {0, 32}},
            0);

    places[0] = (struct abi_capture){0, 20, 3, 1};
    places[1] = (struct abi_capture){8, 20, 3, 1};
    places[2] = (struct abi_capture){0, 8, 0, 1};
    expect_change((struct dxlift_options){.stream_output = packed,
                          .stream_output_count = COUNT_OF(packed)},
            0);

    places[2].buffer = 4;
    expect_failure(ABI_INVALID_ARGUMENT, "stream output buffer for o2");
}
END_TEST

START_TEST(a_semantic_of_two_streams_is_captured_from_the_first)
{
    static const char shader[] = "gs_5_0\n"
                                 "dcl_inputprimitive point\n"
                                 "dcl_stream m0\ndcl_outputtopology pointlist\ndcl_output o1.x\n"
                                 "dcl_stream m1\ndcl_outputtopology pointlist\ndcl_output o1.x\n"
                                 "dcl_maxout 2\n"
                                 "mov o1.x, l(1.0)\nemit_stream m0\n"
                                 "mov o1.x, l(2.0)\nemit_stream m1\n"
                                 "ret\n";
    static const struct dxlift_stream_output_entry first = {"TEXCOORD", 1, .component_count = 1};
    struct abi_capture places[] = {{0}, {0, 4, 0, 1}};

    start(shader, NULL, 0);
    dxil_spv_converter_set_stream_output_remapper(host.converter, capture, places);
    expect_change((struct dxlift_options){.stream_output = &first, .stream_output_count = 1}, 0);
}
END_TEST

START_TEST(patch_constants_start_where_the_hull_shader_puts_them)
{
    static const char hull[] = "hs_5_0\nhs_decls\n"
                               "dcl_input_control_point_count 3\n"
                               "dcl_output_control_point_count 2\n"
                               "dcl_tessellator_domain domain_isoline\n"
                               "dcl_tessellator_partitioning partitioning_integer\n"
                               "dcl_tessellator_output_primitive output_line\n"
                               "hs_control_point_phase\n"
                               "dcl_output o0.x\ndcl_output o4.x\n"
                               "mov o0.x, l(1.0)\nmov o4.x, l(1.0)\nret\n"
                               "hs_fork_phase\n"
                               "dcl_output_siv o0.x, finalLineDensityTessFactor\n"
                               "mov o0.x, l(20.0)\nret\n";
    static const char domain[] = "ds_5_0\n"
                                 "dcl_input_control_point_count 2\n"
                                 "dcl_tessellator_domain domain_isoline\n"
                                 "dcl_input vicp[2][0].x\n"
                                 "dcl_input vpc2.x\n"
                                 "dcl_output_siv o0.xyzw, position\n"
                                 "add o0.xyzw, vicp[0][0].xxxx, vpc2.xxxx\n"
                                 "ret\n";
    uint32_t points, location;

    start(hull, NULL, 0);
    SET(numbers, ABI_OPTION_MAX_TESS_FACTOR, {12});
    expect_change((struct dxlift_options){.max_tess_factor = 12}, 0);
    ck_assert(!dxil_spv_converter_get_patch_vertex_count(host.converter, &points));
    ck_assert(!dxil_spv_converter_get_patch_location_offset(host.converter, &location));
    ck_assert_uint_eq(points, 3);
    ck_assert_uint_eq(location, 5);

    start(domain, NULL, 0);
    dxil_spv_converter_set_patch_location_offset(host.converter, location);
    expect_change((struct dxlift_options){.patch_location = 5}, 0);
}
END_TEST

static bool suits_multiview(void)
{
    abi_bool answer;

    ck_assert(!dxil_spv_converter_is_multiview_compatible(host.converter, &answer));
    return answer;
}

START_TEST(the_last_stage_gives_each_view_its_viewport)
{
    static const struct dxlift_parameter views[] = {
            [DXLIFT_INDEX_VIEW_IDS] = {DXLIFT_PARAMETER_SPECIALIZATION, .id = 1000},
            [DXLIFT_INDEX_VIEW_VIEWPORTS] = {DXLIFT_PARAMETER_SPECIALIZATION, .id = 1001}};

    start(vertex_shader, NULL, 0);
    ck_assert(!dxil_spv_converter_set_meta_descriptor(
            host.converter, ABI_META_VIEW_OFFSETS, ABI_META_UNIFORM_WORD, 0, 0));
    SET(view, ABI_OPTION_VIEW_INSTANCING, 1, 1, 1000, 1001);
    expect_change(
            (struct dxlift_options){.parameters = views, .parameter_count = COUNT_OF(views)}, 0);
    ck_assert(suits_multiview());
    SET(view, ABI_OPTION_VIEW_INSTANCING, 1, 0, 1000, 1001);
    expect_native((struct dxlift_options){0}, 0);
    SET(view, ABI_OPTION_VIEW_INSTANCING, 1, 1, 1000, UINT32_MAX);
    expect_native((struct dxlift_options){0}, 0);
    ck_assert_int_eq(
            ADD(view, ABI_OPTION_VIEW_INSTANCING, 1, 1, UINT32_MAX, 1001), ABI_UNSUPPORTED);
    expect_failure(ABI_UNSUPPORTED, "option VIEW_INSTANCING is refused");
}
END_TEST

START_TEST(a_last_stage_that_writes_the_layer_does_not_suit_multiview)
{
    start("vs_5_0\ndcl_output_siv o0.x, rendertarget_array_index\nmov o0.x, l(1)\nret\n", NULL, 0);
    SET(view, ABI_OPTION_VIEW_INSTANCING, 1, (abi_bool)_i, 1000, UINT32_MAX);
    expect_native((struct dxlift_options){0}, 0);
    ck_assert(suits_multiview() == !_i);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("proton varyings");
    TCase *tests = host_case(suite);

    tcase_add_test(tests, attributes_are_where_the_host_says);
    tcase_add_test(tests, pixel_inputs_follow_a_mesh_shader);
    tcase_add_test(tests, outputs_are_announced_and_stay_put);
    tcase_add_test(tests, captures_are_sorted_spaced_and_cut);
    tcase_add_test(tests, a_semantic_of_two_streams_is_captured_from_the_first);
    tcase_add_test(tests, patch_constants_start_where_the_hull_shader_puts_them);
    tcase_add_test(tests, the_last_stage_gives_each_view_its_viewport);
    tcase_add_loop_test(tests, a_last_stage_that_writes_the_layer_does_not_suit_multiview, 0, 2);
    return run_suite(suite);
}
