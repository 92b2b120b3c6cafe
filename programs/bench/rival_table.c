/* dxlift's figures over a rival's, by stage. */
#include <math.h>

#include "rival.h"

enum column {
    VERTEX,
    PIXEL,
    COMPUTE,
    ALL,
    COLUMN_COUNT
};

enum measure {
    INSTRUCTIONS,
    SCRATCH,
    WAVES,
    SIZE,
    COMPILE, /* From here on they are times. */
    TRANSLATION,
    TIME_TO_PIPELINE,
    MEASURE_COUNT
};

enum {
    /* In a shorter shader, a few instructions make a large ratio. */
    WORST_FROM_INSTRUCTIONS = 200
};

struct summary {
    size_t shaders;
    double totals[MEASURE_COUNT][SIDE_COUNT];
    double log_sum; /* Of the ratios of instructions. */
    double worst_ratio;
    const char *worst;
};

static const char *const column_names[COLUMN_COUNT] = {"vertex", "pixel", "compute", "all"};

static void add_shader(struct summary *summary, const struct shader *shader)
{
    uint64_t theirs = shader->sides[RIVAL].machine.instructions;
    double ratio = (double)shader->sides[OWN].machine.instructions / (double)theirs;

    summary->shaders++;
    summary->log_sum += log(ratio);
    if (theirs > WORST_FROM_INSTRUCTIONS && ratio > summary->worst_ratio) {
        summary->worst_ratio = ratio;
        summary->worst = shader->name;
    }
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        const struct figures *f = &shader->sides[side];

        summary->totals[INSTRUCTIONS][side] += (double)f->machine.instructions;
        summary->totals[SCRATCH][side] += (double)f->machine.scratch;
        summary->totals[WAVES][side] += (double)f->machine.waves;
        summary->totals[SIZE][side] += 1e-3 * (double)f->size;
        summary->totals[COMPILE][side] += 1e3 * f->compile_time;
        summary->totals[TRANSLATION][side] += 1e3 * f->translation_time;
        summary->totals[TIME_TO_PIPELINE][side] += 1e3 * (f->translation_time + f->compile_time);
    }
}

/* A value that is not finite stands for no figure. */
static void print_row(const char *label, int digits, const double *values)
{
    printf("  %-36s", label);
    for (enum column c = 0; c < COLUMN_COUNT; c++) {
        if (isfinite(values[c]))
            printf("%11.*f", digits, values[c]);
        else
            printf("%11s", "-");
    }
    putchar('\n');
}

static void print_measure(const struct summary *summaries, enum measure measure)
{
    static const char *const labels[MEASURE_COUNT] = {"AMD instructions", "scratch, bytes",
            "waves per SIMD", "SPIR-V, kB", "driver's compile, ms", "translation, ms",
            "time to pipeline, ms"};
    double ratios[COLUMN_COUNT], totals[SIDE_COUNT][COLUMN_COUNT];

    for (enum column c = 0; c < COLUMN_COUNT; c++) {
        totals[RIVAL][c] = summaries[c].totals[measure][RIVAL];
        totals[OWN][c] = summaries[c].totals[measure][OWN];
        ratios[c] = totals[RIVAL][c] > 0 ? totals[OWN][c] / totals[RIVAL][c] : NAN;
    }
    print_row(labels[measure], 3, ratios);
    print_row("  dxlift", measure >= COMPILE, totals[OWN]);
    print_row("  rival", measure >= COMPILE, totals[RIVAL]);
}

void print_rival_table(const struct bench *bench, const char *device)
{
    struct summary summaries[COLUMN_COUNT] = {{0}};
    double shaders[COLUMN_COUNT], means[COLUMN_COUNT], worst[COLUMN_COUNT];

    for (const struct shader *s = bench->shaders; s < bench->shaders + bench->count; s++) {
        enum column column = s->stage == DXLIFT_STAGE_VERTEX ? VERTEX
                : s->stage == DXLIFT_STAGE_PIXEL             ? PIXEL
                                                             : COMPUTE;

        if (s->sides[OWN].machine.instructions) {
            add_shader(&summaries[column], s);
            add_shader(&summaries[ALL], s);
        }
    }
    printf("\ndxlift over the rival in %s, on %s\n%38s", bench->rival, device, "");
    for (enum column c = 0; c < COLUMN_COUNT; c++) {
        printf("%11s", column_names[c]);
        shaders[c] = (double)summaries[c].shaders;
        means[c] = shaders[c] > 0 ? exp(summaries[c].log_sum / shaders[c]) : NAN;
        worst[c] = summaries[c].worst ? summaries[c].worst_ratio : NAN;
    }
    putchar('\n');
    print_row("shaders", 0, shaders);
    print_measure(summaries, INSTRUCTIONS);
    print_row("  geometric mean", 3, means);
    print_row("  worst shader of over 200", 3, worst);
    for (enum measure m = SCRATCH; m < (bench->counts_only ? COMPILE : MEASURE_COUNT); m++)
        print_measure(summaries, m);
    for (enum column c = 0; c < ALL; c++) {
        if (summaries[c].worst)
            printf("  The worst %s shader is %s.\n", column_names[c], summaries[c].worst);
    }
}
