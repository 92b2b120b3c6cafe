/* The adapter alone: its exports, result codes, messages and scan results. Every result is released
 * with free(), as the real library would, so the sanitizers check who owns what. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "client.h"
#include "shaders.h"

START_TEST(exports_two_versioned_functions)
{
    open_adapter(RTLD_LOCAL);
    ck_assert(client.adapter.compile && client.adapter.scan);
#ifdef __GLIBC__
    ck_assert_ptr_nonnull(dlvsym(client.adapter.handle, "vkd3d_shader_compile", "VKD3D_1_0"));
    ck_assert_ptr_nonnull(dlvsym(client.adapter.handle, "vkd3d_shader_scan", "VKD3D_1_0"));
#endif
    ck_assert_ptr_null(dlsym(client.adapter.handle, "dxlift_translate"));
    ck_assert_ptr_null(dlsym(client.adapter.handle, "serve"));
    ck_assert_ptr_null(dlsym(client.adapter.handle, "vkd3d_shader_get_version"));
}
END_TEST

START_TEST(serves_without_the_real_library)
{
    use_shader(PLAIN_VERTEX_SHADER);
    expect_module();
    ck_assert(module_has("OpEntryPoint Vertex"));
    ck_assert(!module_has("Wine"));
    ck_assert_int_eq(scan(), ABI_OK);
    ck_assert_ptr_null(client.messages);
    ck_assert_ptr_null(dlopen("libvkd3d-shader.so.1", RTLD_NOW | RTLD_NOLOAD));
}
END_TEST

START_TEST(bad_container_is_an_invalid_argument)
{
    use_shader(PLAIN_PIXEL_SHADER);
    client.request.source.size -= 4;
    expect_failure(ABI_INVALID_ARGUMENT, "dxlift");
    client.request.source.size += 4;
    ((uint8_t *)client.request.source.data)[4] ^= 1;
    expect_failure(ABI_INVALID_ARGUMENT, "checksum");
    ck_assert_int_eq(scan(), ABI_INVALID_ARGUMENT);
    client.request.source.data = NULL;
    expect_failure(ABI_INVALID_ARGUMENT, "dxlift");
}
END_TEST

START_TEST(bad_program_is_an_invalid_shader)
{
    use_shader(STRAY_BREAK_SHADER);
    client.request.source_name = "stray.hlsl";
    expect_failure(ABI_INVALID_SHADER, "stray.hlsl: dxlift: break");
    ck_assert_int_eq(scan(), ABI_INVALID_SHADER);
    ck_assert_ptr_nonnull(strstr(client.messages, "break"));
}
END_TEST

START_TEST(messages_are_optional)
{
    struct abi_code code;

    use_shader(STRAY_BREAK_SHADER);
    open_adapter(RTLD_LOCAL);
    ck_assert_int_eq(client.adapter.compile(&client.request, &code, NULL), ABI_INVALID_SHADER);
    ck_assert_int_eq(client.adapter.scan(&client.request, NULL), ABI_INVALID_SHADER);
    client.request.log_level = ABI_LOG_NONE;
    ck_assert_int_eq(compile(), ABI_INVALID_SHADER);
    ck_assert_ptr_null(client.messages);
}
END_TEST

START_TEST(bad_request_is_an_invalid_argument)
{
    struct abi_interface interface = {.binding_count = 1};

    use_shader(PLAIN_PIXEL_SHADER);
    chain(&interface.link, ABI_LINK_INTERFACE);
    expect_failure(ABI_INVALID_ARGUMENT, "null pointer");
    interface.link.next = &interface;
    expect_failure(ABI_INVALID_ARGUMENT, "no end");

    use_shader(PLAIN_PIXEL_SHADER);
    ck_assert_int_eq(client.adapter.compile(&client.request, NULL, NULL), ABI_INVALID_ARGUMENT);
    ck_assert_int_eq(client.adapter.scan(NULL, NULL), ABI_INVALID_ARGUMENT);
    client.request.link.type = ABI_LINK_INTERFACE;
    ck_assert_int_eq(compile(), ABI_INVALID_ARGUMENT);
    ck_assert_ptr_null(client.messages);
}
END_TEST

START_TEST(unknown_structs_and_options_are_skipped)
{
    struct abi_target target = {.entry_point = "found"};
    struct abi_link unknown[2];

    use_shader(PLAIN_PIXEL_SHADER);
    chain(&target.link, ABI_LINK_TARGET);
    chain(&unknown[0], 7);
    chain(&unknown[1], 1000);
    add_option(1000, 1);
    expect_module();
    ck_assert(module_has("\"found\""));
}
END_TEST

/* As a client leaves it: with only the link filled in. */
static void chain_result(struct abi_link *link, size_t size, enum abi_link_type type)
{
    memset(link, 0xa5, size);
    chain(link, type);
}

