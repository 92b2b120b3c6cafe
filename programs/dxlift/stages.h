/* Reading the stages beside the one that is asked for. A failure has been reported. */
#ifndef DXLIFT_PROGRAM_STAGES_H
#define DXLIFT_PROGRAM_STAGES_H

#include "report.h"
#include "support/file.h"

/* NULL, without a report, unless the container holds signatures and no program. */
struct dxlift_signatures *parse_bare_signatures(
        const struct bytes *bytes, const struct dxlift_options *options);

/* Translates a file as it is, for the device and the switches of `options`. */
enum status translate_unlinked(
        const char *path, const struct dxlift_options *options, struct dxlift_module *module);

#endif
