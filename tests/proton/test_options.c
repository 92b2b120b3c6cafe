/* Every option and quirk is honoured, is refused by name, or is known to have no effect. */
#include <stdlib.h>
#include <string.h>

#include "host.h"

static const char pixel_shader[] = "ps_5_0\n"
                                   "dcl_globalFlags refactoringAllowed\n"
                                   "dcl_sampler s0, mode_default\n"
                                   "dcl_resource_texture2d (float,float,float,float) t0\n"
                                   "dcl_resource_texturecube (float,float,float,float) t1\n"
                                   "dcl_uav_typed_texture2d (float,float,float,float) u2\n"
                                   "dcl_input_ps linear v0.xyzw\n"
                                   "dcl_output o0.xyzw\n"
                                   "dcl_output o1.xyzw\n"
                                   "dcl_temps 3\n"
                                   "sample r0.xyzw, v0.xyxx, t0.xyzw, s0\n"
                                   "sample_l r1.xyzw, v0.xyzx, t1.xyzw, s0, v0.w\n"
                                   "discard_nz r1.x\n"
                                   "loop\n"
                                   "  breakc_nz r0.w\n"
                                   "  ld_uav_typed r0.xyzw, r0.xyxx, u2.xyzw\n"
                                   "endloop\n"
                                   "rsq r0.x, r0.x\n"
                                   "msad r0.w, r0.x, r0.y, r0.z\n"
                                   "sampleinfo r0.y, rasterizer.x\n"
                                   "mul r2.x {min16f}, v0.x, v0.y\n"
                                   "mov r0.z, r2.x {min16f}\n"
                                   "mad o0.xyzw, r0.xyzw, r1.xyzw, v0.xyzw\n"
                                   "mov o1.xyzw, r1.xyzw\n"
                                   "ret\n";

static const char gradient_shader[] = "ps_5_0\n"
                                      "dcl_sampler s0, mode_default\n"
                                      "dcl_resource_texture2d (float,float,float,float) t0\n"
                                      "dcl_input_ps linear v0.xy\n"
                                      "dcl_output o0.xyzw\n"
                                      "dcl_temps 2\n"
                                      "deriv_rtx r0.xy, v0.xyxx\n"
                                      "deriv_rty r1.xy, v0.xyxx\n"
                                      "sample_d o0.xyzw, v0.xyxx, t0.xyzw, s0, r0.xyxx, r1.xyxx\n"
                                      "ret\n";

#define COMPUTE_SHADER(sync)                                                                       \
    "cs_5_1\n"                                                                                     \
    "dcl_uav_structured U0[0:*], 16, space=0\n"                                                    \
    "dcl_input vThreadIDInGroup.x\n"                                                               \
    "dcl_temps 2\n"                                                                                \
    "dcl_tgsm_structured g0, 4, 8\n"                                                               \
    "dcl_thread_group 8, 1, 1\n"                                                                   \
    "mov r1.x, vThreadIDInGroup.x\n"                                                               \
    "ld_structured r0.xyz, r1.x, l(0), U0[r1.x + 0].xyzx\n"                                        \
    "store_structured g0.x, r1.x, l(0), r0.x\n"                                                    \
    "ld_structured r0.x, r0.y, l(0), g0.xxxx\n" sync "\n"                                          \
    "sync_g_t\n"                                                                                   \
    "store_structured U0[1].xyz, r1.x, l(0), r0.xyzx\n"                                            \
    "ret\n"

static const char compute_shader[] = COMPUTE_SHADER("nop");
static const char coherent_shader[] = COMPUTE_SHADER("sync_ugroup");

static const char double_shader[] = "cs_5_0\n"
                                    "dcl_globalFlags enableDoublePrecisionFloatOps\n"
                                    "dcl_uav_raw u0\n"
                                    "dcl_temps 1\n"
                                    "dcl_thread_group 1, 1, 1\n"
                                    "ld_raw r0.xy, l(0), u0.xyxx\n"
                                    "dmul r0.xy, r0.xyxy, r0.xyxy\n"
                                    "store_raw u0.xy, l(0), r0.xyxx\n"
                                    "ret\n";

static const char vertex_shader[] = "vs_4_0\n"
                                    "dcl_input v0.xyzw\n"
                                    "dcl_output_siv o0.xyzw, position\n"
                                    "mov o0.xyzw, v0.xyzw\n"
                                    "ret\n";

