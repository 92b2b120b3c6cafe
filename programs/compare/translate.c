#include "translate.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEADER_BYTES = 20
};

/* Switches that change how a result is reached, and not what it should be. The plainest form gets
 * the others too. */
static const uint64_t switches_under_test = DXLIFT_SWITCH_TEXEL_BUFFERS
        | DXLIFT_SWITCH_IMMEDIATE_BUFFER | DXLIFT_SWITCH_RELAXED_PRECISION | DXLIFT_SWITCH_NO_UNROLL
        | DXLIFT_SWITCH_REPAIR_UTOF | DXLIFT_SWITCH_NATIVE_FLOAT_TO_INT | DXLIFT_SWITCH_FUSED_MAD;

static void free_shader(void *shader)
{
    dxlift_shader_free(shader);
}

static void free_module(void *module)
{
    dxlift_module_free(module);
}

static void close_module(void *module)
{
    spirv_module_close(module);
}

bool shader_open(struct gpu *gpu, const void *dxbc, size_t size, struct shader *shader)
{
    struct dxlift_shader *parsed;
    struct dxlift_error error;

    if (dxlift_shader_parse(dxbc, size, NULL, &parsed, &error))
        return gpu_fail(gpu, "%s", error.message);
    gpu_defer(gpu, free_shader, parsed);
    *shader = (struct shader){dxbc, size, parsed, dxlift_shader_reflect(parsed)};
    return true;
}

static uint64_t grants(const struct gpu *gpu, const struct settings *settings)
{
    return (settings->grant_all ? gpu->granted_features : settings->granted_features)
            & ~settings->withheld_features;
}

static const struct dxlift_module *call_dxlift(struct gpu *gpu, const struct settings *settings,
        enum side side, const struct shader *shader)
{
    struct dxlift_module *module = gpu_allocate(gpu, sizeof(*module));
    struct dxlift_options options = {.target = settings->target,
            .missing_features = gpu->missing_features | settings->withheld_features,
            .granted_features = side == SUBJECT ? grants(gpu, settings) : 0,
            .switches = settings->switches};
    enum dxlift_result result;

    if (side == REFERENCE)
        options.switches = (options.switches & ~switches_under_test) | DXLIFT_SWITCH_VARIABLES
                | DXLIFT_SWITCH_NO_OPTIMIZE;
    result = dxlift_shader_translate(shader->parsed, &options, module);
    gpu_defer(gpu, free_module, module);
    if (result)
        gpu_fail(gpu, "%s", module->message);
    if (result == DXLIFT_ERROR_MISSING_FEATURE)
        strcpy(gpu->lacking, "a feature");
    return result ? NULL : module;
}

/* A resource's binding is its index in the reflection. */
static struct abi_interface describe_bindings(
        struct gpu *gpu, const struct dxlift_reflection *reflection)
{
    struct abi_binding *bindings =
            gpu_allocate(gpu, reflection->resource_count * sizeof(*bindings));
    struct abi_counter *counters =
            gpu_allocate(gpu, reflection->resource_count * sizeof(*counters));
    struct abi_interface interface = {
            .link.type = ABI_LINK_INTERFACE, .bindings = bindings, .counters = counters};
    uint32_t visibility =
            reflection->stage == DXLIFT_STAGE_COMPUTE ? ABI_VISIBLE_COMPUTE : ABI_VISIBLE_ALL;

    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const struct dxlift_resource *r = &reflection->resources[i];
        bool is_buffer = r->resource_class == DXLIFT_CLASS_CBV
                || r->dimension == DXLIFT_DIMENSION_BUFFER || r->dimension >= DXLIFT_DIMENSION_RAW;
        struct abi_slot slot = {0, i, r->count};

        if (r->resource_class == DXLIFT_CLASS_COUNTER)
            counters[interface.counter_count++] =
                    (struct abi_counter){r->space, r->first_register, visibility, slot, 0};
        else if (r->resource_class <= DXLIFT_CLASS_SAMPLER)
            bindings[interface.binding_count++] =
                    (struct abi_binding){r->resource_class, r->space, r->first_register, visibility,
                            is_buffer ? ABI_BINDS_BUFFER : ABI_BINDS_IMAGE, slot};
    }
    return interface;
}

