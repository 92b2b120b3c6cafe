/* Which calls reach the real library, and what the environment variables do. */
#define _XOPEN_SOURCE 700
#include <dlfcn.h>
#include <ftw.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client.h"
#include "shaders.h"
#include "stand_in.h"
#include "support/file.h"

enum {
    SOURCE_HLSL = 2,
    SOURCE_D3D9 = 3,
    TARGET_SPIRV_TEXT = 2
};

static char folder[] = "/tmp/dxlift-vkd3d-XXXXXX";

static void enter_folder(void)
{
    ck_assert(mkdtemp(folder) && !chdir(folder));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_folder(void)
{
    ck_assert_int_eq(nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS), 0);
}

/* The adapter goes first in the lookup order, as when it is preloaded. */
static void start(const char *shader)
{
    open_adapter(RTLD_GLOBAL);
    library_open(STAND_IN_PATH, RTLD_LOCAL);
    use_shader(shader);
}

static void expect_forwarded(void)
{
    ck_assert_int_eq(compile(), STAND_IN_COMPILED);
}

/* The caller frees the text. */
static char *read_text(const char *path)
{
    struct bytes bytes;

    ck_assert_msg(read_file(path, &bytes), "cannot read %s", path);
    return (char *)bytes.data;
}

static void expect_file(const char *path, const char *expected)
{
    char *text = read_text(path);

    ck_assert_str_eq(text, expected);
    free(text);
}

START_TEST(other_formats_are_forwarded)
{
    start(PLAIN_PIXEL_SHADER);
    client.request.target_format = TARGET_SPIRV_TEXT;
    expect_forwarded();
    ck_assert_int_eq(scan(), STAND_IN_SCANNED);

    client.request.target_format = ABI_TARGET_NONE;
    expect_forwarded();
    ck_assert_int_eq(scan(), ABI_OK);

    client.request.target_format = ABI_TARGET_SPIRV;
    expect_module();
    client.request.source_format = SOURCE_HLSL;
    expect_forwarded();
    ck_assert_int_eq(scan(), STAND_IN_SCANNED);
}
END_TEST

START_TEST(opengl_is_forwarded)
{
    struct abi_target target = {.environment = ABI_ENVIRONMENT_OPENGL};
    struct abi_interface interface = {.combined_sampler_count = 1};

    start(PLAIN_PIXEL_SHADER);
    chain(&target.link, ABI_LINK_TARGET);
    expect_forwarded();
    use_shader(PLAIN_PIXEL_SHADER);
    chain(&interface.link, ABI_LINK_INTERFACE);
    expect_forwarded();
    use_shader(PLAIN_PIXEL_SHADER);
    add_option(ABI_OPTION_LOWER_LEFT_ORIGIN, 1);
    expect_forwarded();
}
END_TEST

static const struct {
    enum abi_parameter_name name;
    uint32_t neutral;
    uint32_t active;
    bool is_for_pixels;
} fixed_function_cases[] = {
        {ABI_PARAMETER_ALPHA_TEST, ABI_COMPARE_ALWAYS, 2, true},
        {ABI_PARAMETER_POINT_SPRITE, 0, 1, true},
        {ABI_PARAMETER_FOG_MODE, 0, 3, true},
        {ABI_PARAMETER_CLIP_PLANE_MASK, 0, 5, false},
        {ABI_PARAMETER_FOG_SOURCE, 0, 2, false},
        {ABI_PARAMETER_POINT_SIZE, 0x3f800000, 0, false},
};

START_TEST(fixed_function_state_forwards_only_its_stage)
{
    static const char *const shaders[] = {PLAIN_VERTEX_SHADER, PLAIN_PIXEL_SHADER};
    bool is_for_pixels = fixed_function_cases[_i].is_for_pixels;
    struct abi_parameter item = {fixed_function_cases[_i].name, ABI_KIND_LITERAL, ABI_TYPE_UINT,
            {fixed_function_cases[_i].neutral}};
    struct abi_parameters list = {.items = &item, .count = 1};

    start(shaders[is_for_pixels]);
    chain(&list.link, ABI_LINK_PARAMETERS);
    expect_module();
    item.kind = ABI_KIND_BUFFER;
    expect_forwarded();
    item.kind = ABI_KIND_LITERAL;
    item.words[0] = fixed_function_cases[_i].active;
    expect_forwarded();

    use_shader(shaders[!is_for_pixels]);
    chain(&list.link, ABI_LINK_PARAMETERS);
    expect_module();
}
END_TEST

