/* The stage beside a vertex or pixel shader. It is written in GLSL to fit the module's interface,
 * so the module runs as a game would get it, and no translator has a part in feeding it. */
#ifndef DXLIFT_COMPARE_PARTNER_H
#define DXLIFT_COMPARE_PARTNER_H

#include "scene.h"

enum {
    /* A partner's one descriptor is binding 0 of this set: a storage buffer of SHAPE_REGISTERS. */
    PARTNER_SET = 1,
    FEEDER_VERTICES = 24
};

/* A geometry shader that stores the outputs of each point. */
struct spirv make_recorder(struct gpu *gpu, const struct dxlift_reflection *reflection,
        const struct spirv_module *module);

/* A vertex shader that covers the target with triangles that face both ways and differ in w, and
 * loads the values of the pixel shader's inputs. */
struct spirv make_feeder(struct gpu *gpu, const struct dxlift_reflection *reflection,
        const struct spirv_module *module);

#endif
