/* The adapter's own declarations against the header of the installed libvkd3d-shader. */
#include <stdio.h>
#include <stdlib.h>
#include <vkd3d_shader.h>

#include "abi.h"

struct fact {
    const char *name;
    long long ours;
    long long theirs;
};

#define FACT(name, ours, theirs)                                                                   \
    {                                                                                              \
        name, ours, theirs                                                                         \
    }
#define VALUE(ours, theirs) FACT(#ours, ours, VKD3D_SHADER_##theirs)
#define SIZE(ours, theirs) FACT(#ours, sizeof(struct ours), sizeof(struct vkd3d_shader_##theirs))
#define MEMBER(ours, member, theirs, their_member)                                                 \
    FACT(#ours "." #member, offsetof(struct ours, member),                                         \
            offsetof(struct vkd3d_shader_##theirs, their_member))

static const struct fact facts[] = {
        FACT("ABI_ERROR", ABI_ERROR, VKD3D_ERROR),
        FACT("ABI_OUT_OF_MEMORY", ABI_OUT_OF_MEMORY, VKD3D_ERROR_OUT_OF_MEMORY),
        FACT("ABI_INVALID_ARGUMENT", ABI_INVALID_ARGUMENT, VKD3D_ERROR_INVALID_ARGUMENT),
        FACT("ABI_INVALID_SHADER", ABI_INVALID_SHADER, VKD3D_ERROR_INVALID_SHADER),
        FACT("ABI_NOT_IMPLEMENTED", ABI_NOT_IMPLEMENTED, VKD3D_ERROR_NOT_IMPLEMENTED),
        VALUE(ABI_SOURCE_DXBC, SOURCE_DXBC_TPF),
        VALUE(ABI_TARGET_NONE, TARGET_NONE),
        VALUE(ABI_TARGET_SPIRV, TARGET_SPIRV_BINARY),
        VALUE(ABI_LINK_REQUEST, STRUCTURE_TYPE_COMPILE_INFO),
        VALUE(ABI_LINK_INTERFACE, STRUCTURE_TYPE_INTERFACE_INFO),
        VALUE(ABI_LINK_DESCRIPTORS, STRUCTURE_TYPE_SCAN_DESCRIPTOR_INFO),
        VALUE(ABI_LINK_TARGET, STRUCTURE_TYPE_SPIRV_TARGET_INFO),
        VALUE(ABI_LINK_STREAM_OUTPUT, STRUCTURE_TYPE_TRANSFORM_FEEDBACK_INFO),
        VALUE(ABI_OPTION_STORAGE_BUFFER_UAVS, COMPILE_OPTION_BUFFER_UAV),
        VALUE(ABI_LOG_ERRORS, LOG_ERROR),
        VALUE(ABI_VISIBLE_VERTEX, VISIBILITY_VERTEX),
        VALUE(ABI_VISIBLE_HULL, VISIBILITY_HULL),
        VALUE(ABI_VISIBLE_DOMAIN, VISIBILITY_DOMAIN),
        VALUE(ABI_VISIBLE_GEOMETRY, VISIBILITY_GEOMETRY),
        VALUE(ABI_VISIBLE_PIXEL, VISIBILITY_PIXEL),
        VALUE(ABI_VISIBLE_COMPUTE, VISIBILITY_COMPUTE),
        VALUE(ABI_BINDS_BUFFER, BINDING_FLAG_BUFFER),
        VALUE(ABI_BINDS_IMAGE, BINDING_FLAG_IMAGE),
        VALUE(ABI_ENVIRONMENT_OPENGL, SPIRV_ENVIRONMENT_OPENGL_4_5),
        VALUE(ABI_ENVIRONMENT_VULKAN_1_0, SPIRV_ENVIRONMENT_VULKAN_1_0),
        VALUE(ABI_EXTENSION_DEMOTE, SPIRV_EXTENSION_EXT_DEMOTE_TO_HELPER_INVOCATION),
        VALUE(ABI_PARAMETER_SAMPLE_COUNT, PARAMETER_NAME_RASTERIZER_SAMPLE_COUNT),
        VALUE(ABI_KIND_LITERAL, PARAMETER_TYPE_IMMEDIATE_CONSTANT),
        VALUE(ABI_KIND_SPECIALIZATION, PARAMETER_TYPE_SPECIALIZATION_CONSTANT),
        VALUE(ABI_COMPARE_ALWAYS, COMPARISON_FUNC_ALWAYS),

        SIZE(abi_code, code),
        MEMBER(abi_code, data, code, code),
        MEMBER(abi_code, size, code, size),

        SIZE(abi_option, compile_option),
        MEMBER(abi_option, name, compile_option, name),
        MEMBER(abi_option, value, compile_option, value),

        SIZE(abi_request, compile_info),
        MEMBER(abi_request, link.type, compile_info, type),
        MEMBER(abi_request, link.next, compile_info, next),
        MEMBER(abi_request, source, compile_info, source),
        MEMBER(abi_request, source_format, compile_info, source_type),
        MEMBER(abi_request, target_format, compile_info, target_type),
        MEMBER(abi_request, options, compile_info, options),
        MEMBER(abi_request, option_count, compile_info, option_count),
        MEMBER(abi_request, log_level, compile_info, log_level),
        MEMBER(abi_request, source_name, compile_info, source_name),

        SIZE(abi_slot, descriptor_binding),
        MEMBER(abi_slot, set, descriptor_binding, set),
        MEMBER(abi_slot, binding, descriptor_binding, binding),
        MEMBER(abi_slot, count, descriptor_binding, count),

        SIZE(abi_binding, resource_binding),
        MEMBER(abi_binding, resource_class, resource_binding, type),
        MEMBER(abi_binding, space, resource_binding, register_space),
        MEMBER(abi_binding, reg, resource_binding, register_index),
        MEMBER(abi_binding, visibility, resource_binding, shader_visibility),
        MEMBER(abi_binding, flags, resource_binding, flags),
        MEMBER(abi_binding, slot, resource_binding, binding),

        SIZE(abi_counter, uav_counter_binding),
        MEMBER(abi_counter, space, uav_counter_binding, register_space),
        MEMBER(abi_counter, reg, uav_counter_binding, register_index),
        MEMBER(abi_counter, visibility, uav_counter_binding, shader_visibility),
        MEMBER(abi_counter, slot, uav_counter_binding, binding),
        MEMBER(abi_counter, offset, uav_counter_binding, offset),

        SIZE(abi_push_block, push_constant_buffer),
        MEMBER(abi_push_block, space, push_constant_buffer, register_space),
        MEMBER(abi_push_block, reg, push_constant_buffer, register_index),
        MEMBER(abi_push_block, visibility, push_constant_buffer, shader_visibility),
        MEMBER(abi_push_block, offset, push_constant_buffer, offset),
        MEMBER(abi_push_block, size, push_constant_buffer, size),

        SIZE(abi_interface, interface_info),
        MEMBER(abi_interface, bindings, interface_info, bindings),
        MEMBER(abi_interface, binding_count, interface_info, binding_count),
        MEMBER(abi_interface, push_blocks, interface_info, push_constant_buffers),
        MEMBER(abi_interface, push_block_count, interface_info, push_constant_buffer_count),
        MEMBER(abi_interface, combined_samplers, interface_info, combined_samplers),
        MEMBER(abi_interface, combined_sampler_count, interface_info, combined_sampler_count),
        MEMBER(abi_interface, counters, interface_info, uav_counters),
        MEMBER(abi_interface, counter_count, interface_info, uav_counter_count),

        SIZE(abi_short_parameter, parameter),
        MEMBER(abi_short_parameter, name, parameter, name),
        MEMBER(abi_short_parameter, kind, parameter, type),
        MEMBER(abi_short_parameter, type, parameter, data_type),
        MEMBER(abi_short_parameter, word, parameter, u),

        SIZE(abi_target, spirv_target_info),
        MEMBER(abi_target, entry_point, spirv_target_info, entry_point),
        MEMBER(abi_target, environment, spirv_target_info, environment),
        MEMBER(abi_target, extensions, spirv_target_info, extensions),
        MEMBER(abi_target, extension_count, spirv_target_info, extension_count),
        MEMBER(abi_target, parameters, spirv_target_info, parameters),
        MEMBER(abi_target, parameter_count, spirv_target_info, parameter_count),
        MEMBER(abi_target, dual_source, spirv_target_info, dual_source_blending),
        MEMBER(abi_target, swizzles, spirv_target_info, output_swizzles),
        MEMBER(abi_target, swizzle_count, spirv_target_info, output_swizzle_count),

        SIZE(abi_capture, transform_feedback_element),
        MEMBER(abi_capture, stream, transform_feedback_element, stream_index),
        MEMBER(abi_capture, semantic, transform_feedback_element, semantic_name),
        MEMBER(abi_capture, semantic_index, transform_feedback_element, semantic_index),
        MEMBER(abi_capture, first_component, transform_feedback_element, component_index),
        MEMBER(abi_capture, component_count, transform_feedback_element, component_count),
        MEMBER(abi_capture, buffer, transform_feedback_element, output_slot),

        SIZE(abi_stream_output, transform_feedback_info),
        MEMBER(abi_stream_output, captures, transform_feedback_info, elements),
        MEMBER(abi_stream_output, capture_count, transform_feedback_info, element_count),
        MEMBER(abi_stream_output, strides, transform_feedback_info, buffer_strides),
        MEMBER(abi_stream_output, stride_count, transform_feedback_info, buffer_stride_count),

        SIZE(abi_descriptor, descriptor_info),
        MEMBER(abi_descriptor, resource_class, descriptor_info, type),
        MEMBER(abi_descriptor, space, descriptor_info, register_space),
        MEMBER(abi_descriptor, reg, descriptor_info, register_index),
        MEMBER(abi_descriptor, dimension, descriptor_info, resource_type),
        MEMBER(abi_descriptor, return_type, descriptor_info, resource_data_type),
        MEMBER(abi_descriptor, flags, descriptor_info, flags),
        MEMBER(abi_descriptor, count, descriptor_info, count),

        SIZE(abi_descriptors, scan_descriptor_info),
        MEMBER(abi_descriptors, items, scan_descriptor_info, descriptors),
        MEMBER(abi_descriptors, count, scan_descriptor_info, descriptor_count),

        SIZE(abi_element, signature_element),
        MEMBER(abi_element, semantic, signature_element, semantic_name),
        MEMBER(abi_element, semantic_index, signature_element, semantic_index),
        MEMBER(abi_element, stream, signature_element, stream_index),
        MEMBER(abi_element, system_value, signature_element, sysval_semantic),
        MEMBER(abi_element, component_type, signature_element, component_type),
        MEMBER(abi_element, reg, signature_element, register_index),
        MEMBER(abi_element, mask, signature_element, mask),
        MEMBER(abi_element, used_mask, signature_element, used_mask),
        MEMBER(abi_element, min_precision, signature_element, min_precision),

        SIZE(abi_signature, signature),
        MEMBER(abi_signature, elements, signature, elements),
        MEMBER(abi_signature, count, signature, element_count),

#if VKD3D_MINOR_VERSION >= 15
        VALUE(ABI_LINK_OFFSETS, STRUCTURE_TYPE_DESCRIPTOR_OFFSET_INFO),
        VALUE(ABI_LINK_SIGNATURES, STRUCTURE_TYPE_SCAN_SIGNATURE_INFO),
        VALUE(ABI_LINK_VARYINGS, STRUCTURE_TYPE_VARYING_MAP_INFO),
        VALUE(ABI_LINK_SAMPLER_PAIRS, STRUCTURE_TYPE_SCAN_COMBINED_RESOURCE_SAMPLER_INFO),
        VALUE(ABI_LINK_PARAMETERS, STRUCTURE_TYPE_PARAMETER_INFO),
        VALUE(ABI_LINK_TESSELLATION, STRUCTURE_TYPE_SCAN_HULL_SHADER_TESSELLATION_INFO),
        VALUE(ABI_OPTION_API_VERSION, COMPILE_OPTION_API_VERSION),
        VALUE(ABI_OPTION_READ_WITHOUT_FORMAT, COMPILE_OPTION_TYPED_UAV),
        VALUE(ABI_OPTION_LATE_POINT_SIZE, COMPILE_OPTION_WRITE_TESS_GEOM_POINT_SIZE),
        VALUE(ABI_OPTION_LOWER_LEFT_ORIGIN, COMPILE_OPTION_FRAGMENT_COORDINATE_ORIGIN),
        VALUE(ABI_OPTION_FEATURES, COMPILE_OPTION_FEATURE),
        VALUE(ABI_FEATURE_FLOAT64, COMPILE_OPTION_FEATURE_FLOAT64),
        VALUE(ABI_ENVIRONMENT_VULKAN_1_1, SPIRV_ENVIRONMENT_VULKAN_1_1),
        VALUE(ABI_EXTENSION_DESCRIPTOR_INDEXING, SPIRV_EXTENSION_EXT_DESCRIPTOR_INDEXING),
        VALUE(ABI_EXTENSION_STENCIL_EXPORT, SPIRV_EXTENSION_EXT_STENCIL_EXPORT),
        VALUE(ABI_EXTENSION_VIEWPORT_LAYER, SPIRV_EXTENSION_EXT_VIEWPORT_INDEX_LAYER),
        VALUE(ABI_EXTENSION_INTERLOCK, SPIRV_EXTENSION_EXT_FRAGMENT_SHADER_INTERLOCK),
        VALUE(ABI_PARAMETER_ALPHA_TEST, PARAMETER_NAME_ALPHA_TEST_FUNC),
        VALUE(ABI_PARAMETER_CLIP_PLANE_MASK, PARAMETER_NAME_CLIP_PLANE_MASK),
        VALUE(ABI_PARAMETER_POINT_SIZE, PARAMETER_NAME_POINT_SIZE),
        VALUE(ABI_PARAMETER_POINT_SIZE_MIN, PARAMETER_NAME_POINT_SIZE_MIN),
        VALUE(ABI_PARAMETER_POINT_SIZE_MAX, PARAMETER_NAME_POINT_SIZE_MAX),
        VALUE(ABI_PARAMETER_POINT_SPRITE, PARAMETER_NAME_POINT_SPRITE),
        VALUE(ABI_PARAMETER_FOG_MODE, PARAMETER_NAME_FOG_FRAGMENT_MODE),
        VALUE(ABI_PARAMETER_FOG_SOURCE, PARAMETER_NAME_FOG_SOURCE),
        VALUE(ABI_KIND_BUFFER, PARAMETER_TYPE_BUFFER),
        VALUE(ABI_TYPE_VEC4, PARAMETER_DATA_TYPE_FLOAT32_VEC4),

        SIZE(abi_offset, descriptor_offset),
        MEMBER(abi_offset, element, descriptor_offset, static_offset),
        MEMBER(abi_offset, table, descriptor_offset, dynamic_offset_index),

        SIZE(abi_offsets, descriptor_offset_info),
        MEMBER(abi_offsets, tables_offset, descriptor_offset_info, descriptor_table_offset),
        MEMBER(abi_offsets, table_count, descriptor_offset_info, descriptor_table_count),
        MEMBER(abi_offsets, bindings, descriptor_offset_info, binding_offsets),
        MEMBER(abi_offsets, counters, descriptor_offset_info, uav_counter_offsets),

        SIZE(abi_parameter, parameter1),
        MEMBER(abi_parameter, name, parameter1, name),
        MEMBER(abi_parameter, kind, parameter1, type),
        MEMBER(abi_parameter, type, parameter1, data_type),
        MEMBER(abi_parameter, words, parameter1, u),

        SIZE(abi_parameters, parameter_info),
        MEMBER(abi_parameters, items, parameter_info, parameters),
        MEMBER(abi_parameters, count, parameter_info, parameter_count),

        SIZE(abi_varying, varying_map),
        MEMBER(abi_varying, output, varying_map, output_signature_index),
        MEMBER(abi_varying, reg, varying_map, input_register_index),
        MEMBER(abi_varying, mask, varying_map, input_mask),

        SIZE(abi_varyings, varying_map_info),
        MEMBER(abi_varyings, items, varying_map_info, varying_map),
        MEMBER(abi_varyings, count, varying_map_info, varying_count),

        SIZE(abi_signatures, scan_signature_info),
        MEMBER(abi_signatures, inputs, scan_signature_info, input),
        MEMBER(abi_signatures, outputs, scan_signature_info, output),
        MEMBER(abi_signatures, patch_constants, scan_signature_info, patch_constant),

        SIZE(abi_sampler_pair, combined_resource_sampler_info),
        MEMBER(abi_sampler_pair, resource_space, combined_resource_sampler_info, resource_space),
        MEMBER(abi_sampler_pair, resource_register, combined_resource_sampler_info, resource_index),
        MEMBER(abi_sampler_pair, sampler_space, combined_resource_sampler_info, sampler_space),
        MEMBER(abi_sampler_pair, sampler_register, combined_resource_sampler_info, sampler_index),

        SIZE(abi_sampler_pairs, scan_combined_resource_sampler_info),
        MEMBER(abi_sampler_pairs, items, scan_combined_resource_sampler_info, combined_samplers),
        MEMBER(abi_sampler_pairs, count, scan_combined_resource_sampler_info,
                combined_sampler_count),

        SIZE(abi_tessellation, scan_hull_shader_tessellation_info),
        MEMBER(abi_tessellation, output, scan_hull_shader_tessellation_info, output_primitive),
        MEMBER(abi_tessellation, partitioning, scan_hull_shader_tessellation_info, partitioning),
#endif
};

int main(void)
{
    size_t count = sizeof(facts) / sizeof(*facts), failed = 0;

    for (size_t i = 0; i < count; i++) {
        if (facts[i].ours != facts[i].theirs) {
            printf("%s is %lld, but vkd3d has %lld\n", facts[i].name, facts[i].ours,
                    facts[i].theirs);
            failed++;
        }
    }
    printf("%zu passed, %zu failed\n", count - failed, failed);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
