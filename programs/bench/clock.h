#ifndef DXLIFT_BENCH_CLOCK_H
#define DXLIFT_BENCH_CLOCK_H

/* For work that is spread over threads. */
double wall_seconds(void);

/* The calling thread's CPU time, which other processes do not add to. */
double thread_seconds(void);

/* Leaves out the cost of reading the clock: a system call, as long as a tenth of a translation. */
double thread_seconds_since(double start);

static inline void keep_best(double *best, double time)
{
    if (*best == 0 || time < *best)
        *best = time;
}

#endif
