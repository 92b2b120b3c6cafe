/* At ten times the size, no cost of a translation may grow more than twelve times.
 *
 *   linear bytes                              peak memory and output
 *   linear instructions VALGRIND TRANSLATOR   CPU instructions, as Callgrind counts them */
#define _POSIX_C_SOURCE 200809L
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "callgrind.h"
#include "shapes.h"
#include "support/validate.h"
#include "tracker.h"

enum {
    SCALE = 10,
    MAX_GROWTH = 12,
    MAX_SHAPES = 48,
    NAME_SIZE = 32,
};

struct tally {
    unsigned passed;
    unsigned failed;
};

static void check_growth(
        struct tally *tally, const struct shape *shape, const char *cost, const uint64_t amounts[2])
{
    bool linear = amounts[0] && amounts[1] > amounts[0] && amounts[1] <= MAX_GROWTH * amounts[0];

    printf("%-4s %-30s %-12s %10" PRIu64 " %11" PRIu64 " %6.2f\n", linear ? "ok" : "FAIL",
            shape->name, cost, amounts[0], amounts[1], (double)amounts[1] / (double)amounts[0]);
    *(linear ? &tally->passed : &tally->failed) += 1;
}

static struct dxlift_text_result assemble_at(const struct shape *shape, bool large)
{
    return assemble_shape(shape->write, large ? SCALE * shape->size : shape->size);
}

/* The validator's own cost is far from linear, so it sees the smaller module only. */
static void check_bytes(struct tally *tally, const struct shape *shape)
{
    uint64_t peaks[2] = {0}, outputs[2] = {0};

    for (int large = 0; large < 2; large++) {
        struct dxlift_text_result container = assemble_at(shape, large);
        struct tracker tracker = {0};
        struct dxlift_options options = tracked_options(&tracker);
        struct validation validation;
        struct dxlift_module module;

        options.switches = ANALYSIS_SWITCHES;
        if (dxlift_translate(container.data, container.size, &options, &module) != DXLIFT_OK) {
            printf("%s: %s\n", shape->name, module.message);
        } else if (!large
                && !validate_spirv(module.code, module.size, options.target, &validation)) {
            printf("%s: %s\n", shape->name, validation.message);
        } else {
            peaks[large] = tracker.peak;
            outputs[large] = module.size;
        }
        dxlift_module_free(&module);
        dxlift_text_free(&container);
    }
    check_growth(tally, shape, "peak memory", peaks);
    check_growth(tally, shape, "output", outputs);
}

static bool write_container(const char *name, const struct shape *shape, bool large)
{
    struct dxlift_text_result container = assemble_at(shape, large);
    FILE *file = fopen(name, "wb");
    bool written = file && fwrite(container.data, 1, container.size, file) == container.size;

    dxlift_text_free(&container);
    return file && !fclose(file) && written;
}

/* Works in the current folder. */
static void count_instructions(struct tally *tally, char *valgrind, char *translator)
{
    enum {
        FIRST_FILE = 7
    };
    char *arguments[FIRST_FILE + 2 * MAX_SHAPES + 1] = {valgrind, "--quiet", "--tool=callgrind",
            "--callgrind-out-file=counts", "--zero-before=dxlift_translate",
            "--dump-after=dxlift_translate", translator};
    char names[2 * MAX_SHAPES][NAME_SIZE];
    unsigned files = 0;
    bool written = true;

    for (; shapes[files / 2].name; files++) {
        if (files == 2 * MAX_SHAPES)
            abort();
        snprintf(names[files], NAME_SIZE, "%u.dxbc", files);
        arguments[FIRST_FILE + files] = names[files];
        written = written && write_container(names[files], &shapes[files / 2], files % 2);
    }
    if (!written || !run_to_success(arguments)) {
        puts("FAIL the shapes could not be written, or not all be translated under Callgrind");
        tally->failed++;
    }
    for (unsigned i = 0; i < files; i += 2) {
        check_growth(tally, &shapes[i / 2], "instructions",
                (const uint64_t[]){take_count(i), take_count(i + 1)});
        unlink(names[i]);
        unlink(names[i + 1]);
    }
}

static bool check_instructions(struct tally *tally, char *valgrind, char *translator)
{
    char folder[] = "linear-XXXXXX";

    if (!enter_callgrind_folder(valgrind, folder))
        return false;
    count_instructions(tally, valgrind, translator);
    return leave_callgrind_folder(folder);
}

int main(int argc, char **argv)
{
    struct tally tally = {0};

    if (argc == 2 && !strcmp(argv[1], "bytes")) {
        for (const struct shape *shape = shapes; shape->name; shape++)
            check_bytes(&tally, shape);
    } else if (argc != 4 || strcmp(argv[1], "instructions")) {
        fputs("usage: linear bytes | linear instructions /PATH/valgrind /PATH/translate_files\n",
                stderr);
        return 2;
    } else if (!check_instructions(&tally, argv[2], argv[3])) {
        perror("the folder for Callgrind's files");
        tally.failed++;
    }
    printf("%u passed, %u failed\n", tally.passed, tally.failed);
    return tally.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
