#define _POSIX_C_SOURCE 200809L
#include "callgrind.h"

#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "skip.h"
#include "support/file.h"

bool enter_callgrind_folder(const char *valgrind, char *folder)
{
    skip_if(IS_SANITIZED, "Valgrind cannot run a program that has a sanitizer");
    if (access(valgrind, X_OK))
        skip_outside_ci("Valgrind is not installed");
    return mkdtemp(folder) && !chdir(folder);
}

bool leave_callgrind_folder(const char *folder)
{
    unlink("counts");
    return !chdir("..") && !rmdir(folder);
}

bool run_to_success(char *const *arguments)
{
    /* Callgrind counts each byte of a `rep movsb`, which glibc uses for large sizes only. */
    char *const environment[] = {"GLIBC_TUNABLES=glibc.cpu.x86_rep_movsb_threshold=0x7fffffff"
                                 ":glibc.cpu.x86_rep_stosb_threshold=0x7fffffff",
            "LD_BIND_NOW=1", NULL};
    pid_t child;
    int status;

    return !posix_spawn(&child, arguments[0], NULL, NULL, arguments, environment)
            && waitpid(child, &status, 0) == child && WIFEXITED(status) && !WEXITSTATUS(status);
}

uint64_t take_count(unsigned call)
{
    static const char key[] = "\ntotals: ";
    char name[32];
    struct bytes dump;
    const char *line;
    uint64_t count;

    snprintf(name, sizeof(name), "counts.%u", call + 1);
    if (!read_file(name, &dump))
        return 0;
    line = strstr((const char *)dump.data, key);
    count = line ? strtoull(line + strlen(key), NULL, 10) : 0;
    free(dump.data);
    unlink(name);
    return count;
}