static const struct {
    const char *shader;
    struct abi_flags_option option;
    uint64_t switches;
    uint64_t features;
} flag_options[] = {
        {pixel_shader, {ABI_OPTION_SHADER_DEMOTE_TO_HELPER, {1}}, 0, DXLIFT_FEATURE_DEMOTE},
        {pixel_shader, {ABI_OPTION_TYPED_UAV_READ_WITHOUT_FORMAT, {1}}, 0,
                DXLIFT_FEATURE_READ_WITHOUT_FORMAT},
        {pixel_shader, {ABI_OPTION_MIN_PRECISION_NATIVE_16BIT, {1}}, 0, DXLIFT_FEATURE_FLOAT16},
        {pixel_shader, {ABI_OPTION_DUAL_SOURCE_BLENDING, {1}}, DXLIFT_SWITCH_DUAL_SOURCE, 0},
        {pixel_shader, {ABI_OPTION_ARITHMETIC_RELAXED_PRECISION, {1}},
                DXLIFT_SWITCH_RELAXED_PRECISION, 0},
        {pixel_shader, {ABI_OPTION_PRECISE_CONTROL, {1}}, DXLIFT_SWITCH_PRECISE, 0},
        {pixel_shader, {ABI_OPTION_FLOAT_CONTROLS_2, {1}}, DXLIFT_SWITCH_FLOAT_CONTROLS_2, 0},
        {gradient_shader, {ABI_OPTION_SAMPLE_GRAD_OPTIMIZATION_CONTROL, {1, 1}},
                DXLIFT_SWITCH_GRADIENTS_AS_BIAS, 0},
        {pixel_shader, {ABI_OPTION_BRANCH_CONTROL, {0, 0, 1}}, DXLIFT_SWITCH_NO_UNROLL, 0},
        {double_shader, {ABI_OPTION_DENORM_PRESERVE_SUPPORT, {0, 1}}, DXLIFT_SWITCH_KEEP_DENORMS_64,
                0},
        {vertex_shader, {ABI_OPTION_INVARIANT_POSITION, {0}}, DXLIFT_SWITCH_NO_INVARIANT_POSITION,
                0},
        {compute_shader, {ABI_OPTION_VULKAN_MEMORY_MODEL, {1}}, 0, DXLIFT_FEATURE_MEMORY_MODEL},
        {compute_shader, {ABI_OPTION_RAW_ACCESS_CHAINS_NV, {1}}, 0,
                DXLIFT_FEATURE_RAW_ACCESS_CHAINS},
};

START_TEST(flags_reach_the_module)
{
    static const struct host_place place = {'u', 0, {.type = ABI_DESCRIPTOR_STORAGE_BUFFER}};
    static const struct dxlift_binding entry = {
            DXLIFT_CLASS_UAV, .shapes = DXLIFT_SHAPE_STORAGE_BUFFER};
    bool has_table = flag_options[_i].shader == compute_shader;

    start(flag_options[_i].shader, has_table ? &place : NULL, has_table);
    ck_assert_int_eq(
            dxil_spv_converter_add_option(host.converter, &flag_options[_i].option), ABI_OK);
    expect_change((struct dxlift_options){.switches = flag_options[_i].switches,
                          .granted_features = flag_options[_i].features & DXLIFT_GRANTABLE_FEATURES,
                          .bindings = has_table ? &entry : NULL,
                          .binding_count = has_table},
            flag_options[_i].features);
}
END_TEST

START_TEST(scalar_layout_reaches_buffers_that_are_bound_by_address)
{
    static const struct host_place place = {
            'u', 0, {.type = ABI_DESCRIPTOR_ADDRESS}, .is_single = true};
    static const struct dxlift_binding entry = {DXLIFT_CLASS_UAV, .kind = DXLIFT_BIND_ADDRESS};
    struct dxlift_options options = {.bindings = &entry, .binding_count = 1};
    struct abi_code code;
    size_t size_without;

    start(compute_shader, &place, 1);
    SET(flags, ABI_OPTION_PHYSICAL_STORAGE_BUFFER, {1});
    expect_native(options, DXLIFT_FEATURE_DEVICE_ADDRESS);
    ck_assert(!dxil_spv_converter_get_compiled_spirv(host.converter, &code));
    size_without = code.size;

    SET(flags, ABI_OPTION_SCALAR_BLOCK_LAYOUT, {1});
    options.granted_features = DXLIFT_FEATURE_SCALAR_LAYOUT;
    expect_native(options, DXLIFT_FEATURE_DEVICE_ADDRESS);
    ck_assert(!dxil_spv_converter_get_compiled_spirv(host.converter, &code));
    ck_assert_uint_ne(code.size, size_without);
}
END_TEST

