/* The four ways to translate. All use Vulkan 1.0 with the same features, automatic bindings,
 * texel buffers for raw and structured buffers, and no debug names. */
#define _POSIX_C_SOURCE 200809L
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <vkd3d_shader.h>

#include "bench.h"
#include "support/peer_options.h"

const char *const contender_names[CONTENDER_COUNT] = {
        "vkd3d-shader", "dxlift", "no checksum", "adapter"};

static PFN_vkd3d_shader_compile adapter_compile;

bool load_adapter(const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, "vkd3d_shader_compile") : NULL;

    if (!symbol) {
        fprintf(stderr, "dxlift-bench: %s\n", dlerror());
        return false;
    }
    memcpy(&adapter_compile, &symbol, sizeof(adapter_compile));
    if (adapter_compile == vkd3d_shader_compile) {
        fputs("dxlift-bench: the adapter and the peer are one library; is it preloaded?\n", stderr);
        return false;
    }
    /* The peer's warnings would cost it time. */
    return !setenv("VKD3D_SHADER_DEBUG", "none", 1);
}

const char *peer_version(void)
{
    return vkd3d_shader_get_version(NULL, NULL);
}

static struct spirv call_vkd3d(PFN_vkd3d_shader_compile compile, const struct shader *shader)
{
    static const struct vkd3d_shader_compile_option strip = {
            VKD3D_SHADER_COMPILE_OPTION_STRIP_DEBUG, 1};
    /* The peer indexes descriptors unasked. Later versions of its API, and so the adapter, must be
     * told that they may, by a number for which this header has no name. */
    static const enum vkd3d_shader_spirv_extension descriptor_indexing = 2;
    static const struct vkd3d_shader_spirv_target_info target = {
            .type = VKD3D_SHADER_STRUCTURE_TYPE_SPIRV_TARGET_INFO,
            .environment = VKD3D_SHADER_SPIRV_ENVIRONMENT_VULKAN_1_0,
            .extensions = &descriptor_indexing,
            .extension_count = 1};
    struct vkd3d_shader_compile_info info = {.type = VKD3D_SHADER_STRUCTURE_TYPE_COMPILE_INFO,
            .next = &target,
            .source = {shader->dxbc.data, shader->dxbc.size},
            .source_type = VKD3D_SHADER_SOURCE_DXBC_TPF,
            .target_type = VKD3D_SHADER_TARGET_SPIRV_BINARY,
            .options = &strip,
            .option_count = 1,
            .log_level = VKD3D_SHADER_LOG_NONE};
    struct vkd3d_shader_code code;

    if (compile(&info, &code, NULL) < 0)
        return (struct spirv){0};
    return (struct spirv){code.code, code.size};
}

static struct spirv call_dxlift(const struct shader *shader, uint64_t switches, uint64_t grants)
{
    struct dxlift_options options = peer_like_options;
    struct dxlift_module module;

    options.switches |= switches;
    options.granted_features = grants;
    dxlift_translate(shader->dxbc.data, shader->dxbc.size, &options, &module);
    return (struct spirv){module.code, module.size};
}

struct spirv translate(enum contender contender, const struct shader *shader)
{
    if (contender == PEER || contender == ADAPTER)
        return call_vkd3d(contender == PEER ? vkd3d_shader_compile : adapter_compile, shader);
    return call_dxlift(shader, contender == UNCHECKED ? DXLIFT_SWITCH_SKIP_CHECKSUM : 0, 0);
}

struct spirv translate_for_device(
        enum contender contender, const struct shader *shader, const struct gpu *gpu)
{
    return contender == NATIVE ? call_dxlift(shader, 0, gpu->granted_features)
                               : translate(contender, shader);
}

/* Every contender's code starts one block from malloc(). */
void release_module(struct spirv module)
{
    free((void *)module.code);
}
