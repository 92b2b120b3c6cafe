/* Containers built word by word. */
#ifndef DXLIFT_CHUNKS_H
#define DXLIFT_CHUNKS_H

#include "dxbc/container.h"
#include "support/file.h"

#define CHUNK(tag, ...)                                                                            \
    (struct words)                                                                                 \
    {                                                                                              \
        tag, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / 4          \
    }
#define CONTAINER(...)                                                                             \
    build_container((const struct words[]){__VA_ARGS__},                                           \
            sizeof((const struct words[]){__VA_ARGS__}) / sizeof(struct words))

enum {
    MAX_CHUNKS = 4,
    MAX_WORDS = 4096,
};

struct words {
    const char *tag;
    const uint32_t *words;
    size_t count;
};

/* The result lasts until the next call. */
struct bytes build_container(const struct words *parts, uint32_t count);

#endif
