#ifndef DXLIFT_COMPARE_SUPERVISE_H
#define DXLIFT_COMPARE_SUPERVISE_H

#include "settings.h"

/* Judges the shaders in a worker process, and starts a new one after a crash, a hang or the loss of
 * the device. Prints a line for each and a summary, and returns the exit status. */
int judge_all(const struct settings *settings, char *const *paths, size_t count);

#endif
