/* The wrappers for libraries of ray tracing and work graph shaders. Those are always DXIL, but a
 * program can pass DXBC in their place, and dxil-spirv must never see one of the adapter's handles.
 */
#include "converter.h"

#define NOT_A_LIBRARY "a DXBC shader is used as a library, which must be DXIL"

static bool is_library(void *blob)
{
    if (own_blob(blob))
        log_to_host(ABI_LOG_ERROR, NOT_A_LIBRARY);
    return !own_blob(blob);
}

int WRAP(parsed_blob_get_num_entry_points)(void *blob, uint32_t *count)
{
    return is_library(blob) ? REAL(parsed_blob_get_num_entry_points)(blob, count) : ABI_UNSUPPORTED;
}

int WRAP(parsed_blob_get_entry_point_name)(void *blob, uint32_t index, const char **name)
{
    return is_library(blob) ? REAL(parsed_blob_get_entry_point_name)(blob, index, name)
                            : ABI_UNSUPPORTED;
}

int WRAP(parsed_blob_get_entry_index_by_name)(void *blob, const char *name, uint32_t *index)
{
    return is_library(blob) ? REAL(parsed_blob_get_entry_index_by_name)(blob, name, index)
                            : ABI_UNSUPPORTED;
}

uint32_t WRAP(parsed_blob_get_shader_stage_for_entry)(void *blob, const char *name)
{
    return is_library(blob) ? REAL(parsed_blob_get_shader_stage_for_entry)(blob, name)
                            : ABI_STAGE_NONE;
}

int WRAP(parsed_blob_get_entry_point_node_input)(void *blob, uint32_t index, void *input)
{
    return is_library(blob) ? REAL(parsed_blob_get_entry_point_node_input)(blob, index, input)
                            : ABI_UNSUPPORTED;
}

int WRAP(parsed_blob_get_entry_point_num_node_outputs)(void *blob, uint32_t index, uint32_t *count)
{
    return is_library(blob) ? REAL(parsed_blob_get_entry_point_num_node_outputs)(blob, index, count)
                            : ABI_UNSUPPORTED;
}

int WRAP(parsed_blob_get_entry_point_node_output)(
        void *blob, uint32_t index, uint32_t output_index, void *output)
{
    return is_library(blob)
            ? REAL(parsed_blob_get_entry_point_node_output)(blob, index, output_index, output)
            : ABI_UNSUPPORTED;
}

/* The host asks this of any shader in which it looks for a root signature, so it is no error. */
uint32_t WRAP(parsed_blob_get_num_rdat_subobjects)(void *blob)
{
    return own_blob(blob) ? 0 : REAL(parsed_blob_get_num_rdat_subobjects)(blob);
}

void WRAP(parsed_blob_get_rdat_subobject)(void *blob, uint32_t index, void *subobject)
{
    if (is_library(blob))
        REAL(parsed_blob_get_rdat_subobject)(blob, index, subobject);
}

/* Returns whether `*converter` is now dxil-spirv's. */
static bool leave_to_real(void **converter)
{
    struct converter *own = own_converter(*converter);

    if (own)
        converter_fail(own, ABI_UNSUPPORTED, NOT_A_LIBRARY);
    return to_real_converter(converter);
}

void WRAP(converter_set_entry_point)(void *converter, const char *name)
{
    if (leave_to_real(&converter))
        REAL(converter_set_entry_point)(converter, name);
}

void WRAP(converter_add_local_root_constants)(
        void *converter, uint32_t space, uint32_t reg, uint32_t words)
{
    if (leave_to_real(&converter))
        REAL(converter_add_local_root_constants)(converter, space, reg, words);
}

void WRAP(converter_add_local_root_descriptor)(
        void *converter, uint32_t resource_class, uint32_t space, uint32_t reg)
{
    if (leave_to_real(&converter))
        REAL(converter_add_local_root_descriptor)(converter, resource_class, space, reg);
}

void WRAP(converter_add_local_root_descriptor_table)(void *converter, uint32_t resource_class,
        uint32_t space, uint32_t reg, uint32_t count, uint32_t offset)
{
    if (leave_to_real(&converter))
        REAL(converter_add_local_root_descriptor_table)
    (converter, resource_class, space, reg, count, offset);
}

int WRAP(converter_begin_local_root_descriptor_table)(void *converter)
{
    return leave_to_real(&converter) ? REAL(converter_begin_local_root_descriptor_table)(converter)
                                     : ABI_UNSUPPORTED;
}

int WRAP(converter_end_local_root_descriptor_table)(void *converter)
{
    return leave_to_real(&converter) ? REAL(converter_end_local_root_descriptor_table)(converter)
                                     : ABI_UNSUPPORTED;
}
