/* dxlift-bench: dxlift and other translators side by side, on a list of shaders. */
#ifndef DXLIFT_BENCH_H
#define DXLIFT_BENCH_H

#include "clock.h"
#include "harness/pipeline.h"
#include "support/file.h"

enum contender {
    PEER,      /* libvkd3d-shader */
    NATIVE,    /* dxlift_translate() */
    UNCHECKED, /* The same, without the checksum. */
    ADAPTER,   /* dxlift behind the peer's interface. */
    CONTENDER_COUNT
};

/* The two sides of the section on a rival: a translator whose modules lie in a folder. */
enum side {
    RIVAL,
    OWN,
    SIDE_COUNT
};

struct machine_code {
    uint64_t instructions;
    uint64_t scratch; /* In bytes. */
    uint64_t waves;   /* That fit on one SIMD. */
};

/* Times are in seconds, and the best of all rounds. What was not measured is 0. */
struct figures {
    size_t size;
    double translation_time;
    double compile_time; /* RADV's */
    struct machine_code machine;
};

struct shader {
    char *name; /* As in the list. */
    struct bytes dxbc;
    enum dxlift_stage stage;
    struct figures figures[CONTENDER_COUNT];
    struct figures sides[SIDE_COUNT];
    size_t peak_memory;
    size_t allocator_calls;
};

struct chart_bar {
    const char *label;
    double share; /* dxlift's cost over the peer's. */
};

/* Which shaders of a list to take. */
struct selection {
    unsigned stages;  /* 1 << enum dxlift_stage */
    unsigned every;   /* Of those, the first and then every nth. */
    const char *part; /* Of the name; NULL for any. */
};

struct bench {
    struct shader *shaders;
    size_t count;
    size_t left_out; /* Because a contender refused them. */
    unsigned rounds;
    const char *rival;     /* The folder. */
    const char *dump;      /* A folder for both sides' code, or NULL. */
    uint64_t own_switches; /* Added to dxlift's, against the rival. */
    uint64_t withheld_features;
    bool counts_only;
    struct chart_bar bars[24];
    size_t bar_count;
};

extern const char *const contender_names[CONTENDER_COUNT];
extern const char *const stage_names[STAGE_COUNT];

/* Functions that return false have printed why. */

bool load_adapter(const char *path);
const char *peer_version(void);

/* The result has no code if the shader is refused. Release it with release_module(). */
struct spirv translate(enum contender contender, const struct shader *shader);
/* NATIVE is granted the device's features, which the peer's interface has no way to do. */
struct spirv translate_for_device(
        enum contender contender, const struct shader *shader, const struct gpu *gpu);
void release_module(struct spirv module);

/* Paths in the list are relative to its folder. */
bool load_list(struct bench *bench, const char *path, const struct selection *selection);
void free_list(struct bench *bench);

/* Fills in the output sizes, and drops each shader that a contender refuses. */
void drop_refused(struct bench *bench);

/* Translates the whole list `passes` times, and gives the seconds that it took. */
double translate_list(const struct bench *bench, enum contender contender, unsigned passes);

/* Fills in the translation times, unless they are there. */
void time_translation(struct bench *bench);

/* The sections of the report. */
bool report_speed(struct bench *bench);
bool report_memory(struct bench *bench);
bool report_threads(struct bench *bench);
bool report_compute_pipelines(struct bench *bench);
bool report_graphics_pipelines(struct bench *bench);
bool report_run_time(struct bench *bench);
bool report_rival(struct bench *bench);

void add_bar(struct bench *bench, const char *label, double share);
bool write_chart(const struct bench *bench, const char *path);
bool write_table(const struct bench *bench, const char *path);

#endif
