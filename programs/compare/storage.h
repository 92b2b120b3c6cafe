/* Memory that a shader reads or writes: a resource, its inputs or its outputs. */
#ifndef DXLIFT_COMPARE_STORAGE_H
#define DXLIFT_COMPARE_STORAGE_H

#include "harness/resource.h"
#include "usage.h"

enum {
    VERTEX_COUNT = 64
};

/* What the words stand for. */
enum shape {
    SHAPE_WORDS,
    SHAPE_STRUCTURES,
    SHAPE_TEXELS,
    SHAPE_REGISTERS /* Four words for each vertex, for one register after another. */
};

struct storage {
    char name[48]; /* As "u3" or "o0". */
    enum shape shape;
    struct view view;
    const struct buffer *memory; /* The buffer itself, or the copy of an image's texels. */
    size_t word_count;

    struct uses uses;
    bool is_seeded;
    bool is_output;
    /* Of render targets and vertex outputs: bit n is set if entry n of `uses` is not compared. */
    bool *ignored;

    uint32_t *contents; /* Before each run. */
    bool *is_inexact;
};

/* These fill in `view`, `memory` and the contents, which start as zeros. Formats have 32-bit
 * channels. */
bool storage_create_buffer(
        struct gpu *gpu, struct storage *storage, const struct format *format, size_t word_count);
bool storage_create_image(struct gpu *gpu, struct storage *storage, const struct image *image);

/* The entry of `uses` that describes a word. */
uint32_t storage_use_index(const struct storage *storage, size_t word);

/* `key` tells one storage from another. */
void storage_seed(struct storage *storage, uint32_t seed, uint32_t key);

/* Puts the contents in `memory`. Unless `noise` is 0, it is the seed of a slight change to each
 * float. */
void storage_restore(const struct storage *storage, uint32_t noise, unsigned noise_bits);

/* Records the copy from `memory` to an image, or back. It does nothing for a buffer. */
void storage_record_copy(struct gpu *gpu, const struct storage *storage, bool to_image);

/* Names a word, as "o1.y of vertex 3". */
void storage_describe(const struct storage *storage, size_t word, char *text, size_t size);

#endif
