/* vkd3d's bindings, features and pipeline state mean to dxlift what they mean to vkd3d. The shader
 * tests run the native options, so a module that equals the native one is known to work. */
#include <string.h>

#include "client.h"
#include "shaders.h"

/* What a client that says nothing has: no extensions, and nothing with a fallback. */
static const uint64_t missing_by_default = DXLIFT_FEATURE_DEMOTE
        | DXLIFT_FEATURE_DESCRIPTOR_INDEXING | DXLIFT_FEATURE_READ_WITHOUT_FORMAT
        | DXLIFT_FEATURE_FLOAT32_SPECIALS | DXLIFT_FEATURE_FLOAT64_SPECIALS
        | DXLIFT_FEATURE_NARROW_INPUTS | DXLIFT_FEATURE_LATE_POINT_SIZE;

static const char array_shader[] = "cs_5_1\n"
                                   "dcl_uav_structured U0[4:5], 4, space=7\n"
                                   "dcl_temps 1\n"
                                   "dcl_thread_group 1, 1, 1\n"
                                   "imm_atomic_alloc r0.x, U0[5]\n"
                                   "store_structured U0[4].x, r0.x, l(0), r0.x\n"
                                   "ret\n";

static const char constants_shader[] = "ps_5_0\n"
                                       "dcl_constantbuffer cb1[1], immediateIndexed\n"
                                       "dcl_output o0.xyzw\n"
                                       "mov o0.xyzw, cb1[0].xyzw\n"
                                       "ret\n";

static const char sample_count_shader[] = "ps_4_1\n"
                                          "dcl_output o0.xyzw\n"
                                          "sampleinfo o0.xyzw, rasterizer.xxxx\n"
                                          "ret\n";

static const char point_shader[] = "gs_4_0\n"
                                   "dcl_input_siv v[1][0].xyzw, position\n"
                                   "dcl_inputprimitive point\n"
                                   "dcl_outputtopology pointlist\n"
                                   "dcl_output_siv o0.xyzw, position\n"
                                   "dcl_maxout 1\n"
                                   "mov o0.xyzw, v[0][0].xyzw\n"
                                   "emit\n"
                                   "ret\n";

static struct abi_interface interface;
static struct abi_target target;

static void start(const char *shader)
{
    use_shader(shader);
    interface = (struct abi_interface){0};
    target = (struct abi_target){0};
    chain(&interface.link, ABI_LINK_INTERFACE);
    chain(&target.link, ABI_LINK_TARGET);
}

static void enable(enum abi_extension extension)
{
    static uint32_t extensions[2] = {1000};

    extensions[1] = extension;
    target.extensions = extensions;
    target.extension_count = COUNT_OF(extensions);
}

static void set_bindings(const struct abi_binding *bindings, uint32_t count)
{
    interface.bindings = bindings;
    interface.binding_count = count;
}

/* `more_features` are those that the request adds to the default. */
static void expect_native(struct dxlift_options options, uint64_t more_features)
{
    const struct abi_code *source = &client.request.source;
    struct dxlift_module module;
    enum dxlift_result result;

    options.target = DXLIFT_TARGET_VULKAN_1_0;
    options.missing_features = missing_by_default & ~more_features;
    options.point_size = options.point_size ? options.point_size : 1;
    result = dxlift_translate(source->data, source->size, &options, &module);
    ck_assert_msg(result == DXLIFT_OK, "%s", module.message);
    expect_module();
    ck_assert_uint_eq(client.code.size, module.size);
    ck_assert(!memcmp(client.code.data, module.code, module.size));
    dxlift_module_free(&module);
}

static void expect_table(const struct dxlift_binding *table, uint32_t count, uint64_t more_features)
{
    struct dxlift_options options = {
            .switches = DXLIFT_SWITCH_TEXEL_BUFFERS, .bindings = table, .binding_count = count};

    expect_native(options, more_features);
}

