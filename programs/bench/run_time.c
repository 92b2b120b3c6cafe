/* How long heavy compute shaders of the corpus run on lavapipe. */
#include <math.h>
#include <string.h>

#include "bench.h"
#include "harness/layout.h"
#include "support/spirv_module.h"

enum {
    TEXTURE_SIZE = 256,
    BUFFER_WORDS = 1 << 16,
    MAX_DESCRIPTORS = 8,
};

/* `constants` is the shader's one constant buffer. The encoders read the texture's width, its
 * blocks per row, the DXGI format, the mode, the first block and the number of blocks. The
 * simulation reads its bodies, its tiles of 128, and as floats the time step and the damping. */
static const struct workload {
    const char *name;
    uint32_t groups;
    uint32_t constants[8];
} workloads[] = {
        {"slimshader/nbodygravitycs11.cs_4_0.dxbc", 16, {2048, 16, 0, 0, 0x3c000000, 0x3f800000}},
        {"directxtex/bc7encode_trymode456cs.cs_4_0.dxbc", 512, {TEXTURE_SIZE, 64, 98, 0, 0, 4096}},
        {"directxtex/bc7encode_trymode137cs.cs_4_0.dxbc", 128, {TEXTURE_SIZE, 64, 98, 1, 0, 4096}},
        {"directxtex/bc7encode_trymode02cs.cs_4_0.dxbc", 64, {TEXTURE_SIZE, 64, 98, 2, 0, 4096}},
        {"directxtex/bc6hencode_trymodele10cs.cs_4_0.dxbc", 256,
                {TEXTURE_SIZE, 64, 95, 1, 0, 4096}},
};

struct run {
    struct descriptor descriptors[MAX_DESCRIPTORS];
    struct program program;
    struct layout layout;
    VkPipeline pipeline;
    const struct buffer *output;
    double time;
};

/* The same floats from 0 to 1 every time. */
static const float *make_noise(struct gpu *gpu, size_t count)
{
    float *noise = gpu_allocate(gpu, count * sizeof(*noise));
    uint32_t state = 1;

    for (size_t i = 0; i < count; i++) {
        state = state * 1664525 + 1013904223;
        noise[i] = (float)(state >> 8) / (1 << 24);
    }
    return noise;
}

static struct view make_view(struct gpu *gpu, const struct workload *workload, uint32_t type)
{
    struct image texture = {.format = format_find("rgba32_float"),
            .type = VK_IMAGE_VIEW_TYPE_2D,
            .extent = {TEXTURE_SIZE, TEXTURE_SIZE, 1}};
    struct view view;

    if (type == DXLIFT_DESCRIPTOR_UNIFORM_BUFFER)
        return buffer_create(gpu, workload->constants, sizeof(workload->constants));
    if (type != DXLIFT_DESCRIPTOR_SAMPLED_IMAGE)
        return buffer_create(gpu, make_noise(gpu, BUFFER_WORDS), BUFFER_WORDS * sizeof(float));
    view = image_create(gpu, &texture, NULL);
    image_write(gpu, &view, make_noise(gpu, (size_t)TEXTURE_SIZE * TEXTURE_SIZE * 4));
    return view;
}

static void bind_resources(
        struct gpu *gpu, const struct workload *workload, struct spirv code, struct run *run)
{
    struct spirv_module module = spirv_module_open(code.code, code.size);
    size_t count = 0;

    for (const uint32_t *i = module.first; i < module.end && count < MAX_DESCRIPTORS;
            i = spirv_next(i)) {
        struct spirv_descriptor found;

        if (!spirv_descriptor_of(&module, i, &found))
            continue;
        run->descriptors[count] = (struct descriptor){.set = found.set,
                .binding = found.binding,
                .type = (VkDescriptorType)found.type,
                .view = make_view(gpu, workload, found.type)};
        if (found.type == DXLIFT_DESCRIPTOR_STORAGE_TEXEL_BUFFER)
            run->output = run->descriptors[count].view.buffer;
        count++;
    }
    spirv_module_close(&module);
    run->program = (struct program){.stages[DXLIFT_STAGE_COMPUTE] = code,
            .descriptors = run->descriptors,
            .descriptor_count = count};
}

static void prepare(
        struct gpu *gpu, const struct workload *workload, struct spirv code, struct run *run)
{
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};

    bind_resources(gpu, workload, code, run);
    if (!layout_create(gpu, &run->program, &run->layout))
        return;
    info.stage = run->layout.stages[0];
    info.layout = run->layout.handle;
    gpu_own(gpu,
            vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &run->pipeline),
            VK_OBJECT_TYPE_PIPELINE, &run->pipeline);
}

static double time_dispatch(struct gpu *gpu, const struct run *run, uint32_t groups)
{
    double start;

    if (!layout_begin(gpu, &run->layout, run->pipeline))
        return 0;
    vkCmdDispatch(gpu->commands, groups, 1, 1);
    start = wall_seconds();
    gpu_submit(gpu);
    return wall_seconds() - start;
}

/* Returns dxlift's time over the peer's. */
static double compare_runs(struct gpu *gpu, const struct workload *workload,
        const struct shader *shader, unsigned rounds)
{
    struct spirv modules[] = {translate(PEER, shader), translate(NATIVE, shader)};
    struct run runs[2] = {0};
    size_t differing = 0;

    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        prepare(gpu, workload, modules[i], &runs[i]);
        release_module(modules[i]);
        /* lavapipe compiles at the first dispatch. */
        time_dispatch(gpu, &runs[i], 1);
    }
    for (unsigned turn = 0; turn < 2 * rounds; turn++)
        keep_best(&runs[turn % 2].time, time_dispatch(gpu, &runs[turn % 2], workload->groups));
    if (!gpu_ok(gpu) || !runs[0].output || !runs[1].output) {
        gpu_fail(gpu, "%s writes no buffer", shader->name);
        return 1;
    }

    for (size_t i = 0; i < runs[0].output->size; i += 4)
        differing += memcmp(runs[0].output->data + i, runs[1].output->data + i, 4) != 0;
    printf("  %-50s%12.1f%11.1f%8.3f%17zu\n", shader->name, 1e3 * runs[0].time, 1e3 * runs[1].time,
            runs[1].time / runs[0].time, differing);
    gpu_reset(gpu);
    return runs[1].time / runs[0].time;
}

static const struct workload *workload_for(const struct shader *shader)
{
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        if (strstr(shader->name, workloads[i].name))
            return &workloads[i];
    }
    return NULL;
}

bool report_run_time(struct bench *bench)
{
    struct gpu gpu;
    double log_sum = 0, count = 0;
    bool ok;

    if (gpu_open(&gpu, "llvmpipe", false))
        printf("\nRun time in ms on %-34s%12s%19s%17s\n", gpu.properties.deviceName,
                contender_names[PEER], contender_names[NATIVE], "differing words");
    for (size_t i = 0; i < bench->count && gpu_ok(&gpu); i++) {
        const struct workload *workload = workload_for(&bench->shaders[i]);

        if (workload) {
            log_sum += log(compare_runs(&gpu, workload, &bench->shaders[i], bench->rounds));
            count++;
        }
    }
    ok = gpu_ok(&gpu);
    if (!ok) {
        fprintf(stderr, "dxlift-bench: %s\n", gpu.error);
    } else if (count > 0) {
        printf("  %-73s%8.3f\n", "geometric mean", exp(log_sum / count));
        add_bar(bench, "Run time on lavapipe", exp(log_sum / count));
    } else {
        puts("  The list has none of the shaders that this section can run.");
    }
    gpu_close(&gpu);
    return ok;
}
