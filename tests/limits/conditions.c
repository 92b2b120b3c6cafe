/* Puts every call under a hard condition: `conditions CONDITION corpus|shapes`. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <string.h>

#include "calls.h"
#include "corpus.h"
#include "shapes.h"
#include "skip.h"
#include "tracker.h"

enum {
    STACK_SIZE = 64 << 10,
    THREAD_COUNT = 8,
    CAP_STEPS = 16,
};

/* Returns what went wrong, or NULL. */
typedef const char *condition(const struct input *input, enum call call);

static const char *check_failure(struct answer answer)
{
    if (answer.result != DXLIFT_ERROR_OUT_OF_MEMORY)
        return "running out of memory gave another result";
    return answer.consistent ? NULL : "a failure left an output, or no message";
}

/* Only one request fails, so a failure that is overlooked is not hidden by the next. */
static const char *failing_allocations(const struct input *input, enum call call)
{
    for (size_t n = 1;; n++) {
        struct tracker tracker = {.fail_at = n};
        struct dxlift_options options = tracked_options(&tracker);
        struct answer answer = make_call(input, call, &options);

        if (tracker.blocks)
            return "a block leaked";
        if (!tracker.requests)
            return "the allocator was not used";
        if (tracker.requests < n)
            return is_usual(input, call, answer) ? NULL : "the output depends on the allocator";
        if (check_failure(answer))
            return check_failure(answer);
    }
}

static const char *check_cap(const struct input *input, enum call call, size_t cap, bool enough)
{
    struct tracker tracker = {0};
    struct dxlift_options options = tracked_options(&tracker);
    struct answer answer;

    options.memory_limit = cap;
    answer = make_call(input, call, &options);
    if (tracker.blocks)
        return "a block leaked";
    if (tracker.peak > cap)
        return "the call held more than the cap";
    if (answer.result == DXLIFT_OK)
        return is_usual(input, call, answer) ? NULL : "the output depends on the cap";
    return enough ? "twice the usual peak was not enough" : check_failure(answer);
}

/* Blocks shrink as a cap comes near, so this also fails in places that a whole block would cover.
 */
static const char *memory_caps(const struct input *input, enum call call)
{
    struct tracker tracker = {0};
    struct dxlift_options options = tracked_options(&tracker);
    const char *fault = NULL;

    make_call(input, call, &options);
    for (size_t step = 0; step <= CAP_STEPS && !fault; step++)
        fault = check_cap(input, call, 1 + tracker.peak * step / CAP_STEPS, false);
    return fault ? fault : check_cap(input, call, 2 * tracker.peak, true);
}

/* Each copy ends where its block does, so that a sanitizer sees any read past it. */
static const char *unaligned_input(const struct input *input, enum call call)
{
    bool is_text = call == CALL_ASSEMBLE;
    size_t size = is_text ? input->text.size : input->size;
    bool usual = true;

    for (size_t offset = 1; offset < 4 && usual; offset++) {
        uint8_t *block = malloc(offset + size);
        struct input moved = *input;

        if (!block)
            abort();
        memcpy(block + offset, is_text ? input->text.data : input->dxbc, size);
        moved.dxbc = moved.text.data = block + offset;
        usual = is_usual(input, call, make_call(&moved, call, NULL));
        free(block);
    }
    return usual ? NULL : "the output depends on the input's alignment";
}

struct job {
    pthread_t thread;
    pthread_barrier_t *start;
    const struct input *input;
    enum call call;
    bool usual;
};

static void *run_job(void *argument)
{
    struct job *job = argument;

    pthread_barrier_wait(job->start);
    job->usual = is_usual(job->input, job->call, make_call(job->input, job->call, NULL));
    return NULL;
}

