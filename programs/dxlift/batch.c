#include "batch.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "describe.h"
#include "files.h"
#include "paths.h"
#include "plan.h"

struct batch {
    struct plan plan;
    const struct dxlift_options *options;
    bool mirrors; /* Into an output folder. */
    bool shows_progress;
    bool prints_json; /* There is one job. */

    /* The lock guards the rest. */
    size_t started;
    size_t finished;
    size_t reported;
    size_t translated;
    size_t failed;
    int progress_width;
    enum status status;
};

static bool is_root_signature(const struct bytes *bytes, const struct dxlift_options *options)
{
    struct dxlift_root_signature *signature;
    bool parsed = !dxlift_root_signature_parse(bytes->data, bytes->size, options, &signature, NULL);

    dxlift_free(signature);
    return parsed;
}

static void fail_with_errno(struct job *job, const char *subject)
{
    int error = errno;

    /* strerror() may use one buffer for all threads. */
    system_lock();
    job_fail(job, STATUS_TROUBLE, subject, strerror(error));
    system_unlock();
}

static void write_module(
        const struct batch *batch, struct job *job, const struct dxlift_module *module)
{
    size_t folder_length = (size_t)(base_name(job->output) - job->output);

    if ((batch->mirrors && !make_folders(job->output, folder_length))
            || !write_output(job->output, module->code, module->size))
        fail_with_errno(job, output_name(job->output));
}

static void run_job(const struct batch *batch, struct job *job)
{
    struct bytes input;
    struct dxlift_module module;
    enum dxlift_result result;

    if (!read_input(job->input, &input)) {
        fail_with_errno(job, input_name(job->input));
        return;
    }
    result = dxlift_translate(input.data, input.size, batch->options, &module);
    if (result == DXLIFT_OK)
        write_module(batch, job, &module);
    else if (result == DXLIFT_ERROR_INVALID_CONTAINER && job->from_folder
            && is_root_signature(&input, batch->options))
        job->skipped = true;
    else
        job_fail(job, status_of(result), input_name(job->input), module.message);
    job->warnings = module.warnings;
    if (batch->prints_json && !job->status)
        print_module(&module, &input, batch->options);
    dxlift_module_free(&module);
    free(input.data);
}

/* With spaces, which every console understands. */
static void erase_progress(struct batch *batch)
{
    if (batch->progress_width)
        fprintf(stderr, "\r%*s\r", batch->progress_width, "");
    batch->progress_width = 0;
}

static void report_job(struct batch *batch, const struct job *job)
{
    char *line;

    if (!job->status) {
        batch->translated += !job->skipped;
        if (job->warnings)
            erase_progress(batch);
        print_warnings(input_name(job->input), job->warnings);
        return;
    }
    batch->failed++;
    if (job->status > batch->status)
        batch->status = job->status;
    erase_progress(batch);
    line = format_text("dxlift: %s", job->complaint);
    print_error_line(line);
    free(line);
}

static void finish_job(struct batch *batch, struct job *job)
{
    const struct plan *plan = &batch->plan;

    job->finished = true;
    batch->finished++;
    while (batch->reported < plan->count && plan->jobs[batch->reported].finished)
        report_job(batch, &plan->jobs[batch->reported++]);

    /* Redrawing for every file would make the terminal the slowest part. */
    if (batch->shows_progress
            && (!batch->progress_width || batch->finished % (plan->count / 200 + 1) == 0)) {
        batch->progress_width = fprintf(stderr, "\rtranslating %lu/%lu",
                (unsigned long)batch->finished, (unsigned long)plan->count);
        (void)fflush(stderr);
    }
}

static void work(void *user)
{
    struct batch *batch = user;

    system_lock();
    while (batch->started < batch->plan.count) {
        struct job *job = &batch->plan.jobs[batch->started++];

        system_unlock();
        if (!job->status && !job->skipped)
            run_job(batch, job);
        system_lock();
        finish_job(batch, job);
    }
    system_unlock();
}

static void print_count(struct batch *batch)
{
    size_t skipped =
            batch->plan.other_files + batch->plan.count - batch->translated - batch->failed;

    erase_progress(batch);
    fprintf(stderr, "%lu translated, %lu failed", (unsigned long)batch->translated,
            (unsigned long)batch->failed);
    if (skipped)
        fprintf(stderr, ", %lu skipped (not shaders, or named twice)", (unsigned long)skipped);
    fputc('\n', stderr);
}

enum status run_batch(const struct settings *settings, const struct dxlift_options *options)
{
    struct batch batch = {.options = options,
            .mirrors = settings->output_folder != NULL,
            .prints_json = settings->json};
    unsigned threads = settings->threads ? settings->threads : system_processor_count();

    if (batch.mirrors && !make_folders(settings->output_folder, strlen(settings->output_folder)))
        return complain(STATUS_TROUBLE, settings->output_folder, strerror(errno));
    batch.shows_progress = batch.mirrors && system_errors_go_to_terminal();
    plan_jobs(&batch.plan, settings);
    system_run_in_parallel((struct task){work, &batch},
            threads < batch.plan.count ? threads : (unsigned)batch.plan.count);
    if (batch.mirrors)
        print_count(&batch);
    plan_free(&batch.plan);
    return batch.status;
}
