/* The graph of steps that compute the temps of varying flow from what is ready at an anchor. */
#ifndef DXLIFT_SLICE_H
#define DXLIFT_SLICE_H

#include "analysis/uniformity.h"

enum {
    MAX_TEMP_READS = 8 /* Of a step. */
};

enum step_kind {
    STEP_INSTRUCTION, /* Computes one destination of `inst`. */
    STEP_SELECT,      /* Picks a register from one arm of an if: the first read or the second. */
    STEP_DERIVATIVE,  /* Takes the derivatives that `inst` needs. */
};

struct step;

/* A temp that an instruction reads, as a source or in an index of one. */
struct temp_read {
    /* By component, the step that wrote it; NULL if it is not read, or is ready at the anchor. */
    struct step *writers[4];
    uint32_t number;
    uint8_t operand;
    uint8_t swizzle;
    uint8_t mask; /* What is read, before the swizzle; 0 if that follows the result's mask. */
};

/* One component, after the swizzle, of a source of a step's instruction; or of its one read, if it
 * has no instruction. */
struct step_source {
    const struct step *step; /* NULL for a value whose derivatives are 0. */
    uint8_t operand;
    uint8_t component;
    bool is_known; /* It can be had at the anchor. */
};

struct step {
    const struct inst *inst; /* NULL for values that paths have merged. */
    struct step *next;
    struct temp_read *reads;
    /* INSTRUCTION: for each component, any other value that has the same derivatives. SELECT: the
     * condition. DERIVATIVE: the operand. */
    struct step_source sources[4];
    uint32_t serial;
    uint32_t anchor;
    uint32_t slot; /* Numbers the steps that are needed. */
    uint8_t kind;
    uint8_t read_count;
    uint8_t destination;
    uint8_t fixed_operands; /* Bit n: operand n cannot be read at the anchor. */
    uint8_t movable;        /* The components that can be computed at the anchor. */
    uint8_t needed;
    bool is_remote; /* The anchor is in another function. */
};

struct anchor {
    uint32_t inst;
    uint32_t function;
    uint32_t first_serial; /* What earlier steps wrote is ready at the anchor. */
};

struct slicer {
    const struct uniformity *uniformity;
    const struct shader *shader;
    struct arena *arena;
    const bool *is_unchecked;   /* As for plan_derivatives(). */
    struct step *(*writers)[4]; /* By register and component. */
    struct step *last;          /* Through `next`, all steps from the newest back. */
    struct anchor anchor;
    uint32_t serial;
    bool skips_dead;
};

INTERNAL bool init_slicer(struct slicer *s, const struct uniformity *uniformity, bool skips_dead,
        const bool *is_unchecked, struct arena *arena);

/* A step at the current anchor, of which nothing is movable. These return NULL on failure. */
INTERNAL struct step *add_step(struct slicer *s, enum step_kind kind, const struct inst *inst);
/* The same, with what the instruction reads. */
INTERNAL struct step *add_reader(struct slicer *s, const struct inst *inst);

/* Makes steps the writers of an instruction's results. `reader` is from add_reader(). */
INTERNAL void slice_results(struct slicer *s, struct step *reader);
/* Joins a temp's components in `mask` after an if. `yes` has their writers in its first arm, and
 * those in the other are the current ones. */
INTERNAL void slice_select(struct slicer *s, const struct step *condition, uint32_t number,
        unsigned mask, struct step *const yes[4]);
/* The components in a set of the tracked registers get values that cannot be had at the anchor. */
INTERNAL void forget_values(struct slicer *s, const uint8_t *set);

/* The components of a destination that the instruction only moves by a uniform amount. */
INTERNAL unsigned shifted_components(
        const struct slicer *s, const struct inst *inst, unsigned destination);
/* Those of a temp in `mask` get unknown values that have the derivatives of their present ones. */
INTERNAL void slice_shifted(struct slicer *s, uint32_t number, unsigned mask);

INTERNAL struct step_source exact_source(
        const struct step *reader, unsigned operand, unsigned component);
/* The simplest value that has the same derivatives as that. */
INTERNAL struct step_source parallel_source(
        const struct slicer *s, const struct step *reader, unsigned operand, unsigned component);

/* Marks what the `needed` components of a step depend on as needed too. */
INTERNAL void need_sources(const struct step *step);

#endif
