#define _DEFAULT_SOURCE
#include "supervise.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "case.h"

/* Shared between the two processes. */
struct progress {
    size_t next; /* The case that is running, or that is to run. */
    const struct variant *running;
    unsigned counts[VERDICT_COUNT];
    bool warned;
};

static bool open_device(struct gpu *gpu, const struct settings *settings, struct progress *progress)
{
    const char *ci = getenv("CI");

    if (!gpu_open(gpu, settings->device, true)) {
        fprintf(stderr, "dxlift-runner: %s\n", gpu->error);
        return false;
    }
    if (gpu->validating)
        return true;
    if (!progress->warned)
        fprintf(stderr,
                "dxlift-runner: the Vulkan validation layer (VK_LAYER_KHRONOS_validation) is not "
                "installed, %s\n",
                ci && *ci ? "and CI needs it" : "so wrong use of Vulkan goes unnoticed");
    progress->warned = true;
    return !(ci && *ci);
}

static enum verdict run_variants(struct gpu *gpu, const struct settings *settings,
        const struct test_case *test_case, struct progress *progress)
{
    enum verdict verdict = VERDICT_PASSED;

    if (!test_case->name) {
        print_place("FAIL", test_case, test_case->line, NULL);
        printf(": %s\n", test_case->script->error);
        return VERDICT_FAILED;
    }
    for (unsigned i = 0; i < settings->variant_count && verdict == VERDICT_PASSED; i++) {
        progress->running = &settings->variants[i];
        alarm(settings->timeout);
        verdict = run_case(gpu, settings, test_case, progress->running);
    }
    progress->running = NULL;
    if (verdict == VERDICT_PASSED && settings->verbose) {
        print_place("PASS", test_case, test_case->line, NULL);
        putchar('\n');
    }
    return verdict;
}

/* It stops early, with success, if the device is lost. */
static int work(
        const struct suite *suite, const struct settings *settings, struct progress *progress)
{
    struct gpu gpu;
    bool opened, usable;

    (void)signal(SIGALRM, SIG_DFL);
    usable = opened = open_device(&gpu, settings, progress);
    for (; usable && progress->next < suite->case_count; progress->next++) {
        const struct test_case *test_case = &suite->cases[progress->next];

        if (test_case->name && settings->case_filter
                && !strstr(test_case->name, settings->case_filter))
            continue;
        progress->counts[run_variants(&gpu, settings, test_case, progress)]++;
        usable = vkDeviceWaitIdle(gpu.device) == VK_SUCCESS;
    }
    alarm(0);
    gpu_close(&gpu);
    return opened ? EXIT_SUCCESS : EXIT_USAGE;
}

static void print_death(int status, unsigned timeout)
{
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        printf("no result after %u s\n", timeout);
    else if (WIFSIGNALED(status))
        printf("the process crashed: %s\n", strsignal(WTERMSIG(status)));
    else
        printf("the process ended with status %d\n", WEXITSTATUS(status));
}

/* Returns an exit status for the whole run if it cannot go on, and otherwise 0. */
static int run_worker(
        const struct suite *suite, const struct settings *settings, struct progress *progress)
{
    pid_t worker = fork();
    int status = 0;

    if (!worker)
        exit(work(suite, settings, progress));
    if (worker < 0 || waitpid(worker, &status, 0) < 0) {
        perror("dxlift-runner: cannot run a worker process");
        return EXIT_FAILURE;
    }
    if (progress->running) {
        const struct test_case *test_case = &suite->cases[progress->next++];

        print_place("FAIL", test_case, test_case->line, progress->running);
        printf(": ");
        print_death(status, settings->timeout);
        progress->running = NULL;
        progress->counts[VERDICT_FAILED]++;
        return EXIT_SUCCESS;
    }
    if (!status || (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_USAGE))
        return WEXITSTATUS(status);
    printf("FAIL outside any case: ");
    print_death(status, settings->timeout);
    return EXIT_FAILURE;
}

int run_suite_supervised(const struct suite *suite, const struct settings *settings)
{
    struct progress *progress = mmap(
            NULL, sizeof(*progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const unsigned *counts;
    int status = EXIT_SUCCESS;

    if (progress == MAP_FAILED) {
        perror("dxlift-runner: cannot share memory");
        return EXIT_FAILURE;
    }
    /* So that a crash loses no line, and no process inherits another's. */
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    while (!status && progress->next < suite->case_count)
        status = run_worker(suite, settings, progress);

    counts = progress->counts;
    if (!status && !counts[VERDICT_PASSED] && !counts[VERDICT_FAILED] && !counts[VERDICT_SKIPPED]) {
        fputs("dxlift-runner: there is no case to run\n", stderr);
        status = EXIT_USAGE;
    }
    if (status != EXIT_USAGE)
        printf("%u passed, %u failed, %u skipped\n", counts[VERDICT_PASSED], counts[VERDICT_FAILED],
                counts[VERDICT_SKIPPED]);
    if (!status && counts[VERDICT_FAILED])
        status = EXIT_FAILURE;
    (void)munmap(progress, sizeof(*progress));
    return status;
}
