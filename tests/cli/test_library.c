/* With no option, the program writes for the whole corpus what the library gives for NULL. */
#define _XOPEN_SOURCE 700
#include <ftw.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "corpus.h"
#include "dxlift.h"
#include "suite.h"

extern char **environ;

static struct corpus corpus;
static char folder[] = "cli-library-XXXXXX";

static int compile_corpus(void)
{
    char *arguments[] = {
            getenv("DXLIFT"), "compile", "--out-dir", folder, getenv("DXLIFT_CORPUS"), NULL};
    pid_t child;
    int status;

    if (!arguments[0] || posix_spawn(&child, arguments[0], NULL, NULL, arguments, environ)
            || waitpid(child, &status, 0) < 0 || !WIFEXITED(status))
        return -1;
    return WEXITSTATUS(status);
}

START_TEST(default_output_is_the_librarys)
{
    ck_assert_int_eq(compile_corpus(), corpus_is_own()); /* For its malformed shader. */

    for (const struct corpus_file *file = corpus.files; file < corpus.files + corpus.count;
            file++) {
        struct dxlift_module module;
        struct bytes written;
        char path[1024];

        snprintf(path, sizeof(path), "%s/%.*s.spv", folder,
                (int)(strlen(file->name) - strlen(".dxbc")), file->name);
        dxlift_translate(file->bytes.data, file->bytes.size, NULL, &module);
        ck_assert_msg(read_file(path, &written) == (module.code != NULL), "%s", path);
        ck_assert_msg(written.size == module.size
                        && (!module.code || !memcmp(written.data, module.code, module.size)),
                "%s differs", path);
        free(written.data);
        dxlift_module_free(&module);
    }
}
END_TEST

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

int main(void)
{
    Suite *suite = suite_create("the program against the library");
    TCase *tests = tcase_create("corpus");
    int status;

    corpus = corpus_load(".dxbc");
    if (!mkdtemp(folder)) {
        perror(folder);
        return EXIT_FAILURE;
    }
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, default_output_is_the_librarys);
    suite_add_tcase(suite, tests);
    status = run_suite(suite);
    corpus_free(&corpus);
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) ? EXIT_FAILURE : status;
}
