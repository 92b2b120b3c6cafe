/* Runs the jobs of `compile` on several threads, and reports on them in the plan's order. */
#ifndef DXLIFT_PROGRAM_BATCH_H
#define DXLIFT_PROGRAM_BATCH_H

#include "command.h"

/* `options` are those of `settings`, with bindings and the previous stage filled in. */
enum status run_batch(const struct settings *settings, const struct dxlift_options *options);

#endif
