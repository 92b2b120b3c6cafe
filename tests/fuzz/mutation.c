/* Runs a fuzz target without libFuzzer, on damaged files of the corpus:
 *
 *   mutation_TARGET shaders|listings|root-signatures FIRST_SEED COUNT [FILE]
 *
 * An input follows from its seed and the corpus alone. FILE gets each one before it runs. */
#define _POSIX_C_SOURCE 200809L
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "corpus.h"
#include "mutate.h"
#include "target.h"

enum {
    CAPACITY = 16 << 10
};

/* Written beforehand, since a signal handler may not format text. */
static char crash_note[64];

static void report_crash(int number)
{
    if (write(STDERR_FILENO, crash_note, strlen(crash_note)) < 0)
        _Exit(EXIT_FAILURE);
    signal(number, SIG_DFL);
    raise(number);
}

/* Moves the files that serve as seeds to the front, and counts them. */
static size_t select_files(struct corpus *corpus, bool wants_root_signatures)
{
    size_t count = 0;

    for (size_t i = 0; i < corpus->count; i++) {
        struct corpus_file file = corpus->files[i];

        if (file.bytes.size <= CAPACITY
                && corpus_is_root_signature(&file) == wants_root_signatures) {
            corpus->files[i] = corpus->files[count];
            corpus->files[count++] = file;
        }
    }
    return count;
}

static void save(const char *path, const struct bytes *input)
{
    FILE *file = fopen(path, "wb");

    if (!file || fwrite(input->data, 1, input->size, file) != input->size || fclose(file)) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

static void run_seed(const struct corpus_file *files, size_t count, uint64_t seed, const char *path)
{
    static uint8_t buffer[CAPACITY];
    struct dice dice = {seed};
    const struct bytes *original = &files[roll_below(&dice, count)].bytes;
    const struct bytes *donor = &files[roll_below(&dice, count)].bytes;
    struct bytes input = {memcpy(buffer, original->data, original->size), original->size};
    uint8_t *exact;

    do {
        if (one_in(&dice, 8) || !mutate_shader(&input, CAPACITY, donor, &dice))
            mutate_bytes(&input, CAPACITY, donor, &dice);
    } while (one_in(&dice, 2));
    if (path)
        save(path, &input);

    /* A block of just this size lets a sanitizer see any read past the end. */
    exact = malloc(input.size ? input.size : 1);
    if (!exact)
        abort();
    snprintf(crash_note, sizeof(crash_note), "Failed at seed %" PRIu64 ".\n", seed);
    LLVMFuzzerTestOneInput(memcpy(exact, buffer, input.size), input.size);
    free(exact);
}

int main(int argc, char **argv)
{
    bool has_arguments = argc == 4 || argc == 5;
    uint64_t first = has_arguments ? strtoull(argv[2], NULL, 10) : 0;
    uint64_t count = has_arguments ? strtoull(argv[3], NULL, 10) : 0;
    bool takes_listings = count && !strcmp(argv[1], "listings");
    bool takes_root_signatures = count && !strcmp(argv[1], "root-signatures");
    struct corpus corpus;
    size_t file_count;

    if (!count || !(takes_listings || takes_root_signatures || !strcmp(argv[1], "shaders"))) {
        fputs("usage: mutation_TARGET shaders|listings|root-signatures FIRST_SEED COUNT [FILE]\n",
                stderr);
        return 2;
    }
    corpus = corpus_load(takes_listings ? ".asm" : ".dxbc");
    file_count = select_files(&corpus, takes_root_signatures);
    signal(SIGABRT, report_crash);
    signal(SIGSEGV, report_crash);
    for (uint64_t i = 0; file_count && i < count; i++)
        run_seed(corpus.files, file_count, first + i, argv[4]);
    corpus_free(&corpus);
    if (!file_count)
        fprintf(stderr, "the corpus has no %s\n", argv[1]);
    return file_count ? EXIT_SUCCESS : EXIT_FAILURE;
}
