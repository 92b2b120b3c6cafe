/* DXBC as text in FXC's syntax: an assembler and a disassembler (libdxlift-text).
 *
 * The rules of dxlift.h hold here too, and the locale has no effect. */
#ifndef DXLIFT_TEXT_H
#define DXLIFT_TEXT_H

#include "dxlift.h"

#ifdef __cplusplus
extern "C" {
#endif

struct dxlift_text_result {
    /* The container, or the text followed by a NUL that `size` does not count. */
    void *data;
    size_t size;

    char message[DXLIFT_MESSAGE_SIZE]; /* Why the call failed, without the line and column. */
    uint32_t line;                     /* Of a syntax error, counted from 1; otherwise 0. */
    uint32_t column;

    struct dxlift_allocator allocator;
    uint64_t warning_count; /* See dxlift_text_get_warning(). */
    uint64_t reserved[3];
};

/* Text that assembles, but may not mean what its author meant. */
struct dxlift_text_warning {
    char message[DXLIFT_MESSAGE_SIZE];
    uint32_t line; /* Counted from 1. */
    uint32_t column;
};

/* Both functions read `options`, which may be NULL, as dxlift_shader_parse() does. On failure
 * `result` holds no data. Either way, release it with dxlift_text_free(). */

/* Makes a container from `size` bytes of UTF-8, -16 or -32 text. It checks the syntax and leaves
 * Direct3D's rules to translation, so that invalid shaders can be written too. */
DXLIFT_API enum dxlift_result dxlift_assemble(const void *text, size_t size,
        const struct dxlift_options *options, struct dxlift_text_result *result);

/* Prints a container's signatures and program, as text that assembles to the same. */
DXLIFT_API enum dxlift_result dxlift_disassemble(const void *dxbc, size_t size,
        const struct dxlift_options *options, struct dxlift_text_result *result);

/* The warnings of a successful dxlift_assemble(), in the order of the text, and NULL after the
 * last. They lie in the block of `result->data`, and live as long as it does. */
DXLIFT_API const struct dxlift_text_warning *dxlift_text_get_warning(
        const struct dxlift_text_result *result, size_t index);

/* Accepts NULL, and a result already freed. */
DXLIFT_API void dxlift_text_free(struct dxlift_text_result *result);

#ifdef __cplusplus
}
#endif

#endif
