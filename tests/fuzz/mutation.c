/* Runs a fuzz target without libFuzzer, on damaged copies of the files under DXLIFT_CORPUS:
 *
 *   mutation_TARGET KIND FIRST_SEED COUNT [FILE]
 *
 * KIND is shaders, listings or root-signatures; or instructions, which assembles each listing and
 * only adds to it.
 * An input follows from its seed and the corpus alone. FILE gets each one before it runs. */
#define _POSIX_C_SOURCE 200809L
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "corpus.h"
#include "dxlift_text.h"
#include "mutate.h"
#include "target.h"

enum {
    CAPACITY = 16 << 10
};

enum kind {
    KIND_SHADERS,
    KIND_ROOT_SIGNATURES,
    KIND_LISTINGS,
    KIND_INSTRUCTIONS,
    KIND_COUNT
};

struct run {
    enum kind kind;
    const struct corpus_file *files;
    size_t file_count;
    const char *saved_input; /* May be NULL. */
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

static void assemble_file(struct corpus_file *file)
{
    struct dxlift_text_result result;

    if (dxlift_assemble(file->bytes.data, file->bytes.size, NULL, &result) != DXLIFT_OK) {
        fprintf(stderr, "%s:%" PRIu32 ": %s\n", file->path, result.line, result.message);
        exit(EXIT_FAILURE);
    }
    free(file->bytes.data);
    file->bytes = (struct bytes){malloc(result.size), result.size};
    if (!file->bytes.data)
        abort();
    memcpy(file->bytes.data, result.data, result.size);
    dxlift_text_free(&result);
}

static void save(const char *path, const struct bytes *input)
{
    FILE *file = fopen(path, "wb");

    if (!file || fwrite(input->data, 1, input->size, file) != input->size || fclose(file)) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

static void run_seed(const struct run *run, uint64_t seed)
{
    static uint8_t buffer[CAPACITY];
    struct dice dice = {seed};
    const struct bytes *original = &run->files[roll_below(&dice, run->file_count)].bytes;
    const struct bytes *donor = &run->files[roll_below(&dice, run->file_count)].bytes;
    struct bytes input = {memcpy(buffer, original->data, original->size), original->size};
    uint8_t *exact;

    do {
        if (run->kind == KIND_INSTRUCTIONS)
            extend_shader(&input, CAPACITY, &dice);
        else if (one_in(&dice, 8) || !mutate_shader(&input, CAPACITY, donor, &dice))
            mutate_bytes(&input, CAPACITY, donor, &dice);
    } while (one_in(&dice, 2));
    if (run->saved_input)
        save(run->saved_input, &input);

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
    static const char *const kinds[] = {"shaders", "root-signatures", "listings", "instructions"};
    bool has_arguments = argc == 4 || argc == 5;
    uint64_t first = has_arguments ? strtoull(argv[2], NULL, 10) : 0;
    uint64_t count = has_arguments ? strtoull(argv[3], NULL, 10) : 0;
    struct run run = {.saved_input = has_arguments ? argv[4] : NULL};
    struct corpus corpus;

    while (count && run.kind < KIND_COUNT && strcmp(argv[1], kinds[run.kind]))
        run.kind++;
    if (!count || run.kind == KIND_COUNT) {
        fputs("usage: mutation_TARGET shaders|root-signatures|listings|instructions FIRST_SEED"
              " COUNT [FILE]\n",
                stderr);
        return 2;
    }
    corpus = corpus_load(run.kind >= KIND_LISTINGS ? ".asm" : ".dxbc");
    for (size_t i = 0; run.kind == KIND_INSTRUCTIONS && i < corpus.count; i++)
        assemble_file(&corpus.files[i]);
    run.files = corpus.files;
    run.file_count = select_files(&corpus, run.kind == KIND_ROOT_SIGNATURES);
    signal(SIGABRT, report_crash);
    signal(SIGSEGV, report_crash);
    for (uint64_t i = 0; run.file_count && i < count; i++)
        run_seed(&run, first + i);
    corpus_free(&corpus);
    if (!run.file_count)
        corpus_lacks(argv[1]);
    return EXIT_SUCCESS;
}
