/* libdxlift-vkd3d: stands in for two functions of libvkd3d-shader, and decides who answers each
 * call. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "adapter/report.h"
#include "forward.h"
#include "request.h"
#include "serve.h"

abi_compile_function vkd3d_shader_compile;
abi_scan_function vkd3d_shader_scan;

static const struct adapter_names names = {
        .library = "dxlift-vkd3d",
        .variables = "DXLIFT_VKD3D_",
        .entry_points = {[ENTRY_COMPILE] = "compile", [ENTRY_SCAN] = "scan"},
};

/* Returns NULL if the client wants no messages, or memory is short. */
static char *error_message(const struct call *call)
{
    static const char format[] = "%s: dxlift: %s\n";
    const struct abi_request *request = call->request;
    const char *name;
    char *message;
    size_t size;

    if (!request || request->log_level < ABI_LOG_ERRORS)
        return NULL;
    name = request->source_name ? request->source_name : "<anonymous>";
    size = sizeof(format) + strlen(name) + strlen(call->verdict.reason);
    message = malloc(size);
    if (message)
        (void)snprintf(message, size, format, name, call->verdict.reason);
    return message;
}

static void fail_to_forward(struct call *call)
{
    char reason[2 * DXLIFT_MESSAGE_SIZE];

    (void)snprintf(reason, sizeof(reason), "%s, and libvkd3d-shader.so.1 cannot be loaded",
            call->verdict.reason);
    call_fail(call, ABI_NOT_IMPLEMENTED, reason);
}

static bool is_for_real_library(const struct call *call)
{
    return call->verdict.outcome == OUTCOME_FOREIGN || call->verdict.outcome == OUTCOME_FORWARDED;
}

static bool has_place_for_code(struct call *call, const struct abi_code *code)
{
    return code || call->entry == ENTRY_SCAN
            || call_fail(call, ABI_INVALID_ARGUMENT, "there is no place for the code");
}

/* Only DXBC has a name. Other sources are not the adapter's to read: Direct3D 9 code ends with a
 * token, so its size may be SIZE_MAX. */
static bool has_name(const struct call *call)
{
    return call->request && call->request->source_format == ABI_SOURCE_DXBC;
}

static int answer(enum entry_point entry, const struct abi_request *request, struct abi_code *code,
        char **messages)
{
    struct call call;
    bool falls_back = false, is_read;
    uint64_t name = 0;

    if (forward_is_running())
        return forward(entry, request, code, messages);
    if (messages)
        *messages = NULL;
    if (code)
        *code = (struct abi_code){0};

    report_start(&names);
    is_read = read_request(&call, entry, request);
    if (report_shows_names() && has_name(&call))
        name = report_hash(call.request->source.data, call.request->source.size);
    if (is_read && has_place_for_code(&call, code)) {
        report_source(name, request->source.data, request->source.size);
        falls_back = !serve(&call, code) && fallback_is_allowed() && forward_is_possible(entry);
    }
    if (is_for_real_library(&call) && !forward_is_possible(entry))
        fail_to_forward(&call);
    report_verdict(entry, &call.verdict, has_name(&call) ? &name : NULL);
    if (code)
        report_module(name, code->data, code->size);

    if (falls_back || is_for_real_library(&call))
        return forward(entry, request, code, messages);
    if (messages && call.verdict.outcome == OUTCOME_FAILED)
        *messages = error_message(&call);
    return call.verdict.result;
}

int vkd3d_shader_compile(const struct abi_request *request, struct abi_code *code, char **messages)
{
    return answer(ENTRY_COMPILE, request, code, messages);
}

int vkd3d_shader_scan(const struct abi_request *request, char **messages)
{
    return answer(ENTRY_SCAN, request, NULL, messages);
}