static uint32_t list_extensions(uint64_t missing, uint32_t *extensions)
{
    static const uint64_t features[] = {[ABI_EXTENSION_DEMOTE] = DXLIFT_FEATURE_DEMOTE,
            [ABI_EXTENSION_DESCRIPTOR_INDEXING] = DXLIFT_FEATURE_DESCRIPTOR_INDEXING,
            [ABI_EXTENSION_STENCIL_EXPORT] = DXLIFT_FEATURE_STENCIL_EXPORT,
            [ABI_EXTENSION_VIEWPORT_LAYER] = DXLIFT_FEATURE_VIEWPORT_LAYER,
            [ABI_EXTENSION_INTERLOCK] = DXLIFT_FEATURE_PIXEL_INTERLOCK};
    uint32_t count = 0;

    for (uint32_t i = 0; i < COUNT_OF(features); i++) {
        if (features[i] & ~missing)
            extensions[count++] = i;
    }
    return count;
}

static struct spirv call_library(
        struct gpu *gpu, const struct settings *settings, const struct shader *shader)
{
    uint64_t missing = gpu->missing_features | settings->withheld_features;
    uint32_t extensions[ABI_EXTENSION_INTERLOCK];
    struct abi_interface interface = describe_bindings(gpu, shader->reflection);
    struct abi_target target = {.link = {ABI_LINK_TARGET, &interface},
            .environment = ABI_ENVIRONMENT_VULKAN_1_0,
            .extensions = extensions,
            .extension_count = list_extensions(missing, extensions)};
    struct abi_option option = {
            ABI_OPTION_READ_WITHOUT_FORMAT, !(missing & DXLIFT_FEATURE_READ_WITHOUT_FORMAT)};
    struct abi_request request = {.link = {ABI_LINK_REQUEST, &target},
            .source = {shader->dxbc, shader->size},
            .source_format = ABI_SOURCE_DXBC,
            .target_format = ABI_TARGET_SPIRV,
            .options = &option,
            .option_count = 1,
            .log_level = ABI_LOG_ERRORS};
    struct abi_code code = {0};
    char *messages = NULL;
    int result = settings->library(&request, &code, &messages);

    gpu_defer(gpu, free, messages);
    if (result < 0) {
        gpu_fail(gpu, "refused with error %d%s%s", result, messages ? ": " : "",
                messages ? messages : "");
        strcpy(gpu->lacking, "a reference");
        return (struct spirv){0};
    }
    gpu_defer(gpu, free, (void *)code.data);
    if (code.size <= HEADER_BYTES || *(const uint32_t *)code.data != SpvMagicNumber)
        gpu_fail(gpu, "the result is not SPIR-V");
    return (struct spirv){code.data, code.size};
}

/* `own` is dxlift's account of the module, or NULL for the library's. */
static uint32_t resource_at(const struct dxlift_module *own, uint32_t binding)
{
    for (uint32_t i = 0; own && i < own->binding_count; i++) {
        if (own->bindings[i].binding == binding)
            return own->bindings[i].resource;
    }
    return own ? DXLIFT_NONE : binding;
}

static bool find_slots(struct gpu *gpu, const struct dxlift_reflection *reflection,
        const struct dxlift_module *own, struct translation *t)
{
    t->slots = gpu_allocate(gpu, reflection->resource_count * sizeof(*t->slots));
    for (const uint32_t *i = t->module.first; i < t->module.end; i = spirv_next(i)) {
        struct spirv_descriptor descriptor;
        uint32_t index, n = 0;

        if (!spirv_descriptor_of(&t->module, i, &descriptor))
            continue;
        index = resource_at(own, descriptor.binding);
        if (descriptor.set || index >= reflection->resource_count)
            return gpu_fail(gpu, "the module uses slot %u.%u, which no resource was given",
                    descriptor.set, descriptor.binding);
        /* Several variables may view one descriptor. */
        while (n < t->slot_count && t->slots[n].resource != &reflection->resources[index])
            n++;
        if (n == t->slot_count)
            t->slots[t->slot_count++] = (struct slot){descriptor, &reflection->resources[index]};
    }
    return true;
}

bool translate(struct gpu *gpu, const struct settings *settings, enum side side,
        const struct shader *shader, struct translation *translation)
{
    struct spirv_module *module = gpu_allocate(gpu, sizeof(*module));
    const struct dxlift_module *own = NULL;
    struct spirv code = {0};

    if (side == REFERENCE && settings->library)
        code = call_library(gpu, settings, shader);
    else
        own = call_dxlift(gpu, settings, side, shader);
    if (own)
        code = (struct spirv){own->code, own->size};
    if (!gpu_ok(gpu))
        return false;
    *module = spirv_module_open(code.code, code.size);
    gpu_defer(gpu, close_module, module);
    *translation = (struct translation){.code = code,
            .module = *module,
            .has_halves = own && own->features & DXLIFT_FEATURE_FLOAT16};
    return find_slots(gpu, shader->reflection, own, translation);
}
