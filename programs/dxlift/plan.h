/* Which files `compile` reads and writes. All are known before the first is written, so that no
 * output can land on an input or on another output. */
#ifndef DXLIFT_PROGRAM_PLAN_H
#define DXLIFT_PROGRAM_PLAN_H

#include "command.h"
#include "system.h"

struct job {
    char *input;
    char *output;
    struct file_identity identity; /* Of the input. */
    bool from_folder;

    bool finished;
    bool skipped;       /* It is no shader, or another job does the same. */
    enum status status; /* Planning sets it for a job that cannot run. */
    char *complaint;    /* "FILE: PROBLEM", or NULL. */
    uint64_t warnings;  /* enum dxlift_warning */
};

struct plan {
    struct job *jobs;
    size_t count;
    size_t capacity;
    size_t other_files; /* In folders: what is no shader, and second names of a folder. */
};

void plan_jobs(struct plan *plan, const struct settings *settings);
void plan_free(struct plan *plan);

void job_fail(struct job *job, enum status status, const char *subject, const char *problem);

#endif
