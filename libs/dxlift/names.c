/* The names that the library gives to itself, its results, its features and its switches. */
#include "base/base.h"

#define TEXT(x) #x
#define NUMBER(x) TEXT(x)

const char *dxlift_version(void)
{
    return NUMBER(DXLIFT_VERSION_MAJOR) "." NUMBER(DXLIFT_VERSION_MINOR) "." NUMBER(
            DXLIFT_VERSION_PATCH);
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
            "dynamic-indexing"};

    return name_of_bit(feature, names, ARRAY_SIZE(names));
}

const char *dxlift_switch_name(uint64_t switch_bit)
{
    static const char *const names[] = {"skip-checksum", "debug-names", "variables",
            "texel-buffers", "flush-denorms-32", "keep-denorms-64", "round-even-32",
            "round-even-64", "float-controls-2", "dual-source", "sample-shading", "no-depth-clamp",
            "link-by-semantic", "relaxed-precision", "precise", "emulate-sincos",
            "zero-indexable-temps", "zero-nan-outputs", "immediate-buffer", "single-sample-2d",
            "no-invariant-position", "no-shared-clear"};

    return name_of_bit(switch_bit, names, ARRAY_SIZE(names));
}
