#define _POSIX_C_SOURCE 200809L
#include "judge.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "difference.h"
#include "probe.h"
#include "seed.h"
#include "support/file.h"

enum {
    /* Noise tips a comparison that rounding has tipped about every other time. */
    NOISY_RUNS = 16,
    /* A hash such as frc(1000 * sin(x)) turns rounding into any result, a rare one included.
     * A rare result is in few of the values, so only then does the probe get the higher count. */
    PROBE_RUNS = 32,
    PROBE_RUNS_FOR_RARE_RESULTS = 256,
    RARE_SHARE = 8,
    REPEATED_RUNS = 8,
    /* A shader that has written fewer values than this gets several times as many seeds. */
    FEW_VALUES = 256,
    PATIENCE = 4,
    /* 16-bit floats have 11 bits. */
    HALF_NOISE_BITS = 8,
    MAX_FILE_SIZE = 64 << 20
};

struct trial {
    struct gpu *gpu;
    const struct settings *settings;
    struct report *report;

    struct shader shader;
    struct listing listing;
    struct scene scene;
    struct pipeline pipelines[SIDE_COUNT];
    struct probe probe;
    bool tried_probe, has_probe;
    unsigned noise_bits;
    bool has_short_integers; /* Of minimum precision, which dxlift computes in 16 bits. */

    struct snapshot results[SIDE_COUNT], probe_result, latest;
    struct differences differences;
    const char *race; /* How the first one showed. */
};

static const char *const side_names[SIDE_COUNT] = {"dxlift", "the reference"};

static void begin_step(struct trial *t, const char *action, const char *subject)
{
    if (gpu_ok(t->gpu))
        snprintf(t->report->step, sizeof(t->report->step), "%s%s", action, subject);
    alarm(t->settings->timeout);
}

static bool dump_module(struct trial *t, const char *path, enum side side, struct spirv code)
{
    const char *slash = strrchr(path, '/');
    char name[4096];
    FILE *file;
    bool written;

    snprintf(name, sizeof(name), "%s/%s.%s.spv", t->settings->dump_folder, slash ? slash + 1 : path,
            side == SUBJECT ? "dxlift" : "reference");
    file = fopen(name, "wb");
    written = file && fwrite(code.code, 1, code.size, file) == code.size;
    if ((file && fclose(file)) || !written)
        return gpu_fail(t->gpu, "%s: %s", name, strerror(errno));
    return true;
}

static bool open_file(struct trial *t, const char *path)
{
    struct bytes bytes;
    FILE *file;
    bool ok;

    begin_step(t, "reading the shader", "");
    file = fopen(path, "rb");
    ok = file && read_stream_up_to(file, MAX_FILE_SIZE, &bytes);
    if (!ok)
        gpu_fail(t->gpu, "%s", strerror(errno));
    else
        gpu_defer(t->gpu, free, bytes.data);
    if (file)
        (void)fclose(file);
    return ok && shader_open(t->gpu, bytes.data, bytes.size, &t->shader)
            && listing_open(t->gpu, bytes.data, bytes.size, &t->listing);
}

static unsigned choose_noise(const struct trial *t, const struct translation *subject)
{
    bool may_be_half =
            subject->has_halves || t->settings->switches & DXLIFT_SWITCH_RELAXED_PRECISION;

    if (may_be_half && strstr(t->listing.text, "{min") && t->settings->noise_bits > HALF_NOISE_BITS)
        return HALF_NOISE_BITS;
    return t->settings->noise_bits;
}

static bool prepare(struct trial *t, const char *path)
{
    struct translation sides[SIDE_COUNT];

    for (enum side side = 0; side < SIDE_COUNT; side++) {
        begin_step(t, "translating with ", side_names[side]);
        if (!translate(t->gpu, t->settings, side, &t->shader, &sides[side])
                || (t->settings->dump_folder && !dump_module(t, path, side, sides[side].code)))
            return false;
    }
    begin_step(t, "making the resources", "");
    if (!scene_create(t->gpu, &t->shader, &t->listing, sides, &t->scene))
        return false;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        begin_step(t, "compiling the module of ", side_names[side]);
        if (!pipeline_create(t->gpu, &t->scene, &sides[side], NULL, &t->pipelines[side]))
            return false;
        t->results[side] = snapshot_create(t->gpu, &t->scene);
    }
    t->probe_result = snapshot_create(t->gpu, &t->scene);
    t->latest = snapshot_create(t->gpu, &t->scene);
    differences_create(t->gpu, &t->scene, &t->differences);
    t->noise_bits = choose_noise(t, &sides[SUBJECT]);
    t->has_short_integers = sides[SUBJECT].has_halves
            && (strstr(t->listing.text, "{min16u") || strstr(t->listing.text, "{min16i"));
    return true;
}

static void run_side(struct trial *t, enum side side, uint32_t noise, const struct snapshot *result)
{
    begin_step(t, "running the module of ", side_names[side]);
    pipeline_run(t->gpu, &t->pipelines[side], noise, t->noise_bits);
    snapshot_take(&t->scene, result);
}

static void run_probe(
        struct trial *t, bool backwards, uint32_t noise, const struct snapshot *result)
{
    begin_step(t, "running the probe", "");
    probe_run(t->gpu, &t->probe, backwards, noise, t->noise_bits);
    snapshot_take(&t->scene, result);
}

static bool is_open(const struct trial *t)
{
    return t->differences.counts[CAUSE_UNKNOWN] && gpu_ok(t->gpu);
}

