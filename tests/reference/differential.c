/* Runs random programs in the interpreter and on a device; see docs/differential-testing.md. */
#define _POSIX_C_SOURCE 200809L
#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "compare.h"

enum {
    EXIT_USAGE = 2,
    HANG_SECONDS = 240, /* A wrong phi can make a loop endless, and a dispatch cannot be stopped. */
};

struct settings {
    uint64_t seed;
    uint64_t count;
    uint64_t max_failures;
    const char *device;
    bool print;
};

struct fault {
    struct trial trial;
    struct comparison comparison;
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

static bool parse_number(const char *text, uint64_t *number)
{
    char *end;

    errno = 0;
    *number = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !*end && !errno;
}

static bool parse_value(struct settings *settings, const char *option, const char *value)
{
    if (!strcmp(option, "--seed"))
        return parse_number(value, &settings->seed);
    if (!strcmp(option, "--count"))
        return parse_number(value, &settings->count) && settings->count;
    if (!strcmp(option, "--max-failures"))
        return parse_number(value, &settings->max_failures) && settings->max_failures;
    settings->device = value;
    return !strcmp(option, "--device");
}

static bool parse_arguments(struct settings *settings, char **arguments)
{
    for (; *arguments; arguments++) {
        if (!strcmp(*arguments, "--print"))
            settings->print = true;
        else if (arguments[1] && parse_value(settings, arguments[0], arguments[1]))
            arguments++;
        else
            return false;
    }
    return true;
}

static enum dxlift_target target_of(uint64_t seed)
{
    return (enum dxlift_target)(DXLIFT_TARGET_VULKAN_1_0 + seed % 4);
}

static uint64_t switches_of(uint64_t seed)
{
    /* The target has a period of 4, so these have one of 5. */
    static const uint64_t choices[] = {0, 0,
            DXLIFT_SWITCH_INSERT_BARRIERS | DXLIFT_SWITCH_INSERT_UAV_BARRIERS,
            DXLIFT_SWITCH_INSERT_UAV_BARRIERS | DXLIFT_SWITCH_WIDEN_BARRIERS
                    | DXLIFT_SWITCH_NO_UNROLL,
            DXLIFT_SWITCH_NO_OPTIMIZE | DXLIFT_SWITCH_EXPLICIT_NAN | DXLIFT_SWITCH_REPAIR_UTOF};

    return choices[seed % 5];
}

static uint64_t features_of(uint64_t seed)
{
    return seed % 3 ? 0
                    : DXLIFT_FEATURE_MEMORY_MODEL | DXLIFT_FEATURE_HALF_CONVERSION
                    | DXLIFT_FEATURE_ROBUST_BUFFER;
}

static void print_bits(const char *command, uint64_t bits, const char *(*name_of)(uint64_t bit))
{
    for (; bits; bits &= bits - 1)
        printf("%s %s\n", command, name_of(bits & (0 - bits)));
}

static void print_case(const struct sample *sample, uint64_t seed, const struct trial *trial)
{
    printf("[seed %" PRIu64 "]\ntarget vulkan1.%d\n", seed,
            (int)trial->target - DXLIFT_TARGET_VULKAN_1_0);
    print_bits("switch", trial->switches | (trial->variables ? DXLIFT_SWITCH_VARIABLES : 0),
            dxlift_switch_name);
    print_bits("with", trial->granted_features, dxlift_feature_name);
    sample_print_test(sample, stdout);
    putchar('\n');
}

static bool fails_alike(const struct sample *sample, void *context)
{
    struct fault *fault = context;
    struct comparison comparison = compare(&fault->trial, sample);

    if (comparison.verdict != fault->comparison.verdict)
        return false;
    fault->comparison = comparison;
    return true;
}

static void report(struct sample *sample, uint64_t seed, struct fault *fault)
{
    struct trial other = fault->trial;

    sample_shrink(sample, fails_alike, fault);
    other.variables = !other.variables;
    printf("# In %s form, %s. The other form %s.\n", fault->trial.variables ? "variable" : "SSA",
            fault->comparison.reason,
            compare(&other, sample).verdict == VERDICT_SAME ? "passes" : "fails too");
    print_case(sample, seed, &fault->trial);
}

static bool check_seed(struct gpu *gpu, struct sample *sample, uint64_t seed)
{
    snprintf(crash_note, sizeof(crash_note), "# Crashed or hung at seed %" PRIu64 ".\n", seed);
    alarm(HANG_SECONDS);
    sample_generate(sample, seed);
    for (int variables = 0; variables < 2; variables++) {
        struct fault fault = {.trial = {gpu, target_of(seed), switches_of(seed),
                                      features_of(seed) & gpu->granted_features, variables}};

        fault.comparison = compare(&fault.trial, sample);
        if (fault.comparison.verdict != VERDICT_SAME) {
            report(sample, seed, &fault);
            return false;
        }
    }
    return true;
}

static int check_seeds(const struct settings *settings, struct sample *sample)
{
    uint64_t done = 0, failed = 0;
    struct gpu gpu;

    if (!gpu_open(&gpu, settings->device, false)) {
        fprintf(stderr, "differential: %s\n", gpu.error);
        gpu_close(&gpu);
        return EXIT_USAGE;
    }
    printf("# %s\n", gpu.properties.deviceName);
    signal(SIGSEGV, report_crash);
    signal(SIGABRT, report_crash);
    signal(SIGALRM, report_crash);
    for (; done < settings->count && failed < settings->max_failures; done++)
        failed += !check_seed(&gpu, sample, settings->seed + done);
    gpu_close(&gpu);
    printf("%" PRIu64 " passed, %" PRIu64 " failed\n", done - failed, failed);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    struct settings settings = {.seed = 1, .count = 100, .max_failures = 3};
    static struct sample sample;

    if (argc < 1 || !parse_arguments(&settings, argv + 1)) {
        fputs("usage: differential [--seed N] [--count N] [--max-failures N] [--device NUMBER|TEXT]"
              " [--print]\n",
                stderr);
        return EXIT_USAGE;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (!settings.print)
        return check_seeds(&settings, &sample);
    for (uint64_t i = 0; i < settings.count; i++) {
        uint64_t seed = settings.seed + i;

        sample_generate(&sample, seed);
        print_case(&sample, seed,
                &(struct trial){.target = target_of(seed), .switches = switches_of(seed)});
    }
    return ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
