/* The few services that differ between POSIX and Windows. */
#ifndef DXLIFT_ADAPTER_SYSTEM_H
#define DXLIFT_ADAPTER_SYSTEM_H

#include "adapter/verdict.h"

/* Runs `function` in the first call only, and has other threads wait for it. */
PRIVATE void run_once(void (*function)(void));

PRIVATE void run_after_fork(void (*function)(void));

/* True if the folder exists afterwards; otherwise errno says why not. */
PRIVATE bool make_folder(const char *path);

#endif
