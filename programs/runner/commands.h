/* A function per command of docs/shader-test.md, by the file that holds it. */
#ifndef DXLIFT_RUNNER_COMMANDS_H
#define DXLIFT_RUNNER_COMMANDS_H

#include "test.h"

/* shaders.c */
void command_shader(struct test *t);
void command_remove(struct test *t);

/* resources.c */
void command_buffer(struct test *t);
void command_texture(struct test *t);
void command_view(struct test *t);
void command_sampler(struct test *t);
void command_null(struct test *t);

/* contents.c */
void command_write(struct test *t);
void command_probe(struct test *t);

/* options.c */
void command_require(struct test *t);
void command_target(struct test *t);
void command_without(struct test *t);
void command_with(struct test *t);
void command_switch(struct test *t);
void command_option(struct test *t);
void command_parameter(struct test *t);
void command_bind(struct test *t);
void command_push(struct test *t);
void command_descriptor(struct test *t);

/* root.c */
void command_root(struct test *t);

/* state.c */
void command_viewport(struct test *t);
void command_state(struct test *t);
void command_blend(struct test *t);

/* execute.c */
void command_dispatch(struct test *t);
void command_draw(struct test *t);

/* inspect.c */
void command_spirv(struct test *t);
void command_refuse(struct test *t);

/* link.c */
void command_swizzle(struct test *t);
void command_capture(struct test *t);
void command_link(struct test *t);
/* The keys of `option` that concern the pipeline. */
void take_pipeline_options(struct test *t);

#endif
