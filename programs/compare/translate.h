/* The two translations of a shader. */
#ifndef DXLIFT_COMPARE_TRANSLATE_H
#define DXLIFT_COMPARE_TRANSLATE_H

#include "harness/pipeline.h"
#include "settings.h"
#include "support/spirv_module.h"

enum side {
    SUBJECT, /* dxlift, as the settings say. */
    REFERENCE,
    SIDE_COUNT
};

/* All of these last until gpu_reset(). */

struct shader {
    const void *dxbc;
    size_t size;
    const struct dxlift_shader *parsed;
    const struct dxlift_reflection *reflection;
};

/* A descriptor that a module declares, and the resource that it stands for. */
struct slot {
    struct spirv_descriptor descriptor;
    const struct dxlift_resource *resource;
};

struct translation {
    struct spirv code;
    struct spirv_module module;
    struct slot *slots;
    uint32_t slot_count;
    bool has_halves; /* It computes minimum precision in 16 bits. */
};

bool shader_open(struct gpu *gpu, const void *dxbc, size_t size, struct shader *shader);

/* A shader that needs what the device lacks, or that the library refuses, counts as a lack. */
bool translate(struct gpu *gpu, const struct settings *settings, enum side side,
        const struct shader *shader, struct translation *translation);

#endif
