#define _POSIX_C_SOURCE 200809L
#include "corpus.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_SKIPPED = 77
}; /* Meson's convention. */

static _Noreturn void die(const char *path)
{
    perror(path);
    exit(EXIT_FAILURE);
}

static bool ends_with(const char *text, const char *suffix)
{
    return strlen(text) >= strlen(suffix) && !strcmp(text + strlen(text) - strlen(suffix), suffix);
}

static void add_file(struct corpus *corpus, char *path, size_t root_length)
{
    struct bytes bytes;

    corpus->files = realloc(corpus->files, (corpus->count + 1) * sizeof(*corpus->files));
    if (!corpus->files || !read_file(path, &bytes))
        die(path);
    corpus->files[corpus->count++] =
            (struct corpus_file){.path = path, .name = path + root_length + 1, .bytes = bytes};
}

static void add_folder(
        struct corpus *corpus, const char *folder, size_t root_length, const char *suffix)
{
    DIR *dir = opendir(folder);

    if (!dir)
        return;
    for (const struct dirent *entry; (entry = readdir(dir));) {
        size_t size = strlen(folder) + strlen(entry->d_name) + 2;
        char *path;

        if (entry->d_name[0] == '.')
            continue;
        path = malloc(size);
        if (!path)
            die(folder);
        (void)snprintf(path, size, "%s/%s", folder, entry->d_name);
        if (ends_with(path, suffix)) {
            add_file(corpus, path, root_length);
        } else {
            add_folder(corpus, path, root_length, suffix);
            free(path);
        }
    }
    closedir(dir);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct corpus_file *)a)->name, ((const struct corpus_file *)b)->name);
}

static bool is_required(void)
{
    const char *required = getenv("DXLIFT_REQUIRE_CORPUS");

    return required && *required;
}

_Noreturn void corpus_lacks(const char *what)
{
    const char *root = getenv("DXLIFT_CORPUS");

    printf("no %s in the corpus folder (%s)\n", what, root ? root : "not set");
    exit(is_required() ? EXIT_FAILURE : EXIT_SKIPPED);
}

struct corpus corpus_find(const char *suffix)
{
    const char *root = getenv("DXLIFT_CORPUS");
    struct corpus corpus = {0};

    if (root)
        add_folder(&corpus, root, strlen(root), suffix);
    if (corpus.count)
        qsort(corpus.files, corpus.count, sizeof(*corpus.files), compare_names);
    return corpus;
}

struct corpus corpus_load(const char *suffix)
{
    struct corpus corpus = corpus_find(suffix);
    char what[64];

    (void)snprintf(what, sizeof(what), "*%s files", suffix);
    if (!corpus.count)
        corpus_lacks(what);
    return corpus;
}

bool corpus_is_own(void)
{
    struct corpus indices = corpus_find("/index.tsv");
    bool found = indices.count;

    corpus_free(&indices);
    return found || is_required();
}

void corpus_free(struct corpus *corpus)
{
    for (size_t i = 0; i < corpus->count; i++) {
        free(corpus->files[i].path);
        free(corpus->files[i].bytes.data);
    }
    free(corpus->files);
    *corpus = (struct corpus){0};
}

bool corpus_is_root_signature(const struct corpus_file *file)
{
    return strstr(file->name, "root-signatures/") != NULL;
}

bool corpus_is_malformed(const struct corpus_file *file)
{
    return !strcmp(file->name, "vkd3d/invalid_shaders_ps_break_code.ps_4_0.dxbc");
}
