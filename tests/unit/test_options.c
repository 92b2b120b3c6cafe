/* Options that a host can get wrong, with the message that each gets. */
#include <math.h>

#include "expect.h"

#define BINDINGS(...)                                                                              \
    .bindings = (const struct dxlift_binding[]){__VA_ARGS__},                                      \
    .binding_count = ARRAY_SIZE(((const struct dxlift_binding[]){__VA_ARGS__}))
#define CAPTURES(...)                                                                              \
    .stream_output = (const struct dxlift_stream_output_entry[]){__VA_ARGS__},                     \
    .stream_output_count = ARRAY_SIZE(((const struct dxlift_stream_output_entry[]){__VA_ARGS__}))
#define PREVIOUS(count, ...)                                                                       \
    .previous_outputs = &(const struct dxlift_signature)                                           \
    {                                                                                              \
        (const struct dxlift_signature_element[]){__VA_ARGS__}, count                              \
    }
#define CBV .resource_class = DXLIFT_CLASS_CBV
#define COUNTER .resource_class = DXLIFT_CLASS_COUNTER
#define CONSTANTS CBV, .kind = DXLIFT_BIND_ROOT_CONSTANTS
#define ADDRESS .kind = DXLIFT_BIND_ADDRESS
#define HEAP .kind = DXLIFT_BIND_HEAP
#define TABLE .kind = DXLIFT_BIND_ADDRESS_TABLE
#define TEXCOORD .semantic = "TEXCOORD"

static const char shader_text[] = "ds_5_0\ndcl_input_control_point_count 3\n"
                                  "dcl_input vicp[3][2].xy\ndcl_output o0.xy\n"
                                  "mov o0.xy, vicp[0][2].xyxx\n";

