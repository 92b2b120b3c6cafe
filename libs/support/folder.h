#ifndef DXLIFT_SUPPORT_FOLDER_H
#define DXLIFT_SUPPORT_FOLDER_H

#include <stdbool.h>

/* As mkdir -p. On failure errno says why. */
bool make_folders(const char *path);

#endif
