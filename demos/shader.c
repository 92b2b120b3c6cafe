#include "shader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "dxlift_text.h"
#include "support/file.h"

/* A game ships the container that this makes. */
static bool assemble(struct gpu *gpu, const char *name, struct dxlift_text_result *dxbc)
{
    char path[FILENAME_MAX];
    struct bytes text;

    snprintf(path, sizeof(path), "%s/%s.asm", SHADER_FOLDER, name);
    if (!read_file(path, &text))
        return gpu_fail(gpu, "%s: %s", path, strerror(errno));
    if (dxlift_assemble(text.data, text.size, NULL, dxbc) != DXLIFT_OK)
        gpu_fail(gpu, "%s:%u:%u: %s", path, dxbc->line, dxbc->column, dxbc->message);
    free(text.data);
    return gpu_ok(gpu);
}

static double microseconds_between(const struct timespec *start, const struct timespec *end)
{
    return (double)(end->tv_sec - start->tv_sec) * 1e6
            + (double)(end->tv_nsec - start->tv_nsec) / 1e3;
}

struct spirv load_shader(struct gpu *gpu, const char *name, const struct dxlift_binding *bindings,
        uint32_t binding_count)
{
    struct dxlift_options options = {.bindings = bindings, .binding_count = binding_count};
    struct dxlift_text_result dxbc = {0};
    struct dxlift_module module = {0};
    struct timespec start = {0}, end = {0};

    gpu_fill_options(gpu, &options);
    /* The demos bind whole buffers, which any device can take as storage buffers. */
    options.storage_buffer_alignment = 0;
    if (gpu_ok(gpu) && assemble(gpu, name, &dxbc)) {
        timespec_get(&start, TIME_UTC);
        if (dxlift_translate(dxbc.data, dxbc.size, &options, &module) != DXLIFT_OK)
            gpu_fail(gpu, "%s: %s", name, module.message);
        timespec_get(&end, TIME_UTC);
    }
    if (gpu_ok(gpu))
        fprintf(stderr, "%-13s %5zu bytes of DXBC -> %5zu bytes of SPIR-V in %4.0f microseconds\n",
                name, dxbc.size, module.size, microseconds_between(&start, &end));
    dxlift_text_free(&dxbc);

    /* The code starts the module's one block, so it can outlive the module. */
    gpu_defer(gpu, free, module.code);
    return (struct spirv){module.code, module.size};
}
