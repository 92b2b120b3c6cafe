/* Reading whole files, for programs and tests. The installed libraries do no I/O. */
#ifndef DXLIFT_SUPPORT_FILE_H
#define DXLIFT_SUPPORT_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

struct bytes {
    uint8_t *data; /* From malloc(), and followed by a NUL that `size` does not count. */
    size_t size;
};

/* On failure these leave `bytes` empty, and errno says why. */
bool read_stream_up_to(FILE *stream, size_t limit, struct bytes *bytes);
bool read_stream(FILE *stream, struct bytes *bytes);
bool read_file(const char *path, struct bytes *bytes);

#endif