START_TEST(no_interface_counts_from_zero)
{
    static const struct dxlift_binding table[] = {
            {DXLIFT_CLASS_CBV, 0, 2, .binding = 0},
            {DXLIFT_CLASS_SAMPLER, 0, 1, .binding = 1},
            {DXLIFT_CLASS_SRV, 0, 5, .binding = 2},
            {DXLIFT_CLASS_SRV, 0, 3, .binding = 3},
            {DXLIFT_CLASS_UAV, 0, 1, .binding = 4},
            {DXLIFT_CLASS_COUNTER, 0, 1, .binding = 5},
            {DXLIFT_CLASS_UAV, 0, 0, .binding = 6},
    };

    use_shader(EVERY_RESOURCE_SHADER);
    expect_table(table, COUNT_OF(table), 0);
    ck_assert(!module_has("BufferBlock"));
    start(EVERY_RESOURCE_SHADER);
    expect_table(table, COUNT_OF(table), 0);
}
END_TEST

START_TEST(storage_buffers_are_for_uavs_and_counters)
{
    static const struct dxlift_binding table[] = {
            {DXLIFT_CLASS_CBV, 0, 2, .binding = 0},
            {DXLIFT_CLASS_SAMPLER, 0, 1, .binding = 1},
            {DXLIFT_CLASS_SRV, 0, 5, .binding = 2},
            {DXLIFT_CLASS_SRV, 0, 3, .shapes = DXLIFT_SHAPE_TEXEL_BUFFER, .binding = 3},
            {DXLIFT_CLASS_UAV, 0, 1, .shapes = DXLIFT_SHAPE_STORAGE_BUFFER, .binding = 4},
            {DXLIFT_CLASS_COUNTER, 0, 1, .shapes = DXLIFT_SHAPE_STORAGE_BUFFER, .binding = 5},
            {DXLIFT_CLASS_UAV, 0, 0, .shapes = DXLIFT_SHAPE_STORAGE_BUFFER, .binding = 6},
    };

    start(EVERY_RESOURCE_SHADER);
    add_option(ABI_OPTION_STORAGE_BUFFER_UAVS, 1);
    expect_table(table, COUNT_OF(table), 0);
}
END_TEST