START_TEST(varying_map_is_served_if_it_moves_nothing)
{
    struct abi_varying item = {.output = 0, .reg = 0, .mask = 3};
    struct abi_varyings map = {.items = &item, .count = 1};

    start(PLAIN_VERTEX_SHADER);
    chain(&map.link, ABI_LINK_VARYINGS);
    expect_module();
    item.reg = 1;
    expect_forwarded();
    item.output = 1;
    expect_forwarded();
}
END_TEST

START_TEST(typed_storage_buffer_is_forwarded)
{
    start(TYPED_BUFFER_SHADER);
    add_option(ABI_OPTION_STORAGE_BUFFER_UAVS, 1);
    expect_forwarded();
}
END_TEST

/* The hollow library has the real one's name, and only the adapter's functions. */
START_TEST(no_real_library_is_an_error)
{
    setenv("DXLIFT_VKD3D_FALLBACK", "1", 1);
    library_open(HOLLOW_PATH, RTLD_LOCAL);
    use_shader(STRAY_BREAK_SHADER);
    expect_failure(ABI_INVALID_SHADER, "break");
    client.request.source_format = SOURCE_HLSL;
    expect_failure(ABI_NOT_IMPLEMENTED, "not DXBC, and libvkd3d-shader.so.1 cannot be loaded");
    ck_assert_int_eq(scan(), ABI_NOT_IMPLEMENTED);
}
END_TEST

START_TEST(failure_stands_by_default)
{
    static const char *const values[] = {NULL, "", "0"};

    if (values[_i])
        setenv("DXLIFT_VKD3D_FALLBACK", values[_i], 1);
    start(STRAY_BREAK_SHADER);
    expect_failure(ABI_INVALID_SHADER, "break");
    ck_assert_int_eq(scan(), ABI_INVALID_SHADER);
}
END_TEST

START_TEST(fallback_is_taken_when_asked_for)
{
    setenv("DXLIFT_VKD3D_FALLBACK", "1", 1);
    start(STRAY_BREAK_SHADER);
    expect_forwarded();
    ck_assert_int_eq(scan(), STAND_IN_SCANNED);
    use_shader(PLAIN_PIXEL_SHADER);
    expect_module();
}
END_TEST

/* Runs `calls` in a process of its own, since the counts are written when that ends. */
static void run_to_exit(void (*calls)(void))
{
    pid_t child = fork();
    int status;

    if (!child) {
        calls();
        exit(EXIT_SUCCESS);
    }
    ck_assert(child > 0 && waitpid(child, &status, 0) == child);
    ck_assert_int_eq(status, 0);
}

static void make_no_calls(void)
{
    open_adapter(RTLD_LOCAL);
}

#define COUNTS                                                                                     \
    "dxlift-vkd3d: compile: 3 served, 2 forwarded (1 DXBC for Vulkan), 1 failed\n"                 \
    "dxlift-vkd3d: scan: 1 served, 0 forwarded (0 DXBC for Vulkan), 0 failed\n"

static void make_mixed_calls(void)
{
    start(PLAIN_PIXEL_SHADER);
    for (int i = 0; i < 3; i++)
        expect_module();
    /* A child must not report these calls again. */
    run_to_exit(make_no_calls);
    ck_assert_int_eq(scan(), ABI_OK);
    client.request.target_format = TARGET_SPIRV_TEXT;
    expect_forwarded();
    use_shader(TYPED_BUFFER_SHADER);
    add_option(ABI_OPTION_STORAGE_BUFFER_UAVS, 1);
    expect_forwarded();
    use_shader(STRAY_BREAK_SHADER);
    ck_assert_int_ne(compile(), ABI_OK);
}

/* A call that falls back has failed all the same. */
START_TEST(counts_are_appended_at_exit)
{
    setenv("DXLIFT_VKD3D_STATS", "stats", 1);
    run_to_exit(make_no_calls);
    ck_assert_int_ne(access("stats", F_OK), 0);
    run_to_exit(make_mixed_calls);
    expect_file("stats", COUNTS);
    setenv("DXLIFT_VKD3D_FALLBACK", "1", 1);
    run_to_exit(make_mixed_calls);
    expect_file("stats", COUNTS COUNTS);
}
END_TEST

static void make_mixed_calls_into_file(void)
{
    ck_assert_ptr_nonnull(freopen("errors", "w", stderr));
    setbuf(stderr, NULL);
    make_mixed_calls();
}

static void expect_in_errors(const char *part)
{
    char *text = read_text("errors");

    ck_assert_msg(strstr(text, part), "no \"%s\" in: %s", part, text);
    free(text);
}

