/* Runs the examples of docs/integration.md, with each resource where the page says that it is. */
#include "examples.h"

#include <stdlib.h>
#include <string.h>

#include "dxlift_text.h"
#include "harness/pipeline.h"
#include "support/validate.h"

enum {
    MAX_DESCRIPTORS = 8,
    PUSH_WORDS = 8,
    CONSTANT = 7,
    INPUT = 30,
    FIRST_COUNT = 2,
    TABLE_BASE = 10
};

/* The host's side of the page's compute shader. */
struct scene {
    struct gpu *gpu;
    struct dxlift_options options;
    struct view cb0, t1, u0, counter;
    struct descriptor descriptors[MAX_DESCRIPTORS];
    size_t descriptor_count;
    uint32_t push_data[PUSH_WORDS];
};

static void expect(struct gpu *gpu, bool holds, const char *what)
{
    if (!holds)
        (void)gpu_fail(gpu, "expected that %s", what);
}

static struct dxlift_blob assemble(struct gpu *gpu, const char *text)
{
    struct dxlift_text_result result;

    if (dxlift_assemble(text, strlen(text), NULL, &result) != DXLIFT_OK)
        (void)gpu_fail(gpu, "line %u: %s", result.line, result.message);
    gpu_defer(gpu, free, result.data);
    return (struct dxlift_blob){result.data, result.size};
}

static void release_module(void *module)
{
    dxlift_module_free(module);
}

static struct dxlift_module *new_module(struct gpu *gpu)
{
    struct dxlift_module *module = gpu_allocate(gpu, sizeof(*module));

    gpu_defer(gpu, release_module, module);
    return module;
}

/* A module that the device cannot run is still validated. */
static struct spirv checked(struct gpu *gpu, const struct dxlift_module *module, uint32_t target)
{
    uint64_t lacking = module->features & gpu->missing_features;
    struct validation validation;

    if (!module->code)
        (void)gpu_fail(gpu, "%s", module->message);
    else if (!validate_spirv(module->code, module->size, target, &validation))
        (void)gpu_fail(gpu, "%s", validation.message);
    else if (lacking)
        (void)gpu_lack(gpu, "%s", dxlift_feature_name(lacking & (0 - lacking)));
    return (struct spirv){module->code, module->size};
}

static const struct dxlift_module *translate(struct scene *s, const char *text)
{
    struct dxlift_blob dxbc = assemble(s->gpu, text);
    struct dxlift_module *module = new_module(s->gpu);

    (void)dxlift_translate(dxbc.data, dxbc.size, &s->options, module);
    return module;
}

static void place(struct scene *s, struct view view, VkDescriptorType type, uint32_t binding,
        uint32_t element)
{
    s->descriptors[s->descriptor_count++] =
            (struct descriptor){.binding = binding, .element = element, .type = type, .view = view};
}

static void place_constants(struct scene *s, uint32_t binding, uint32_t element)
{
    place(s, s->cb0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, binding, element);
}

static void place_words(struct scene *s, struct view view, uint32_t binding, uint32_t element)
{
    place(s, view, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, binding, element);
}

static void append(struct scene *s)
{
    static const uint32_t expected[4] = {[FIRST_COUNT] = CONSTANT + INPUT};
    struct spirv code = checked(s->gpu, translate(s, guide_shader), s->options.target);
    const struct program program = {.stages[DXLIFT_STAGE_COMPUTE] = code,
            .descriptors = s->descriptors,
            .descriptor_count = s->descriptor_count,
            .push_data = s->push_data,
            .push_size = sizeof(s->push_data)};

    if (!gpu_dispatch(s->gpu, &program, 1, 1, 1))
        return;
    expect(s->gpu, !memcmp(s->u0.buffer->data, expected, sizeof(expected)), "u0 has the sum");
    expect(s->gpu, !memcmp(s->counter.buffer->data, &(uint32_t){FIRST_COUNT + 1}, 4),
            "the counter has advanced");
}

static void test_first_call(struct scene *s)
{
    struct dxlift_blob dxbc = assemble(s->gpu, guide_shader);
    VkShaderModule shader = create_shader(s->gpu->device, dxbc.data, dxbc.size, NULL);

    expect(s->gpu, shader != VK_NULL_HANDLE, "there is a shader");
    vkDestroyShaderModule(s->gpu->device, shader, NULL);
    shader = create_shader(s->gpu->device, dxbc.data, dxbc.size / 2, NULL);
    expect(s->gpu, shader == VK_NULL_HANDLE, "half a container gives no shader");
}

