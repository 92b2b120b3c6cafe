#include "files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "paths.h"

/* No container is larger, and an endless input such as /dev/zero must not take all memory. */
#define MAX_INPUT_SIZE ((size_t)256 << 20)

bool is_standard_stream(const char *path)
{
    return !strcmp(path, "-");
}

const char *input_name(const char *path)
{
    return is_standard_stream(path) ? "<stdin>" : path;
}

const char *output_name(const char *path)
{
    return is_standard_stream(path) ? "<stdout>" : path;
}

bool identify_input(const char *path, struct file_identity *identity)
{
    return is_standard_stream(path) ? system_identify_input(identity)
                                    : system_identify(path, identity);
}

bool identify_older_output(const char *path, struct file_identity *identity)
{
    return !is_standard_stream(path) && system_identify(path, identity)
            && identity->kind == FILE_REGULAR;
}

bool read_input(const char *path, struct bytes *bytes)
{
    FILE *stream = is_standard_stream(path) ? stdin : system_open_for_reading(path);
    int error;

    *bytes = (struct bytes){0};
    if (!stream)
        return false;
    error = read_stream_up_to(stream, MAX_INPUT_SIZE, bytes) ? 0 : errno;
    if (stream != stdin)
        (void)fclose(stream);
    errno = error;
    return bytes->data != NULL;
}

bool write_output(const char *path, const void *data, size_t size)
{
    if (is_standard_stream(path))
        return fwrite(data, 1, size, stdout) == size && !fflush(stdout);
    return system_write_file(path, data, size);
}

static bool make_folder_or_find_it(const char *path)
{
    struct file_identity identity;
    int error;

    if (system_make_folder(path))
        return true;
    error = errno;
    if (!system_identify(path, &identity)) {
        errno = error;
        return false;
    }
    errno = ENOTDIR;
    return identity.kind == FILE_FOLDER;
}

bool make_folders(const char *path, size_t length)
{
    char *folder;
    size_t parent_length;
    bool ok;
    int error;

    while (length > 1 && system_is_separator(path[length - 1]))
        length--;
    folder = format_text("%.*s", (int)length, path);
    parent_length = (size_t)(base_name(folder) - folder);
    ok = make_folder_or_find_it(folder);
    if (!ok && errno == ENOENT && parent_length && parent_length < length)
        ok = make_folders(path, parent_length) && make_folder_or_find_it(folder);
    error = errno;
    free(folder);
    errno = error;
    return ok;
}

static struct file_identity *find_slot(
        const struct folder_set *set, const struct file_identity *folder)
{
    /* File numbers come in runs and strides, which the multiplier spreads. */
    size_t i = (size_t)((folder->number ^ folder->volume) * UINT64_C(0x9e3779b97f4a7c15) >> 32);

    while (set->slots[i &= set->capacity - 1].kind == FILE_FOLDER
            && !same_file(&set->slots[i], folder))
        i++;
    return &set->slots[i];
}

static void grow_folder_set(struct folder_set *set)
{
    struct folder_set larger = {NULL, set->count, set->capacity ? 2 * set->capacity : 16};

    larger.slots = resize_array(NULL, larger.capacity, sizeof(*larger.slots));
    for (size_t i = 0; i < larger.capacity; i++)
        larger.slots[i] = (struct file_identity){.kind = FILE_SPECIAL};
    for (size_t i = 0; i < set->capacity; i++) {
        if (set->slots[i].kind == FILE_FOLDER)
            *find_slot(&larger, &set->slots[i]) = set->slots[i];
    }
    free(set->slots);
    *set = larger;
}

bool folder_set_add(struct folder_set *set, const struct file_identity *folder)
{
    struct file_identity *slot;

    if (2 * set->count >= set->capacity)
        grow_folder_set(set);
    slot = find_slot(set, folder);
    if (slot->kind == FILE_FOLDER)
        return false;
    *slot = *folder;
    set->count++;
    return true;
}