static void free_signature(const struct abi_signature *signature)
{
    for (uint32_t i = 0; i < signature->count; i++)
        free(signature->elements[i].semantic);
    free(signature->elements);
}

/* The functions that fill scan results, for loop tests. */
static int (*const scanners[])(void) = {scan, compile};

START_TEST(descriptors_come_in_declaration_order)
{
    static const struct abi_descriptor expected[] = {
            {DXLIFT_CLASS_CBV, 0, 2, DXLIFT_DIMENSION_BUFFER, DXLIFT_RETURN_UINT, 0, 1},
            {DXLIFT_CLASS_SAMPLER, 0, 1, DXLIFT_DIMENSION_NONE, DXLIFT_RETURN_UINT, 0x04, 1},
            {DXLIFT_CLASS_SRV, 0, 5, DXLIFT_DIMENSION_2D, DXLIFT_RETURN_FLOAT, 0, 1},
            {DXLIFT_CLASS_SRV, 0, 3, DXLIFT_DIMENSION_BUFFER, DXLIFT_RETURN_UINT, 0x10, 1},
            {DXLIFT_CLASS_UAV, 0, 1, DXLIFT_DIMENSION_BUFFER, DXLIFT_RETURN_UINT, 0x03, 1},
            {DXLIFT_CLASS_UAV, 0, 0, DXLIFT_DIMENSION_BUFFER, DXLIFT_RETURN_UINT, 0x1a, 1},
    };
    struct abi_descriptors list;

    use_shader(EVERY_RESOURCE_SHADER);
    chain_result(&list.link, sizeof(list), ABI_LINK_DESCRIPTORS);
    ck_assert_int_eq(scanners[_i](), ABI_OK);
    ck_assert_uint_eq(list.count, COUNT_OF(expected));
    for (uint32_t i = 0; i < list.count; i++)
        ck_assert_mem_eq(&list.items[i], &expected[i], sizeof(expected[i]));
    free(list.items);

    add_option(ABI_OPTION_API_VERSION, 16);
    ck_assert_int_eq(scanners[_i](), ABI_OK);
    ck_assert_uint_eq(list.items[1].return_type, DXLIFT_RETURN_NONE);
    free(list.items);
}
END_TEST

static uint32_t first_return_type(struct abi_descriptors *list)
{
    uint32_t type;

    *list = (struct abi_descriptors){.link = list->link};
    ck_assert(scan() == ABI_OK && list->items);
    type = list->items[0].return_type;
    free(list->items);
    return type;
}

START_TEST(old_clients_get_only_types_that_they_know)
{
    struct abi_descriptors list;

    use_shader("ps_4_0\ndcl_resource_buffer (mixed,mixed,mixed,mixed) t0\nret\n");
    chain_result(&list.link, sizeof(list), ABI_LINK_DESCRIPTORS);
    ck_assert_uint_eq(first_return_type(&list), DXLIFT_RETURN_UINT);
    add_option(ABI_OPTION_API_VERSION, 3);
    ck_assert_uint_eq(first_return_type(&list), DXLIFT_RETURN_MIXED);
}
END_TEST

