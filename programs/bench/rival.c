/* Measuring dxlift and a rival under the options that a Direct3D 11 layer gives on AMD. */
#include "rival.h"

#include <string.h>

#include "radv.h"

static struct dxlift_options own_options(const struct bench *bench, const struct gpu *gpu)
{
    return (struct dxlift_options){.target = DXLIFT_TARGET_VULKAN_1_3,
            .switches = DXLIFT_SWITCH_FLUSH_DENORMS_32 | DXLIFT_SWITCH_KEEP_DENORMS_64
                    | DXLIFT_SWITCH_ROUND_EVEN_32 | DXLIFT_SWITCH_ROUND_EVEN_64
                    | DXLIFT_SWITCH_NO_SHARED_CLEAR | bench->own_switches,
            .granted_features = gpu->granted_features & ~bench->withheld_features,
            .sample_count = {.source = DXLIFT_PARAMETER_SPECIALIZATION, .value = 1}};
}

static struct spirv translate_own(const struct shader *shader, const struct dxlift_options *options)
{
    struct dxlift_module module;

    if (dxlift_translate(shader->dxbc.data, shader->dxbc.size, options, &module))
        fprintf(stderr, "dxlift-bench: %s: %s\n", shader->name, module.message);
    return (struct spirv){module.code, module.size};
}

static void time_own_translation(struct bench *bench, const struct dxlift_options *options)
{
    for (unsigned round = 0; round < bench->rounds; round++) {
        for (struct shader *s = bench->shaders; s < bench->shaders + bench->count; s++) {
            double start = thread_seconds();

            release_module(translate_own(s, options));
            keep_best(&s->sides[OWN].translation_time, thread_seconds_since(start));
        }
    }
}

static void dump_code(struct gpu *gpu, const char *folder, const struct shader *shader,
        enum side side, struct spirv module)
{
    const char *slash = strrchr(shader->name, '/');
    char stem[2048];

    snprintf(stem, sizeof(stem), "%s/%s.%s", folder, slash ? slash + 1 : shader->name,
            side == OWN ? "own" : "rival");
    radv_dump(gpu, shader->stage, module, stem);
}

static bool compile_both(struct gpu *gpu, const struct bench *bench, struct shader *shader,
        const struct dxlift_options *options)
{
    struct spirv modules[SIDE_COUNT] = {
            read_rival_module(bench, shader), translate_own(shader, options)};
    unsigned turns = bench->counts_only ? 0 : bench->rounds * SIDE_COUNT;
    bool ok = modules[RIVAL].code && modules[OWN].code;

    for (enum side side = 0; side < SIDE_COUNT && ok; side++) {
        shader->sides[side].size = modules[side].size;
        if (!shader->sides[side].machine.instructions)
            radv_count(gpu, shader->stage, modules[side], &shader->sides[side].machine);
        if (bench->dump)
            dump_code(gpu, bench->dump, shader, side, modules[side]);
    }
    for (unsigned turn = 0; turn < turns && ok; turn++)
        radv_time(gpu, shader->stage, modules[turn % SIDE_COUNT],
                &shader->sides[turn % SIDE_COUNT].compile_time);
    release_module(modules[RIVAL]);
    release_module(modules[OWN]);
    if (!gpu_ok(gpu))
        fprintf(stderr, "dxlift-bench: %s: %s\n", shader->name, gpu->error);
    return ok && gpu_ok(gpu);
}

bool report_rival(struct bench *bench)
{
    struct dxlift_options options;
    struct gpu gpu;
    bool ok;

    if (!read_rival_index(bench))
        return false;
    ok = radv_open(&gpu, true, !(bench->withheld_features & DXLIFT_FEATURE_ROBUST_BUFFER));
    if (!ok)
        fprintf(stderr, "dxlift-bench: %s\n", gpu.error);
    options = own_options(bench, &gpu);
    if (ok && !bench->counts_only)
        time_own_translation(bench, &options);
    for (struct shader *s = bench->shaders; s < bench->shaders + bench->count && ok; s++) {
        if (s->stage == DXLIFT_STAGE_VERTEX || s->stage == DXLIFT_STAGE_PIXEL
                || s->stage == DXLIFT_STAGE_COMPUTE)
            ok = compile_both(&gpu, bench, s, &options);
    }
    if (ok)
        print_rival_table(bench, gpu.properties.deviceName);
    gpu_close(&gpu);
    return ok;
}
