/* Translating a case's shaders with its options. */
#ifndef DXLIFT_RUNNER_TRANSLATE_H
#define DXLIFT_RUNNER_TRANSLATE_H

#include "test.h"

struct translation {
    const struct shader *shader;
    const char *stage_name;
    struct dxlift_options options;
    struct dxlift_module *module; /* Set by translate(). */
};

/* Sample count, layer count and viewport count are 0, 1 and 2. */
struct dxlift_parameter *parameter_of(struct dxlift_options *options, unsigned index);

/* Fails if a shader did not parse, and no `refuse` has expected that. */
void check_shaders_parse(struct test *t);

/* The nearest stage before this one that has a shader of its own, or the vertex stage. */
enum dxlift_stage stage_before(const struct test *t, enum dxlift_stage stage);

/* The report of the module that feeds a stage; NULL if dxlift does not make that. */
const struct dxlift_stage_io *previous_report(struct test *t, enum dxlift_stage stage);
void give_attributes(struct test *t, struct dxlift_options *options);

/* The last stage before the rasteriser, which may be a pass-through geometry shader. */
enum dxlift_stage last_vertex_stage(const struct test *t);

/* What to translate for a stage, and how. `shader` is NULL if the stage is empty. */
struct translation plan_translation(struct test *t, enum dxlift_stage stage);

enum dxlift_result translate(struct test *t, struct translation *translation);

/* Translates, dumps and validates, or fails. */
void translate_to_valid(struct test *t, struct translation *translation);

/* The same with the device's features. It skips if the shader needs one that is missing. */
void translate_for_device(struct test *t, struct translation *translation);

#endif
