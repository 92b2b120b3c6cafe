/* Counts the bytes of a file with a compute shader that uses shared memory and atomics. As in a
 * Direct3D 12 layer, a root signature decides where the shader finds its resources. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "shader.h"
#include "support/file.h"

enum {
    BYTE_VALUES = 256,
    BYTES_PER_GROUP = 16384,
    MAX_BYTES = 1 << 27 /* The least maxStorageBufferRange that Vulkan allows. */
};

enum root_parameter {
    ROOT_SIZE,
    ROOT_BYTES,
    ROOT_COUNTS,
    ROOT_PARAMETER_COUNT
};

/* In HLSL: "RootConstants(num32BitConstants = 1, b0), SRV(t0), UAV(u0)". */
static const struct dxlift_root_parameter parameters[] = {
        [ROOT_SIZE] = {.type = DXLIFT_ROOT_CONSTANTS, .value_count = 1},
        [ROOT_BYTES] = {.type = DXLIFT_ROOT_SRV},
        [ROOT_COUNTS] = {.type = DXLIFT_ROOT_UAV},
};

static const struct dxlift_root_signature root_signature = {
        .version = DXLIFT_ROOT_VERSION_1_1,
        .parameters = parameters,
        .parameter_count = ROOT_PARAMETER_COUNT,
};

static struct descriptor root_descriptor(
        const struct dxlift_root_layout *layout, enum root_parameter parameter, struct view view)
{
    uint32_t i = 0;

    while (layout->sources[i] != parameter)
        i++;
    return (struct descriptor){
            .set = layout->bindings[i].set,
            .binding = layout->bindings[i].binding,
            .type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
            .view = view,
    };
}

/* Returns the counts, or NULL. */
static const uint32_t *count_bytes(
        struct gpu *gpu, const struct dxlift_root_layout *layout, const struct bytes *file)
{
    uint32_t size = (uint32_t)file->size;
    struct view bytes = buffer_create(gpu, NULL, (size | 3) + 1); /* In whole words. */
    struct view counts = buffer_create(gpu, NULL, BYTE_VALUES * sizeof(uint32_t));
    uint8_t *push_data = gpu_allocate(gpu, layout->push_size);
    const struct descriptor descriptors[] = {
            root_descriptor(layout, ROOT_BYTES, bytes),
            root_descriptor(layout, ROOT_COUNTS, counts),
    };
    const struct program program = {
            .stages[DXLIFT_STAGE_COMPUTE] =
                    load_shader(gpu, "histogram.cs", layout->bindings, layout->binding_count),
            .descriptors = descriptors,
            .descriptor_count = COUNT_OF(descriptors),
            .push_data = push_data,
            .push_size = layout->push_size,
    };

    if (!gpu_ok(gpu))
        return NULL;
    memcpy(bytes.buffer->data, file->data, size);
    memcpy(push_data + layout->push_offsets[ROOT_SIZE], &size, sizeof(size));
    if (!gpu_dispatch(gpu, &program, size / BYTES_PER_GROUP + 1, 1, 1))
        return NULL;
    return (const uint32_t *)counts.buffer->data;
}

static bool print_histogram(struct gpu *gpu, const char *path)
{
    struct dxlift_root_layout *layout;
    struct dxlift_error error;
    const uint32_t *counts;
    struct bytes file;

    if (!read_file(path, &file))
        return gpu_fail(gpu, "%s: %s", path, strerror(errno));
    gpu_defer(gpu, free, file.data);
    if (file.size >= MAX_BYTES)
        return gpu_fail(gpu, "%s: too large for one buffer", path);
    if (dxlift_root_signature_layout(&root_signature, 0, NULL, &layout, &error) != DXLIFT_OK)
        return gpu_fail(gpu, "%s", error.message);
    gpu_defer(gpu, dxlift_free, layout);

    counts = count_bytes(gpu, layout, &file);
    for (unsigned value = 0; counts && value < BYTE_VALUES; value++) {
        if (counts[value])
            printf("%02x %" PRIu32 "\n", value, counts[value]);
    }
    return gpu_ok(gpu);
}

int main(int argc, char **argv)
{
    struct gpu gpu;
    bool ok;

    if (argc != 2) {
        fputs("usage: histogram FILE\n", stderr);
        return 2;
    }
    ok = gpu_open(&gpu, NULL, false) && print_histogram(&gpu, argv[1]);
    if (!ok)
        fprintf(stderr, "histogram: %s\n", gpu.error);
    gpu_close(&gpu);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
