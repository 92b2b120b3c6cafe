/* Throughput of two threads that each translate the list, against that of one. */
#include <pthread.h>

#include "bench.h"

/* Long enough that starting a thread does not count. */
#define LEAST_SECONDS 0.2

struct workload {
    const struct bench *bench;
    enum contender contender;
    unsigned passes;
};

static void *run_workload(void *user)
{
    const struct workload *workload = user;

    translate_list(workload->bench, workload->contender, workload->passes);
    return NULL;
}

/* Returns 0 if a thread cannot start. Both runs are on new threads, so their heaps are alike. */
static double time_threads(struct workload *workload, unsigned count)
{
    pthread_t threads[2];
    unsigned started = 0;
    double start = wall_seconds();

    while (started < count && !pthread_create(&threads[started], NULL, run_workload, workload))
        started++;
    for (unsigned i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    return started == count ? wall_seconds() - start : 0;
}

bool report_threads(struct bench *bench)
{
    static const enum contender contenders[] = {PEER, NATIVE, ADAPTER};

    puts("\nTwo threads against one");
    for (size_t i = 0; i < COUNT_OF(contenders); i++) {
        struct workload workload = {bench, contenders[i], 1};
        double best[2] = {0};

        workload.passes += (unsigned)(LEAST_SECONDS / translate_list(bench, contenders[i], 1));
        for (unsigned turn = 0; turn < 2 * bench->rounds; turn++) {
            double time = time_threads(&workload, 1 + turn % 2);

            if (time == 0) {
                fputs("dxlift-bench: cannot start a thread\n", stderr);
                return false;
            }
            keep_best(&best[turn % 2], time);
        }
        printf("  %-20s%13.2fx\n", contender_names[contenders[i]], 2 * best[0] / best[1]);
    }
    return true;
}