START_TEST(bindings_match_by_class_stage_and_flags)
{
    static const struct abi_binding bindings[] = {
            {DXLIFT_CLASS_CBV, 0, 2, ABI_VISIBLE_PIXEL, ABI_BINDS_BUFFER, {9, 0, 1}},
            {DXLIFT_CLASS_CBV, 0, 2, 77, ABI_BINDS_BUFFER, {9, 1, 1}},
            {DXLIFT_CLASS_CBV, 0, 2, ABI_VISIBLE_ALL, 0, {9, 2, 1}},
            {DXLIFT_CLASS_CBV, 0, 2, ABI_VISIBLE_ALL, ABI_BINDS_BUFFER, {9, 3, 0}},
            {DXLIFT_CLASS_CBV, 1, 2, ABI_VISIBLE_ALL, ABI_BINDS_BUFFER, {9, 4, 1}},
            {DXLIFT_CLASS_SRV, 0, 5, ABI_VISIBLE_ALL, ABI_BINDS_BUFFER, {9, 5, 1}},
            {DXLIFT_CLASS_SRV, 0, 3, ABI_VISIBLE_ALL, ABI_BINDS_IMAGE, {9, 6, 1}},
            {DXLIFT_CLASS_COUNTER, 0, 1, ABI_VISIBLE_ALL, ABI_BINDS_BUFFER, {9, 7, 1}},
            {DXLIFT_CLASS_CBV, 0, 2, ABI_VISIBLE_COMPUTE, ABI_BINDS_BUFFER, {1, 10, 1}},
            {DXLIFT_CLASS_SAMPLER, 0, 1, ABI_VISIBLE_ALL, 0, {1, 11, 1}},
            {DXLIFT_CLASS_SRV, 0, 5, ABI_VISIBLE_ALL, ABI_BINDS_IMAGE, {1, 12, 1}},
            {DXLIFT_CLASS_SRV, 0, 3, ABI_VISIBLE_ALL, ABI_BINDS_BUFFER, {1, 13, 1}},
            {DXLIFT_CLASS_UAV, 0, 1, ABI_VISIBLE_ALL, ABI_BINDS_BUFFER, {1, 14, 1}},
            {DXLIFT_CLASS_UAV, 0, 0, ABI_VISIBLE_ALL, ABI_BINDS_BUFFER, {1, 15, 1}},
    };
    static const struct dxlift_binding table[] = {
            {DXLIFT_CLASS_CBV, 0, 2, .set = 1, .binding = 10},
            {DXLIFT_CLASS_SAMPLER, 0, 1, .set = 1, .binding = 11},
            {DXLIFT_CLASS_SRV, 0, 5, .set = 1, .binding = 12},
            {DXLIFT_CLASS_SRV, 0, 3, .set = 1, .binding = 13},
            {DXLIFT_CLASS_UAV, 0, 1, .set = 1, .binding = 14},
            {DXLIFT_CLASS_UAV, 0, 0, .set = 1, .binding = 15},
            {DXLIFT_CLASS_COUNTER, 0, 1, .set = 0, .binding = 0},
    };

    start(EVERY_RESOURCE_SHADER);
    set_bindings(bindings, COUNT_OF(bindings));
    expect_table(table, COUNT_OF(table), 0);
    set_bindings(bindings, COUNT_OF(bindings) - 1);
    expect_failure(ABI_INVALID_SHADER, "u0");
}
END_TEST

START_TEST(lists_that_match_nothing_are_not_automatic)
{
    start(constants_shader);
    set_bindings(&(struct abi_binding){0}, 1);
    interface.counters = &(struct abi_counter){0};
    interface.counter_count = 1;
    expect_failure(ABI_INVALID_SHADER, "b1");
}
END_TEST

START_TEST(long_lists_work)
{
    static struct abi_binding bindings[1000];

    for (uint32_t i = 0; i < COUNT_OF(bindings); i++)
        bindings[i] = (struct abi_binding){DXLIFT_CLASS_CBV, 0, COUNT_OF(bindings) - i,
                ABI_VISIBLE_PIXEL, ABI_BINDS_BUFFER, {0, i, 1}};
    start(constants_shader);
    set_bindings(bindings, COUNT_OF(bindings));
    expect_module();
    ck_assert(module_has("Binding 999\n"));
}
END_TEST

START_TEST(push_constants_go_before_descriptors)
{
    static const struct abi_push_block blocks[] = {
            {0, 1, ABI_VISIBLE_VERTEX, 0, 16}, {0, 1, ABI_VISIBLE_PIXEL, 20, 8}};

    start(constants_shader);
    set_bindings(&(struct abi_binding){DXLIFT_CLASS_CBV, 0, 1, 0, ABI_BINDS_BUFFER, {0, 0, 1}}, 1);
    interface.push_blocks = blocks;
    interface.push_block_count = COUNT_OF(blocks);
    expect_table(&(struct dxlift_binding){DXLIFT_CLASS_CBV, 0, 1,
                         .kind = DXLIFT_BIND_ROOT_CONSTANTS, .push_offset = 20, .size = 8},
            1, 0);
}
END_TEST

