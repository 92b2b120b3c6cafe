/* The wrappers that take a blob. Parsing decides who translates a shader. */
#include <stdio.h>
#include <stdlib.h>

#include "adapter/report.h"
#include "converter.h"

static const struct adapter_names names = {
        .library = "dxlift-proton",
        .variables = "DXLIFT_PROTON_",
        .entry_points = {[ENTRY_COMPILE] = "compile"},
};

/* 64-bit FNV-1, by which vkd3d-proton names a shader in its own log, dumps and quirks. */
static uint64_t name_of(const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint64_t hash = UINT64_C(0xcbf29ce484222325);

    for (size_t i = 0; bytes && i < size; i++)
        hash = hash * UINT64_C(0x100000001b3) ^ bytes[i];
    return hash;
}

void WRAP(set_thread_log_callback)(abi_logger *logger, void *user)
{
    set_logger(logger, user);
    REAL(set_thread_log_callback)(logger, user);
}

static void fail_to_parse(const struct blob *blob, enum dxlift_result result, const char *message)
{
    struct verdict verdict = {.outcome = OUTCOME_FAILED, .result = abi_result_of(result)};

    (void)snprintf(verdict.reason, sizeof(verdict.reason), "%s", message);
    report_failure(&verdict, blob->name, blob->real != NULL);
}

static void release_blob(const struct blob *blob)
{
    dxlift_shader_free(blob->shader);
    if (blob->real)
        REAL(parsed_blob_free)(blob->real);
}

int WRAP(parse_dxil_blob)(const void *data, size_t size, void **blob)
{
    /* vkd3d-proton accepts a container whatever its checksum. */
    static const struct dxlift_options options = {.switches = DXLIFT_SWITCH_SKIP_CHECKSUM};
    struct blob parsed = {0}, *own;
    struct dxlift_error error;
    enum dxlift_result result = dxlift_shader_parse(data, size, &options, &parsed.shader, &error);

    report_start(&names);
    if (result == DXLIFT_ERROR_DXIL)
        return REAL(parse_dxil_blob)(data, size, blob);
    if (report_shows_names())
        parsed.name = name_of(data, size);
    report_source(parsed.name, data, size);

    if (fallback_is_allowed() && REAL(parse_dxil_blob)(data, size, &parsed.real) != ABI_OK)
        parsed.real = NULL;
    if (result != DXLIFT_OK) {
        fail_to_parse(&parsed, result, error.message);
        if (!parsed.real)
            return abi_result_of(result);
    }
    own = malloc(sizeof(*own));
    if (!own) {
        release_blob(&parsed);
        return ABI_OUT_OF_MEMORY;
    }
    *own = parsed;
    *blob = handle_of(own);
    return ABI_OK;
}

void WRAP(parsed_blob_free)(void *blob)
{
    struct blob *own = own_blob(blob);

    if (own)
        release_blob(own);
    else
        REAL(parsed_blob_free)(blob);
    free(own);
}

uint32_t WRAP(parsed_blob_get_shader_stage)(void *blob)
{
    const struct blob *own = own_blob(blob);

    if (own && own->shader)
        return abi_stage_of(dxlift_shader_reflect(own->shader));
    return REAL(parsed_blob_get_shader_stage)(own ? own->real : blob);
}

/* DXBC does not record its function's name. */
int WRAP(parsed_blob_get_entry_point_demangled_name)(void *blob, uint32_t index, const char **name)
{
    if (!own_blob(blob))
        return REAL(parsed_blob_get_entry_point_demangled_name)(blob, index, name);
    if (index)
        return ABI_INVALID_ARGUMENT;
    *name = ENTRY_POINT_NAME;
    return ABI_OK;
}
