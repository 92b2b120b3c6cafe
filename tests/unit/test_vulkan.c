/* dxlift_vulkan.h, on structs that stand for devices of each version. */
#include "dxlift_vulkan.h"
#include "expect.h"

#define VERSION(minor) VK_MAKE_API_VERSION(0, 1, minor, 0)
#define STORES (DXLIFT_FEATURE_PIXEL_STORES | DXLIFT_FEATURE_VERTEX_STORES)
#define DENORMS (DXLIFT_SWITCH_FLUSH_DENORMS_32 | DXLIFT_SWITCH_KEEP_DENORMS_64)
#define ROUNDING (DXLIFT_SWITCH_ROUND_EVEN_32 | DXLIFT_SWITCH_ROUND_EVEN_64)

static struct dxlift_vk_request request;

static struct dxlift_options options_of_request(void)
{
    struct dxlift_options options = {0};

    dxlift_vk_fill_options(&options, request.api_version, &request.info, &request.properties);
    return options;
}

static bool asks_for(const char *extension)
{
    for (uint32_t i = 0; i < request.info.enabledExtensionCount; i++) {
        if (!strcmp(request.extensions[i], extension))
            return true;
    }
    return false;
}

static void request_for_text(uint32_t minor, const char *text, struct dxlift_options options)
{
    struct dxlift_module module;

    options.target = DXLIFT_TARGET_VULKAN_1_0 + minor;
    module = translate_text(text, &options);
    dxlift_vk_request_init(&request, VERSION(minor));
    dxlift_vk_request_module(&request, &module);
    dxlift_vk_request_module(&request, &module);
    dxlift_module_free(&module);
}

/* So a feature that is added to dxlift.h fails this test until the header can find it. */
START_TEST(a_bare_device_has_no_feature)
{
    struct dxlift_options options;

    dxlift_vk_request_init(&request, VERSION(_i));
    options = options_of_request();
    ck_assert_uint_eq(request.info.enabledExtensionCount, 0);
    ck_assert_uint_eq(options.target, DXLIFT_TARGET_VULKAN_1_0 + _i);
    ck_assert_uint_eq(options.missing_features, UINT64_MAX);
    ck_assert_uint_eq(options.denied_features, STORES);
    ck_assert(!options.granted_features && !options.switches);
}
END_TEST

static void give_every_property(void)
{
    VkPhysicalDeviceFloatControlsProperties *floats = &request.float_controls;

    for (size_t at = offsetof(VkPhysicalDeviceFloatControlsProperties, denormBehaviorIndependence);
            at < sizeof(*floats); at += sizeof(VkBool32))
        memcpy((char *)floats + at, &(VkBool32){VK_TRUE}, sizeof(VkBool32));
    floats->denormBehaviorIndependence = floats->roundingModeIndependence =
            VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL;
    request.conservative.fullyCoveredFragmentShaderInputVariable = VK_TRUE;
    request.properties.properties.limits =
            (VkPhysicalDeviceLimits){.minTexelGatherOffset = -32, .maxTexelGatherOffset = 31};
}

