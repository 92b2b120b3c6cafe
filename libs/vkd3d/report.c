#define _POSIX_C_SOURCE 200809L
#include "report.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define PREFIX "dxlift-vkd3d: "
#define LINE_SIZE (2 * DXLIFT_MESSAGE_SIZE)

/* Copies, since the program may change its environment. Empty means off. */
struct settings {
    char stats[PATH_MAX];
    char log[PATH_MAX];
    char dump[PATH_MAX];
    char fallback[PATH_MAX];
};

static const char *const entry_names[ENTRY_COUNT] = {"compile", "scan"};
static const char *const outcome_names[OUTCOME_COUNT] = {
        [OUTCOME_SERVED] = "served",
        [OUTCOME_FAILED] = "failed",
        [OUTCOME_FOREIGN] = "forwarded",
        [OUTCOME_FORWARDED] = "forwarded",
};

static pthread_once_t settings_once = PTHREAD_ONCE_INIT;
static struct settings current_settings;
static atomic_ulong counts[ENTRY_COUNT][OUTCOME_COUNT];

static void read_variable(const char *name, char value[PATH_MAX])
{
    const char *text = getenv(name);

    if (!text || !strcmp(text, "0"))
        return;
    if (strlen(text) < PATH_MAX)
        memcpy(value, text, strlen(text) + 1);
    else
        (void)fprintf(stderr, PREFIX "%s is too long\n", name);
}

/* A child process reports its own calls only. */
static void reset_counts(void)
{
    for (unsigned entry = 0; entry < ENTRY_COUNT; entry++) {
        for (unsigned outcome = 0; outcome < OUTCOME_COUNT; outcome++)
            counts[entry][outcome] = 0;
    }
}

static void read_settings(void)
{
    read_variable("DXLIFT_VKD3D_STATS", current_settings.stats);
    read_variable("DXLIFT_VKD3D_LOG", current_settings.log);
    read_variable("DXLIFT_VKD3D_DUMP", current_settings.dump);
    read_variable("DXLIFT_VKD3D_FALLBACK", current_settings.fallback);
    if (*current_settings.stats)
        (void)pthread_atfork(NULL, NULL, reset_counts);
}

static const struct settings *settings(void)
{
    (void)pthread_once(&settings_once, read_settings);
    return &current_settings;
}

bool fallback_is_allowed(void)
{
    return !strcmp(settings()->fallback, "1");
}

static void warn_unwritten(const char *path)
{
    (void)fprintf(stderr, PREFIX "cannot write %s: %s\n", path, strerror(errno));
}

/* No file stays open, as the program may fork or close descriptors at any time. */
static void write_file(const char *path, const char *mode, const void *data, size_t size)
{
    FILE *file = fopen(path, mode);
    bool written = file && fwrite(data, 1, size, file) == size;

    if (!file || fclose(file) || !written)
        warn_unwritten(path);
}

/* `destination` is "1" for standard error, or a file to append to. A line is written in one piece,
 * so that threads and processes can share the file. */
static void print_line(const char *destination, const char *line)
{
    if (!strcmp(destination, "1"))
        (void)fputs(line, stderr);
    else
        write_file(destination, "a", line, strlen(line));
}

/* 64-bit FNV-1a. The container's own checksum will not do, as it may be the fault. */
static uint64_t hash_of(const struct abi_code *code)
{
    const uint8_t *bytes = code->data;
    uint64_t hash = UINT64_C(0xcbf29ce484222325);

    for (size_t i = 0; bytes && i < code->size; i++)
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static void dump(const struct call *call, const char *ending, const struct abi_code *content)
{
    const char *folder = settings()->dump;
    char path[PATH_MAX + 64];

    (void)snprintf(path, sizeof(path), "%.*s/%016" PRIx64 "%s", PATH_MAX, folder,
            hash_of(&call->request->source), ending);
    if (mkdir(folder, 0777) && errno != EEXIST)
        warn_unwritten(folder);
    else
        write_file(path, "wb", content->data, content->size);
}

void report_source(const struct call *call)
{
    if (*settings()->dump && call->request->source.data)
        dump(call, ".dxbc", &call->request->source);
}

/* One shader gives a module for each set of bindings and state that it is used with. */
static void dump_module(const struct call *call, const struct abi_code *code)
{
    char ending[32];

    (void)snprintf(ending, sizeof(ending), "-%016" PRIx64 ".spv", hash_of(code));
    dump(call, ending, code);
}

/* Only DXBC has a name. Other sources are not the adapter's to read: Direct3D 9 code ends with a
 * token, so its size may be SIZE_MAX. */
static void log_verdict(const struct call *call)
{
    const struct verdict *verdict = &call->verdict;
    char name[32] = "", line[LINE_SIZE];

    if (call->request && call->request->source_format == ABI_SOURCE_DXBC)
        (void)snprintf(name, sizeof(name), " %016" PRIx64, hash_of(&call->request->source));
    (void)snprintf(line, sizeof(line), PREFIX "%s %s%s%s%s\n", entry_names[call->entry],
            outcome_names[verdict->outcome], name, *verdict->reason ? ": " : "", verdict->reason);
    print_line(settings()->log, line);
}

void report_verdict(const struct call *call, const struct abi_code *code)
{
    const struct settings *wanted = settings();

    if (*wanted->stats)
        counts[call->entry][call->verdict.outcome]++;
    if (*wanted->log)
        log_verdict(call);
    if (*wanted->dump && code && code->data)
        dump_module(call, code);
}

/* A process that made no calls, such as the shell around the program, prints nothing. */
__attribute__((destructor)) static void print_counts(void)
{
    for (unsigned entry = 0; entry < ENTRY_COUNT; entry++) {
        unsigned long served = counts[entry][OUTCOME_SERVED];
        unsigned long failed = counts[entry][OUTCOME_FAILED];
        unsigned long dxbc = counts[entry][OUTCOME_FORWARDED];
        unsigned long forwarded = dxbc + counts[entry][OUTCOME_FOREIGN];
        char line[LINE_SIZE];

        if (!served && !failed && !forwarded)
            continue;
        (void)snprintf(line, sizeof(line),
                PREFIX "%s: %lu served, %lu forwarded (%lu DXBC for Vulkan), %lu failed\n",
                entry_names[entry], served, forwarded, dxbc, failed);
        print_line(settings()->stats, line);
    }
}
