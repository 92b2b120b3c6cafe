/* Words in raw and structured buffers and in shared memory, whatever form those are bound in. */
#ifndef DXLIFT_BUFFER_H
#define DXLIFT_BUFFER_H

#include "emit/resource/image.h"

/* The first word of an access. Bounds apply to each word alone, so each is reached by itself. */
struct word_address {
    struct descriptor buffer;           /* `bound` is NULL for shared memory. */
    const struct shared_memory *shared; /* NULL for a buffer. */
    struct component structure; /* Its index in shared memory; its first word in a buffer. */
    struct component word;
};

/* `structure` is ignored for raw memory. `span` is the number of words that may be accessed. */
INTERNAL struct word_address locate_buffer_words(struct emitter *e, struct descriptor buffer,
        struct component structure, struct component word, unsigned span);
INTERNAL struct word_address locate_shared_words(
        struct emitter *e, uint32_t index, struct component structure, struct component word);

/* These take the distance `i` from the first word. */
INTERNAL struct component word_index(
        struct emitter *e, const struct word_address *address, unsigned i);
/* For shared memory; 0 if the word is known to be out of range. */
INTERNAL uint32_t shared_pointer(struct emitter *e, const struct word_address *address, unsigned i);

INTERNAL bool init_shared_memory(struct emitter *e);
INTERNAL uint32_t shared_variable(struct emitter *e, const struct shared_memory *shared);
/* The type of one structure, or of a word if the memory is raw. */
INTERNAL uint32_t shared_element_type(struct emitter *e, const struct shared_memory *shared);

#endif
