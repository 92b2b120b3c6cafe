#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "assemble.h"
#include "support/validate.h"

struct host host;

/* What a host that sets no option lacks. */
static const uint64_t missing_by_default = DXLIFT_FEATURE_DEMOTE | DXLIFT_FEATURE_DEVICE_ADDRESS
        | DXLIFT_FEATURE_READ_WITHOUT_FORMAT | DXLIFT_FEATURE_SHADER_CLOCK
        | DXLIFT_FEATURE_FLOAT32_SPECIALS | DXLIFT_FEATURE_FLOAT64_SPECIALS
        | DXLIFT_FEATURE_LATE_POINT_SIZE;

static void log_line(void *user, uint32_t level, const char *line)
{
    size_t used = strlen(host.log);

    ck_assert_ptr_eq(user, &host);
    host.log_level = level;
    (void)snprintf(host.log + used, sizeof(host.log) - used, "%s", line);
}

static bool look_up(void *user, char letter, struct abi_uav_range asked, struct host_place *place)
{
    ck_assert_ptr_eq(user, &host);
    ck_assert_uint_lt(host.question_count, COUNT_OF(host.questions));
    host.questions[host.question_count++] = asked;
    *place = (struct host_place){.view.binding = asked.range.index};
    for (uint32_t i = 0; i < host.place_count; i++) {
        *place = host.places[i];
        if (place->letter == letter && place->reg == asked.range.first_register)
            return !place->is_single || asked.range.count == 1;
    }
    return !host.places;
}

static abi_bool map_srv(void *user, const struct abi_range *range, struct abi_srv_place *answer)
{
    struct host_place place;
    bool is_found = look_up(user, 't', (struct abi_uav_range){*range, 0}, &place);

    *answer = (struct abi_srv_place){place.view, place.offset_buffer};
    return is_found;
}

static abi_bool map_uav(void *user, const struct abi_uav_range *range, struct abi_uav_place *answer)
{
    struct host_place place;
    bool is_found = look_up(user, 'u', *range, &place);

    *answer = (struct abi_uav_place){place.view, place.counter, place.offset_buffer};
    return is_found;
}

static abi_bool map_cbv(void *user, const struct abi_range *range, struct abi_cbv_place *answer)
{
    struct host_place place;
    bool is_found = look_up(user, 'b', (struct abi_uav_range){*range, 0}, &place);

    answer->is_root_constants = place.is_root_constants;
    if (place.is_root_constants)
        answer->first_word = place.view.root_index;
    else
        answer->view = place.view;
    return is_found;
}

static abi_bool map_sampler(void *user, const struct abi_range *range, struct abi_place *answer)
{
    struct host_place place;
    bool is_found = look_up(user, 's', (struct abi_uav_range){*range, 0}, &place);

    *answer = place.view;
    return is_found;
}

void finish(void)
{
    if (host.converter)
        dxil_spv_converter_free(host.converter);
    if (host.blob)
        dxil_spv_parsed_blob_free(host.blob);
    free(host.source.data);
    host = (struct host){0};
}

void start_source(struct bytes source)
{
    finish();
    host.source = source;
    dxil_spv_set_thread_log_callback(log_line, &host);
    if (dxil_spv_parse_dxil_blob(source.data, source.size, &host.blob) != ABI_OK)
        return;
    ck_assert_int_eq(dxil_spv_create_converter(host.blob, &host.converter), ABI_OK);
    dxil_spv_converter_set_srv_remapper(host.converter, map_srv, &host);
    dxil_spv_converter_set_uav_remapper(host.converter, map_uav, &host);
    dxil_spv_converter_set_cbv_remapper(host.converter, map_cbv, &host);
    dxil_spv_converter_set_sampler_remapper(host.converter, map_sampler, &host);
}

void start(const char *text, const struct host_place *places, uint32_t count)
{
    start_source(assemble(text));
    ck_assert_msg(host.converter, "%s", host.log);
    host.places = places;
    host.place_count = count;
}

TCase *host_case(Suite *suite)
{
    TCase *tests = tcase_create("host");

    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_set_timeout(tests, 60);
    suite_add_tcase(suite, tests);
    return tests;
}

static bool equals_native(
        const struct abi_code *code, struct dxlift_options options, uint64_t features)
{
    struct dxlift_module module;
    bool is_equal;

    options.missing_features = missing_by_default & ~features;
    options.granted_features |= DXLIFT_FEATURE_ROBUST_BUFFER;
    options.switches |= DXLIFT_SWITCH_WRAP_MSAD;
    options.switches |= options.bindings ? 0 : DXLIFT_SWITCH_TEXEL_BUFFERS;
    dxlift_translate(host.source.data, host.source.size, &options, &module);
    is_equal = module.size == code->size && !memcmp(module.code, code->data, code->size);
    dxlift_module_free(&module);
    return is_equal;
}

void expect_native(struct dxlift_options options, uint64_t features)
{
    struct abi_code code;

    ck_assert_msg(dxil_spv_converter_run(host.converter) == ABI_OK, "%s", host.log);
    ck_assert_int_eq(dxil_spv_converter_get_compiled_spirv(host.converter, &code), ABI_OK);
    ck_assert_str_eq(host.log, "");
    ck_assert(equals_native(&code, options, features));
    /* The installed validator may be older than the extensions that a host can opt into. */
    if (!(options.switches & DXLIFT_SWITCH_FLOAT_CONTROLS_2)
            && !(options.granted_features & DXLIFT_FEATURE_RAW_ACCESS_CHAINS)) {
        struct validation validation;

        ck_assert_msg(validate_spirv(code.data, code.size, options.target, &validation), "%s",
                validation.message);
    }
}

void expect_change(struct dxlift_options options, uint64_t features)
{
    const struct dxlift_options plain = {.target = options.target,
            .bindings = options.bindings,
            .binding_count = options.binding_count};
    struct abi_code code;

    expect_native(options, features);
    ck_assert_int_eq(dxil_spv_converter_get_compiled_spirv(host.converter, &code), ABI_OK);
    ck_assert_msg(!equals_native(&code, plain, 0), "the shader does not show the option");
}

void expect_failure(enum abi_result result, const char *text)
{
    struct abi_code code;

    ck_assert_int_eq(dxil_spv_converter_run(host.converter), result);
    ck_assert_int_ne(dxil_spv_converter_get_compiled_spirv(host.converter, &code), ABI_OK);
    ck_assert_msg(strstr(host.log, text), "%s", host.log);
    ck_assert_ptr_eq(strchr(host.log, '\n'), host.log + strlen(host.log) - 1);
    ck_assert_uint_eq(host.log_level, ABI_LOG_ERROR);
}
