/* Who answers each call, what the host is told about a shader, and how that is counted. */
#define _POSIX_C_SOURCE 200809L
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "assemble.h"
#include "host.h"

static const char compute_shader[] = "cs_5_0\n"
                                     "dcl_uav_raw u0\n"
                                     "dcl_thread_group 8, 4, 2\n"
                                     "store_raw u0.x, l(0), l(1)\n"
                                     "ret\n";

static const char invalid_shader[] = "ps_4_0\nbreak\nret\n";

/* A container with no checksum, whose one chunk is empty and tagged DXIL. */
static struct bytes dxil(void)
{
    static const uint8_t bytes[44] = {'D', 'X', 'B',
            'C', [20] = 1, [24] = 44, [28] = 1, [32] = 36, [36] = 'D', 'X', 'I', 'L'};
    struct bytes source = {malloc(sizeof(bytes)), sizeof(bytes)};

    ck_assert_ptr_nonnull(source.data);
    memcpy(source.data, bytes, sizeof(bytes));
    return source;
}

static unsigned reached;

static void expect_reached(const char *function, const void *handle)
{
    ck_assert_str_eq(stand_in.last_function, function);
    ck_assert_ptr_eq(stand_in.last_handle, handle);
    reached++;
}

#define REACHES(function, handle, ...)                                                             \
    ((void)dxil_spv_##function(__VA_ARGS__), expect_reached(#function, &stand_in.handle))
#define BLOB(function, ...) REACHES(parsed_blob_##function, blob, __VA_ARGS__)
#define CONVERTER(function, ...) REACHES(converter_##function, converter, __VA_ARGS__)

static void expect_setters_reach_real(void *c)
{
    CONVERTER(add_option, c, &(struct abi_flags_option){ABI_OPTION_SHADER_I8_DOT, {1}});
    CONVERTER(set_meta_descriptor, c, ABI_META_HEAP_SIZE, ABI_META_UNIFORM_WORD, 0, 0);
    CONVERTER(set_root_constant_word_count, c, 0);
    CONVERTER(set_root_descriptor_count, c, 0);
    CONVERTER(set_patch_location_offset, c, 0);
    CONVERTER(set_srv_remapper, c, NULL, NULL);
    CONVERTER(set_uav_remapper, c, NULL, NULL);
    CONVERTER(set_cbv_remapper, c, NULL, NULL);
    CONVERTER(set_sampler_remapper, c, NULL, NULL);
    CONVERTER(set_vertex_input_remapper, c, NULL, NULL);
    CONVERTER(set_stage_input_remapper, c, NULL, NULL);
    CONVERTER(set_stage_output_remapper, c, NULL, NULL);
    CONVERTER(set_stream_output_remapper, c, NULL, NULL);
    CONVERTER(add_root_parameter_mapping, c, 0, 0);
    CONVERTER(add_root_descriptor_mapping, c, 0, 0, 0);
    CONVERTER(add_non_semantic_debug_info, c, "", NULL, 0);
}

static void expect_results_come_from_real(void *c)
{
    CONVERTER(run, c);
    CONVERTER(get_compiled_spirv, c, NULL);
    CONVERTER(get_compiled_entry_point, c, NULL);
    CONVERTER(get_compute_workgroup_dimensions, c, NULL, NULL, NULL);
    CONVERTER(get_compute_wave_size_range, c, NULL, NULL, NULL);
    CONVERTER(get_compute_heuristic_min_wave_size, c, NULL);
    CONVERTER(get_compute_heuristic_max_wave_size, c, NULL);
    CONVERTER(get_patch_vertex_count, c, NULL);
    CONVERTER(get_patch_location_offset, c, NULL);
    CONVERTER(is_multiview_compatible, c, NULL);
}

static void expect_frees_reach_real(void)
{
    CONVERTER(free, host.converter);
    BLOB(free, host.blob);
    host.converter = host.blob = NULL;
}

START_TEST(dxil_is_passed_on_untouched)
{
    static const char *const functions[] = {
#define FUNCTION(name, result, ...) #name,
#include "functions.def"
    };
    void *b, *c;

    start_source(dxil());
    b = host.blob;
    c = host.converter;
    ck_assert_ptr_eq(b, &stand_in.blob);
    ck_assert_ptr_eq(c, &stand_in.converter);
    BLOB(get_shader_stage, b);
    BLOB(get_entry_point_demangled_name, b, 0, NULL);
    BLOB(get_num_entry_points, b, NULL);
    BLOB(get_entry_point_name, b, 0, NULL);
    BLOB(get_entry_index_by_name, b, "", NULL);
    BLOB(get_shader_stage_for_entry, b, "");
    BLOB(get_entry_point_node_input, b, 0, NULL);
    BLOB(get_entry_point_num_node_outputs, b, 0, NULL);
    BLOB(get_entry_point_node_output, b, 0, 0, NULL);
    BLOB(get_num_rdat_subobjects, b);
    BLOB(get_rdat_subobject, b, 0, NULL);
    CONVERTER(set_entry_point, c, "");
    CONVERTER(add_local_root_constants, c, 0, 0, 0);
    CONVERTER(add_local_root_descriptor, c, 0, 0, 0);
    CONVERTER(add_local_root_descriptor_table, c, 0, 0, 0, 0, 0);
    CONVERTER(begin_local_root_descriptor_table, c);
    CONVERTER(end_local_root_descriptor_table, c);
    expect_setters_reach_real(c);
    expect_results_come_from_real(c);

    stand_in.result = ABI_ERROR;
    ck_assert_int_eq(dxil_spv_converter_run(c), ABI_ERROR);
    ck_assert_int_eq(ADD(numbers, 1000, {0}), ABI_ERROR);
    ck_assert_str_eq(host.log, "");
    expect_frees_reach_real();
    /* start_source() has called the other three. */
    ck_assert_uint_eq(reached + 3, COUNT_OF(functions));
}
END_TEST

START_TEST(dxbc_never_reaches_the_real_library)
{
    uint32_t x, y, z;
    const char *name;

    start(compute_shader, NULL, 0);
    ck_assert_uint_eq(dxil_spv_parsed_blob_get_shader_stage(host.blob), 6);
    ck_assert_uint_eq(dxil_spv_parsed_blob_get_num_rdat_subobjects(host.blob), 0);
    ck_assert(dxil_spv_parsed_blob_get_entry_point_demangled_name(host.blob, 1, &name));
    ck_assert(!dxil_spv_parsed_blob_get_entry_point_demangled_name(host.blob, 0, &name));
    ck_assert_str_eq(name, "main");
    dxil_spv_converter_add_root_parameter_mapping(host.converter, 0, 0);
    dxil_spv_converter_add_root_descriptor_mapping(host.converter, 0, 0, 0);
    dxil_spv_converter_add_non_semantic_debug_info(host.converter, "tag", "data", 4);
    expect_native((struct dxlift_options){0}, 0);

    ck_assert(!dxil_spv_converter_get_compiled_entry_point(host.converter, &name));
    ck_assert_str_eq(name, "main");
    ck_assert(!dxil_spv_converter_get_compute_workgroup_dimensions(host.converter, &x, &y, &z));
    ck_assert(x == 8 && y == 4 && z == 2);
    ck_assert(!dxil_spv_converter_get_compute_heuristic_min_wave_size(host.converter, &x));
    ck_assert(!dxil_spv_converter_get_compute_heuristic_max_wave_size(host.converter, &y));
    ck_assert(!dxil_spv_converter_get_patch_vertex_count(host.converter, &z));
    ck_assert(!x && !y && !z);
    x = y = z = 1;
    ck_assert(!dxil_spv_converter_get_compute_wave_size_range(host.converter, &x, &y, &z));
    ck_assert(!x && !y && !z);
    finish();
    ck_assert_uint_eq(stand_in.calls, 1);
    ck_assert_str_eq(stand_in.last_function, "set_thread_log_callback");
}
END_TEST

START_TEST(stages_have_the_numbers_of_the_interface)
{
    static const char *const shaders[] = {"vs_4_0\nret\n",
            ("hs_5_0\nhs_decls\ndcl_input_control_point_count 1\ndcl_output_control_point_count 1\n"
             "dcl_tessellator_domain domain_tri\ndcl_tessellator_partitioning "
             "partitioning_integer\n"
             "dcl_tessellator_output_primitive output_point\n"),
            "ds_5_0\ndcl_input_control_point_count 1\ndcl_tessellator_domain domain_tri\nret\n",
            "gs_4_0\ndcl_inputprimitive point\ndcl_outputtopology pointlist\ndcl_maxout 1\nret\n",
            "ps_4_0\nret\n"};

    for (uint32_t i = 0; i < COUNT_OF(shaders); i++) {
        start(shaders[i], NULL, 0);
        ck_assert_uint_eq(dxil_spv_parsed_blob_get_shader_stage(host.blob), i + 1);
    }
}
END_TEST

START_TEST(a_wrong_checksum_is_accepted)
{
    struct bytes source = assemble(compute_shader);

    ((uint8_t *)source.data)[4] ^= 1;
    start_source(source);
    expect_native((struct dxlift_options){.switches = DXLIFT_SWITCH_SKIP_CHECKSUM}, 0);
}
END_TEST

START_TEST(bad_input_fails_with_a_reason)
{
    struct bytes cut = assemble(compute_shader);

    start_source(assemble(invalid_shader));
    ck_assert_ptr_null(host.blob);
    ck_assert_msg(strstr(host.log, "dxlift: break: "), "%s", host.log);
    ck_assert_uint_eq(host.log_level, ABI_LOG_ERROR);

    cut.size /= 2;
    start_source(cut);
    ck_assert_ptr_null(host.blob);
    ck_assert_msg(strstr(host.log, "the container states a size"), "%s", host.log);
    ck_assert_uint_eq(stand_in.calls, 2);
}
END_TEST

START_TEST(dxbc_is_no_library)
{
    uint32_t number;

    start(compute_shader, NULL, 0);
    ck_assert(dxil_spv_parsed_blob_get_num_entry_points(host.blob, &number));
    ck_assert(dxil_spv_parsed_blob_get_entry_index_by_name(host.blob, "main", &number));
    ck_assert(!dxil_spv_parsed_blob_get_shader_stage_for_entry(host.blob, "main"));
    ck_assert_msg(strstr(host.log, "used as a library"), "%s", host.log);

    start(compute_shader, NULL, 0);
    dxil_spv_converter_add_local_root_constants(host.converter, 0, 0, 1);
    ck_assert(dxil_spv_converter_begin_local_root_descriptor_table(host.converter));
    expect_failure(ABI_UNSUPPORTED, "used as a library");
    ck_assert_uint_eq(stand_in.calls, 2);
}
END_TEST

START_TEST(the_fallback_leaves_good_shaders_to_dxlift)
{
    setenv("DXLIFT_PROTON_FALLBACK", "1", 1);
    start(compute_shader, NULL, 0);
    expect_native((struct dxlift_options){0}, 0);
    ck_assert_str_eq(stand_in.last_function, "converter_set_sampler_remapper");
    expect_frees_reach_real();
}
END_TEST

/* In turn: a refused option, a resource with no mapper, and a shader that does not parse. */
START_TEST(the_fallback_takes_over_after_a_failure)
{
    setenv("DXLIFT_PROTON_FALLBACK", "1", 1);
    start(_i == 2 ? invalid_shader : compute_shader, NULL, 0);
    if (_i == 0)
        SET(flags, ABI_OPTION_DESCRIPTOR_QA, {1});
    if (_i == 2)
        BLOB(get_shader_stage, host.blob);
    expect_setters_reach_real(host.converter);
    expect_results_come_from_real(host.converter);
    ck_assert_uint_eq(host.log_level, ABI_LOG_WARNING);
    expect_frees_reach_real();
}
END_TEST

static void make_one_call_of_each_outcome(const char *path)
{
    setenv("DXLIFT_PROTON_STATS", path, 1);
    setenv("DXLIFT_PROTON_LOG", path, 1);
    start(compute_shader, NULL, 0);
    dxil_spv_converter_run(host.converter);
    start_source(dxil());
    dxil_spv_converter_run(host.converter);
    start(compute_shader, NULL, 0);
    ADD(flags, ABI_OPTION_DESCRIPTOR_QA, {1});
    dxil_spv_converter_run(host.converter);
    finish();
}

START_TEST(calls_are_logged_and_counted)
{
    char path[] = "proton-log-XXXXXX", expected[512], found[512] = "";
    struct bytes source = assemble(compute_shader);
    uint64_t name = UINT64_C(14695981039346656037);
    int file = mkstemp(path), status;
    pid_t child = fork();

    if (!child) {
        free(source.data);
        make_one_call_of_each_outcome(path);
        exit(0);
    }
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_gt(read(file, found, sizeof(found) - 1), 0);
    ck_assert(!close(file) && !unlink(path) && !status);

    for (size_t i = 0; i < source.size; i++)
        name = name * UINT64_C(1099511628211) ^ ((const uint8_t *)source.data)[i];
    free(source.data);
    (void)snprintf(expected, sizeof(expected),
            "dxlift-proton: compile served %016" PRIx64 "\n"
            "dxlift-proton: compile forwarded: the source is not DXBC\n"
            "dxlift-proton: compile failed %016" PRIx64
            ": option DESCRIPTOR_QA is refused: dxlift does not implement it\n"
            "dxlift-proton: compile: 1 served, 1 forwarded (0 DXBC for Vulkan), 1 failed\n",
            name, name);
    ck_assert_str_eq(found, expected);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("proton routing");
    TCase *tests = host_case(suite);

    tcase_add_test(tests, dxil_is_passed_on_untouched);
    tcase_add_test(tests, dxbc_never_reaches_the_real_library);
    tcase_add_test(tests, stages_have_the_numbers_of_the_interface);
    tcase_add_test(tests, a_wrong_checksum_is_accepted);
    tcase_add_test(tests, bad_input_fails_with_a_reason);
    tcase_add_test(tests, dxbc_is_no_library);
    tcase_add_test(tests, the_fallback_leaves_good_shaders_to_dxlift);
    tcase_add_loop_test(tests, the_fallback_takes_over_after_a_failure, 0, 3);
    tcase_add_test(tests, calls_are_logged_and_counted);
    return run_suite(suite);
}
