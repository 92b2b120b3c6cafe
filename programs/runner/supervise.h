/* Runs cases in a worker process, and starts another when the driver takes one down. */
#ifndef DXLIFT_RUNNER_SUPERVISE_H
#define DXLIFT_RUNNER_SUPERVISE_H

#include "script.h"
#include "settings.h"

/* Prints the results, and returns the exit status. */
int run_suite_supervised(const struct suite *suite, const struct settings *settings);

#endif
