/* Test files as lines and cases, with `define` already expanded. */
#ifndef DXLIFT_RUNNER_SCRIPT_H
#define DXLIFT_RUNNER_SCRIPT_H

#include <stdbool.h>
#include <stddef.h>

struct line {
    const char *text; /* UTF-8, as in the file, without the line end. */
    unsigned number;
    bool continues; /* It belongs to the command above it. */
};

struct script {
    char *path;
    char *text;
    struct line *lines; /* Neither blank lines nor comments. */
    size_t line_count;
    size_t shared_count; /* The lines before the first case. */
    char error[256];     /* Why the file cannot be used, if it cannot. */
    unsigned error_line;
};

/* A file that cannot be used has one case, with no name and no lines. */
struct test_case {
    const struct script *script;
    char *name;
    unsigned line;
    size_t first, end; /* Indices in the script's lines. */
};

struct suite {
    struct script **scripts;
    size_t script_count;
    struct test_case *cases;
    size_t case_count;
};

/* Adds a file, or those under a folder in order of name. */
void suite_add(struct suite *suite, const char *path);
/* Prints each case whose name holds `case_filter`, or all for NULL, with the shared commands put
 * in. Returns false if a file cannot be used. */
bool suite_print(const struct suite *suite, const char *case_filter);
void suite_free(struct suite *suite);

#endif