START_TEST(empty_push_block_takes_no_room)
{
    static const struct abi_push_block blocks[] = {
            {0, 1, ABI_VISIBLE_PIXEL, 16, 16}, {0, 7, ABI_VISIBLE_ALL, 16, 0}};
    static const struct abi_push_block last = {0, 1, ABI_VISIBLE_ALL, 16, 0};
    static const struct dxlift_binding entry = {
            DXLIFT_CLASS_CBV, 0, 1, .kind = DXLIFT_BIND_ROOT_CONSTANTS, .push_offset = 16};
    struct abi_offsets offsets = {
            .tables_offset = 16, .table_count = 1, .bindings = &(struct abi_offset){0, 0}};

    start(constants_shader);
    interface.push_blocks = blocks;
    interface.push_block_count = COUNT_OF(blocks);
    expect_table(&entry, 1, 0);

    /* With nothing after it, it is as large as the shader declares. */
    interface.push_blocks = &last;
    interface.push_block_count = 1;
    expect_table(&entry, 1, 0);

    interface.push_blocks = &blocks[1];
    enable(ABI_EXTENSION_DESCRIPTOR_INDEXING);
    chain(&offsets.link, ABI_LINK_OFFSETS);
    set_bindings(&(struct abi_binding){DXLIFT_CLASS_CBV, 0, 1, 0, ABI_BINDS_BUFFER, {0, 0, 1}}, 1);
    expect_table(&(struct dxlift_binding){DXLIFT_CLASS_CBV, 0, 1, .kind = DXLIFT_BIND_HEAP,
                         .push_offset = 16},
            1, DXLIFT_FEATURE_DESCRIPTOR_INDEXING);
}
END_TEST

START_TEST(offsets_select_arrays_and_heaps)
{
    struct abi_counter counter = {7, 2, ABI_VISIBLE_ALL, {2, 3, 8}, 0};
    struct abi_offsets offsets = {.tables_offset = 16,
            .table_count = 3,
            .bindings = &(struct abi_offset){5, ABI_NO_TABLE},
            .counters = &(struct abi_offset){9, 2}};
    struct dxlift_binding table[] = {
            {DXLIFT_CLASS_UAV, 7, 3, 4, .kind = DXLIFT_BIND_ARRAY,
                    .flags = DXLIFT_BINDING_RUNTIME_ARRAY, .set = 1, .element = 5},
            {DXLIFT_CLASS_COUNTER, 7, 2, 8, .kind = DXLIFT_BIND_HEAP, .set = 2, .binding = 3,
                    .element = 9, .push_offset = 24},
    };

    start(array_shader);
    enable(ABI_EXTENSION_DESCRIPTOR_INDEXING);
    chain(&offsets.link, ABI_LINK_OFFSETS);
    set_bindings(&(struct abi_binding){DXLIFT_CLASS_UAV, 7, 3, 0, ABI_BINDS_BUFFER, {1, 0, 4}}, 1);
    interface.counters = &counter;
    interface.counter_count = 1;
    expect_table(table, COUNT_OF(table), DXLIFT_FEATURE_DESCRIPTOR_INDEXING);

    offsets.table_count = 2;
    expect_failure(ABI_INVALID_ARGUMENT, "descriptor table");

    /* Without the extension, an array has a size. */
    offsets.counters = NULL;
    target.extension_count = 0;
    expect_module();
    ck_assert(!module_has("RuntimeDescriptorArray"));

    counter.slot.count = 3;
    expect_failure(ABI_INVALID_SHADER, "counter");
    counter.slot.count = 4;
    counter.offset = 4;
    expect_failure(ABI_INVALID_SHADER, "offset");
}
END_TEST

START_TEST(environment_selects_the_version)
{
    start(PLAIN_PIXEL_SHADER);
    expect_module();
    ck_assert(module_has("Version: 1.0") && module_has("\"main\""));
    target.environment = ABI_ENVIRONMENT_VULKAN_1_1;
    expect_module();
    ck_assert(module_has("Version: 1.3"));
}
END_TEST

