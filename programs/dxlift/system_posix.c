#define _POSIX_C_SOURCE 200809L
#include "system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "paths.h"

enum {
    MAX_LINK_DEPTH = 40,
    MAX_LINK_SIZE = 4096,
};

/* An interrupt waits until no temporary file exists, so that none is left behind. */
static atomic_int temporary_files;
static atomic_int pending_signal;

static void die_if_due(void)
{
    if (pending_signal && !temporary_files) {
        (void)signal(pending_signal, SIG_DFL);
        (void)raise(pending_signal);
    }
}

static void on_interrupt(int number)
{
    pending_signal = number;
    die_if_due();
}

int main(int argc, char **argv)
{
    static const int interrupts[] = {SIGHUP, SIGINT, SIGTERM};
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART}, inherited;

    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < sizeof(interrupts) / sizeof(*interrupts); i++) {
        if (!sigaction(interrupts[i], NULL, &inherited) && inherited.sa_handler != SIG_IGN)
            sigaction(interrupts[i], &action, NULL);
    }
    /* A file size limit then fails the write, which can be cleaned up. */
    (void)signal(SIGXFSZ, SIG_IGN);
    return run_program(argc, argv);
}

static bool identify(int result, const struct stat *status, struct file_identity *identity)
{
    if (result)
        return false;
    *identity = (struct file_identity){FILE_SPECIAL, status->st_dev, status->st_ino};
    if (S_ISREG(status->st_mode))
        identity->kind = FILE_REGULAR;
    else if (S_ISDIR(status->st_mode))
        identity->kind = FILE_FOLDER;
    return true;
}

bool system_identify(const char *path, struct file_identity *identity)
{
    struct stat status;

    return identify(stat(path, &status), &status, identity);
}

bool system_identify_input(struct file_identity *identity)
{
    struct stat status;

    return identify(fstat(STDIN_FILENO, &status), &status, identity);
}

bool system_is_link(const char *path)
{
    struct stat status;

    return !lstat(path, &status) && S_ISLNK(status.st_mode);
}

FILE *system_open_for_reading(const char *path)
{
    return fopen(path, "rb");
}

bool system_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user)
{
    DIR *folder = opendir(path);
    const struct dirent *entry;
    int error;

    if (!folder)
        return false;
    for (errno = 0; (entry = readdir(folder)); errno = 0) {
        if (strcmp(entry->d_name, ".") && strcmp(entry->d_name, ".."))
            visit(user, entry->d_name);
    }
    error = errno;
    closedir(folder);
    errno = error;
    return !error;
}

bool system_make_folder(const char *path)
{
    return !mkdir(path, 0777);
}

/* Takes the result of open(), and returns an errno value or 0. */
static int write_and_close(int file, const char *data, size_t size)
{
    int error = 0;

    if (file < 0)
        return errno;
    while (size && !error) {
        ssize_t written = write(file, data, size);

        if (written >= 0) {
            data += written;
            size -= (size_t)written;
        } else if (errno != EINTR) {
            error = errno;
        }
    }
    if (close(file) && !error)
        error = errno;
    return error;
}

/* `older` describes the file that is replaced, or is NULL. */
static int replace_file(const char *path, const struct stat *older, const void *data, size_t size)
{
    static atomic_uint serial;
    char *temporary = NULL;
    int error = EEXIST;

    temporary_files++;
    while (error == EEXIST && !pending_signal) {
        int file;

        free(temporary);
        temporary = temporary_path_beside(path, (unsigned long)getpid(), serial++);
        file = open(temporary, O_WRONLY | O_CREAT | O_EXCL, 0666);
        /* Some file systems have no modes, which is no reason to fail. */
        if (file >= 0 && older)
            (void)fchmod(file, older->st_mode & 0777);
        error = write_and_close(file, data, size);
        if (!error && rename(temporary, path))
            error = errno;
        if (error && file >= 0)
            unlink(temporary);
    }
    free(temporary);
    temporary_files--;
    die_if_due();
    return error && pending_signal ? EINTR : error;
}

/* The number in a path such as /dev/fd/3, or -1. Such a file must be written through the open
 * descriptor: its holder would not see a new file of the same name. */
static int descriptor_named_by(const char *path)
{
    static const char *const prefixes[] = {"/dev/fd/", "/proc/self/fd/"};

    for (size_t i = 0; i < sizeof(prefixes) / sizeof(*prefixes); i++) {
        size_t length = strlen(prefixes[i]);
        char *end;
        unsigned long number;

        if (strncmp(path, prefixes[i], length))
            continue;
        number = strtoul(path + length, &end, 10);
        if (end != path + length && !*end && number <= INT16_MAX)
            return (int)number;
    }
    return -1;
}

static int write_through_links(const char *path, int depth, const void *data, size_t size)
{
    int descriptor = descriptor_named_by(path);
    char link[MAX_LINK_SIZE] = "";
    struct stat status;
    char *target;
    int error;

    if (descriptor >= 0)
        return write_and_close(dup(descriptor), data, size);
    /* A socket cannot be opened, but its links may lead to a descriptor. */
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISSOCK(status.st_mode))
        return write_and_close(open(path, O_WRONLY), data, size);
    if (lstat(path, &status))
        return errno == ENOENT ? replace_file(path, NULL, data, size) : errno;
    if (S_ISREG(status.st_mode))
        return access(path, W_OK) ? errno : replace_file(path, &status, data, size);
    if (depth == MAX_LINK_DEPTH)
        return ELOOP;
    if (readlink(path, link, sizeof(link) - 1) < 0)
        return errno;

    target = format_text("%.*s%s", link[0] == '/' ? 0 : (int)(base_name(path) - path), path, link);
    error = write_through_links(target, depth + 1, data, size);
    free(target);
    return error;
}

bool system_write_file(const char *path, const void *data, size_t size)
{
    errno = write_through_links(path, 0, data, size);
    return !errno;
}

bool system_is_separator(char c)
{
    return c == '/';
}

int system_compare_paths(const char *a, const char *b)
{
    return strcmp(a, b);
}

bool system_errors_go_to_terminal(void)
{
    return isatty(STDERR_FILENO);
}

unsigned system_processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);

    return count > 1 ? (unsigned)count : 1;
}

static void *run_task(void *task)
{
    ((struct task *)task)->run(((struct task *)task)->user);
    return NULL;
}

void system_run_in_parallel(struct task task, unsigned count)
{
    pthread_t threads[MAX_THREADS];
    unsigned started = 0;

    while (started + 1 < count && started + 1 < MAX_THREADS
            && !pthread_create(&threads[started], NULL, run_task, &task))
        started++;
    task.run(task.user);
    while (started)
        pthread_join(threads[--started], NULL);
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void system_lock(void)
{
    pthread_mutex_lock(&lock);
}

void system_unlock(void)
{
    pthread_mutex_unlock(&lock);
}