/* The header has the capabilities' numbers written out, so these come from SPIR-V's. */
static const struct {
    uint64_t feature;
    uint32_t capability;
} by_capability[] = {
        {DXLIFT_FEATURE_FLOAT16 | DXLIFT_FEATURE_HALF_CONVERSION, SpvCapabilityFloat16},
        {DXLIFT_FEATURE_RUNTIME_ARRAY, SpvCapabilityRuntimeDescriptorArray},
#define INDEXING(name, type)                                                                       \
    {DXLIFT_FEATURE_DYNAMIC_##name, SpvCapability##type##ArrayDynamicIndexing},                    \
    {                                                                                              \
        DXLIFT_FEATURE_NON_UNIFORM_##name, SpvCapability##type##ArrayNonUniformIndexing            \
    }
        INDEXING(SAMPLED_IMAGE, SampledImage),
        INDEXING(STORAGE_IMAGE, StorageImage),
        INDEXING(UNIFORM_TEXELS, UniformTexelBuffer),
        INDEXING(STORAGE_TEXELS, StorageTexelBuffer),
        INDEXING(UNIFORM_BUFFER, UniformBuffer),
        INDEXING(STORAGE_BUFFER, StorageBuffer),
};

START_TEST(a_device_has_what_it_was_asked_for)
{
    const uint64_t wholes = DXLIFT_FEATURE_DESCRIPTOR_INDEXING | DXLIFT_FEATURE_DYNAMIC_INDEXING;

    for (uint64_t bit = 1; bit; bit <<= 1) {
        uint32_t capabilities[ARRAY_SIZE(by_capability)];
        struct dxlift_module module = {.features = bit, .capabilities = capabilities};

        if (!(bit & DXLIFT_ALL_FEATURES))
            continue;
        for (size_t i = 0; i < ARRAY_SIZE(by_capability); i++) {
            if (bit & (by_capability[i].feature | wholes))
                capabilities[module.capability_count++] = by_capability[i].capability;
        }
        dxlift_vk_request_init(&request, VERSION(_i));
        give_every_property();
        dxlift_vk_request_module(&request, &module);
        ck_assert_msg(
                !(options_of_request().missing_features & bit), "%s", dxlift_feature_name(bit));
    }
}
END_TEST

START_TEST(a_request_fits_the_version)
{
    static const char text[] = "ps_5_1\ndcl_resource_raw T0[0:*]\ndcl_input_ps linear v0.x\n"
                               "ld_raw o0, l(0), T0[1]\ndiscard_z v0.x";
    const struct dxlift_options options = {.missing_features = DXLIFT_FEATURE_NARROW_INPUTS};

    request_for_text(0, text, options);
    ck_assert(asks_for("VK_EXT_descriptor_indexing") && asks_for("VK_KHR_maintenance3"));
    ck_assert(asks_for("VK_EXT_shader_demote_to_helper_invocation"));
    ck_assert(request.indexing.runtimeDescriptorArray && !request.vulkan_1_2.sType);
    ck_assert(!request.indexing.shaderStorageBufferArrayNonUniformIndexing);

    request_for_text(2, text, options);
    ck_assert_uint_eq(request.info.enabledExtensionCount, 1);
    ck_assert(request.demote.shaderDemoteToHelperInvocation);
    ck_assert(request.vulkan_1_2.runtimeDescriptorArray && !request.indexing.sType);

    request_for_text(3, text, options);
    ck_assert_uint_eq(request.info.enabledExtensionCount, 0);
    ck_assert(request.vulkan_1_3.shaderDemoteToHelperInvocation && !request.demote.sType);
}
END_TEST

START_TEST(capabilities_without_a_feature_bit_are_asked_for)
{
    static const struct dxlift_parameter views[] = {
            [DXLIFT_INDEX_VIEW_IDS] = {.source = DXLIFT_PARAMETER_PUSH_DATA},
            [DXLIFT_INDEX_VIEW_VIEWPORTS] = {.source = DXLIFT_PARAMETER_PUSH_DATA, .offset = 4}};

    request_for_text(1, "vs_5_0\ndcl_output_siv o0.xyzw, position",
            (struct dxlift_options){.parameters = views, .parameter_count = ARRAY_SIZE(views)});
    ck_assert(request.multiview.multiview && !asks_for("VK_KHR_multiview"));
    request_for_text(2, "ps_5_0\ndcl_input_ps constant v1.x\nmov o0, v1.x",
            (struct dxlift_options){.per_primitive_inputs = 2});
    ck_assert(request.mesh.meshShader && asks_for("VK_EXT_mesh_shader"));
}
END_TEST

START_TEST(offered_extensions_are_chosen)
{
    dxlift_vk_request_init(&request, VERSION(0));
    ck_assert(!dxlift_vk_request_extension(&request, "VK_KHR_swapchain"));
    ck_assert(!dxlift_vk_request_extension(&request, "VK_KHR_maintenance4"));
    ck_assert(dxlift_vk_request_extension(&request, "VK_KHR_shader_draw_parameters"));
    ck_assert_ptr_null(request.features.pNext);

    dxlift_vk_request_init(&request, VERSION(2));
    ck_assert(!dxlift_vk_request_extension(&request, "VK_EXT_descriptor_indexing"));
    ck_assert(dxlift_vk_request_extension(&request, "VK_KHR_maintenance4"));
    ck_assert_ptr_eq(request.features.pNext, &request.maintenance4);
}
END_TEST

/* The structs that a request never chains for this version. */
START_TEST(a_hosts_own_structs_are_read)
{
    struct dxlift_vk_booleans vulkan_1_4 = {(VkStructureType)55, .values[3] = VK_TRUE};
    VkPhysicalDeviceDescriptorIndexingFeatures indexing = {
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_FEATURES, &vulkan_1_4,
            .shaderSampledImageArrayNonUniformIndexing = VK_TRUE};
    VkPhysicalDeviceVulkan12Properties floats = {
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES,
            .shaderDenormFlushToZeroFloat32 = VK_TRUE,
            .shaderSignedZeroInfNanPreserveFloat64 = VK_TRUE};
    const VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
            &floats, {.limits.minStorageBufferOffsetAlignment = 64}};
    const VkDeviceCreateInfo created = {.pNext = &indexing,
            .pEnabledFeatures = &(VkPhysicalDeviceFeatures){.fragmentStoresAndAtomics = VK_TRUE}};
    const uint64_t granted = DXLIFT_FEATURE_NON_UNIFORM_SAMPLED_IMAGE | DXLIFT_FEATURE_PIXEL_STORES;
    struct dxlift_options options = {.switches = DXLIFT_SWITCH_PRECISE};

    dxlift_vk_fill_options(&options, VERSION(5), &created, &properties);
    ck_assert(options.target == DXLIFT_TARGET_VULKAN_1_4 && options.storage_buffer_alignment == 64);
    ck_assert_uint_eq(options.granted_features, granted);
    ck_assert_uint_eq(~options.missing_features, granted | DXLIFT_FEATURE_FLOAT64_SPECIALS);
    ck_assert_uint_eq(options.denied_features, DXLIFT_FEATURE_VERTEX_STORES);
    ck_assert_uint_eq(options.switches,
            DXLIFT_SWITCH_PRECISE | DXLIFT_SWITCH_FLUSH_DENORMS_32
                    | DXLIFT_SWITCH_FLOAT_CONTROLS_2);
    /* Before Vulkan 1.2, the properties count only with their extension. */
    ck_assert_uint_eq(dxlift_vk_float_controls(VERSION(1), &created, &properties)
                    & DXLIFT_SWITCH_FLUSH_DENORMS_32,
            0);
}
END_TEST