START_TEST(signatures_outlive_the_source)
{
    struct abi_signatures signatures;
    const struct abi_element *input, *target, *depth;

    use_shader("ps_5_0\n"
               "dcl_input_ps_siv linear noperspective v1.xy, position\n"
               "dcl_output o2.xy\n"
               "dcl_output oDepth\n"
               "mov o2.xy, v1.xyxx\n"
               "mov oDepth, v1.x\n"
               "ret\n");
    chain_result(&signatures.link, sizeof(signatures), ABI_LINK_SIGNATURES);
    ck_assert_int_eq(scanners[_i](), ABI_OK);
    use_shader(PLAIN_VERTEX_SHADER);

    ck_assert_uint_eq(signatures.inputs.count, 1);
    ck_assert_uint_eq(signatures.outputs.count, 2);
    ck_assert_uint_eq(signatures.patch_constants.count, 0);
    input = &signatures.inputs.elements[0];
    target = &signatures.outputs.elements[0];
    depth = &signatures.outputs.elements[1];
    ck_assert(!strcasecmp(input->semantic, "SV_Position") && input->reg == 1);
    ck_assert(input->system_value == DXLIFT_SV_POSITION && input->used_mask == 3);
    ck_assert(!strcasecmp(target->semantic, "SV_Target") && target->semantic_index == 2);
    ck_assert(target->system_value == DXLIFT_SV_TARGET && target->used_mask == 3);
    ck_assert(depth->system_value == DXLIFT_SV_DEPTH && depth->reg == UINT32_MAX);
    free_signature(&signatures.inputs);
    free_signature(&signatures.outputs);
    free_signature(&signatures.patch_constants);
}
END_TEST

START_TEST(sampler_pairs_name_registers_within_ranges)
{
    static const struct abi_sampler_pair expected[] = {{4, 15, 6, 13}, {4, 12, 0, ABI_NO_SAMPLER}};
    struct abi_sampler_pairs pairs;
    struct abi_descriptors list;

    use_shader("ps_5_1\n"
               "dcl_sampler S0[10:13], mode_default, space=6\n"
               "dcl_resource_texture2d (float,float,float,float) T0[8:*], space=4\n"
               "dcl_output o0.xyzw\n"
               "dcl_temps 1\n"
               "sample r0.xyzw, l(0,0,0,0), T0[15].xyzw, S0[13]\n"
               "sample r0.xyzw, r0.xyxx, T0[r0.z + 8].xyzw, S0[13]\n"
               "sample r0.xyzw, r0.xyxx, T0[15].xyzw, S0[13]\n"
               "ld o0.xyzw, r0.xyzw, T0[12].xyzw\n"
               "ret\n");
    client.request.target_format = ABI_TARGET_NONE;
    chain_result(&pairs.link, sizeof(pairs), ABI_LINK_SAMPLER_PAIRS);
    chain_result(&list.link, sizeof(list), ABI_LINK_DESCRIPTORS);
    ck_assert_int_eq(scan(), ABI_OK);
    ck_assert_uint_eq(pairs.count, COUNT_OF(expected));
    ck_assert_mem_eq(pairs.items, expected, sizeof(expected));
    ck_assert_uint_eq(list.items[0].count, 4);
    ck_assert_uint_eq(list.items[1].count, UINT32_MAX);
    free(pairs.items);
    free(list.items);
}
END_TEST

