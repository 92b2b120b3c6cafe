#include "plan.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "paths.h"

/* A folder as one path reaches it. */
struct folder {
    struct file_identity identity;
    char *path;
    char *mirrored;
    const struct folder *parent;
    struct folder *next; /* In the order of finding. */
    bool is_link;
};

/* The search of one operand. */
struct walk {
    struct plan *plan;
    struct folder_set walked;
    struct folder **last; /* Where the next folder that is found joins the list. */
};

struct names {
    char **items;
    size_t count;
    size_t capacity;
};

void job_fail(struct job *job, enum status status, const char *subject, const char *problem)
{
    job->status = status;
    job->complaint = format_text("%s: %s", subject, problem);
}

/* The length of the name's extension if it is one that shaders have, otherwise 0. */
static size_t shader_extension_length(const char *path)
{
    static const char *const extensions[] = {".dxbc", ".cso", ".fxc", ".dxil", ".d3dbc"};
    const char *dot = strrchr(base_name(path), '.');

    for (size_t i = 0; dot && i < ARRAY_SIZE(extensions); i++) {
        size_t length = 0;

        while (dot[length] && tolower((unsigned char)dot[length]) == extensions[i][length])
            length++;
        if (!dot[length] && !extensions[i][length])
            return length;
    }
    return 0;
}

/* A file that cannot be read may be a shader, and must get its error. */
static bool may_hold_dxbc(const char *path)
{
    FILE *stream = system_open_for_reading(path);
    char magic[4];
    bool may;

    if (!stream)
        return true;
    may = fread(magic, sizeof(magic), 1, stream) ? !memcmp(magic, "DXBC", 4) : ferror(stream);
    (void)fclose(stream);
    return may;
}

/* The job takes `output`. */
static struct job *add_job(struct plan *plan, const char *input, char *output)
{
    struct job *job;

    if (plan->count == plan->capacity) {
        plan->capacity = 2 * plan->capacity + 16;
        plan->jobs = resize_array(plan->jobs, plan->capacity, sizeof(*plan->jobs));
    }
    job = &plan->jobs[plan->count++];
    *job = (struct job){.input = format_text("%s", input)};
    job->output = output;
    if (!identify_input(input, &job->identity))
        job_fail(job, STATUS_TROUBLE, input_name(input), strerror(errno));
    return job;
}

/* Other extensions stay, because in "sky.vs" and "sky.ps" they tell the files apart. */
static char *module_path(const char *mirrored)
{
    return format_text(
            "%.*s.spv", (int)(strlen(mirrored) - shader_extension_length(mirrored)), mirrored);
}

