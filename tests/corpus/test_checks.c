/* Each check finds the fault that it is there for, and passes the same module without it. */
#include <spirv-tools/libspirv.h>
#include <stdio.h>
#include <string.h>

#include "checks.h"
#include "suite.h"

/* Its three gaps take declarations, types and instructions. */
static const char module_text[] = "OpCapability Shader %s\n"
                                  "OpMemoryModel Logical GLSL450\n"
                                  "OpEntryPoint GLCompute %%main \"main\"\n"
                                  "OpDecorate %%block Block\n"
                                  "OpDecorate %%images DescriptorSet 1\n"
                                  "OpDecorate %%images Binding 2\n"
                                  "%%void = OpTypeVoid\n"
                                  "%%function = OpTypeFunction %%void\n"
                                  "%%uint = OpTypeInt 32 0\n"
                                  "%%four = OpConstant %%uint 4\n"
                                  "%%block = OpTypeStruct %%uint\n"
                                  "%%sampler = OpTypeSampler\n"
                                  "%%image = OpTypeImage %%uint 2D 0 0 0 2 R32ui\n"
                                  "%%array = OpTypeArray %%image %%four\n"
                                  "%%to_image = OpTypePointer UniformConstant %%image\n"
                                  "%%to_array = OpTypePointer UniformConstant %%array\n"
                                  "%%to_shared = OpTypePointer Workgroup %%uint\n"
                                  "%%images = OpVariable %%to_array UniformConstant\n"
                                  "%%shared = OpVariable %%to_shared Workgroup %s\n"
                                  "%%main = OpFunction %%void None %%function\n"
                                  "%%start = OpLabel\n"
                                  "%%index = OpLoad %%uint %%shared\n"
                                  "%%element = OpAccessChain %%to_image %%images %%four\n"
                                  "%%handle = OpLoad %%image %%element %s\n"
                                  "OpReturn OpFunctionEnd\n";

#define DEMOTE                                                                                     \
    "OpCapability DemoteToHelperInvocation OpExtension \"SPV_EXT_demote_to_helper_invocation\""
#define DYNAMIC "OpCapability StorageImageArrayDynamicIndexing"

static const struct sample {
    const char *(*check)(const struct spirv_module *module);
    bool faulty;
    const char *declarations;
    const char *types;
    const char *instructions;
} samples[] = {
        {find_handle_in_composite, false, "", "%s = OpTypeStruct %uint %uint", ""},
        {find_handle_in_composite, true, "", "%s = OpTypeStruct %uint %image", ""},
        {find_handle_in_composite, true, "", "%s = OpTypeStruct %sampler", ""},
        {find_handle_in_composite, true, "", "%s = OpTypeStruct %block", ""},
        {find_handle_in_composite, true, "", "%s = OpTypeStruct %array", ""},
        {find_handle_in_composite, true, "", "%a = OpTypeArray %to_shared %four", ""},
        {find_handle_in_composite, true, "", "%p = OpTypePointer Private %array", ""},
        {find_handle_in_composite, true, "", "", "%all = OpLoad %array %images"},
        {find_logical_pointer_in_bitcast, false, "", "%f = OpTypeFloat 32",
                "%c = OpBitcast %f %index"},
        {find_logical_pointer_in_bitcast, true, "", "", "%c = OpBitcast %uint %shared"},
        {find_logical_pointer_in_bitcast, true, "", "", "%c = OpBitcast %to_shared %index"},
        {find_unused_capability, false, "OpCapability Float64", "%d = OpTypeFloat 64", ""},
        {find_unused_capability, true, "OpCapability Float64", "%f = OpTypeFloat 32", ""},
        {find_unused_capability, true, "OpCapability Int8", "", ""},
        {find_unused_capability, true, "OpCapability StorageImageReadWithoutFormat", "",
                "%t = OpImageRead %uint %handle %index"},
        {find_unused_capability, false, DYNAMIC, "", "%e = OpAccessChain %to_image %images %index"},
        {find_unused_capability, true, DYNAMIC, "", ""},
        {find_unused_extension, false, DEMOTE, "", ""},
        {find_unused_extension, true, "OpExtension \"SPV_EXT_demote_to_helper_invocation\"", "",
                ""},
        {find_unused_extension, true,
                "OpCapability DrawParameters OpExtension \"SPV_KHR_shader_draw_parameters\"", "",
                ""},
};

static spv_binary assemble(const char *declarations, const char *types, const char *instructions)
{
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_1);
    spv_diagnostic diagnostic = NULL;
    spv_binary binary = NULL;
    char text[2048];

    snprintf(text, sizeof(text), module_text, declarations, types, instructions);
    spvTextToBinary(context, text, strlen(text), &binary, &diagnostic);
    ck_assert_msg(binary != NULL, "%s", diagnostic->error);
    spvContextDestroy(context);
    return binary;
}

START_TEST(only_the_fault_is_found)
{
    const struct sample *sample = &samples[_i];
    spv_binary binary = assemble(sample->declarations, sample->types, sample->instructions);
    struct spirv_module module = spirv_module_open(binary->code, 4 * binary->wordCount);

    ck_assert_int_eq(sample->check(&module) != NULL, sample->faulty);
    spirv_module_close(&module);
    spvBinaryDestroy(binary);
}
END_TEST

START_TEST(a_wrong_report_is_found)
{
    spv_binary binary = assemble(DEMOTE, "", "");
    struct spirv_module module = spirv_module_open(binary->code, 4 * binary->wordCount);
    uint32_t capabilities[] = {
            SpvCapabilityDemoteToHelperInvocation, SpvCapabilityShader, SpvCapabilityFloat64};
    struct dxlift_used_binding bindings[2] = {{.descriptor_type = DXLIFT_DESCRIPTOR_STORAGE_IMAGE,
            .set = 1,
            .binding = 2,
            .descriptor_count = 4}};
    struct dxlift_module report = {.capabilities = capabilities, .bindings = bindings};

    for (uint32_t count = 0; count <= 2; count++) {
        report.capability_count = count + 1;
        report.binding_count = count;
        report.features = (1u << count) - 1; /* None, demote, and demote with doubles. */
        ck_assert_int_eq(!find_misreported_capability(&module, &report), count == 1);
        ck_assert_int_eq(!find_misreported_binding(&module, &report), count == 1);
        ck_assert_int_eq(!find_misreported_feature(&module, &report), count == 1);
    }
    report.binding_count = 1;
    report.push_size = 4;
    ck_assert_ptr_nonnull(find_misreported_binding(&module, &report));
    report.push_size = 0;
    bindings[0].descriptor_type = DXLIFT_DESCRIPTOR_SAMPLED_IMAGE;
    ck_assert_ptr_nonnull(find_misreported_binding(&module, &report));
    spirv_module_close(&module);
    spvBinaryDestroy(binary);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("the checks on modules");
    TCase *tests = tcase_create("checks");

    tcase_add_loop_test(tests, only_the_fault_is_found, 0, sizeof(samples) / sizeof(*samples));
    tcase_add_test(tests, a_wrong_report_is_found);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