/* By the numbers of the interface. */
static const struct {
    const char *shader;
    uint32_t quirk;
    uint64_t switches;
} quirks[] = {
        {coherent_shader, 1, DXLIFT_SWITCH_WIDEN_BARRIERS},
        {pixel_shader, 2, DXLIFT_SWITCH_CLAMP_CUBE_LEVELS},
        {compute_shader, 5, DXLIFT_SWITCH_NON_UNIFORM},
        {compute_shader, 7, DXLIFT_SWITCH_WIDEN_BARRIERS},
        {compute_shader, 8, DXLIFT_SWITCH_INSERT_BARRIERS},
        {pixel_shader, 10, DXLIFT_SWITCH_FINITE_RSQ},
        {compute_shader, 16, DXLIFT_SWITCH_NON_UNIFORM},
};

START_TEST(quirks_reach_the_module)
{
    start(quirks[_i].shader, NULL, 0);
    SET(numbers, ABI_OPTION_SHADER_QUIRK, {quirks[_i].quirk});
    expect_change((struct dxlift_options){.switches = quirks[_i].switches}, 0);
}
END_TEST

START_TEST(the_gentler_barrier_quirk_spares_a_shader_without_uav_barriers)
{
    start(compute_shader, NULL, 0);
    SET(numbers, ABI_OPTION_SHADER_QUIRK, {1});
    expect_native((struct dxlift_options){0}, 0);
}
END_TEST

START_TEST(a_note_for_the_driver_is_left_out_with_a_warning)
{
    start(compute_shader, NULL, 0);
    SET(numbers, ABI_OPTION_SHADER_QUIRK, {15});
    ck_assert_ptr_nonnull(strstr(host.log, "NON_SEMANTIC_SIGNAL_CONCURRENT_WORKGROUP"));
    ck_assert_uint_eq(host.log_level, ABI_LOG_WARNING);
    ck_assert_int_eq(dxil_spv_converter_run(host.converter), ABI_OK);
}
END_TEST

START_TEST(precise_stays_on_and_can_be_fused)
{
    start(pixel_shader, NULL, 0);
    SET(flags, ABI_OPTION_PRECISE_CONTROL, {1});
    SET(flags, ABI_OPTION_PRECISE_CONTROL, {0});
    expect_change((struct dxlift_options){.switches = DXLIFT_SWITCH_PRECISE}, 0);
    SET(numbers, ABI_OPTION_SHADER_QUIRK, {13});
    expect_change(
            (struct dxlift_options){.switches = DXLIFT_SWITCH_PRECISE | DXLIFT_SWITCH_FUSED_MAD},
            0);
}
END_TEST

START_TEST(pipeline_state_reaches_the_module)
{
    /* x, y, z, w and w, x, y, z. */
    static const uint32_t swizzles[] = {0xe4, 0x93};

    start(pixel_shader, NULL, 0);
    SET(sample_count, ABI_OPTION_RASTERIZER_SAMPLE_COUNT, 4, 0);
    expect_change((struct dxlift_options){.sample_count = {DXLIFT_PARAMETER_LITERAL, 4}}, 0);
    SET(sample_count, ABI_OPTION_RASTERIZER_SAMPLE_COUNT, 4, 1);
    expect_change(
            (struct dxlift_options){.sample_count = {DXLIFT_PARAMETER_SPECIALIZATION, 1, 4}}, 0);

    start(pixel_shader, NULL, 0);
    SET(swizzle, ABI_OPTION_OUTPUT_SWIZZLE, swizzles, 2);
    expect_change((struct dxlift_options){.output_swizzles[1] = {DXLIFT_SWIZZLE_W, DXLIFT_SWIZZLE_X,
                                                  DXLIFT_SWIZZLE_Y, DXLIFT_SWIZZLE_Z}},
            0);
}
END_TEST

/* vkd3d-proton sets most of these for every shader. */
START_TEST(options_for_dxil_alone_are_accepted)
{
    static const uint32_t types[] = {
            8, 11, 17, 18, 21, 25, 27, 28, 29, 32, 34, 36, 39, 40, 46, 48, 50, 51, 52, 53};
    static const uint32_t idle_quirks[] = {0, 3, 4, 9, 11, 12, 14};

    start(pixel_shader, NULL, 0);
    for (uint32_t i = 0; i < COUNT_OF(types); i++)
        SET(numbers, types[i], {0x01010101, 1, 1});
    for (uint32_t i = 0; i < COUNT_OF(idle_quirks); i++)
        SET(numbers, ABI_OPTION_SHADER_QUIRK, {idle_quirks[i]});
    SET(flags, ABI_OPTION_QUAD_CONTROL_RECONVERGENCE, {1, 1, 0});
    SET(flags, ABI_OPTION_EXTENDED_ROBUSTNESS, {1, 1, 1});
    SET(flags, ABI_OPTION_DESCRIPTOR_QA, {0});
    expect_native((struct dxlift_options){0}, 0);

    start(gradient_shader, NULL, 0);
    SET(flags, ABI_OPTION_SAMPLE_GRAD_OPTIMIZATION_CONTROL, {1, 0});
    expect_native((struct dxlift_options){0}, 0);
}
END_TEST

