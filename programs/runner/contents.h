/* Writing and probing the contents of resources. */
#ifndef DXLIFT_RUNNER_CONTENTS_H
#define DXLIFT_RUNNER_CONTENTS_H

#include "values.h"

/* Gives a whole texture one texel throughout, or all of them: by layer, then by mip. */
void fill_texture(struct test *t, const struct view *view, const struct values *values);

#endif