static const struct {
    enum abi_extension extension;
    const char *capability;
    const char *shader;
} extension_cases[] = {
        {ABI_EXTENSION_STENCIL_EXPORT, "StencilExportEXT",
                "ps_5_0\ndcl_output oStencilRef\nmov oStencilRef, l(1)\nret\n"},
        {ABI_EXTENSION_VIEWPORT_LAYER, "ShaderViewportIndexLayerEXT",
                "vs_5_0\ndcl_output_siv o0.x, rendertarget_array_index\nmov o0.x, l(1)\nret\n"},
        {ABI_EXTENSION_INTERLOCK, "FragmentShaderPixelInterlockEXT",
                "ps_5_0\ndcl_uav_raw_rov u1\nstore_raw u1.x, l(0), l(1)\nret\n"},
        {ABI_EXTENSION_DESCRIPTOR_INDEXING, "RuntimeDescriptorArray",
                "ps_5_1\ndcl_uav_raw U0[0:*], space=0\nstore_raw U0[3].x, l(0), l(1)\nret\n"},
};

START_TEST(extensions_must_be_listed)
{
    start(extension_cases[_i].shader);
    expect_failure(ABI_INVALID_SHADER, "dxlift");
    enable(extension_cases[_i].extension);
    expect_module();
    ck_assert(module_has(extension_cases[_i].capability));
}
END_TEST

START_TEST(demote_replaces_kill)
{
    start("ps_4_0\ndcl_input_ps constant v0.x\ndiscard_nz v0.x\nret\n");
    expect_module();
    ck_assert(module_has("OpKill") && !module_has("Demote"));
    enable(ABI_EXTENSION_DEMOTE);
    expect_module();
    ck_assert(module_has("OpDemoteToHelperInvocation"));
}
END_TEST

START_TEST(doubles_are_implied_up_to_1_10)
{
    start("ps_5_0\ndcl_input_ps linear v0.x\ndcl_output o0.x\ndcl_temps 1\n"
          "ftod r0.xy, v0.x\ndmul r0.xy, r0.xyxy, r0.xyxy\ndtof o0.x, r0.xyxy\nret\n");
    expect_module();
    ck_assert(module_has("Float64") && !module_has("float_controls"));
    add_option(ABI_OPTION_API_VERSION, 10);
    expect_module();
    add_option(ABI_OPTION_API_VERSION, 11);
    expect_failure(ABI_INVALID_SHADER, "float64");
    add_option(ABI_OPTION_FEATURES, ABI_FEATURE_FLOAT64);
    expect_module();
}
END_TEST

START_TEST(typed_loads_are_r32_unless_allowed)
{
    start(TYPED_BUFFER_SHADER);
    expect_module();
    ck_assert(module_has("R32ui") && !module_has("ReadWithoutFormat"));
    add_option(ABI_OPTION_READ_WITHOUT_FORMAT, 1);
    expect_module();
    ck_assert(!module_has("R32ui") && module_has("ReadWithoutFormat"));
}
END_TEST

START_TEST(one_sample_is_not_multisampled)
{
    start("ps_4_0\ndcl_resource_texture2dms(1) (float,float,float,float) t0\n"
          "dcl_output o0.xyzw\nldms o0.xyzw, l(0,0,0,0), t0.xyzw, l(0)\nret\n");
    expect_native((struct dxlift_options){.switches = DXLIFT_SWITCH_SINGLE_SAMPLE_2D}, 0);
}
END_TEST

START_TEST(late_point_size_needs_a_client_that_knows_it)
{
    start(point_shader);
    expect_module();
    ck_assert(!module_has("PointSize"));
    add_option(ABI_OPTION_API_VERSION, 7);
    expect_module();
    ck_assert(module_has("GeometryPointSize"));
    add_option(ABI_OPTION_LATE_POINT_SIZE, 0);
    expect_module();
    ck_assert(!module_has("PointSize"));
}
END_TEST

static const char line_shader[] = "gs_4_0\n"
                                  "dcl_inputprimitive point\n"
                                  "dcl_outputtopology linestrip\n"
                                  "dcl_output_siv o0.xyzw, position\n"
                                  "dcl_maxout 2\n"
                                  "mov o0.xyzw, l(0, 0, 0, 1.0)\n"
                                  "emit\n"
                                  "ret\n";