static const struct {
    struct dxlift_options options;
    const char *message;
} bad_options[] = {
        {{.target = 6}, "unknown target 6"},
        {{.switches = UINT64_C(1) << 63}, "a switch or a reserved member that this release lacks"},
        {{.reserved[7] = 1}, "a switch or a reserved member that this release lacks"},
        {{.target = DXLIFT_TARGET_VULKAN_1_0, .switches = DXLIFT_SWITCH_FLOAT_CONTROLS_2},
                "float-controls-2 needs Vulkan 1.1"},
        {{.storage_buffer_alignment = 24}, "storage_buffer_alignment is not a power of two"},
        {{.entry_point = ""}, "entry_point is empty"},

        {{.binding_count = 2}, "`bindings` is NULL, but binding_count is 2"},
        {{BINDINGS({CBV}, {.resource_class = 7})}, "binding 1 has an unknown class or kind"},
        {{BINDINGS({.kind = 8})}, "binding 0 has an unknown class or kind"},
        {{BINDINGS({.kind = DXLIFT_BIND_VENDOR_EXTENSION})}, "something other than a UAV"},
        {{BINDINGS({.preferred_shapes = 16})}, "has an unknown flag, shape or dimension"},
        {{BINDINGS({.table_offset = 8, .size = 16})}, "but is no address table"},
        {{BINDINGS({HEAP, .flags = DXLIFT_BINDING_INDIRECT_TABLE})}, "but is no address table"},
        {{BINDINGS({COUNTER, TABLE, .size = 16, .table_offset = 4})}, "a table_offset that is"},
        {{BINDINGS({COUNTER, TABLE, .size = 16, .table_offset = 16})}, "a table_offset that is"},
        {{BINDINGS({.flags = 1 << 20})}, "has an unknown flag, shape or dimension"},
        {{BINDINGS({.shapes = 16})}, "has an unknown flag, shape or dimension"},
        {{BINDINGS({.dimension = 13})}, "has an unknown flag, shape or dimension"},
        {{BINDINGS({.reserved[1] = 1})}, "a reserved member that is not 0"},
        {{BINDINGS({.kind = DXLIFT_BIND_ROOT_CONSTANTS})}, "that is not a constant buffer"},
        {{BINDINGS({.resource_class = DXLIFT_CLASS_SAMPLER, ADDRESS})}, "a sampler an address"},
        {{BINDINGS({TABLE})}, "something other than a counter in an address table"},
        {{BINDINGS({CONSTANTS, .size = 6})}, "has a misaligned size"},
        {{BINDINGS({.resource_class = DXLIFT_CLASS_COUNTER, TABLE, .size = 12})},
                "misaligned size"},
        {{BINDINGS({CONSTANTS, .push_offset = 2})}, "has a misaligned push_offset"},
        {{BINDINGS({HEAP, .push_offset = 2})}, "has a misaligned push_offset"},
        {{BINDINGS({HEAP, .flags = DXLIFT_BINDING_16_BIT_INDEX, .push_offset = 1})}, "misaligned"},
        {{BINDINGS({ADDRESS, .push_offset = 4})}, "has a misaligned push_offset"},
        {{BINDINGS({ADDRESS, .push_offset = 0xfffffff8})}, "ends past 64 KiB of push data"},
        {{BINDINGS({CONSTANTS, .push_offset = 4, .size = 65536})}, "ends past 64 KiB"},
        {{BINDINGS({CONSTANTS, .size = 16}, {CONSTANTS, .push_offset = 12, .size = 16})},
                "bindings 0 and 1 overlap in push data"},
        {{BINDINGS({HEAP, .push_offset = 12}, {CONSTANTS, .size = 16})}, "1 and 0 overlap"},
        {{BINDINGS({ADDRESS}, {HEAP, .push_offset = 4})}, "bindings 0 and 1 overlap"},

        {{.sample_count.source = 6}, "sample_count has the unknown source 6"},
        {{.layer_count = {DXLIFT_PARAMETER_PUSH_DATA, .offset = 2}},
                "layer_count has a misaligned"},
        {{.viewport_count = {DXLIFT_PARAMETER_UNIFORM_BUFFER, .offset = 65536}}, "past 64 KiB"},
        {{.sample_count = {DXLIFT_PARAMETER_BUFFER_LENGTH, .value = 6}}, "elements of 6 bytes"},
        {{.parameter_count = 1}, "`parameters` is NULL, but parameter_count is 1"},
        {{.parameters = (const struct dxlift_parameter[2]){[1].source = 9}, .parameter_count = 2},
                "sampler_heap_limit has the unknown source 9"},
        {{.parameters = (const struct dxlift_parameter[7]){[6].source = 1}, .parameter_count = 7},
                "parameter 6 is given, which this release lacks"},
        {{.output_swizzles[7][3] = 5}, "render target 7 has an unknown swizzle"},
        {{.point_size = -1}, "must be finite and not negative"},
        {{.max_tess_factor = NAN}, "must be finite and not negative"},
        {{.patch_location = 1025}, "patch_location is over 1024"},
        {{.patch_location = 2}, "patch_location 2 lies among the control points, which end at 3"},
        {{.rasterized_stream = 4}, "rasterized_stream is not 0 to 3 or DXLIFT_NONE"},
        {{.pass_through_primitive = DXLIFT_PRIMITIVE_TRIANGLE + 1}, "a line or a triangle"},
        {{.pass_through_primitive = DXLIFT_PRIMITIVE_PATCH_1}, "a line or a triangle"},

        {{.stream_output_count = 1}, "stream_output is NULL"},
        {{CAPTURES({TEXCOORD}, {TEXCOORD, .buffer = 4})}, "entry 1 has a member out of range"},
        {{CAPTURES({TEXCOORD, .component_count = 5})}, "entry 0 has a member out of range"},
        {{CAPTURES({TEXCOORD, .component_count = 1}, {.stream = 1})}, "0 is fed by two streams"},
        {{CAPTURES({TEXCOORD, .component_count = 2}), .stream_output_strides[0] = 4},
                "buffer 0 has a stride of 4 for entries of 8 bytes"},
        {{CAPTURES({TEXCOORD}), .stream_output_strides[3] = 6}, "buffer 3 has a stride of 6"},
        {{CAPTURES({TEXCOORD, .first_component = 1, .component_count = 2})},
                "takes components past the end of TEXCOORD, index 0"},
        {{CAPTURES({TEXCOORD, .semantic_index = 1, .component_count = 1})},
                "takes TEXCOORD, index 1, which stream 0 of the shader lacks"},

        {{.previous_outputs = &(const struct dxlift_signature){NULL, 1}}, "a count of 1 that"},
        {{PREVIOUS(1, {.reg = 32, .mask = 1})}, "element 0 of previous_outputs is out of range"},
        {{PREVIOUS(2, {.mask = 3}, {.mask = 6})}, "element 1 of previous_outputs"},
};