static const char doubles[] = "cs_5_0\n"
                              "dcl_uav_raw u0\n"
                              "dcl_thread_group 1, 1, 1\n"
                              "ld_raw r0.xy, l(0), u0.xyxx\n"
                              "dadd r0.xy, r0.xyxy, r0.xyxy\n"
                              "store_raw u0.xy, l(0), r0.xyxx\n";

static void test_device(struct scene *s)
{
    const VkPhysicalDeviceProperties2 *properties = &s->gpu->request.properties;
    VkPhysicalDeviceFeatures enabled = {.geometryShader = VK_TRUE};
    const VkDeviceCreateInfo created = {.pEnabledFeatures = &enabled};
    const struct dxlift_module *module;

    describe_device(&s->options, &created, properties);
    expect(s->gpu, strstr(translate(s, doubles)->message, "float64"), "the feature is named");
    enabled.shaderFloat64 = VK_TRUE;
    describe_device(&s->options, &created, properties);
    module = translate(s, doubles);
    expect(s->gpu, module->features & DXLIFT_FEATURE_FLOAT64, "doubles are used");
    (void)checked(s->gpu, module, s->options.target);
}

/* The validation layer objects to a module that needs what its device was not asked for. */
static void test_request(struct scene *s)
{
    static const char *const texts[] = {doubles,
            "ps_5_0\ndcl_uav_raw u1\ndcl_input_ps linear sample v0.x\ndiscard_z v0.x\n"
            "store_raw u1.x, l(0), v0.x\nmov oStencilRef, v0.x\n",
            "vs_5_0\ndcl_input_sgv v0.x, instance_id\n"
            "dcl_output_siv o0.x, rendertarget_array_index\nmov o0.x, v0.x\n"};
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
            .queueCount = 1,
            .pQueuePriorities = &(const float){1}};
    struct dxlift_module modules[COUNT_OF(texts)];
    VkDevice device;

    gpu_fill_options(s->gpu, &s->options);
    /* The linked validator may be older than the device. */
    s->options.switches &= ~(uint64_t)DXLIFT_SWITCH_FLOAT_CONTROLS_2;
    s->options.missing_features &=
            ~(uint64_t)(DXLIFT_FEATURE_FLOAT64 | DXLIFT_FEATURE_STENCIL_EXPORT);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        modules[i] = *translate(s, texts[i]);
        (void)checked(s->gpu, &modules[i], s->options.target);
    }
    device = gpu_ok(s->gpu) ? create_device(s->gpu->physical, &queue, modules, COUNT_OF(modules))
                            : NULL;
    expect(s->gpu, device != NULL, "the device is created");
    for (size_t i = 0; device && i < COUNT_OF(modules); i++) {
        const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                .codeSize = modules[i].size,
                .pCode = modules[i].code};
        VkShaderModule shader = VK_NULL_HANDLE;

        (void)gpu_check(s->gpu, vkCreateShaderModule(device, &info, NULL, &shader), "loading");
        vkDestroyShaderModule(device, shader, NULL);
    }
    vkDestroyDevice(device, NULL);
}

static void test_automatic(struct scene *s)
{
    const struct dxlift_module *module = translate(s, guide_shader);
    const struct view by_binding[] = {s->cb0, s->t1, s->u0, s->counter};
    VkDescriptorSetLayoutBinding bindings[32];
    uint32_t count = list_bindings(module, bindings);

    expect(s->gpu, count == COUNT_OF(by_binding), "four bindings are used");
    for (uint32_t i = 0; i < count && gpu_ok(s->gpu); i++) {
        VkDescriptorSetLayoutBinding binding = bindings[i];

        expect(s->gpu, binding.binding < COUNT_OF(by_binding) && binding.descriptorCount == 1,
                "single descriptors are numbered from 0");
        if (gpu_ok(s->gpu))
            place(s, by_binding[binding.binding], binding.descriptorType, binding.binding, 0);
    }
    append(s);
}

