#include "adapter/report.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "adapter/system.h"

#define PATH_SIZE 4096
#define LINE_SIZE (2 * DXLIFT_MESSAGE_SIZE)

/* Copies, since the program may change its environment. Empty means off. */
struct settings {
    char stats[PATH_SIZE];
    char log[PATH_SIZE];
    char dump[PATH_SIZE];
    char fallback[PATH_SIZE];
};

static const char *const outcome_names[OUTCOME_COUNT] = {
        [OUTCOME_SERVED] = "served",
        [OUTCOME_FAILED] = "failed",
        [OUTCOME_FOREIGN] = "forwarded",
        [OUTCOME_FORWARDED] = "forwarded",
};

static _Atomic(const struct adapter_names *) adapter;
static struct settings settings;
static atomic_ulong counts[MAX_ENTRY_POINTS][OUTCOME_COUNT];

static const char *library_name(void)
{
    return atomic_load(&adapter)->library;
}

static void read_variable(const char *ending, char value[PATH_SIZE])
{
    char name[64];
    const char *text;

    (void)snprintf(name, sizeof(name), "%s%s", atomic_load(&adapter)->variables, ending);
    text = getenv(name);
    if (!text || !strcmp(text, "0"))
        return;
    if (strlen(text) < PATH_SIZE)
        memcpy(value, text, strlen(text) + 1);
    else
        (void)fprintf(stderr, "%s: %s is too long\n", library_name(), name);
}

/* A child process reports its own calls only. */
static void reset_counts(void)
{
    for (unsigned entry = 0; entry < MAX_ENTRY_POINTS; entry++) {
        for (unsigned outcome = 0; outcome < OUTCOME_COUNT; outcome++)
            counts[entry][outcome] = 0;
    }
}

static void read_settings(void)
{
    read_variable("STATS", settings.stats);
    read_variable("LOG", settings.log);
    read_variable("DUMP", settings.dump);
    read_variable("FALLBACK", settings.fallback);
    if (*settings.stats)
        run_after_fork(reset_counts);
}

void report_start(const struct adapter_names *names)
{
    if (!atomic_load(&adapter))
        atomic_store(&adapter, names);
    run_once(read_settings);
}

bool fallback_is_allowed(void)
{
    return !strcmp(settings.fallback, "1");
}

bool report_shows_names(void)
{
    return *settings.log || *settings.dump;
}

static void warn_unwritten(const char *path)
{
    (void)fprintf(stderr, "%s: cannot write %s: %s\n", library_name(), path, strerror(errno));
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

uint64_t report_hash(const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint64_t hash = UINT64_C(0xcbf29ce484222325);

    for (size_t i = 0; bytes && i < size; i++)
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static void dump(uint64_t name, const char *ending, const void *data, size_t size)
{
    char path[PATH_SIZE + 64];

    (void)snprintf(path, sizeof(path), "%s/%016" PRIx64 "%s", settings.dump, name, ending);
    if (make_folder(settings.dump))
        write_file(path, "wb", data, size);
    else
        warn_unwritten(settings.dump);
}

void report_source(uint64_t name, const void *data, size_t size)
{
    if (*settings.dump && data)
        dump(name, ".dxbc", data, size);
}

/* One shader gives a module for each set of bindings and state that it is used with. */
void report_module(uint64_t name, const void *data, size_t size)
{
    char ending[32];

    if (!*settings.dump || !data)
        return;
    (void)snprintf(ending, sizeof(ending), "-%016" PRIx64 ".spv", report_hash(data, size));
    dump(name, ending, data, size);
}

void report_verdict(unsigned entry, const struct verdict *verdict, const uint64_t *name)
{
    char shader[32] = "", line[LINE_SIZE];

    if (*settings.stats)
        counts[entry][verdict->outcome]++;
    if (!*settings.log)
        return;
    if (name)
        (void)snprintf(shader, sizeof(shader), " %016" PRIx64, *name);
    (void)snprintf(line, sizeof(line), "%s: %s %s%s%s%s\n", library_name(),
            atomic_load(&adapter)->entry_points[entry], outcome_names[verdict->outcome], shader,
            *verdict->reason ? ": " : "", verdict->reason);
    print_line(settings.log, line);
}

/* A process that made no calls, such as the shell around the program, prints nothing. */
__attribute__((destructor)) static void print_counts(void)
{
    for (unsigned entry = 0; entry < MAX_ENTRY_POINTS; entry++) {
        unsigned long served = counts[entry][OUTCOME_SERVED];
        unsigned long failed = counts[entry][OUTCOME_FAILED];
        unsigned long dxbc = counts[entry][OUTCOME_FORWARDED];
        unsigned long forwarded = dxbc + counts[entry][OUTCOME_FOREIGN];
        char line[LINE_SIZE];

        if (!served && !failed && !forwarded)
            continue;
        (void)snprintf(line, sizeof(line),
                "%s: %s: %lu served, %lu forwarded (%lu DXBC for Vulkan), %lu failed\n",
                library_name(), atomic_load(&adapter)->entry_points[entry], served, forwarded, dxbc,
                failed);
        print_line(settings.stats, line);
    }
}