START_TEST(float_controls_keep_to_their_independence)
{
    dxlift_vk_request_init(&request, VERSION(2));
    give_every_property();
    request.vulkan_1_2.shaderFloat16 = VK_TRUE;
    ck_assert_uint_eq(options_of_request().switches, DENORMS | ROUNDING);
    ck_assert(options_of_request().granted_features & DXLIFT_FEATURE_HALF_CONVERSION);

    request.float_controls.denormBehaviorIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
    request.float_controls.roundingModeIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
    ck_assert_uint_eq(options_of_request().switches, ROUNDING);
    ck_assert(!(options_of_request().granted_features & DXLIFT_FEATURE_HALF_CONVERSION));
    request.float_controls.shaderRoundingModeRTEFloat64 = VK_FALSE;
    ck_assert_uint_eq(options_of_request().switches, 0);
}
END_TEST

START_TEST(stages_merge_into_one_layout)
{
    static const struct dxlift_binding table[] = {{.resource_class = DXLIFT_CLASS_CBV,
                                                          .kind = DXLIFT_BIND_ROOT_CONSTANTS,
                                                          .push_offset = 32,
                                                          .size = 16},
            {.resource_class = DXLIFT_CLASS_SRV, .set = 2, .binding = 5},
            {.resource_class = DXLIFT_CLASS_SRV,
                    .first_register = 1,
                    .count = 2,
                    .kind = DXLIFT_BIND_HEAP,
                    .set = 2,
                    .binding = 6,
                    .push_offset = 16}};
    const struct dxlift_options options = {.bindings = table, .binding_count = ARRAY_SIZE(table)};
    struct dxlift_module modules[] = {
            translate_text("vs_5_0\ndcl_constantbuffer cb0[1]\ndcl_resource_raw t0\n"
                           "ld_raw o0, cb0[0].x, t0",
                    &options),
            translate_text("ps_5_0\ndcl_resource_raw t0\ndcl_resource_raw t1\ndcl_resource_raw t2\n"
                           "ld_raw r0, l(0), t0\nld_raw r0, r0.x, t1\nld_raw o0, r0.x, t2",
                    &options),
            translate_text(
                    "gs_5_0\ndcl_resource_buffer (float) t0\nld o0, l(0), t0\nemit", &options)};
    const VkShaderStageFlags both = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
    VkDescriptorSetLayoutBinding bindings[2];
    VkPushConstantRange push = {0};
    uint32_t count = 0;

    ck_assert_uint_eq(dxlift_vk_set_count(&modules[0]), 3);
    ck_assert(!dxlift_vk_merge_bindings(&modules[0], 0, 99, bindings, &count, 2) && !count);
    ck_assert(dxlift_vk_merge_bindings(&modules[0], 2, 99, bindings, &count, 0)
            == DXLIFT_ERROR_LIMIT);
    for (size_t i = 0; i < 2; i++)
        ck_assert(dxlift_vk_merge_bindings(&modules[i], 2, 99, bindings, &count, 2) == DXLIFT_OK);
    ck_assert(bindings[0].binding == 5 && bindings[0].descriptorCount == 1);
    ck_assert(bindings[0].descriptorType == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    ck_assert(bindings[1].binding == 6 && bindings[1].descriptorCount == 99);
    ck_assert(bindings[0].stageFlags == both
            && bindings[1].stageFlags == VK_SHADER_STAGE_FRAGMENT_BIT);

    ck_assert(dxlift_vk_merge_bindings(&modules[2], 2, 99, bindings, &count, 2)
            == DXLIFT_ERROR_INVALID_ARGUMENT);
    bindings[0].descriptorType = VK_DESCRIPTOR_TYPE_MUTABLE_VALVE;
    ck_assert(dxlift_vk_merge_bindings(&modules[2], 2, 99, bindings, &count, 2) == DXLIFT_OK);

    for (size_t i = 0; i < ARRAY_SIZE(modules); i++) {
        dxlift_vk_merge_push_range(&modules[i], &push);
        dxlift_module_free(&modules[i]);
    }
    ck_assert(push.stageFlags == both && push.offset == 16 && push.size == 32);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("vulkan");
    TCase *tests = tcase_create("vulkan");

    tcase_add_loop_test(tests, a_bare_device_has_no_feature, 0, 5);
    tcase_add_loop_test(tests, a_device_has_what_it_was_asked_for, 0, 5);
    tcase_add_test(tests, a_request_fits_the_version);
    tcase_add_test(tests, capabilities_without_a_feature_bit_are_asked_for);
    tcase_add_test(tests, offered_extensions_are_chosen);
    tcase_add_test(tests, a_hosts_own_structs_are_read);
    tcase_add_test(tests, float_controls_keep_to_their_independence);
    tcase_add_test(tests, stages_merge_into_one_layout);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