static void add_name(void *user, const char *name)
{
    struct names *names = user;

    if (names->count == names->capacity) {
        names->capacity = 2 * names->capacity + 16;
        names->items = resize_array(names->items, names->capacity, sizeof(*names->items));
    }
    names->items[names->count++] = format_text("%s", name);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static struct folder *note_folder(struct walk *walk, const struct file_identity *identity,
        const char *path, const char *mirrored, const struct folder *parent)
{
    struct folder *folder = resize_array(NULL, 1, sizeof(*folder));

    *folder = (struct folder){.identity = *identity,
            .path = format_text("%s", path),
            .mirrored = format_text("%s", mirrored),
            .parent = parent,
            .is_link = parent && system_is_link(path)};
    *walk->last = folder;
    walk->last = &folder->next;
    return folder;
}

static void add_folder(struct walk *walk, const struct folder *folder);

static void add_entry(
        struct walk *walk, const char *path, const char *mirrored, const struct folder *parent)
{
    struct file_identity identity;
    bool named_as_shader = shader_extension_length(path);
    bool is_shader;

    if (!system_identify(path, &identity)) {
        /* A link that leads nowhere is an error only if it claims to be a shader. */
        is_shader = named_as_shader || errno != ENOENT;
    } else if (identity.kind == FILE_FOLDER) {
        const struct folder *folder = note_folder(walk, &identity, path, mirrored, parent);

        if (!folder->is_link)
            add_folder(walk, folder);
        return;
    } else {
        is_shader = identity.kind == FILE_REGULAR && (named_as_shader || may_hold_dxbc(path));
    }
    if (is_shader)
        add_job(walk->plan, path, module_path(mirrored))->from_folder = true;
    else
        walk->plan->other_files++;
}

static bool is_own_ancestor(const struct folder *folder)
{
    const struct folder *above = folder->parent;

    while (above && !same_file(&above->identity, &folder->identity))
        above = above->parent;
    return above != NULL;
}

static void add_folder(struct walk *walk, const struct folder *folder)
{
    struct names names = {0};

    if (!folder_set_add(&walk->walked, &folder->identity)) {
        /* Nobody expects outputs under a link that leads back up. */
        walk->plan->other_files += !is_own_ancestor(folder);
        return;
    }
    if (!system_list_folder(folder->path, add_name, &names)) {
        const char *problem = strerror(errno);
        struct job *job = add_job(walk->plan, folder->path, format_text("%s", folder->mirrored));

        if (!job->status)
            job_fail(job, STATUS_TROUBLE, folder->path, problem);
    }
    if (names.count)
        qsort(names.items, names.count, sizeof(*names.items), compare_names);
    for (size_t i = 0; i < names.count; i++) {
        char *entry = join_path(folder->path, names.items[i]);
        char *mirrored_entry = join_path(folder->mirrored, names.items[i]);

        add_entry(walk, entry, mirrored_entry, folder);
        free(mirrored_entry);
        free(entry);
        free(names.items[i]);
    }
    free(names.items);
}

/* Each folder is walked once. Links come last, so that a folder's outputs go under its own name
 * if the tree has it. */
static void add_tree(struct plan *plan, const struct file_identity *top, const char *path,
        const char *output_folder)
{
    struct folder *found = NULL;
    struct walk walk = {.plan = plan, .last = &found};

    add_folder(&walk, note_folder(&walk, top, path, output_folder, NULL));
    for (const struct folder *folder = found; folder; folder = folder->next) {
        if (folder->is_link)
            add_folder(&walk, folder);
    }
    for (struct folder *next; found; found = next) {
        next = found->next;
        free(found->path);
        free(found->mirrored);
        free(found);
    }
    free(walk.walked.slots);
}

static void add_operand(struct plan *plan, const char *path, const char *output_folder)
{
    struct file_identity identity;
    char *mirrored;

    if (system_identify(path, &identity) && identity.kind == FILE_FOLDER) {
        add_tree(plan, &identity, path, output_folder);
        return;
    }
    mirrored = join_path(output_folder, base_name(path));
    add_job(plan, path, module_path(mirrored));
    free(mirrored);
}

/* A job's output, for sorting without moving the jobs. */
struct claim {
    struct job *job;
};

static int compare_claims(const void *a, const void *b)
{
    const struct job *x = ((const struct claim *)a)->job, *y = ((const struct claim *)b)->job;
    int order = system_compare_paths(x->output, y->output);

    return order ? order : (x > y) - (x < y);
}

/* Of the jobs that want one output, the first keeps it. */
static void refuse_shared_outputs(struct plan *plan)
{
    struct claim *claims = resize_array(NULL, plan->count, sizeof(*claims));
    const struct job *owner = NULL;

    for (size_t i = 0; i < plan->count; i++)
        claims[i].job = &plan->jobs[i];
    qsort(claims, plan->count, sizeof(*claims), compare_claims);
    for (size_t i = 0; i < plan->count; i++) {
        struct job *job = claims[i].job;

        if (job->status)
            continue;
        if (!owner || system_compare_paths(owner->output, job->output)) {
            owner = job;
        } else if (same_file(&owner->identity, &job->identity)) {
            job->skipped = true;
        } else {
            char *problem =
                    format_text("%s is already the output of %s", job->output, owner->input);

            job_fail(job, STATUS_TROUBLE, job->input, problem);
            free(problem);
        }
    }
    free(claims);
}

static int compare_identities(const void *a, const void *b)
{
    const struct file_identity *x = a, *y = b;

    if (x->volume != y->volume)
        return x->volume < y->volume ? -1 : 1;
    return (x->number > y->number) - (x->number < y->number);
}

static void protect_inputs(struct plan *plan, const struct settings *settings)
{
    const char *others[] = {settings->root_signature, settings->previous_stage};
    struct file_identity *inputs =
            resize_array(NULL, plan->count + ARRAY_SIZE(others), sizeof(*inputs));
    size_t count = 0;

    for (size_t i = 0; i < plan->count; i++)
        inputs[count++] = plan->jobs[i].identity;
    for (size_t i = 0; i < ARRAY_SIZE(others); i++)
        count += others[i] && identify_input(others[i], &inputs[count]);
    qsort(inputs, count, sizeof(*inputs), compare_identities);

    for (struct job *job = plan->jobs; job < plan->jobs + plan->count; job++) {
        struct file_identity older;

        if (!job->status && identify_older_output(job->output, &older)
                && bsearch(&older, inputs, count, sizeof(*inputs), compare_identities))
            job_fail(job, STATUS_TROUBLE, job->output, OUTPUT_IS_INPUT);
    }
    free(inputs);
}

void plan_jobs(struct plan *plan, const struct settings *settings)
{
    *plan = (struct plan){0};
    for (size_t i = 0; i < settings->input_count; i++) {
        if (settings->output)
            add_job(plan, settings->inputs[i], format_text("%s", settings->output));
        else
            add_operand(plan, settings->inputs[i], settings->output_folder);
    }
    if (plan->count) {
        refuse_shared_outputs(plan);
        protect_inputs(plan, settings);
    }
}

void plan_free(struct plan *plan)
{
    for (size_t i = 0; i < plan->count; i++) {
        free(plan->jobs[i].input);
        free(plan->jobs[i].output);
        free(plan->jobs[i].complaint);
    }
    free(plan->jobs);
}
