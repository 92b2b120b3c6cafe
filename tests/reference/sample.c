#define _POSIX_C_SOURCE 200809L
#include "sample.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void sample_copy(struct sample *to, const struct sample *from)
{
    memcpy(to, from, offsetof(struct sample, lines) + from->count * LINE_SIZE);
}

void sample_remove_lines(struct sample *sample, size_t first, size_t count)
{
    sample->count -= count;
    memmove(sample->lines + first, sample->lines + first + count,
            (sample->count - first) * LINE_SIZE);
}

static bool starts_with(const char *line, const char *prefix)
{
    return !strncmp(line, prefix, strlen(prefix));
}

int line_depth_change(const char *line)
{
    if (starts_with(line, "if_") || starts_with(line, "loop") || starts_with(line, "switch"))
        return 1;
    return starts_with(line, "end") ? -1 : 0;
}

bool line_starts_arm(const char *line)
{
    return starts_with(line, "else") || starts_with(line, "case") || starts_with(line, "default");
}

static void print_program(const struct sample *sample, FILE *out)
{
    int depth = 0;

    for (size_t i = 0; i < sample->count; i++) {
        const char *line = sample->lines[i];
        int change = line_depth_change(line);
        int level = depth - (change < 0 || line_starts_arm(line));

        fprintf(out, "%*s%s\n", level > 0 ? 4 + 2 * level : 4, "", line);
        depth += change;
    }
}

struct dxlift_text_result sample_assemble(const struct sample *sample)
{
    struct dxlift_text_result container;
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);

    if (!stream)
        abort();
    print_program(sample, stream);
    if (fclose(stream))
        abort();
    if (dxlift_assemble(text, size, NULL, &container) != DXLIFT_OK) {
        fprintf(stderr, "%sline %" PRIu32 ": %s\n", text, container.line, container.message);
        exit(EXIT_FAILURE);
    }
    free(text);
    return container;
}

struct run sample_interpret(const struct sample *sample, struct memory *result)
{
    struct dxlift_text_result container = sample_assemble(sample);
    struct run run;

    *result = sample->memory;
    run = interpret(container.data, container.size, result);
    dxlift_text_free(&container);
    return run;
}

/* Ends a line of a shader test with values, and puts runs as VALUE*COUNT. */
static void print_words(const struct word_buffer *buffer, FILE *out)
{
    unsigned printed = 0;

    fputs(" =", out);
    for (uint32_t i = 0, run; i < buffer->count; i += run) {
        uint32_t word = buffer->words[i];

        for (run = 1; i + run < buffer->count && buffer->words[i + run] == word;)
            run++;
        fputs(printed++ % 7 ? " " : "\n    ", out);
        fprintf(out, word < 256 ? "%" PRIu32 : "0x%08" PRIx32, word);
        if (run > 1)
            fprintf(out, "*%" PRIu32, run);
    }
    fputc('\n', out);
}

static bool is_declared(const struct sample *sample, const char *name)
{
    for (size_t i = 0; i < sample->count; i++) {
        if (starts_with(sample->lines[i], "dcl_") && strstr(sample->lines[i], name))
            return true;
    }
    return false;
}

static void print_buffers(const struct sample *sample, const char *command, const char *prefix,
        const struct word_buffer *buffers, FILE *out)
{
    for (unsigned slot = 0; slot < BUFFER_SLOTS; slot++) {
        char name[8];

        snprintf(name, sizeof(name), " %s%u", prefix, slot);
        if (is_declared(sample, name)) {
            fprintf(out, "%s%s", command, name);
            print_words(&buffers[slot], out);
        }
    }
}

void sample_print_test(const struct sample *sample, FILE *out)
{
    struct memory result;

    sample_interpret(sample, &result);
    fputs("switch zero-indexable-temps\nshader\n", out);
    print_program(sample, out);
    print_buffers(sample, "buffer", "cb", sample->memory.constants, out);
    print_buffers(sample, "buffer", "t", sample->memory.views, out);
    print_buffers(sample, "buffer", "u", sample->memory.uavs, out);
    fputs("dispatch\n", out);
    print_buffers(sample, "probe", "u", result.uavs, out);
}
