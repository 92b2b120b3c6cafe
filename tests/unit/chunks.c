#include "chunks.h"

struct bytes build_container(const struct words *parts, uint32_t count)
{
    static uint8_t payloads[MAX_CHUNKS][4 * MAX_WORDS], out[sizeof(payloads)];
    struct chunk chunks[MAX_CHUNKS];

    for (uint32_t i = 0; i < count; i++) {
        for (size_t j = 0; j < parts[i].count; j++)
            write_u32(payloads[i] + 4 * j, parts[i].words[j]);
        chunks[i] = (struct chunk){payloads[i], 4 * (uint32_t)parts[i].count,
                read_u32((const uint8_t *)parts[i].tag), 0};
    }
    container_write(out, chunks, count, CHECKSUM_RETAIL);
    return (struct bytes){out, container_size(chunks, count)};
}
