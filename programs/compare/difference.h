/* The words that two runs wrote differently, and whether further runs account for them. */
#ifndef DXLIFT_COMPARE_DIFFERENCE_H
#define DXLIFT_COMPARE_DIFFERENCE_H

#include "scene.h"

/* A copy of the words of each output, by the storage's index. */
struct snapshot {
    uint32_t **words;
};

enum cause {
    CAUSE_UNKNOWN,
    CAUSE_ROUNDING,
    CAUSE_RACE,
    CAUSE_COUNT
};

struct difference {
    uint32_t storage;
    uint32_t word;
    uint32_t bits[SIDE_COUNT];
    enum cause cause;
};

struct differences {
    const struct scene *scene;
    struct difference *items;
    size_t counts[CAUSE_COUNT];
    size_t count;
    bool *races; /* By storage: a race has changed some word by more than rounding could. */

    size_t written; /* Words that either side changed. */
    size_t telling; /* Of those, the ones that are neither zero, infinite nor NaN. */
};

struct snapshot snapshot_create(struct gpu *gpu, const struct scene *scene);
void snapshot_take(const struct scene *scene, const struct snapshot *snapshot);

void differences_create(struct gpu *gpu, const struct scene *scene, struct differences *d);

/* Starts again from a run of each side. */
void differences_find(struct differences *d, const struct snapshot *sides);

/* `before` and `after` are two runs of one module, which `cause` alone sets apart. It accounts for
 * each difference that is not much larger than what it did to the same word. */
void differences_explain(struct differences *d, const struct snapshot *before,
        const struct snapshot *after, enum cause cause);

/* Puts down to rounding the integers that differ only above their low 16 bits. */
void differences_excuse_high_halves(struct differences *d);

/* A race that has shown in one word of an output may decide any other. */
void differences_blame_races(struct differences *d);

/* As "u0 at byte 8: dxlift has 0x00000001, the reference no write". */
void difference_describe(
        const struct scene *scene, const struct difference *difference, char *text, size_t size);

#endif
