/* Building strings and paths. Results come from malloc(), and if it fails the program ends. */
#ifndef DXLIFT_PROGRAM_PATHS_H
#define DXLIFT_PROGRAM_PATHS_H

#include <stddef.h>

#include "report.h"

void *resize_array(void *array, size_t count, size_t element_size);
PRINTF_LIKE(1, 2) char *format_text(const char *format, ...);

char *join_path(const char *folder, const char *name);
char *temporary_path_beside(const char *path, unsigned long process, unsigned serial);

/* The end of `path` that follows its last separator. */
const char *base_name(const char *path);

#endif
