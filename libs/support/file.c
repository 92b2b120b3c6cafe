#include "support/file.h"

#include <errno.h>
#include <stdlib.h>

static bool give_up(struct bytes *bytes, int error)
{
    free(bytes->data);
    *bytes = (struct bytes){0};
    errno = error;
    return false;
}

bool read_stream_up_to(FILE *stream, size_t limit, struct bytes *bytes)
{
    *bytes = (struct bytes){0};

    /* Pipes have no size to ask for. */
    for (size_t capacity = 16384; capacity <= SIZE_MAX / 4; capacity *= 2) {
        uint8_t *larger = realloc(bytes->data, capacity + 1);

        if (!larger)
            break;
        bytes->data = larger;
        bytes->size += fread(bytes->data + bytes->size, 1, capacity - bytes->size, stream);
        if (ferror(stream))
            return give_up(bytes, errno);
        if (bytes->size > limit)
            return give_up(bytes, EFBIG);
        if (bytes->size < capacity) {
            bytes->data[bytes->size] = 0;
            return true;
        }
    }
    return give_up(bytes, ENOMEM);
}

bool read_stream(FILE *stream, struct bytes *bytes)
{
    return read_stream_up_to(stream, SIZE_MAX, bytes);
}

bool read_file(const char *path, struct bytes *bytes)
{
    FILE *stream = fopen(path, "rb");
    bool ok;
    int error;

    *bytes = (struct bytes){0};
    if (!stream)
        return false;
    ok = read_stream(stream, bytes);
    error = errno;
    (void)fclose(stream);
    errno = error;
    return ok;
}
