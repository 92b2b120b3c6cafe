/* What a player waits for: translation plus the driver's compile, and the code that comes of it. */
#include <string.h>

#include "radv.h"

/* The checksum does not change the module, so UNCHECKED has nothing to add. */
static const enum contender contenders[] = {PEER, NATIVE, ADAPTER};

enum row {
    TRANSLATION,
    COMPILE,
    TIME_TO_PIPELINE,
    INSTRUCTIONS,
    ROW_COUNT
};

struct totals {
    size_t shaders;
    double rows[ROW_COUNT][CONTENDER_COUNT];
};

static bool same_code(struct spirv a, struct spirv b)
{
    return a.size == b.size && !memcmp(a.code, b.code, a.size);
}

static void compile_shader(struct gpu *gpu, struct shader *shader, unsigned rounds)
{
    struct spirv modules[CONTENDER_COUNT] = {{0}};
    size_t count = COUNT_OF(contenders);

    for (size_t i = 0; i < count; i++)
        modules[contenders[i]] = translate_for_device(contenders[i], shader, gpu);
    /* Equal modules would differ only by noise. */
    if (same_code(modules[NATIVE], modules[ADAPTER]))
        count--;

    /* Round 0 counts instructions, and is not timed. */
    for (size_t turn = 0; turn < (rounds + 1) * count && gpu_ok(gpu); turn++) {
        struct figures *figures = &shader->figures[contenders[turn % count]];
        struct spirv module = modules[contenders[turn % count]];

        if (turn < count)
            radv_count(gpu, shader->stage, module, &figures->machine);
        else
            radv_time(gpu, shader->stage, module, &figures->compile_time);
    }
    if (count < COUNT_OF(contenders)) {
        shader->figures[ADAPTER].compile_time = shader->figures[NATIVE].compile_time;
        shader->figures[ADAPTER].machine = shader->figures[NATIVE].machine;
    }
    for (size_t i = 0; i < COUNT_OF(modules); i++)
        release_module(modules[i]);
}

static void add_to_totals(struct totals *totals, const struct shader *shader)
{
    totals->shaders++;
    for (enum contender c = 0; c < CONTENDER_COUNT; c++) {
        const struct figures *figures = &shader->figures[c];

        totals->rows[TRANSLATION][c] += 1e3 * figures->translation_time;
        totals->rows[COMPILE][c] += 1e3 * figures->compile_time;
        totals->rows[TIME_TO_PIPELINE][c] +=
                1e3 * (figures->translation_time + figures->compile_time);
        totals->rows[INSTRUCTIONS][c] += (double)figures->machine.instructions;
    }
}

static double share(const struct totals *totals, enum row row, enum contender contender)
{
    return totals->rows[row][contender] / totals->rows[row][PEER];
}

static void print_totals(const struct totals *totals, const char *device, enum dxlift_stage stage)
{
    static const char *const labels[ROW_COUNT] = {"translation, ms", "driver's compile, ms",
            "time to pipeline, ms", "machine instructions"};

    printf("\n%zu %s shaders on %s\n%36s%19s%19s\n", totals->shaders, stage_names[stage], device,
            contender_names[PEER], contender_names[NATIVE], contender_names[ADAPTER]);
    for (enum row row = 0; row < ROW_COUNT; row++) {
        int digits = row == INSTRUCTIONS ? 0 : 1;

        printf("  %-20s%14.*f", labels[row], digits, totals->rows[row][PEER]);
        for (size_t i = 1; i < COUNT_OF(contenders); i++)
            printf("%11.*f%8.3f", digits, totals->rows[row][contenders[i]],
                    share(totals, row, contenders[i]));
        putchar('\n');
    }
}

static bool report_stage(struct bench *bench, enum dxlift_stage stage, const char *time_label,
        const char *code_label)
{
    struct totals totals = {0};
    struct gpu gpu;
    bool ok = radv_open(&gpu, stage != DXLIFT_STAGE_COMPUTE, true);

    if (!ok)
        fprintf(stderr, "dxlift-bench: %s\n", gpu.error);
    time_translation(bench);
    for (struct shader *s = bench->shaders; s < bench->shaders + bench->count && ok; s++) {
        if (s->stage != stage)
            continue;
        compile_shader(&gpu, s, bench->rounds);
        add_to_totals(&totals, s);
        ok = gpu_ok(&gpu);
        if (!ok)
            fprintf(stderr, "dxlift-bench: %s: %s\n", s->name, gpu.error);
    }
    if (ok && totals.shaders) {
        print_totals(&totals, gpu.properties.deviceName, stage);
        add_bar(bench, time_label, share(&totals, TIME_TO_PIPELINE, NATIVE));
        add_bar(bench, code_label, share(&totals, INSTRUCTIONS, NATIVE));
    }
    gpu_close(&gpu);
    return ok;
}

bool report_compute_pipelines(struct bench *bench)
{
    return report_stage(
            bench, DXLIFT_STAGE_COMPUTE, "Time to pipeline, compute", "AMD instructions, compute");
}

bool report_graphics_pipelines(struct bench *bench)
{
    return report_stage(bench, DXLIFT_STAGE_VERTEX, "Time to pipeline, vertex",
                   "AMD instructions, vertex")
            && report_stage(bench, DXLIFT_STAGE_PIXEL, "Time to pipeline, pixel",
                    "AMD instructions, pixel");
}
