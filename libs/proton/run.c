/* The wrappers that translate, and answer questions about the result. */
#include <stdlib.h>

#include "adapter/report.h"
#include "bindings.h"
#include "varyings.h"

static bool translate(struct converter *converter, const struct dxlift_options *options)
{
    struct dxlift_module *module = &converter->module;
    enum dxlift_result result = dxlift_shader_translate(converter->shader, options, module);

    if (result != DXLIFT_OK)
        return converter_fail(converter, abi_result_of(result), "%s", module->message);
    report_verdict(ENTRY_COMPILE, &converter->verdict, &converter->name);
    report_module(converter->name, module->code, module->size);
    return true;
}

static bool serve(struct converter *converter)
{
    /* One more, since a null table would have dxlift number the bindings itself. */
    struct dxlift_binding *entries =
            malloc((converter->reflection->resource_count + 1) * sizeof(*entries));
    struct dxlift_options options = converter->options;
    struct varying_lists lists = {0};
    bool ok;

    dxlift_module_free(&converter->module);
    if (!entries)
        return converter_out_of_memory(converter);
    options.parameters = converter->parameters;
    options.parameter_count = sizeof(converter->parameters) / sizeof(*converter->parameters);
    ok = map_resources(converter, entries, &options) && map_varyings(converter, &lists, &options)
            && translate(converter, &options);
    varying_lists_release(&lists);
    free(entries);
    return ok;
}

int WRAP(converter_run)(void *converter)
{
    static const struct verdict foreign = {OUTCOME_FOREIGN, ABI_OK, "the source is not DXBC"};
    struct converter *own = own_converter(converter);

    if (!own) {
        report_verdict(ENTRY_COMPILE, &foreign, NULL);
        return REAL(converter_run)(converter);
    }
    if (!converter_has_failed(own) && serve(own))
        return ABI_OK;
    return own->real ? REAL(converter_run)(own->real) : own->verdict.result;
}

/* The converter, if it is for dxlift to answer. If not, `*handle` is now dxil-spirv's. */
static const struct converter *answering(void **handle)
{
    const struct converter *own = own_converter(*handle);

    if (own && !(own->real && converter_has_failed(own)))
        return own;
    to_real_converter(handle);
    return NULL;
}

static bool has_module(const struct converter *converter)
{
    return converter->module.code && !converter_has_failed(converter);
}

int WRAP(converter_get_compiled_spirv)(void *converter, struct abi_code *code)
{
    const struct converter *own = answering(&converter);

    if (!own)
        return REAL(converter_get_compiled_spirv)(converter, code);
    if (!has_module(own))
        return ABI_ERROR;
    *code = (struct abi_code){own->module.code, own->module.size};
    return ABI_OK;
}

int WRAP(converter_get_compiled_entry_point)(void *converter, const char **name)
{
    if (!answering(&converter))
        return REAL(converter_get_compiled_entry_point)(converter, name);
    *name = ENTRY_POINT_NAME;
    return ABI_OK;
}

int WRAP(converter_get_compute_workgroup_dimensions)(
        void *converter, uint32_t *x, uint32_t *y, uint32_t *z)
{
    const struct converter *own = answering(&converter);

    if (!own)
        return REAL(converter_get_compute_workgroup_dimensions)(converter, x, y, z);
    if (!has_module(own))
        return ABI_ERROR;
    *x = own->reflection->thread_group[0];
    *y = own->reflection->thread_group[1];
    *z = own->reflection->thread_group[2];
    return ABI_OK;
}

/* DXBC has no wave operations, so any size will do, which the interface writes as 0. */
int WRAP(converter_get_compute_wave_size_range)(
        void *converter, uint32_t *least, uint32_t *most, uint32_t *preferred)
{
    if (!answering(&converter))
        return REAL(converter_get_compute_wave_size_range)(converter, least, most, preferred);
    *least = *most = *preferred = 0;
    return ABI_OK;
}

int WRAP(converter_get_compute_heuristic_min_wave_size)(void *converter, uint32_t *answer)
{
    if (!answering(&converter))
        return REAL(converter_get_compute_heuristic_min_wave_size)(converter, answer);
    *answer = 0;
    return ABI_OK;
}

int WRAP(converter_get_compute_heuristic_max_wave_size)(void *converter, uint32_t *answer)
{
    if (!answering(&converter))
        return REAL(converter_get_compute_heuristic_max_wave_size)(converter, answer);
    *answer = 0;
    return ABI_OK;
}

int WRAP(converter_get_patch_vertex_count)(void *converter, uint32_t *answer)
{
    const struct converter *own = answering(&converter);

    if (!own)
        return REAL(converter_get_patch_vertex_count)(converter, answer);
    if (!has_module(own))
        return ABI_ERROR;
    *answer =
            own->reflection->stage == DXLIFT_STAGE_HULL ? own->reflection->input_control_points : 0;
    return ABI_OK;
}

int WRAP(converter_get_patch_location_offset)(void *converter, uint32_t *answer)
{
    const struct converter *own = answering(&converter);

    if (!own)
        return REAL(converter_get_patch_location_offset)(converter, answer);
    if (!has_module(own))
        return ABI_ERROR;
    *answer = own->options.patch_location ? own->options.patch_location
                                          : own->reflection->patch_location;
    return ABI_OK;
}

/* Multiview chooses the layer, and forbids a shader to write it. */
int WRAP(converter_is_multiview_compatible)(void *converter, abi_bool *answer)
{
    const struct converter *own = answering(&converter);

    if (!own)
        return REAL(converter_is_multiview_compatible)(converter, answer);
    if (!has_module(own))
        return ABI_ERROR;
    *answer = !own->places_views || !(own->reflection->flags & DXLIFT_SHADER_WRITES_LAYER);
    if (!*answer)
        log_to_host(
                ABI_LOG_WARNING, "VIEW_INSTANCING does not suit a shader that writes the layer");
    return ABI_OK;
}
