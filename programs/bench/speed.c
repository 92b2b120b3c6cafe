/* Translation time and output size. */
#include <math.h>
#include <stdlib.h>

#include "bench.h"

enum statistic {
    TOTAL,
    GEOMETRIC_MEAN,
    MEDIAN,
    P99,
    OUTPUT_SIZE,
    STATISTIC_COUNT
};

double translate_list(const struct bench *bench, enum contender contender, unsigned passes)
{
    double start = thread_seconds();

    for (unsigned pass = 0; pass < passes; pass++) {
        for (size_t i = 0; i < bench->count; i++)
            release_module(translate(contender, &bench->shaders[i]));
    }
    return thread_seconds_since(start);
}

/* Turns last a whole list: repeating one shader would train the processor's caches and branch
 * predictor on it, which no game does. */
void time_translation(struct bench *bench)
{
    if (bench->shaders[0].figures[PEER].translation_time > 0)
        return;
    for (unsigned turn = 0; turn < bench->rounds * CONTENDER_COUNT; turn++) {
        enum contender contender = turn % CONTENDER_COUNT;

        for (struct shader *s = bench->shaders; s < bench->shaders + bench->count; s++) {
            double start = thread_seconds();

            release_module(translate(contender, s));
            keep_best(&s->figures[contender].translation_time, thread_seconds_since(start));
        }
    }
}

static int compare_times(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;

    return (x > y) - (x < y);
}

/* `times` is scratch space for one time per shader. */
static void summarise(
        const struct bench *bench, enum contender contender, double *times, double *statistics)
{
    double log_sum = 0;

    for (size_t i = 0; i < bench->count; i++) {
        times[i] = bench->shaders[i].figures[contender].translation_time;
        log_sum += log(times[i]);
        statistics[TOTAL] += times[i];
        statistics[OUTPUT_SIZE] += (double)bench->shaders[i].figures[contender].size;
    }
    qsort(times, bench->count, sizeof(*times), compare_times);
    statistics[GEOMETRIC_MEAN] = exp(log_sum / (double)bench->count);
    statistics[MEDIAN] = times[bench->count / 2];
    statistics[P99] = times[(bench->count * 99 + 99) / 100 - 1];
}

static void print_statistics(double statistics[CONTENDER_COUNT][STATISTIC_COUNT])
{
    static const struct {
        const char *label;
        double scale;
    } rows[STATISTIC_COUNT] = {{"total, ms", 1e3}, {"geometric mean, us", 1e6}, {"median, us", 1e6},
            {"p99, us", 1e6}, {"output size, kB", 1e-3}};

    printf("\n%-22s%14s", "Translation", contender_names[PEER]);
    for (enum contender c = NATIVE; c < CONTENDER_COUNT; c++)
        printf("%19s", contender_names[c]);
    for (enum statistic row = 0; row < STATISTIC_COUNT; row++) {
        double peer = statistics[PEER][row];

        printf("\n  %-20s%14.2f", rows[row].label, peer * rows[row].scale);
        for (enum contender c = NATIVE; c < CONTENDER_COUNT; c++) {
            double own = statistics[c][row];

            printf("%11.2f", own * rows[row].scale);
            if (row == OUTPUT_SIZE)
                printf("%8.3f", own / peer);
            else
                printf("%7.2fx", peer / own);
        }
    }
    puts("\n  Beside each time: the speed over the peer's. Beside each size: the share of the "
         "peer's.");
}

bool report_speed(struct bench *bench)
{
    double statistics[CONTENDER_COUNT][STATISTIC_COUNT] = {{0}};
    double *times = calloc(bench->count, sizeof(*times));

    if (!times) {
        perror("dxlift-bench");
        return false;
    }
    time_translation(bench);
    for (enum contender c = 0; c < CONTENDER_COUNT; c++)
        summarise(bench, c, times, statistics[c]);
    free(times);

    print_statistics(statistics);
    add_bar(bench, "Translation time", statistics[NATIVE][TOTAL] / statistics[PEER][TOTAL]);
    add_bar(bench, "Translation time, through the adapter",
            statistics[ADAPTER][TOTAL] / statistics[PEER][TOTAL]);
    add_bar(bench, "Translation time, checksum off",
            statistics[UNCHECKED][TOTAL] / statistics[PEER][TOTAL]);
    add_bar(bench, "SPIR-V size", statistics[NATIVE][OUTPUT_SIZE] / statistics[PEER][OUTPUT_SIZE]);
    return true;
}
