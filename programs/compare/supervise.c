#define _DEFAULT_SOURCE
#include "supervise.h"

#include <ctype.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "judge.h"

/* Shared between the two processes. */
struct progress {
    size_t next;
    bool is_judging;
    struct report report;
    unsigned counts[VERDICT_COUNT];
};

static const char *const verdict_names[VERDICT_COUNT] = {
        "same", "empty", "not deterministic", "different", "skipped", "failed"};

/* A library's or a layer's message may have several lines. */
static void print_on_one_line(const char *text)
{
    for (; *text; text++) {
        if (!iscntrl((unsigned char)*text))
            putchar(*text);
        else if (text[1])
            putchar(' ');
    }
}

static void finish_shader(struct progress *progress, char *const *paths)
{
    print_on_one_line(paths[progress->next++]);
    printf(": %s: ", verdict_names[progress->report.verdict]);
    print_on_one_line(progress->report.details);
    putchar('\n');
    progress->counts[progress->report.verdict]++;
    progress->is_judging = false;
}

static bool open_device(struct gpu *gpu, const struct settings *settings)
{
    if (gpu_open(gpu, settings->device, settings->validate)) {
        uint64_t switches = settings->switches & gpu->missing_switches;
        uint64_t features = settings->granted_features & ~gpu->granted_features
                & (DXLIFT_GRANTABLE_FEATURES | gpu->missing_features);

        if (features)
            gpu_lack(gpu, "%s", dxlift_feature_name(features & (0 - features)));
        if (switches)
            gpu_lack(gpu, "%s", dxlift_switch_name(switches & (0 - switches)));
        if (settings->validate && !gpu->validating)
            gpu_fail(gpu, "the Vulkan validation layer is not installed");
    }
    if (!gpu_ok(gpu))
        fprintf(stderr, "dxlift-compare: %s\n", gpu->error);
    return gpu_ok(gpu);
}

/* It stops early, with success, if the device is lost. */
static int work(const struct settings *settings, char *const *paths, size_t count,
        struct progress *progress)
{
    struct gpu gpu;
    bool opened, usable;

    (void)signal(SIGALRM, SIG_DFL);
    usable = opened = open_device(&gpu, settings);
    if (opened && !progress->next)
        printf("On %s\n", gpu.properties.deviceName);
    while (usable && progress->next < count) {
        progress->is_judging = true;
        judge_shader(&gpu, settings, paths[progress->next], &progress->report);
        usable = vkDeviceWaitIdle(gpu.device) == VK_SUCCESS;
        gpu_reset(&gpu);
        alarm(0);
        finish_shader(progress, paths);
    }
    gpu_close(&gpu);
    return opened ? EXIT_SUCCESS : EXIT_USAGE;
}

static void report_death(struct report *report, int status, unsigned timeout)
{
    report->verdict = VERDICT_FAILED;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        snprintf(report->details, sizeof(report->details), "%s: no result after %u s", report->step,
                timeout);
    else if (WIFSIGNALED(status))
        snprintf(report->details, sizeof(report->details), "%s: the process crashed: %s",
                report->step, strsignal(WTERMSIG(status)));
    else
        snprintf(report->details, sizeof(report->details), "%s: the process ended with status %d",
                report->step, WEXITSTATUS(status));
}

/* Returns an exit status for the whole run if it cannot go on, and otherwise 0. */
static int run_worker(const struct settings *settings, char *const *paths, size_t count,
        struct progress *progress)
{
    size_t first = progress->next;
    pid_t worker = fork();
    int status = 0;

    if (!worker)
        exit(work(settings, paths, count, progress));
    if (worker < 0 || waitpid(worker, &status, 0) < 0) {
        perror("dxlift-compare: cannot run a worker process");
        return EXIT_FAILURE;
    }
    if (progress->is_judging) {
        report_death(&progress->report, status, settings->timeout);
        finish_shader(progress, paths);
        return EXIT_SUCCESS;
    }
    if (!status || (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_USAGE))
        return WEXITSTATUS(status);
    strcpy(progress->report.step, "opening or closing the device");
    report_death(&progress->report, status, settings->timeout);
    fprintf(stderr, "dxlift-compare: %s\n", progress->report.details);
    /* A driver may not survive closing a lost device, which is no reason to drop the rest. */
    return progress->next > first && progress->next < count ? EXIT_SUCCESS : EXIT_FAILURE;
}

int judge_all(const struct settings *settings, char *const *paths, size_t count)
{
    struct progress *progress = mmap(
            NULL, sizeof(*progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int status = EXIT_SUCCESS;

    if (progress == MAP_FAILED) {
        perror("dxlift-compare: cannot share memory");
        return EXIT_FAILURE;
    }
    /* So that a crash loses no line, and no process inherits another's. */
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    while (!status && progress->next < count)
        status = run_worker(settings, paths, count, progress);
    for (enum verdict v = 0; v < VERDICT_COUNT && progress->next; v++)
        printf("%u %s%s", progress->counts[v], verdict_names[v],
                v + 1 < VERDICT_COUNT ? ", " : "\n");
    if (!status && (progress->counts[VERDICT_DIFFERENT] || progress->counts[VERDICT_FAILED]))
        status = EXIT_FAILURE;
    (void)munmap(progress, sizeof(*progress));
    return status;
}
