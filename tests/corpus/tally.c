#include "tally.h"

#include <stdarg.h>
#include <string.h>

#include "suite.h"

enum {
    MOST_PRINTED = 8
};

struct corpus corpus;

void check_every_shader(
        shader_check *check, const struct dxlift_options *options, const char *label)
{
    size_t checked = 0, failed = 0;

    for (const struct corpus_file *file = corpus.files; file < corpus.files + corpus.count;
            file++) {
        const char *problem;

        if (corpus_is_root_signature(file) || corpus_is_malformed(file))
            continue;
        checked++;
        problem = check(&file->bytes, options);
        if (problem && failed++ < MOST_PRINTED)
            fprintf(stderr, "%s: %s: %s\n", label, file->name, problem);
    }
    ck_assert_msg(checked && !failed, "%s: %zu of %zu shaders fail", label, failed, checked);
}

const char *fault(const char *format, ...)
{
    static char text[1024];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof(text), format, arguments);
    va_end(arguments);
    return text;
}

int run_corpus_suite(const char *name, const char *suffix, TCase *tests)
{
    Suite *suite = suite_create(name);
    int status;

    corpus = corpus_load(suffix);
    tcase_set_timeout(tests, 600);
    suite_add_tcase(suite, tests);
    status = run_suite(suite);
    corpus_free(&corpus);
    return status;
}
