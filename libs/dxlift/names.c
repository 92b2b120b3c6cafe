/* The names that the library gives to itself, its results, its features and its switches. */
#include "base/base.h"

#define TEXT(x) #x
#define NUMBER(x) TEXT(x)

const char *dxlift_version(void)
{
    return NUMBER(DXLIFT_VERSION_MAJOR) "." NUMBER(DXLIFT_VERSION_MINOR) "." NUMBER(
            DXLIFT_VERSION_PATCH);
}

uint32_t dxlift_version_number(void)
{
    return DXLIFT_VERSION_NUMBER;
}

const char *dxlift_result_name(enum dxlift_result result)
{
    static const char *const names[] = {"success", "out of memory", "invalid argument",
            "invalid container", "wrong checksum", "invalid shader", "DXIL", "Direct3D 9 bytecode",
            "missing feature", "missing binding", "over a limit", "invalid root signature",
            "syntax error"};

    return (size_t)result < ARRAY_SIZE(names) ? names[result] : "unknown result";
}

static const char *name_of_bit(uint64_t bit, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (bit == UINT64_C(1) << i)
            return names[i];
    }
    return NULL;
}

const char *dxlift_feature_name(uint64_t feature)
{
    static const char *const names[] = {"demote", "float64", "descriptor-indexing",
            "device-address", "stencil-export", "viewport-layer", "pixel-interlock",
            "sample-interlock", "sparse-residency", "min-lod", "inner-coverage",
            "transform-feedback", "geometry-streams", "read-without-format", "write-without-format",
            "draw-parameters", "shader-clock", "float32-specials", "float64-specials",
            "narrow-inputs", "late-point-size", "geometry", "tessellation", "clip-distance",
            "cull-distance", "cube-array", "sample-shading", "gather-offset", "multi-viewport",
            "dynamic-indexing", [32] = "memory-model", "float16", "fma", "fma64", "half-conversion",
            "raw-access-chains", "scalar-layout", "robust-buffer", "wide-gather-offset",
            "pixel-stores", "vertex-stores", "runtime-array", "dynamic-sampled-image",
            "dynamic-storage-image", "dynamic-uniform-texels", "dynamic-storage-texels",
            "dynamic-uniform-buffer", "dynamic-storage-buffer", "non-uniform-sampled-image",
            "non-uniform-storage-image", "non-uniform-uniform-texels", "non-uniform-storage-texels",
            "non-uniform-uniform-buffer", "non-uniform-storage-buffer"};

    return name_of_bit(feature, names, ARRAY_SIZE(names));
}

const char *dxlift_switch_name(uint64_t switch_bit)
{
    static const char *const names[] = {"skip-checksum", "debug-names", "variables",
            "texel-buffers", "flush-denorms-32", "keep-denorms-64", "round-even-32",
            "round-even-64", "float-controls-2", "dual-source", "sample-shading", "no-depth-clamp",
            "link-by-semantic", "relaxed-precision", "precise", "emulate-sincos",
            "zero-indexable-temps", "zero-nan-outputs", "immediate-buffer", "single-sample-2d",
            "no-invariant-position", "no-shared-clear", "no-optimize", "insert-barriers",
            "insert-uav-barriers", "widen-barriers", "varying-level-zero", "gradients-as-bias",
            "clamp-cube-levels", "non-uniform", "no-unroll", "finite-rsq", "repair-utof",
            "native-float-to-int", "explicit-nan", "fused-mad", "exact-centroid", "wrap-msad"};

    return name_of_bit(switch_bit, names, ARRAY_SIZE(names));
}

const char *dxlift_warning_name(uint64_t warning)
{
    static const char *const names[] = {"repeated-chunk", "undeclared-resource", "unlisted-varying",
            "register-outside-range", "undefined-sample", "varying-derivative", "missing-input",
            "always-resident", "assumed-format", "no-clock", "point-size-dropped",
            "patch-truncated", "unknown-buffer-size", "varying-barrier", "damaged-classes",
            "too-many-outputs"};

    return name_of_bit(warning, names, ARRAY_SIZE(names));
}

const char *dxlift_warning_text(uint64_t warning)
{
    static const char *const texts[] = {
            "the container has two chunks of one kind, and the first is used",
            "a resource is used but not declared, and takes its type from the instruction",
            "an input or output is missing from its signature",
            "a register lies outside its declared range, and is clamped to it",
            "a texture cannot be sampled in the way that is asked, and reads 0",
            "a derivative remains in varying control flow, where it is undefined",
            "the stage before does not write an input, which reads 0",
            "the status of a read cannot be had, and says that the tiles are mapped",
            "a typed UAV is declared with one 32-bit channel, for want of read-without-format",
            "the cycle counter reads 0",
            "the point size is not written, for want of late-point-size or of room in the vertices",
            "a geometry shader cannot read the points of a patch past the sixth",
            "a buffer that is bound by address has the size 0",
            "a hazard lies in varying control flow, where threads cannot wait for each other",
            "the IFCE chunk is damaged, so the shader's classes are not known",
            "the outputs pass what many devices have: 32 locations, or 1,024 geometry components",
    };

    return name_of_bit(warning, texts, ARRAY_SIZE(texts));
}
