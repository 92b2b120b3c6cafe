/* Inputs and outputs as the command line names them: "-" is a standard stream. */
#ifndef DXLIFT_PROGRAM_FILES_H
#define DXLIFT_PROGRAM_FILES_H

#include "support/file.h"
#include "system.h"

#define OUTPUT_IS_INPUT "the output would replace an input"

bool is_standard_stream(const char *path);

/* What messages call the file. */
const char *input_name(const char *path);
const char *output_name(const char *path);

/* On failure errno says why. */
bool identify_input(const char *path, struct file_identity *identity);
bool read_input(const char *path, struct bytes *bytes);
bool write_output(const char *path, const void *data, size_t size);
bool make_folders(const char *path, size_t length);

/* Whether `path` names a regular file, so that writing to it would destroy something. */
bool identify_older_output(const char *path, struct file_identity *identity);

/* Starts as {0}. Release it with free(slots). */
struct folder_set {
    struct file_identity *slots; /* A hash table. A free slot's kind is not FILE_FOLDER. */
    size_t count;
    size_t capacity; /* A power of two. */
};

/* Returns false if the set has the folder already. */
bool folder_set_add(struct folder_set *set, const struct file_identity *folder);

#endif
