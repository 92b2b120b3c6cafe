/* The compiled shaders in the folder that DXLIFT_CORPUS names. */
#ifndef DXLIFT_TESTS_CORPUS_H
#define DXLIFT_TESTS_CORPUS_H

#include "support/file.h"

struct corpus_file {
    char *path;
    const char *name; /* The end of `path` that follows the corpus folder. */
    struct bytes bytes;
};

struct corpus {
    struct corpus_file *files; /* Sorted by name. */
    size_t count;
};

/* Loads every file whose name ends in `suffix`. Without a corpus it ends the process: as a skipped
 * test, or with DXLIFT_REQUIRE_CORPUS as a failed one. So call it from main(). */
struct corpus corpus_load(const char *suffix);
/* The same, but it may find none. */
struct corpus corpus_find(const char *suffix);
void corpus_free(struct corpus *corpus);

/* Ends the process as corpus_load() does, and says that the corpus has no `what`. */
_Noreturn void corpus_lacks(const char *what);

/* Whether it is the project's corpus, or must be. Of any other folder of shaders, a test may not
 * expect a certain file or count. */
bool corpus_is_own(void);

/* Containers that hold only a root signature also end in ".dxbc". */
bool corpus_is_root_signature(const struct corpus_file *file);

/* The one shader that is malformed on purpose. */
bool corpus_is_malformed(const struct corpus_file *file);

#endif