static void append_flat(struct scene *s, VkDescriptorType read, VkDescriptorType written)
{
    place_constants(s, 0, 0);
    place(s, s->t1, read, 17, 0);
    place(s, s->u0, written, 144, 0);
    place(s, s->counter, written, 208, 0);
    append(s);
}

static void test_flat(struct scene *s)
{
    use_flat_bindings(&s->options);
    append_flat(s, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
}

static void test_texel_buffers(struct scene *s)
{
    use_texel_buffers(&s->options);
    append_flat(
            s, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER);
}

static void test_arrays(struct scene *s)
{
    use_arrays(&s->options);
    place_constants(s, 0, 0);
    place_words(s, s->u0, 1, 0);
    place_words(s, s->counter, 1, 1);
    place_words(s, s->t1, 1, 3);
    append(s);
}

static void test_heaps(struct scene *s)
{
    use_heaps(&s->options);
    s->push_data[0] = TABLE_BASE;
    place_constants(s, 0, 10);
    place_words(s, s->t1, 1, 12);
    place_words(s, s->u0, 1, 13);
    place_words(s, s->counter, 2, 13);
    append(s);
}

static void test_root_constants(struct scene *s)
{
    use_root_constants(&s->options);
    s->push_data[1] = CONSTANT;
    place_words(s, s->t1, 0, 0);
    place_words(s, s->u0, 1, 0);
    place_words(s, s->counter, 2, 0);
    append(s);
}

static void test_addresses(struct scene *s)
{
    const VkDeviceAddress addresses[] = {s->cb0.buffer->address, s->t1.buffer->address,
            s->u0.buffer->address, s->counter.buffer->address};

    use_addresses(&s->options);
    memcpy(s->push_data, addresses, sizeof(addresses));
    append(s);
}

static void test_offset_buffer(struct scene *s)
{
    static const uint32_t larger[] = {0, 0, 0, INPUT, 0}, ranges[2][4] = {{0}, {12, 4, 3, 1}};

    use_offset_buffer(&s->options);
    place_constants(s, 0, 0);
    place_words(s, buffer_create(s->gpu, larger, sizeof(larger)), 1, 1);
    place_words(s, s->u0, 2, 0);
    place_words(s, s->counter, 3, 0);
    place_words(s, buffer_create(s->gpu, ranges, sizeof(ranges)), 4, 0);
    append(s);
}

static void test_counter_table(struct scene *s)
{
    const VkDeviceAddress table[] = {[160 / sizeof(VkDeviceAddress)] = s->counter.buffer->address};

    use_counter_table(&s->options);
    s->push_data[0] = TABLE_BASE;
    place_constants(s, 0, 0);
    place_words(s, s->t1, 1, 0);
    place_words(s, s->u0, 2, 0);
    place_words(s, buffer_create(s->gpu, table, sizeof(table)), 3, 0);
    append(s);
}

/* The places are those of docs/root-signatures.md. */
static void test_root_signature(struct scene *s)
{
    static const struct dxlift_root_range range = {.resource_class = DXLIFT_CLASS_UAV, .count = 1};
    static const struct dxlift_root_parameter parameters[] = {
            {.type = DXLIFT_ROOT_CONSTANTS, .value_count = 1},
            {.type = DXLIFT_ROOT_SRV, .reg = 1},
            {.type = DXLIFT_ROOT_TABLE, .ranges = &range, .range_count = 1},
    };
    static const struct dxlift_root_signature signature = {.version = DXLIFT_ROOT_VERSION_1_1,
            .parameters = parameters,
            .parameter_count = COUNT_OF(parameters)};
    struct dxlift_blob *blob;

    if (dxlift_root_signature_serialize(&signature, NULL, &blob, NULL) != DXLIFT_OK) {
        expect(s->gpu, false, "the root signature is valid");
        return;
    }
    gpu_defer(s->gpu, dxlift_free, use_root_signature(&s->options, blob->data, blob->size));
    dxlift_free(blob);
    s->push_data[0] = CONSTANT;
    place_words(s, s->t1, 0, 0);
    place_words(s, s->u0, 2, 0);
    place_words(s, s->counter, 5, 0);
    append(s);
}

static void release_shader(void *shader)
{
    dxlift_shader_free(shader);
}

static const struct dxlift_shader *parse(struct gpu *gpu, const char *text)
{
    struct dxlift_blob dxbc = assemble(gpu, text);
    struct dxlift_shader *shader;
    struct dxlift_error error;

    if (dxlift_shader_parse(dxbc.data, dxbc.size, NULL, &shader, &error) != DXLIFT_OK)
        (void)gpu_fail(gpu, "%s", error.message);
    gpu_defer(gpu, release_shader, shader);
    return shader;
}

/* The pixel shader has another type for v1, and nothing writes its v2. */
static struct program build_pipeline(struct scene *s)
{
    static const char vertex_text[] = "vs_5_0\n"
                                      "dcl_input v0.xyzw\n"
                                      "dcl_output_siv o0.xyzw, position\n"
                                      "dcl_output o1.x {uint}\n"
                                      "mov o0, v0\n"
                                      "mov o1.x, l(2.5)\n";
    static const char pixel_text[] = "ps_5_0\n"
                                     "dcl_input_ps linear v1.x\n"
                                     "dcl_input_ps linear v2.x\n"
                                     "dcl_output o0.xyzw\n"
                                     "mov o0.x, v1.x\n"
                                     "mov o0.y, v2.x\n"
                                     "sampleinfo o0.zw, rasterizer.xxxx\n";
    const struct dxlift_shader *vertex = parse(s->gpu, vertex_text);
    const struct dxlift_shader *pixel = parse(s->gpu, pixel_text);
    struct dxlift_module *module = new_module(s->gpu);
    struct program program = {0};

    if (!gpu_ok(s->gpu))
        return program;
    (void)translate_pixel_shader(pixel, vertex, VK_SAMPLE_COUNT_4_BIT, s->options, module);
    program.stages[DXLIFT_STAGE_PIXEL] = checked(s->gpu, module, s->options.target);
    capture_positions(&s->options);
    program.stages[DXLIFT_STAGE_VERTEX] =
            checked(s->gpu, translate(s, vertex_text), s->options.target);
    return program;
}

static bool are_equal(const void *actual, const void *expected, size_t size)
{
    return actual && !memcmp(actual, expected, size);
}

static void test_pipeline_state(struct scene *s)
{
    static const float corners[] = {-1, 1, 3, 1, -1, -3}, color[] = {2.5f, 0, 4, 4};
    static const float captured[] = {0, -1, 1, 0, 3, 1, 0, -1, -3};
    const struct image target = {
            .format = format_find("rgba32_float"), .type = VK_IMAGE_VIEW_TYPE_2D};
    const struct program program = build_pipeline(s);
    struct draw draw = {.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, .count = 3};

    draw.attributes[0] = buffer_create(s->gpu, corners, sizeof(corners));
    draw.attributes[0].format = format_find("rg32_float");
    draw.stream_buffers[0] = buffer_create(s->gpu, NULL, sizeof(captured));
    draw.targets[0] = image_create(s->gpu, &target, NULL);
    if (!gpu_ok(s->gpu) || !gpu_draw(s->gpu, &program, &draw))
        return;
    expect(s->gpu, are_equal(image_read(s->gpu, &draw.targets[0]), color, sizeof(color)),
            "the pixel has the linked inputs and the given sample count");
    expect(s->gpu, are_equal(draw.stream_buffers[0].buffer->data, captured, sizeof(captured)),
            "the positions follow their gaps");
}

struct uav_user {
    struct dxlift_resource uav;
    struct spirv code;
};

static struct uav_user make_uav_user(struct scene *s, const char *access)
{
    struct uav_user user = {0};
    struct dxlift_shader *shader;
    struct dxlift_blob dxbc;
    char text[200];

    (void)snprintf(
            text, sizeof(text), "cs_5_0\ndcl_uav_raw u0\ndcl_thread_group 1, 1, 1\n%s", access);
    dxbc = assemble(s->gpu, text);
    if (dxlift_shader_parse(dxbc.data, dxbc.size, NULL, &shader, NULL) == DXLIFT_OK)
        user.uav = dxlift_shader_reflect(shader)->resources[0];
    dxlift_shader_free(shader);
    user.code = checked(s->gpu, translate(s, text), s->options.target);
    return user;
}

static uint32_t run_in_order(struct scene *s, struct spirv first, struct spirv second)
{
    struct program program = {.stages[DXLIFT_STAGE_COMPUTE] = first,
            .descriptors = s->descriptors,
            .descriptor_count = 1};
    uint32_t word = 6;

    memcpy(s->u0.buffer->data, &word, sizeof(word));
    (void)gpu_dispatch(s->gpu, &program, 1, 1, 1);
    program.stages[DXLIFT_STAGE_COMPUTE] = second;
    (void)gpu_dispatch(s->gpu, &program, 1, 1, 1);
    memcpy(&word, s->u0.buffer->data, sizeof(word));
    return word;
}

/* The operands are such that order shows wherever it can. */
static void test_commutation(struct scene *s)
{
    static const char *const pairs[][2] = {
            {"atomic_iadd u0, l(0), l(3)", "imm_atomic_iadd r0.x, u0, l(0), l(5)"},
            {"atomic_umax u0, l(0), l(9)", "atomic_umax u0, l(0), l(-1)"},
            {"atomic_umax u0, l(0), l(-1)", "atomic_imax u0, l(0), l(9)"},
            {"atomic_iadd u0, l(0), l(3)", "atomic_xor u0, l(0), l(5)"},
            {"store_raw u0.x, l(0), l(3)", "imm_atomic_exch r0.x, u0, l(0), l(3)"},
            {"store_raw u0.x, l(0), l(3)", "store_raw u0.x, l(0), l(5)"},
            {"imm_atomic_iadd r0.x, u0, l(0), l(1)\natomic_iadd u0, l(0), r0.x",
                    "atomic_iadd u0, l(0), l(3)"},
    };

    place_words(s, s->u0, 0, 0);
    for (size_t i = 0; i < COUNT_OF(pairs) && gpu_ok(s->gpu); i++) {
        struct uav_user a = make_uav_user(s, pairs[i][0]), b = make_uav_user(s, pairs[i][1]);
        uint32_t forwards = run_in_order(s, a.code, b.code);

        expect(s->gpu,
                needs_barrier(&a.uav, &b.uav) == (forwards != run_in_order(s, b.code, a.code)),
                "just the pairs whose order shows need a barrier");
    }
}

static const struct {
    const char *name;
    void (*run)(struct scene *s);
} tests[] = {
        {"the first call", test_first_call},
        {"the device", test_device},
        {"a device for modules", test_request},
        {"automatic", test_automatic},
        {"flat", test_flat},
        {"texel buffers", test_texel_buffers},
        {"arrays", test_arrays},
        {"heaps", test_heaps},
        {"root constants", test_root_constants},
        {"device addresses", test_addresses},
        {"the offset buffer", test_offset_buffer},
        {"counters", test_counter_table},
        {"from a root signature", test_root_signature},
        {"pipeline state", test_pipeline_state},
        {"commuting accesses", test_commutation},
};

static struct scene make_scene(struct gpu *gpu)
{
    const uint64_t with_fallback = DXLIFT_FEATURE_FLOAT32_SPECIALS | DXLIFT_FEATURE_NARROW_INPUTS;
    struct scene s = {.gpu = gpu};

    s.options.missing_features = gpu->missing_features & with_fallback;
    s.cb0 = buffer_create(gpu, (const uint32_t[4]){CONSTANT}, 16);
    s.t1 = buffer_create(gpu, &(uint32_t){INPUT}, 4);
    s.u0 = buffer_create(gpu, NULL, 16);
    s.counter = buffer_create(gpu, &(uint32_t){FIRST_COUNT}, 4);
    return s;
}

int main(void)
{
    unsigned passed = 0, failed = 0, skipped = 0;
    struct gpu gpu;

    if (!gpu_open(&gpu, getenv("DXLIFT_RUNNER_DEVICE"), true)) {
        fprintf(stderr, "%s\n", gpu.error);
        gpu_close(&gpu);
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        struct scene scene = make_scene(&gpu);

        if (gpu_ok(&gpu))
            tests[i].run(&scene);
        if (gpu_ok(&gpu)) {
            passed++;
        } else if (*gpu.lacking) {
            printf("SKIP %s: the device lacks %s\n", tests[i].name, gpu.lacking);
            skipped++;
        } else {
            printf("FAIL %s: %s\n", tests[i].name, gpu.error);
            failed++;
        }
        gpu_reset(&gpu);
    }
    gpu_close(&gpu);
    printf("%u passed, %u failed, %u skipped\n", passed, failed, skipped);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
