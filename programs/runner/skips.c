#include "skips.h"

#include <stdio.h>
#include <stdlib.h>

#include "text.h"

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    line += *line != 0;
    return line + indent_of(line);
}

static size_t feature_length(const char *line)
{
    return strcspn(line, " \t\r\n#");
}

static bool has_reason(const char *line)
{
    line += feature_length(line);
    line += indent_of(line);
    return *line == '#' && feature_length(line + 1 + indent_of(line + 1));
}

char *read_allowed_skips(const char *path)
{
    const char *problem;
    char *list = read_text_file(path, &problem);
    unsigned number = 1;

    if (!list) {
        fprintf(stderr, "dxlift-runner: %s: %s\n", path, problem);
        return NULL;
    }
    for (const char *line = list + indent_of(list); *line; line = next_line(line), number++) {
        if (feature_length(line) && !has_reason(line)) {
            fprintf(stderr, "dxlift-runner: %s:%u: expected 'FEATURE # reason'\n", path, number);
            free(list);
            return NULL;
        }
    }
    return list;
}

bool skip_is_allowed(const char *list, const char *feature)
{
    for (const char *line = list + indent_of(list); *line; line = next_line(line)) {
        if (feature_length(line) == strlen(feature) && !strncmp(line, feature, strlen(feature)))
            return true;
    }
    return false;
}
