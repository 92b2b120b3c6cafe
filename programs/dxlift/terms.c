#include "terms.h"

#define TERMS(table, ...)                                                                          \
    static const char *const table##_list[] = {__VA_ARGS__};                                       \
    const struct name_table table = {table##_list, ARRAY_SIZE(table##_list)}

TERMS(stage_names, "pixel", "vertex", "geometry", "hull", "domain", "compute");
TERMS(class_names, "srv", "uav", "cbv", "sampler", "counter", "immediate", "instances");
TERMS(dimension_names, "none", "buffer", "1d", "2d", "2d-ms", "3d", "cube", "1d-array", "2d-array",
        "2d-ms-array", "cube-array", "raw", "structured");
TERMS(component_names, "unknown", "uint", "sint", "float");
TERMS(primitive_names, "none", "point", "line",
        "triangle", [DXLIFT_PRIMITIVE_LINE_ADJACENCY] = "line-adjacency", "triangle-adjacency");
TERMS(system_value_names, "none", "position", "clip-distance", "cull-distance", "layer", "viewport",
        "vertex-id", "primitive-id", "instance-id", "front-face", "sample-index", "quad-edge",
        "quad-inside", "triangle-edge", "triangle-inside", "line-detail",
        "line-density", [DXLIFT_SV_TARGET] = "target", "depth", "coverage", "depth-greater-equal",
        "depth-less-equal", "stencil-ref", "inner-coverage");