START_TEST(hull_shader_reports_its_tessellation)
{
    struct abi_tessellation tessellation;

    use_shader("hs_5_0\n"
               "hs_decls\n"
               "dcl_input_control_point_count 2\n"
               "dcl_output_control_point_count 2\n"
               "dcl_tessellator_domain domain_isoline\n"
               "dcl_tessellator_partitioning partitioning_fractional_odd\n"
               "dcl_tessellator_output_primitive output_line\n"
               "hs_fork_phase\n"
               "dcl_output_siv o0.x, finalLineDensityTessFactor\n"
               "dcl_output_siv o1.x, finalLineDetailTessFactor\n"
               "mov o0.x, l(1.0)\n"
               "mov o1.x, l(1.0)\n"
               "ret\n");
    chain_result(&tessellation.link, sizeof(tessellation), ABI_LINK_TESSELLATION);
    ck_assert_int_eq(scanners[_i](), ABI_OK);
    ck_assert_uint_eq(tessellation.output, DXLIFT_TESSELLATOR_LINE);
    ck_assert_uint_eq(tessellation.partitioning, DXLIFT_PARTITIONING_FRACTIONAL_ODD);
}
END_TEST

/* The first shader fails before there are results, and the second, for a binding, after. */
START_TEST(failure_leaves_empty_results)
{
    static const char *const shaders[] = {STRAY_BREAK_SHADER, EVERY_RESOURCE_SHADER};
    struct abi_interface interface = {.bindings = &(struct abi_binding){0}, .binding_count = 1};
    struct abi_signatures signatures;
    struct abi_sampler_pairs pairs;
    struct abi_descriptors list;

    use_shader(shaders[_i]);
    chain(&interface.link, ABI_LINK_INTERFACE);
    chain_result(&signatures.link, sizeof(signatures), ABI_LINK_SIGNATURES);
    chain_result(&pairs.link, sizeof(pairs), ABI_LINK_SAMPLER_PAIRS);
    chain_result(&list.link, sizeof(list), ABI_LINK_DESCRIPTORS);
    expect_failure(ABI_INVALID_SHADER, "dxlift");
    ck_assert(!list.items && !list.count && !pairs.items && !pairs.count);
    ck_assert(!signatures.inputs.elements && !signatures.inputs.count);
    ck_assert(!signatures.outputs.elements && !signatures.patch_constants.elements);
    ck_assert_ptr_eq(signatures.link.next, &interface);
}
END_TEST

static void *compile_in_thread(void *code)
{
    return client.adapter.compile(&client.request, code, NULL) == ABI_OK ? code : NULL;
}

START_TEST(threads_get_the_same_module)
{
    struct abi_code modules[4];
    pthread_t threads[COUNT_OF(modules)];

    use_shader(EVERY_RESOURCE_SHADER);
    open_adapter(RTLD_LOCAL);
    for (uint32_t i = 0; i < COUNT_OF(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, compile_in_thread, &modules[i]), 0);
    expect_module();
    for (uint32_t i = 0; i < COUNT_OF(threads); i++) {
        void *result;

        ck_assert(!pthread_join(threads[i], &result) && result);
        ck_assert_uint_eq(modules[i].size, client.code.size);
        ck_assert(!memcmp(modules[i].data, client.code.data, client.code.size));
        free((void *)modules[i].data);
    }
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("vkd3d results");
    TCase *tests = client_case(suite);

    tcase_add_test(tests, exports_two_versioned_functions);
    tcase_add_test(tests, serves_without_the_real_library);
    tcase_add_test(tests, bad_container_is_an_invalid_argument);
    tcase_add_test(tests, bad_program_is_an_invalid_shader);
    tcase_add_test(tests, messages_are_optional);
    tcase_add_test(tests, bad_request_is_an_invalid_argument);
    tcase_add_test(tests, unknown_structs_and_options_are_skipped);
    tcase_add_loop_test(tests, descriptors_come_in_declaration_order, 0, COUNT_OF(scanners));
    tcase_add_loop_test(tests, signatures_outlive_the_source, 0, COUNT_OF(scanners));
    tcase_add_test(tests, old_clients_get_only_types_that_they_know);
    tcase_add_test(tests, sampler_pairs_name_registers_within_ranges);
    tcase_add_loop_test(tests, hull_shader_reports_its_tessellation, 0, COUNT_OF(scanners));
    tcase_add_loop_test(tests, failure_leaves_empty_results, 0, 2);
    tcase_add_test(tests, threads_get_the_same_module);
    return run_suite(suite);
}
