#define _POSIX_C_SOURCE 200809L
#include "client.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* The header defines this constant in each file that includes it, and the validator does too. */
#define kDefaultMaxIdBound client_default_max_id_bound
#include <spirv-tools/libspirv.h>

#include "assemble.h"
#include "support/validate.h"

struct client client;
static struct bytes container;

struct library library_open(const char *path, int flags)
{
    struct library library = {.handle = dlopen(path, RTLD_NOW | flags)};

    ck_assert_msg(library.handle, "%s", dlerror());
    *(void **)&library.compile = dlsym(library.handle, "vkd3d_shader_compile");
    *(void **)&library.scan = dlsym(library.handle, "vkd3d_shader_scan");
    return library;
}

void open_adapter(int flags)
{
    if (!client.adapter.handle)
        client.adapter = library_open(ADAPTER_PATH, flags);
}

void close_adapter(void)
{
    if (client.adapter.handle)
        ck_assert_int_eq(dlclose(client.adapter.handle), 0);
    client.adapter = (struct library){0};
}

static void release_results(void)
{
    free((void *)client.code.data);
    free(client.messages);
    free(client.listing);
    client.code = (struct abi_code){0};
    client.messages = client.listing = NULL;
}

static void set_up(void)
{
    unsetenv("DXLIFT_VKD3D_STATS");
    unsetenv("DXLIFT_VKD3D_LOG");
    unsetenv("DXLIFT_VKD3D_DUMP");
    unsetenv("DXLIFT_VKD3D_FALLBACK");
}

static void tear_down(void)
{
    release_results();
    free(container.data);
    close_adapter();
}

TCase *client_case(Suite *suite)
{
    TCase *tests = tcase_create("client");

    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 120);
    suite_add_tcase(suite, tests);
    return tests;
}

void use_shader(const char *text)
{
    free(container.data);
    container = assemble(text);
    client.request = (struct abi_request){
            .source = {container.data, container.size},
            .source_format = ABI_SOURCE_DXBC,
            .target_format = ABI_TARGET_SPIRV,
            .options = client.options,
            .log_level = ABI_LOG_ERRORS,
    };
}

void chain(struct abi_link *link, enum abi_link_type type)
{
    *link = (struct abi_link){type, client.request.link.next};
    client.request.link.next = link;
}

void add_option(enum abi_option_name name, uint32_t value)
{
    ck_assert_uint_lt(client.request.option_count, COUNT_OF(client.options));
    client.options[client.request.option_count++] = (struct abi_option){name, value};
}

/* Clients pass their outputs uninitialised, so a call must overwrite this. */
static char stale[] = "stale";

int compile(void)
{
    open_adapter(RTLD_LOCAL);
    release_results();
    client.code = (struct abi_code){stale, sizeof(stale)};
    client.messages = stale;
    return client.adapter.compile(&client.request, &client.code, &client.messages);
}

int scan(void)
{
    open_adapter(RTLD_LOCAL);
    release_results();
    client.messages = stale;
    return client.adapter.scan(&client.request, &client.messages);
}

static char *disassemble(const struct abi_code *code)
{
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_3);
    spv_text text = NULL;
    spv_result_t result = spvBinaryToText(context, code->data, code->size / 4, 0, &text, NULL);
    char *listing;

    ck_assert_int_eq(result, SPV_SUCCESS);
    listing = strdup(text->str);
    spvTextDestroy(text);
    spvContextDestroy(context);
    return listing;
}

void expect_module(void)
{
    int result = compile();
    const uint32_t *words = client.code.data;
    struct validation validation;
    enum dxlift_target target;

    ck_assert_msg(result == ABI_OK, "%d: %s", result, client.messages);
    ck_assert_ptr_null(client.messages);
    target = words[1] == 0x10000 ? DXLIFT_TARGET_VULKAN_1_0 : DXLIFT_TARGET_VULKAN_1_1;
    ck_assert_msg(
            validate_spirv(words, client.code.size, target, &validation), "%s", validation.message);
    client.listing = disassemble(&client.code);
}

void expect_failure(enum abi_result result, const char *text)
{
    int actual = compile();

    ck_assert_msg(actual == result, "%d: %s", actual, client.messages);
    ck_assert_ptr_null(client.code.data);
    ck_assert_uint_eq(client.code.size, 0);
    ck_assert_msg(client.messages && strstr(client.messages, text), "no \"%s\" in: %s", text,
            client.messages);
}

bool module_has(const char *text)
{
    return strstr(client.listing, text) != NULL;
}