static const struct {
    const void *option;
    const char *message;
} refusals[] = {
        {&(struct abi_flags_option){14, {1}}, "option STORAGE_INPUT_OUTPUT_16BIT is refused"},
        {&(struct abi_flags_option){15, {1}}, "option DESCRIPTOR_QA is refused"},
        {&(struct abi_flags_option){33, {0, 1}}, "option BRANCH_CONTROL is refused"},
        {&(struct abi_flags_option){37, {1, 1, 1}}, "option QUAD_CONTROL_RECONVERGENCE is refused"},
        {&(struct abi_flags_option){41, {1}}, "option INSTRUCTION_INSTRUMENTATION is refused"},
        {&(struct abi_flags_option){43, {1}}, "option EXTENDED_ROBUSTNESS is refused"},
        {&(struct abi_numbers_option){24, {4, 4}},
                "option PHYSICAL_ADDRESS_DESCRIPTOR_INDEXING is refused"},
        {&(struct abi_swizzle_option){3, NULL, 1}, "option OUTPUT_SWIZZLE is refused"},
        {&(struct abi_numbers_option){42, {17}}, "quirk 17 is refused"},
        {&(struct abi_numbers_option){55, {0}}, "option 55 is refused"},
        {&(struct abi_numbers_option){0, {0}}, "option 0 is refused"},
};

/* vkd3d-proton goes on after some refusals, so the run must fail too. */
START_TEST(refusals_name_the_option_and_fail_the_shader)
{
    start(compute_shader, NULL, 0);
    ck_assert_int_eq(
            dxil_spv_converter_add_option(host.converter, refusals[_i].option), ABI_UNSUPPORTED);
    ck_assert_int_eq(ADD(flags, ABI_OPTION_INSTRUCTION_INSTRUMENTATION, {1}), ABI_UNSUPPORTED);
    expect_failure(ABI_UNSUPPORTED, refusals[_i].message);
}
END_TEST

START_TEST(meta_descriptors_are_refused_by_name)
{
    start(vertex_shader, NULL, 0);
    ck_assert(dxil_spv_converter_set_meta_descriptor(host.converter, 3, 3, 0, 0));
    expect_failure(ABI_UNSUPPORTED, "DYNAMIC_VIEW_INSTANCING_MASK of kind 3 is refused");
    start(vertex_shader, NULL, 0);
    ck_assert(dxil_spv_converter_set_meta_descriptor(host.converter, 0, 1, 0, 0));
    expect_failure(ABI_UNSUPPORTED, "RESOURCE_DESCRIPTOR_HEAP_SIZE of kind 1 is refused");
    start(vertex_shader, NULL, 0);
    ck_assert(dxil_spv_converter_set_meta_descriptor(host.converter, 4, 3, 0, 0));
    expect_failure(ABI_UNSUPPORTED, "meta descriptor 4 is refused");
}
END_TEST

START_TEST(the_manual_lists_every_option_and_quirk)
{
    static const char *const names[] = {
#define OPTION(type, name, reader) "`" #name "`",
#include "option_types.def"
#define QUIRK(value, name, switches) "`" #name "`",
#include "quirks.def"
    };
    struct bytes manual;

    ck_assert(read_file(getenv("DXLIFT_PROTON_MANUAL"), &manual));
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        ck_assert_msg(strstr((const char *)manual.data, names[i]), "%s is missing", names[i]);
    free(manual.data);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("proton options");
    TCase *tests = host_case(suite);

    tcase_add_loop_test(tests, flags_reach_the_module, 0, COUNT_OF(flag_options));
    tcase_add_test(tests, scalar_layout_reaches_buffers_that_are_bound_by_address);
    tcase_add_loop_test(tests, quirks_reach_the_module, 0, COUNT_OF(quirks));
    tcase_add_test(tests, the_gentler_barrier_quirk_spares_a_shader_without_uav_barriers);
    tcase_add_test(tests, a_note_for_the_driver_is_left_out_with_a_warning);
    tcase_add_test(tests, precise_stays_on_and_can_be_fused);
    tcase_add_test(tests, pipeline_state_reaches_the_module);
    tcase_add_test(tests, options_for_dxil_alone_are_accepted);
    tcase_add_loop_test(tests, refusals_name_the_option_and_fail_the_shader, 0, COUNT_OF(refusals));
    tcase_add_test(tests, meta_descriptors_are_refused_by_name);
    tcase_add_test(tests, the_manual_lists_every_option_and_quirk);
    return run_suite(suite);
}
