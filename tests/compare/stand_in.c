/* A vkd3d_shader_compile() with a planted fault. It replaces the text STAND_IN_FROM of a shader's
 * listing with STAND_IN_TO, and has the library STAND_IN_ADAPTER translate the result. "crash",
 * "hang" and "refuse" as STAND_IN_TO do that instead, to a shader that has the text. */
#define _POSIX_C_SOURCE 200809L
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "dxlift_text.h"
#include "vkd3d/abi.h"

__attribute__((visibility("default"))) abi_compile_function vkd3d_shader_compile;

static const char *setting(const char *name)
{
    const char *value = getenv(name);

    if (!value)
        abort();
    return value;
}

static int call_adapter(const struct abi_request *request, struct abi_code *code, char **messages)
{
    void *symbol = dlsym(dlopen(setting("STAND_IN_ADAPTER"), RTLD_NOW), "vkd3d_shader_compile");
    abi_compile_function *compile;

    memcpy(&compile, &symbol, sizeof(compile));
    return compile(request, code, messages);
}

static int call_with_change(const struct abi_request *request, const char *text, const char *found,
        struct abi_code *code, char **messages)
{
    const char *to = setting("STAND_IN_TO"), *rest = found + strlen(setting("STAND_IN_FROM"));
    size_t size = strlen(text) + strlen(to) + 1;
    struct abi_request changed_request = *request;
    struct dxlift_text_result container;
    char *changed = malloc(size);
    int result;

    if (!changed)
        abort();
    snprintf(changed, size, "%.*s%s%s", (int)(found - text), text, to, rest);
    if (dxlift_assemble(changed, strlen(changed), NULL, &container))
        abort();
    changed_request.source = (struct abi_code){container.data, container.size};
    result = call_adapter(&changed_request, code, messages);
    dxlift_text_free(&container);
    free(changed);
    return result;
}

int vkd3d_shader_compile(const struct abi_request *request, struct abi_code *code, char **messages)
{
    const char *to = setting("STAND_IN_TO"), *found;
    struct dxlift_text_result listing;
    int result = ABI_NOT_IMPLEMENTED;

    if (dxlift_disassemble(request->source.data, request->source.size, NULL, &listing))
        abort();
    found = strstr(listing.data, setting("STAND_IN_FROM"));
    if (!found)
        result = call_adapter(request, code, messages);
    else if (!strcmp(to, "crash"))
        (void)raise(SIGKILL);
    else if (!strcmp(to, "hang"))
        pause();
    else if (!strcmp(to, "refuse"))
        *messages = strdup("two\nlines\n");
    else
        result = call_with_change(request, listing.data, found, code, messages);
    dxlift_text_free(&listing);
    return result;
}
