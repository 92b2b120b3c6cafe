#include "converter.h"

#include <stdarg.h>
#include <stdio.h>

#include "adapter/report.h"

static _Thread_local struct {
    abi_logger *write;
    void *user;
} host_log;

/* The adapter's handles are odd addresses, which no allocation of dxil-spirv's has. So DXIL needs
 * no wrapper object, and works even with functions that the adapter has never heard of. */
void *handle_of(void *own)
{
    return (char *)own + 1;
}

static void *own_object(void *handle)
{
    return (uintptr_t)handle & 1 ? (char *)handle - 1 : NULL;
}

struct blob *own_blob(void *handle)
{
    return own_object(handle);
}

struct converter *own_converter(void *handle)
{
    return own_object(handle);
}

bool to_real_converter(void **handle)
{
    const struct converter *own = own_converter(*handle);

    if (own)
        *handle = own->real;
    return !own || own->real;
}

enum abi_stage abi_stage_of(const struct dxlift_reflection *reflection)
{
    static const enum abi_stage stages[] = {
            [DXLIFT_STAGE_PIXEL] = ABI_STAGE_PIXEL,
            [DXLIFT_STAGE_VERTEX] = ABI_STAGE_VERTEX,
            [DXLIFT_STAGE_GEOMETRY] = ABI_STAGE_GEOMETRY,
            [DXLIFT_STAGE_HULL] = ABI_STAGE_HULL,
            [DXLIFT_STAGE_DOMAIN] = ABI_STAGE_DOMAIN,
            [DXLIFT_STAGE_COMPUTE] = ABI_STAGE_COMPUTE,
    };

    return stages[reflection->stage];
}

enum abi_result abi_result_of(enum dxlift_result result)
{
    switch (result) {
    case DXLIFT_ERROR_OUT_OF_MEMORY:
        return ABI_OUT_OF_MEMORY;
    case DXLIFT_ERROR_INVALID_ARGUMENT:
    case DXLIFT_ERROR_MISSING_BINDING:
        return ABI_INVALID_ARGUMENT;
    case DXLIFT_ERROR_MISSING_FEATURE:
    case DXLIFT_ERROR_LIMIT:
        return ABI_UNSUPPORTED;
    default:
        return ABI_INVALID_SHADER;
    }
}

void set_logger(abi_logger *logger, void *user)
{
    host_log.write = logger;
    host_log.user = user;
}

void log_to_host(enum abi_log_level level, const char *message)
{
    char line[DXLIFT_MESSAGE_SIZE + 16];

    (void)snprintf(line, sizeof(line), "dxlift: %s\n", message);
    if (host_log.write)
        host_log.write(host_log.user, level, line);
    else
        (void)fputs(line, stderr);
}

void report_failure(const struct verdict *verdict, uint64_t name, bool falls_back)
{
    report_verdict(ENTRY_COMPILE, verdict, &name);
    log_to_host(falls_back ? ABI_LOG_WARNING : ABI_LOG_ERROR, verdict->reason);
}

bool converter_has_failed(const struct converter *converter)
{
    return converter->verdict.outcome == OUTCOME_FAILED;
}

bool converter_fail(struct converter *converter, enum abi_result result, const char *format, ...)
{
    struct verdict *verdict = &converter->verdict;
    va_list arguments;

    if (converter_has_failed(converter))
        return false;
    verdict->outcome = OUTCOME_FAILED;
    verdict->result = result;
    va_start(arguments, format);
    (void)vsnprintf(verdict->reason, sizeof(verdict->reason), format, arguments);
    va_end(arguments);
    report_failure(verdict, converter->name, converter->real != NULL);
    return false;
}

bool converter_out_of_memory(struct converter *converter)
{
    return converter_fail(
            converter, ABI_OUT_OF_MEMORY, "%s", dxlift_result_name(DXLIFT_ERROR_OUT_OF_MEMORY));
}
