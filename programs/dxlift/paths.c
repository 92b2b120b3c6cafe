#include "paths.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "system.h"

void *resize_array(void *array, size_t count, size_t element_size)
{
    array = count && count <= SIZE_MAX / element_size ? realloc(array, count * element_size) : NULL;
    if (!array) {
        fputs("dxlift: out of memory\n", stderr);
        _Exit(STATUS_TROUBLE);
    }
    return array;
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    size_t size;
    char *text;

    va_start(arguments, format);
    size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    text = resize_array(NULL, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

char *join_path(const char *folder, const char *name)
{
    return format_text(*base_name(folder) ? "%s/%s" : "%s%s", folder, name);
}

char *temporary_path_beside(const char *path, unsigned long process, unsigned serial)
{
    return format_text("%.*s.dxlift-%lu-%u", (int)(base_name(path) - path), path, process, serial);
}

const char *base_name(const char *path)
{
    const char *name = path + strlen(path);

    while (name > path && !system_is_separator(name[-1]))
        name--;
    return name;
}