static void look_for_race(struct trial *t, const struct snapshot *before, const char *how)
{
    bool shows;

    differences_explain(&t->differences, before, &t->latest, CAUSE_RACE);
    shows = t->differences.counts[CAUSE_RACE];
    for (uint32_t i = 0; i < t->scene.storage_count; i++)
        shows |= t->differences.races[i];
    if (shows && !t->race)
        t->race = how;
}

static void repeat_runs(struct trial *t, unsigned count)
{
    static const char *const how[SIDE_COUNT] = {
            "dxlift's module disagrees with itself", "the reference disagrees with itself"};

    for (unsigned turn = 0; turn < count * SIDE_COUNT && is_open(t); turn++) {
        enum side side = turn % 2 ? SUBJECT : REFERENCE;

        run_side(t, side, 0, &t->latest);
        look_for_race(t, &t->results[side], how[side]);
    }
}

static uint32_t probe_runs(const struct differences *d)
{
    return d->counts[CAUSE_UNKNOWN] * RARE_SHARE <= d->written ? PROBE_RUNS_FOR_RARE_RESULTS
                                                               : PROBE_RUNS;
}

static void consult_probe(struct trial *t)
{
    if (!t->tried_probe) {
        begin_step(t, "making the probe", "");
        t->has_probe = probe_create(t->gpu, t->settings, &t->listing, &t->scene, &t->probe);
        t->tried_probe = true;
    }
    if (!t->has_probe)
        return;
    run_probe(t, false, 0, &t->probe_result);
    for (uint32_t noise = 1; noise <= probe_runs(&t->differences) && is_open(t); noise++) {
        run_probe(t, false, noise, &t->latest);
        differences_explain(&t->differences, &t->probe_result, &t->latest, CAUSE_ROUNDING);
    }
    if (is_open(t) && t->shader.reflection->stage == DXLIFT_STAGE_COMPUTE) {
        run_probe(t, true, 0, &t->latest);
        look_for_race(t, &t->probe_result, "the result depends on the order of the threads");
    }
}

/* Cheap explanations come first: the probe takes a compile. */
static void try_seed(struct trial *t, uint32_t seed)
{
    scene_seed(&t->scene, seed);
    run_side(t, SUBJECT, 0, &t->results[SUBJECT]);
    run_side(t, REFERENCE, 0, &t->results[REFERENCE]);
    differences_find(&t->differences, t->results);
    if (t->has_short_integers)
        differences_excuse_high_halves(&t->differences);

    /* Noisy runs would pass a race off as rounding, so one that shows readily is found first. */
    repeat_runs(t, 1);
    for (uint32_t noise = 1; noise <= NOISY_RUNS && is_open(t); noise++) {
        run_side(t, REFERENCE, noise, &t->latest);
        differences_explain(&t->differences, &t->results[REFERENCE], &t->latest, CAUSE_ROUNDING);
    }
    if (is_open(t))
        consult_probe(t);
    repeat_runs(t, REPEATED_RUNS);
    differences_blame_races(&t->differences);
}

static void report_difference(struct trial *t, uint32_t seed)
{
    const struct differences *d = &t->differences;
    const struct difference *first = d->items;
    char text[256];

    while (first->cause)
        first++;
    difference_describe(&t->scene, first, text, sizeof(text));
    t->report->verdict = VERDICT_DIFFERENT;
    snprintf(t->report->details, sizeof(t->report->details), "%s (seed %u, %zu of %zu values)%s",
            text, seed, d->counts[CAUSE_UNKNOWN], d->written,
            t->has_probe ? ""
                         : "; there is no room for the probe, so this may be rounding or a race");
}

static void try_seeds(struct trial *t)
{
    const struct differences *d = &t->differences;
    struct report *report = t->report;
    size_t written = 0, telling = 0, rounded = 0, raced = 0;

    for (uint32_t i = 0;
            i < t->settings->seed_count * (telling < FEW_VALUES ? PATIENCE : 1) && gpu_ok(t->gpu);
            i++) {
        try_seed(t, t->settings->first_seed + i);
        if (is_open(t)) {
            report_difference(t, t->settings->first_seed + i);
            return;
        }
        written += d->written;
        telling += d->telling;
        rounded += d->counts[CAUSE_ROUNDING];
        raced += d->counts[CAUSE_RACE];
    }
    if (raced) {
        report->verdict = VERDICT_NOT_DETERMINISTIC;
        snprintf(report->details, sizeof(report->details), "%s (%zu of %zu values)", t->race, raced,
                written);
    } else if (!telling) {
        report->verdict = VERDICT_EMPTY;
        snprintf(report->details, sizeof(report->details), "wrote nothing that could differ%s",
                written ? ": only zeros, infinities and NaNs" : "");
    } else {
        report->verdict = VERDICT_SAME;
        snprintf(report->details, sizeof(report->details),
                "%zu values, %zu of them zero or not finite, %zu apart by rounding", written,
                written - telling, rounded);
    }
}

void judge_shader(
        struct gpu *gpu, const struct settings *settings, const char *path, struct report *report)
{
    struct trial t = {.gpu = gpu, .settings = settings, .report = report};

    if (open_file(&t, path)) {
        uint32_t stage = t.shader.reflection->stage;

        if (stage != DXLIFT_STAGE_VERTEX && stage != DXLIFT_STAGE_PIXEL
                && stage != DXLIFT_STAGE_COMPUTE) {
            report->verdict = VERDICT_SKIPPED;
            strcpy(report->details, "not a vertex, pixel or compute shader");
        } else if (prepare(&t, path)) {
            try_seeds(&t);
        }
    }
    if (!gpu_ok(gpu)) {
        report->verdict = gpu->lacking[0] ? VERDICT_SKIPPED : VERDICT_FAILED;
        snprintf(report->details, sizeof(report->details), "%s: %.400s", report->step, gpu->error);
    }
}
