/* Words in raw and structured buffers and in shared memory, whatever form those are bound in. */
#ifndef DXLIFT_BUFFER_H
#define DXLIFT_BUFFER_H

#include "emit/resource/image.h"
#include "emit/resource/shared_memory.h"

/* The first word of an access. */
struct word_address {
    struct descriptor buffer;           /* `bound` is NULL for shared memory. */
    const struct shared_memory *shared; /* NULL for a buffer. */
    struct component structure;
    struct component word;
};

/* `structure` is ignored for raw memory. `span` is the number of words that may be accessed. */
INTERNAL struct word_address locate_buffer_words(struct emitter *e, struct descriptor buffer,
        struct component structure, struct component word, unsigned span);
INTERNAL struct word_address locate_shared_words(
        struct emitter *e, uint32_t index, struct component structure, struct component word);

/* These take the distance `i` from the first word, in memory that is an array of words. */
INTERNAL struct component word_index(
        struct emitter *e, const struct word_address *address, unsigned i);
/* For shared memory; 0 if the word is known to be out of range. */
INTERNAL uint32_t shared_pointer(struct emitter *e, const struct word_address *address, unsigned i);

/* These access the `words` that are in `mask`. If `status` is not NULL, it is cleared where one of
 * them is not resident. */
INTERNAL void load_words(struct emitter *e, const struct word_address *address, unsigned mask,
        struct component words[4], struct component *status);
INTERNAL void store_words(struct emitter *e, const struct word_address *address, unsigned mask,
        const struct component words[4]);

#endif