/* The threads start together, and share the input and its parsed shader. */
static const char *run_threads(
        const struct input *input, enum call call, unsigned count, const pthread_attr_t *attributes)
{
    struct job jobs[THREAD_COUNT];
    pthread_barrier_t start;
    bool usual = true;

    if (pthread_barrier_init(&start, NULL, count))
        abort();
    for (unsigned i = 0; i < count; i++) {
        jobs[i] = (struct job){.start = &start, .input = input, .call = call};
        if (pthread_create(&jobs[i].thread, attributes, run_job, &jobs[i]))
            abort();
    }
    for (unsigned i = 0; i < count; i++) {
        pthread_join(jobs[i].thread, NULL);
        usual = usual && jobs[i].usual;
    }
    pthread_barrier_destroy(&start);
    return usual ? NULL : "a thread gave another output";
}

static const char *eight_threads(const struct input *input, enum call call)
{
    return run_threads(input, call, THREAD_COUNT, NULL);
}

/* An overflow ends the process. The guard is wide, so that no large frame can step over it. */
static const char *small_stack(const struct input *input, enum call call)
{
    pthread_attr_t attributes;
    const char *fault;

    skip_if(IS_SANITIZED, "a sanitizer's frames say nothing of the library's");
    if (pthread_attr_init(&attributes) || pthread_attr_setguardsize(&attributes, 1 << 22))
        abort();
    skip_if(pthread_attr_setstacksize(&attributes, STACK_SIZE),
            "this system has no thread stacks as small as 64 KiB");
    fault = run_threads(input, call, 1, &attributes);
    pthread_attr_destroy(&attributes);
    return fault;
}

static const struct {
    const char *name;
    condition *check;
} conditions[] = {
        {"allocation", failing_allocations},
        {"cap", memory_caps},
        {"unaligned", unaligned_input},
        {"threads", eight_threads},
        {"stack", small_stack},
};

struct test {
    condition *check;
    unsigned passed;
    unsigned failed;
};

static void check_shader(struct test *test, const char *name, const void *dxbc, size_t size)
{
    struct input input;
    bool passed = input_init(&input, name, dxbc, size);

    for (enum call call = 0; call < CALL_COUNT && passed; call++) {
        const char *fault = test->check(&input, call);

        if (fault)
            printf("FAIL %s: %s: %s\n", name, call_names[call], fault);
        passed = !fault;
    }
    *(passed ? &test->passed : &test->failed) += 1;
    input_free(&input);
}

static void check_corpus(struct test *test)
{
    struct corpus corpus = corpus_load(".dxbc");

    for (const struct corpus_file *file = corpus.files; file < corpus.files + corpus.count;
            file++) {
        if (!corpus_is_root_signature(file) && !corpus_is_malformed(file))
            check_shader(test, file->name, file->bytes.data, file->bytes.size);
    }
    corpus_free(&corpus);
}

/* The stack is tried with the largest shapes, which nest the deepest. */
static void check_shapes(struct test *test)
{
    for (const struct shape *shape = shapes; shape->name; shape++) {
        struct dxlift_text_result container = assemble_shape(
                shape->write, test->check == small_stack ? 10 * shape->size : shape->size);

        check_shader(test, shape->name, container.data, container.size);
        dxlift_text_free(&container);
    }
}

int main(int argc, char **argv)
{
    struct test test = {0};

    for (size_t i = 0; argc == 3 && i < sizeof(conditions) / sizeof(*conditions); i++) {
        if (!strcmp(argv[1], conditions[i].name))
            test.check = conditions[i].check;
    }
    if (test.check && !strcmp(argv[2], "corpus")) {
        check_corpus(&test);
    } else if (test.check && !strcmp(argv[2], "shapes")) {
        check_shapes(&test);
    } else {
        fputs("usage: conditions allocation|cap|unaligned|threads|stack corpus|shapes\n", stderr);
        return 2;
    }
    printf("%u passed, %u failed\n", test.passed, test.failed);
    return test.failed || !test.passed ? EXIT_FAILURE : EXIT_SUCCESS;
}