static const struct dxlift_options good_options[] = {
        {.missing_features = UINT64_C(1) << 63},
        {BINDINGS({CONSTANTS, .size = 16}, {CONSTANTS, .push_offset = 16, .size = 65520})},
        {BINDINGS({HEAP}, {CBV, HEAP})},
        {.parameters = (const struct dxlift_parameter[7]){{0}}, .parameter_count = 7},
        {BINDINGS({ADDRESS}, {CBV, ADDRESS})},
        {BINDINGS({CONSTANTS}, {CONSTANTS, .stage_mask = 1 << DXLIFT_STAGE_PIXEL})},
        /* These concern other stages. */
        {.switches = DXLIFT_SWITCH_DUAL_SOURCE, .flat_inputs = 4, .output_swizzles[0][0] = 2},
};

START_TEST(bad_option_is_refused)
{
    struct dxlift_shader *shader = parse_text(shader_text);
    struct dxlift_module module;

    refuse_text(shader_text, &bad_options[_i].options, DXLIFT_ERROR_INVALID_ARGUMENT,
            bad_options[_i].message);
    ck_assert_int_eq(dxlift_shader_translate(shader, &bad_options[_i].options, &module),
            DXLIFT_ERROR_INVALID_ARGUMENT);
    dxlift_shader_free(shader);
}
END_TEST

START_TEST(good_option_changes_nothing_else)
{
    expect_same_code(
            translate_text(shader_text, &good_options[_i]), translate_text(shader_text, NULL));
}
END_TEST

/* A parameter takes room in push data only for a shader that reads it. */
START_TEST(pushed_parameter_overlaps_nothing)
{
    static const char reader[] = "ps_5_0\ndcl_output o0.x\nsampleinfo o0.x, rasterizer.x\n";
    struct dxlift_options options = {BINDINGS({CONSTANTS, .size = 16}),
            .sample_count = {DXLIFT_PARAMETER_PUSH_DATA, .offset = 12}};
    struct dxlift_module module;

    refuse_text(reader, &options, DXLIFT_ERROR_INVALID_ARGUMENT,
            "sample_count overlaps binding 0 in push data");
    expect_same_code(translate_text(shader_text, &options), translate_text(shader_text, NULL));
    options.sample_count.offset = 16;
    module = translate_text(reader, &options);
    ck_assert(module.push_offset == 16 && module.push_size == 4);
    dxlift_module_free(&module);
}
END_TEST

START_TEST(attributes_cannot_share_a_register)
{
    const struct dxlift_options options = {.switches = DXLIFT_SWITCH_LINK_BY_SEMANTIC,
            PREVIOUS(2, {TEXCOORD, .mask = 1}, {TEXCOORD, .semantic_index = 1, .mask = 2})};

    refuse_text("vs_5_0\ndcl_input v0.x\ndcl_input v1.x\nadd o0, v0.x, v1.x", &options,
            DXLIFT_ERROR_INVALID_ARGUMENT, "element 1 of previous_outputs");
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("options");
    TCase *tests = tcase_create("options");

    tcase_add_loop_test(tests, bad_option_is_refused, 0, ARRAY_SIZE(bad_options));
    tcase_add_loop_test(tests, good_option_changes_nothing_else, 0, ARRAY_SIZE(good_options));
    tcase_add_test(tests, pushed_parameter_overlaps_nothing);
    tcase_add_test(tests, attributes_cannot_share_a_register);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
