/* Reading a rival's folder: index.tsv, and NAME.spv for each shader. */
#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

#include "rival.h"

enum {
    HEADER_BYTES = 20
};

static bool read_from_folder(
        const char *folder, const char *name, const char *ending, struct bytes *bytes)
{
    char path[4096];

    snprintf(path, sizeof(path), "%s/%s%s", folder, name, ending);
    if (read_file(path, bytes))
        return true;
    perror(path);
    return false;
}

static bool read_figures(char *text, bool take_counts, struct figures *figures)
{
    struct machine_code machine;

    figures->translation_time = 1e-6 * strtod(text, &text);
    machine.instructions = strtoull(text, &text, 10);
    machine.scratch = strtoull(text, &text, 10);
    machine.waves = strtoull(text, &text, 10);
    if (take_counts)
        figures->machine = machine;
    return figures->translation_time > 0 && !machine.instructions == !machine.waves
            && !text[strspn(text, " \t")];
}

static bool read_line(struct bench *bench, char *line)
{
    char *tab = strchr(line, '\t');
    bool ok = tab != NULL;

    if (tab)
        *tab = 0;
    for (struct shader *s = bench->shaders; s < bench->shaders + bench->count && ok; s++) {
        if (!strcmp(s->name, line))
            ok = read_figures(tab + 1, bench->counts_only, &s->sides[RIVAL]);
    }
    if (!ok)
        fprintf(stderr,
                "dxlift-bench: %s/index.tsv: %s: expected a tab, a time, and three counts or "
                "none\n",
                bench->rival, line);
    return ok;
}

bool read_rival_index(struct bench *bench)
{
    struct bytes index;
    bool ok = true;

    if (!read_from_folder(bench->rival, "index", ".tsv", &index))
        return false;
    for (char *line = strtok((char *)index.data, "\r\n"); line && ok; line = strtok(NULL, "\r\n"))
        ok = line[0] == '#' || read_line(bench, line);
    free(index.data);
    for (const struct shader *s = bench->shaders; s < bench->shaders + bench->count && ok; s++) {
        ok = s->sides[RIVAL].translation_time > 0;
        if (!ok)
            fprintf(stderr, "dxlift-bench: %s/index.tsv lacks %s\n", bench->rival, s->name);
    }
    return ok;
}

struct spirv read_rival_module(const struct bench *bench, const struct shader *shader)
{
    struct bytes file;
    const uint32_t *code;

    if (!read_from_folder(bench->rival, shader->name, ".spv", &file))
        return (struct spirv){0};
    code = (const void *)file.data;
    if (file.size > HEADER_BYTES && file.size % 4 == 0 && code[0] == SpvMagicNumber)
        return (struct spirv){code, file.size};
    fprintf(stderr, "dxlift-bench: %s/%s.spv is not SPIR-V\n", bench->rival, shader->name);
    free(file.data);
    return (struct spirv){0};
}
