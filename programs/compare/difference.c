#include "difference.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#include "seed.h"

/* One random change rarely shows the most that its cause can do. */
#define MARGIN 4.0
/* A sum in another order stays within this share; a lost or misplaced write does not. */
#define REORDERING 0x1p-12

static bool is_float(const struct storage *storage, size_t word)
{
    uint32_t flags = storage->uses.words[storage_use_index(storage, word)].flags;

    return (flags & (USE_STORED_FLOAT | USE_STORED_OTHER)) == USE_STORED_FLOAT;
}

static bool is_ignored(const struct storage *storage, size_t word)
{
    return storage->ignored && storage->ignored[storage_use_index(storage, word)];
}

/* Direct3D fixes neither the bits of a NaN nor the sign of every zero, and Vulkan lets a device
 * keep denormals (D3D11.3 §3.1.3). */
static double float_distance(uint32_t a, uint32_t b)
{
    double x = as_float(a), y = as_float(b);

    if (x == y || (isnan(x) && isnan(y)) || (fabs(x) < FLT_MIN && fabs(y) < FLT_MIN))
        return 0;
    return isfinite(x) && isfinite(y) ? fabs(x - y) : INFINITY;
}

static double integer_distance(uint32_t a, uint32_t b)
{
    return a - b < b - a ? a - b : b - a;
}

static bool are_equal(const struct storage *storage, size_t word, uint32_t a, uint32_t b)
{
    return a == b || is_ignored(storage, word)
            || (is_float(storage, word) && float_distance(a, b) == 0);
}

struct snapshot snapshot_create(struct gpu *gpu, const struct scene *scene)
{
    struct snapshot snapshot = {gpu_allocate(gpu, scene->storage_count * sizeof(uint32_t *))};

    for (uint32_t i = 0; i < scene->storage_count; i++) {
        if (scene->storages[i].is_output)
            snapshot.words[i] = gpu_allocate(gpu, 4 * scene->storages[i].word_count);
    }
    return snapshot;
}

void snapshot_take(const struct scene *scene, const struct snapshot *snapshot)
{
    for (uint32_t i = 0; i < scene->storage_count; i++) {
        const struct storage *storage = &scene->storages[i];

        if (storage->is_output)
            memcpy(snapshot->words[i], storage->memory->data, 4 * storage->word_count);
    }
}

void differences_create(struct gpu *gpu, const struct scene *scene, struct differences *d)
{
    size_t words = 0;

    for (uint32_t i = 0; i < scene->storage_count; i++)
        words += scene->storages[i].is_output ? scene->storages[i].word_count : 0;
    *d = (struct differences){scene, gpu_allocate(gpu, words * sizeof(*d->items)),
            .races = gpu_allocate(gpu, scene->storage_count * sizeof(bool))};
}

static bool is_telling(const struct storage *storage, size_t word, uint32_t bits)
{
    return is_float(storage, word) ? isnormal(as_float(bits)) : bits != 0;
}

void differences_find(struct differences *d, const struct snapshot *sides)
{
    *d = (struct differences){d->scene, d->items, .races = d->races};
    for (uint32_t i = 0; i < d->scene->storage_count; i++) {
        const struct storage *storage = &d->scene->storages[i];

        d->races[i] = false;
        for (uint32_t word = 0; word < storage->word_count && storage->is_output; word++) {
            uint32_t own = sides[SUBJECT].words[i][word], other = sides[REFERENCE].words[i][word];

            if ((own == storage->contents[word] && own == other) || is_ignored(storage, word))
                continue;
            d->written++;
            d->telling += is_telling(storage, word, own) || is_telling(storage, word, other);
            if (!are_equal(storage, word, own, other))
                d->items[d->count++] = (struct difference){i, word, {own, other}, CAUSE_UNKNOWN};
        }
    }
    d->counts[CAUSE_UNKNOWN] = d->count;
}

static void settle(struct differences *d, struct difference *difference, enum cause cause)
{
    difference->cause = cause;
    d->counts[CAUSE_UNKNOWN]--;
    d->counts[cause]++;
}

/* A word of unknown type may be either. */
static bool accounts_for(const struct storage *storage, const struct difference *difference,
        uint32_t before, uint32_t after)
{
    const uint32_t *bits = difference->bits;
    double moved = float_distance(before, after);

    if (moved > 0 && float_distance(bits[0], bits[1]) <= MARGIN * moved)
        return true;
    return !is_float(storage, difference->word)
            && integer_distance(bits[0], bits[1]) <= MARGIN * integer_distance(before, after);
}

static bool shows_race(const struct storage *storage, const uint32_t *before, const uint32_t *after)
{
    for (size_t word = 0; word < storage->word_count; word++) {
        if (!are_equal(storage, word, before[word], after[word])
                && !(is_float(storage, word)
                        && float_distance(before[word], after[word])
                                <= REORDERING * fmax(1, fabsf(as_float(before[word])))))
            return true;
    }
    return false;
}

void differences_explain(struct differences *d, const struct snapshot *before,
        const struct snapshot *after, enum cause cause)
{
    for (struct difference *item = d->items; item < d->items + d->count; item++) {
        if (!item->cause
                && accounts_for(&d->scene->storages[item->storage], item,
                        before->words[item->storage][item->word],
                        after->words[item->storage][item->word]))
            settle(d, item, cause);
    }
    for (uint32_t i = 0; i < d->scene->storage_count && cause == CAUSE_RACE; i++) {
        const struct storage *storage = &d->scene->storages[i];

        d->races[i] |= storage->is_output && shows_race(storage, before->words[i], after->words[i]);
    }
}

void differences_excuse_high_halves(struct differences *d)
{
    for (struct difference *item = d->items; item < d->items + d->count; item++) {
        if (!item->cause && !is_float(&d->scene->storages[item->storage], item->word)
                && (uint16_t)item->bits[SUBJECT] == (uint16_t)item->bits[REFERENCE])
            settle(d, item, CAUSE_ROUNDING);
    }
}

void differences_blame_races(struct differences *d)
{
    for (struct difference *item = d->items; item < d->items + d->count; item++) {
        if (!item->cause && d->races[item->storage])
            settle(d, item, CAUSE_RACE);
    }
}

static void describe_value(
        const struct storage *storage, size_t word, uint32_t bits, char *text, size_t size)
{
    if (bits == storage->contents[word])
        snprintf(text, size, "no write");
    else if (is_float(storage, word))
        snprintf(text, size, "%.9g (0x%08x)", as_float(bits), bits);
    else
        snprintf(text, size, "0x%08x", bits);
}

void difference_describe(
        const struct scene *scene, const struct difference *difference, char *text, size_t size)
{
    const struct storage *storage = &scene->storages[difference->storage];
    char place[96], values[SIDE_COUNT][40];

    storage_describe(storage, difference->word, place, sizeof(place));
    for (enum side side = 0; side < SIDE_COUNT; side++)
        describe_value(
                storage, difference->word, difference->bits[side], values[side], sizeof(*values));
    snprintf(text, size, "%s: dxlift has %s, the reference %s", place, values[SUBJECT],
            values[REFERENCE]);
}