static const char domain_shader[] = "ds_5_0\n"
                                    "dcl_input_control_point_count 1\n"
                                    "dcl_tessellator_domain domain_quad\n"
                                    "dcl_output_siv o0.xyzw, position\n"
                                    "mov o0.xyzw, l(0, 0, 0, 1.0)\n"
                                    "ret\n";

START_TEST(late_point_size_is_implied_only_where_it_shows)
{
    /* 8.0 */
    struct abi_parameter item = {
            ABI_PARAMETER_POINT_SIZE, ABI_KIND_LITERAL, ABI_TYPE_FLOAT, {0x41000000}};
    struct abi_parameters list = {.items = &item, .count = 1};

    start(line_shader);
    add_option(ABI_OPTION_API_VERSION, 17);
    expect_module();
    ck_assert(!module_has("PointSize"));
    add_option(ABI_OPTION_LATE_POINT_SIZE, 1);
    expect_module();
    ck_assert(module_has("GeometryPointSize"));

    start(domain_shader);
    add_option(ABI_OPTION_API_VERSION, 17);
    expect_module();
    ck_assert(!module_has("PointSize"));
    chain(&list.link, ABI_LINK_PARAMETERS);
    expect_module();
    ck_assert(module_has("TessellationPointSize"));
}
END_TEST

START_TEST(point_size_is_clamped)
{
    /* 8.0, 2.0 and 4.0 */
    struct abi_parameter items[] = {
            {ABI_PARAMETER_POINT_SIZE, ABI_KIND_LITERAL, ABI_TYPE_FLOAT, {0x41000000}},
            {ABI_PARAMETER_POINT_SIZE_MIN, ABI_KIND_LITERAL, ABI_TYPE_FLOAT, {0x40000000}},
            {ABI_PARAMETER_POINT_SIZE_MAX, ABI_KIND_LITERAL, ABI_TYPE_FLOAT, {0x40800000}},
    };
    struct abi_parameters list = {.items = items, .count = 1};

    start(PLAIN_VERTEX_SHADER);
    expect_module();
    ck_assert(module_has("BuiltIn PointSize"));
    chain(&list.link, ABI_LINK_PARAMETERS);
    expect_native((struct dxlift_options){.point_size = 8}, 0);
    list.count = 3;
    expect_native((struct dxlift_options){.point_size = 4}, 0);
    items[0].words[0] = 0;
    expect_native((struct dxlift_options){.point_size = 2}, 0);
    list.items = items + 1;
    list.count = 2;
    expect_native((struct dxlift_options){.point_size = 1}, 0);
}
END_TEST

static void expect_sample_count(struct dxlift_parameter parameter)
{
    expect_native((struct dxlift_options){.sample_count = parameter}, 0);
}

START_TEST(sample_count_comes_in_every_kind)
{
    struct abi_parameter item = {ABI_PARAMETER_SAMPLE_COUNT, ABI_KIND_BUFFER, 1, {2, 3, 8}};
    struct abi_parameters list = {.items = &item, .count = 1};

    start(sample_count_shader);
    expect_sample_count((struct dxlift_parameter){DXLIFT_PARAMETER_SPECIALIZATION, 1, .id = 0});
    target.parameters = &(struct abi_short_parameter){item.name, ABI_KIND_LITERAL, 1, 4};
    target.parameter_count = 1;
    expect_sample_count((struct dxlift_parameter){DXLIFT_PARAMETER_LITERAL, .value = 4});

    chain(&list.link, ABI_LINK_PARAMETERS);
    expect_sample_count((struct dxlift_parameter){
            DXLIFT_PARAMETER_UNIFORM_BUFFER, .offset = 8, .buffer = {2, 3}});
    item.kind = ABI_KIND_SPECIALIZATION;
    expect_sample_count((struct dxlift_parameter){DXLIFT_PARAMETER_SPECIALIZATION, 1, .id = 2});

    /* A clip plane, with the ids 2 to 5. */
    item.name = ABI_PARAMETER_CLIP_PLANE_MASK + 1;
    item.type = ABI_TYPE_VEC4;
    expect_sample_count((struct dxlift_parameter){DXLIFT_PARAMETER_SPECIALIZATION, 1, .id = 6});
}
END_TEST

