#define _POSIX_C_SOURCE 200809L
#include "support/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool make_folders(const char *path)
{
    char *copy = strdup(path);
    struct stat status;

    if (!copy)
        return false;
    /* A parent that cannot be made shows in the error for the folder itself. */
    for (char *slash = strchr(copy, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        (void)mkdir(copy, 0777);
        *slash = '/';
    }
    free(copy);
    if ((mkdir(path, 0777) && errno != EEXIST) || stat(path, &status))
        return false;
    errno = ENOTDIR;
    return S_ISDIR(status.st_mode);
}
