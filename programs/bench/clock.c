#define _POSIX_C_SOURCE 200809L
#include "clock.h"

#include <time.h>

static double seconds_on(clockid_t clock)
{
    struct timespec now;

    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double wall_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double thread_seconds(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

static double reading_cost(void)
{
    double best = 0;

    for (unsigned i = 0; i < 100; i++) {
        double start = thread_seconds();

        keep_best(&best, thread_seconds() - start);
    }
    return best;
}

double thread_seconds_since(double start)
{
    static _Thread_local double cost;
    double elapsed = thread_seconds() - start;

    if (cost == 0)
        cost = reading_cost();
    return elapsed > cost ? elapsed - cost : elapsed;
}