START_TEST(standard_error_is_silent_unless_asked)
{
    run_to_exit(make_mixed_calls_into_file);
    expect_file("errors", "");

    setenv("DXLIFT_VKD3D_STATS", "1", 1);
    setenv("DXLIFT_VKD3D_LOG", "1", 1);
    run_to_exit(make_mixed_calls_into_file);
    expect_in_errors("dxlift-vkd3d: compile served ");
    expect_in_errors("dxlift-vkd3d: scan served ");
    expect_in_errors(": the target is not binary SPIR-V\ndxlift-vkd3d: compile forwarded ");
    expect_in_errors("dxlift-vkd3d: compile failed ");
    expect_in_errors(COUNTS);
}
END_TEST

START_TEST(unwritable_reports_warn_and_change_no_result)
{
    static char too_long[8192];

    setenv("DXLIFT_VKD3D_LOG", memset(too_long, 'a', sizeof(too_long) - 1), 1);
    setenv("DXLIFT_VKD3D_STATS", "absent/stats", 1);
    setenv("DXLIFT_VKD3D_DUMP", "absent/dump", 1);
    run_to_exit(make_mixed_calls_into_file);
    expect_in_errors("DXLIFT_VKD3D_LOG is too long");
    expect_in_errors("cannot write absent/stats: ");
    expect_in_errors("cannot write absent/dump: ");
}
END_TEST

/* The dump folder must hold one file that starts with the name in the log. */
static void expect_dump(const char *ending, const struct abi_code *content)
{
    char *log = read_text("log"), pattern[64], name[17];
    struct bytes bytes;
    glob_t found;

    ck_assert_int_eq(sscanf(log, "dxlift-vkd3d: compile %*s %16s", name), 1);
    (void)snprintf(pattern, sizeof(pattern), "dump/%s%s", name, ending);
    ck_assert(!glob(pattern, 0, NULL, &found) && found.gl_pathc == 1);
    ck_assert(read_file(found.gl_pathv[0], &bytes) && bytes.size == content->size);
    ck_assert(!memcmp(bytes.data, content->data, bytes.size));
    free(bytes.data);
    globfree(&found);
    free(log);
}

START_TEST(dump_holds_sources_and_modules)
{
    setenv("DXLIFT_VKD3D_DUMP", "dump", 1);
    setenv("DXLIFT_VKD3D_LOG", "log", 1);
    use_shader(PLAIN_VERTEX_SHADER);
    expect_module();
    expect_dump(".dxbc", &client.request.source);
    expect_dump("-*.spv", &client.code);

    ck_assert_int_eq(remove("log"), 0);
    use_shader(STRAY_BREAK_SHADER);
    expect_failure(ABI_INVALID_SHADER, "break");
    expect_dump("*", &client.request.source);
}
END_TEST

/* Direct3D 9 code ends with a token, so a client need not know its size. */
START_TEST(reports_do_not_read_other_sources)
{
    setenv("DXLIFT_VKD3D_DUMP", "dump", 1);
    setenv("DXLIFT_VKD3D_LOG", "log", 1);
    start(PLAIN_PIXEL_SHADER);
    client.request.source_format = SOURCE_D3D9;
    client.request.source.size = SIZE_MAX;
    expect_forwarded();
    expect_file("log", "dxlift-vkd3d: compile forwarded: the source is not DXBC\n");
    ck_assert_int_ne(access("dump", F_OK), 0);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("vkd3d forwarding");
    TCase *tests = client_case(suite);

    tcase_add_checked_fixture(tests, enter_folder, remove_folder);
    tcase_add_test(tests, other_formats_are_forwarded);
    tcase_add_test(tests, opengl_is_forwarded);
    tcase_add_loop_test(
            tests, fixed_function_state_forwards_only_its_stage, 0, COUNT_OF(fixed_function_cases));
    tcase_add_test(tests, varying_map_is_served_if_it_moves_nothing);
    tcase_add_test(tests, typed_storage_buffer_is_forwarded);
    tcase_add_test(tests, no_real_library_is_an_error);
    tcase_add_loop_test(tests, failure_stands_by_default, 0, 3);
    tcase_add_test(tests, fallback_is_taken_when_asked_for);
    tcase_add_test(tests, counts_are_appended_at_exit);
    tcase_add_test(tests, standard_error_is_silent_unless_asked);
    tcase_add_test(tests, unwritable_reports_warn_and_change_no_result);
    tcase_add_test(tests, dump_holds_sources_and_modules);
    tcase_add_test(tests, reports_do_not_read_other_sources);
    return run_suite(suite);
}
