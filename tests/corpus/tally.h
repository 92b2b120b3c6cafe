/* Runs a check on every shader of the corpus, so that one failure does not hide the others. */
#ifndef DXLIFT_TESTS_TALLY_H
#define DXLIFT_TESTS_TALLY_H

#include <check.h>

#include "corpus.h"
#include "dxlift.h"

/* Loaded by run_corpus_suite(). */
extern struct corpus corpus;

/* A check returns NULL, or what is wrong in text that lasts until its next call. */
typedef const char *shader_check(const struct bytes *shader, const struct dxlift_options *options);

/* Fails the test unless the check passes on every well-formed shader. `label` names the options. */
void check_every_shader(
        shader_check *check, const struct dxlift_options *options, const char *label);

/* Formats into the one static buffer. */
__attribute__((format(printf, 1, 2))) const char *fault(const char *format, ...);

/* As run_suite(), for just these tests, on the files whose names end in `suffix`. */
int run_corpus_suite(const char *name, const char *suffix, TCase *tests);

#endif
