#include "stages.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"

struct dxlift_signatures *parse_bare_signatures(
        const struct bytes *bytes, const struct dxlift_options *options)
{
    struct dxlift_signatures *signatures;

    if (dxlift_signatures_parse(bytes->data, bytes->size, options, &signatures, NULL)
            || !signatures->has_program)
        return signatures;
    dxlift_free(signatures);
    return NULL;
}

enum status translate_unlinked(
        const char *path, const struct dxlift_options *options, struct dxlift_module *module)
{
    /* Bindings have no bearing on a module's inputs and outputs. */
    struct dxlift_options unlinked = {.target = options->target,
            .missing_features = options->missing_features,
            .granted_features = options->granted_features,
            .switches = options->switches,
            .layer_count = options->layer_count,
            .viewport_count = options->viewport_count,
            .point_size = options->point_size,
            .max_tess_factor = options->max_tess_factor,
            .patch_location = options->patch_location,
            .parameters = options->parameters,
            .parameter_count = options->parameter_count};
    struct bytes bytes;
    enum dxlift_result result;

    *module = (struct dxlift_module){0};
    if (!read_input(path, &bytes))
        return complain(STATUS_TROUBLE, input_name(path), strerror(errno));
    result = dxlift_translate(bytes.data, bytes.size, &unlinked, module);
    free(bytes.data);
    return result ? complain(status_of(result), input_name(path), module->message) : STATUS_OK;
}
