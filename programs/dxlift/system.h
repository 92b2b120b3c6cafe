/* What the program needs from the operating system. Paths are UTF-8 on Windows. A function that
 * fails leaves the reason in errno. */
#ifndef DXLIFT_PROGRAM_SYSTEM_H
#define DXLIFT_PROGRAM_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum file_kind {
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_SPECIAL, /* A device, a pipe or a socket. */
};

/* Two paths that lead to one file give the same `volume` and `number`. */
struct file_identity {
    enum file_kind kind;
    uint64_t volume;
    uint64_t number;
};

static inline bool same_file(const struct file_identity *a, const struct file_identity *b)
{
    return a->volume == b->volume && a->number == b->number;
}

/* The system's own entry point prepares the process, and then calls this. */
int run_program(int count, char **arguments);

/* Follows symbolic links. */
bool system_identify(const char *path, struct file_identity *identity);
bool system_identify_input(struct file_identity *identity);
/* Whether the path's last part is a symbolic link or a junction. */
bool system_is_link(const char *path);

FILE *system_open_for_reading(const char *path);

/* Visits each entry but "." and "..", in no particular order. */
bool system_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user);
bool system_make_folder(const char *path);

/* A regular file is replaced whole or not at all, and a link to it stays a link. Anything else is
 * written in place. Threads may call this at once. */
bool system_write_file(const char *path, const void *data, size_t size);

bool system_is_separator(char c);
/* As strcmp(), but 0 for any two paths that differ only in what the system ignores. */
int system_compare_paths(const char *a, const char *b);

bool system_errors_go_to_terminal(void);
unsigned system_processor_count(void);

struct task {
    void (*run)(void *user);
    void *user;
};

enum {
    MAX_THREADS = 64
};

/* Runs the task on up to `count` threads, this one included, and waits for them all. */
void system_run_in_parallel(struct task task, unsigned count);

/* The one lock of the program. */
void system_lock(void);
void system_unlock(void);

#endif