START_TEST(render_targets_are_swizzled_and_blended)
{
    static const uint32_t swizzles[9] = {0x03020100, 0x02010003};

    start("ps_4_0\ndcl_output o0.xyzw\ndcl_output o1.xyzw\n"
          "mov o0.xyzw, l(1.0, 2.0, 3.0, 4.0)\nmov o1.xyzw, l(5.0, 6.0, 7.0, 8.0)\nret\n");
    target.swizzles = swizzles;
    target.swizzle_count = COUNT_OF(swizzles);
    expect_native((struct dxlift_options){.output_swizzles[1] = {DXLIFT_SWIZZLE_W, DXLIFT_SWIZZLE_X,
                                                  DXLIFT_SWIZZLE_Y, DXLIFT_SWIZZLE_Z}},
            0);
    target.dual_source = true;
    expect_module();
    ck_assert(module_has("Index 1"));
}
END_TEST

START_TEST(stream_output_keeps_gaps_and_strides)
{
    static const uint32_t strides[5] = {0, 48};
    struct abi_capture captures[] = {{0, NULL, 0, 0, 3, 1}, {0, "sv_position", 0, 1, 2, 1}};
    struct abi_stream_output output = {{0}, captures, 2, strides, COUNT_OF(strides)};
    static const struct dxlift_stream_output_entry entries[] = {
            {.component_count = 3, .buffer = 1},
            {"SV_Position", .first_component = 1, .component_count = 2, .buffer = 1},
    };

    start(PLAIN_VERTEX_SHADER);
    chain(&output.link, ABI_LINK_STREAM_OUTPUT);
    expect_native((struct dxlift_options){.stream_output = entries,
                          .stream_output_count = 2,
                          .stream_output_strides = {0, 48}},
            0);
    ck_assert(module_has("XfbStride 48") && module_has("Offset 12"));
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("vkd3d mapping");
    TCase *tests = client_case(suite);

    tcase_add_test(tests, no_interface_counts_from_zero);
    tcase_add_test(tests, storage_buffers_are_for_uavs_and_counters);
    tcase_add_test(tests, bindings_match_by_class_stage_and_flags);
    tcase_add_test(tests, lists_that_match_nothing_are_not_automatic);
    tcase_add_test(tests, long_lists_work);
    tcase_add_test(tests, push_constants_go_before_descriptors);
    tcase_add_test(tests, empty_push_block_takes_no_room);
    tcase_add_test(tests, offsets_select_arrays_and_heaps);
    tcase_add_test(tests, environment_selects_the_version);
    tcase_add_loop_test(tests, extensions_must_be_listed, 0, COUNT_OF(extension_cases));
    tcase_add_test(tests, demote_replaces_kill);
    tcase_add_test(tests, doubles_are_implied_up_to_1_10);
    tcase_add_test(tests, typed_loads_are_r32_unless_allowed);
    tcase_add_test(tests, one_sample_is_not_multisampled);
    tcase_add_test(tests, late_point_size_needs_a_client_that_knows_it);
    tcase_add_test(tests, late_point_size_is_implied_only_where_it_shows);
    tcase_add_test(tests, point_size_is_clamped);
    tcase_add_test(tests, sample_count_comes_in_every_kind);
    tcase_add_test(tests, render_targets_are_swizzled_and_blended);
    tcase_add_test(tests, stream_output_keeps_gaps_and_strides);
    return run_suite(suite);
}
