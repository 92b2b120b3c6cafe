#define _POSIX_C_SOURCE 200809L
#include <stdlib.h>
#include <string.h>

#include "bench.h"

const char *const stage_names[STAGE_COUNT] = {"ps", "vs", "gs", "hs", "ds", "cs"};

static void free_shader(struct shader *shader)
{
    free(shader->name);
    free(shader->dxbc.data);
}

static bool find_stage(struct shader *shader)
{
    struct dxlift_shader *parsed;
    struct dxlift_error error;

    if (dxlift_shader_parse(shader->dxbc.data, shader->dxbc.size, NULL, &parsed, &error)) {
        fprintf(stderr, "dxlift-bench: %s: %s\n", shader->name, error.message);
        return false;
    }
    shader->stage = dxlift_shader_reflect(parsed)->stage;
    dxlift_shader_free(parsed);
    return true;
}

static bool add_shader(struct bench *bench, const char *list, const char *name,
        const struct selection *selection, size_t *seen)
{
    const char *slash = strrchr(list, '/');
    struct shader *shader = &bench->shaders[bench->count];
    char path[4096];
    bool parsed;

    snprintf(path, sizeof(path), "%.*s%s", slash && name[0] != '/' ? (int)(slash + 1 - list) : 0,
            list, name);
    *shader = (struct shader){.name = strdup(name)};
    if (!shader->name || !read_file(path, &shader->dxbc)) {
        perror(path);
        free_shader(shader);
        return false;
    }
    parsed = find_stage(shader);
    bench->left_out += !parsed;
    if (parsed && selection->stages >> shader->stage & 1 && (*seen)++ % selection->every == 0)
        bench->count++;
    else
        free_shader(shader);
    return true;
}

bool load_list(struct bench *bench, const char *path, const struct selection *selection)
{
    struct bytes list;
    size_t lines = 1, seen = 0;
    bool ok = read_file(path, &list);

    for (size_t i = 0; i < list.size; i++)
        lines += list.data[i] == '\n' || list.data[i] == '\r';
    bench->shaders = ok ? calloc(lines, sizeof(*bench->shaders)) : NULL;
    if (!bench->shaders) {
        perror(path);
        free(list.data);
        return false;
    }
    for (char *line = strtok((char *)list.data, "\r\n"); line && ok; line = strtok(NULL, "\r\n")) {
        if (line[0] != '#' && (!selection->part || strstr(line, selection->part)))
            ok = add_shader(bench, path, line, selection, &seen);
    }
    free(list.data);
    return ok;
}

void free_list(struct bench *bench)
{
    for (size_t i = 0; i < bench->count; i++)
        free_shader(&bench->shaders[i]);
    free(bench->shaders);
}

static bool all_accept(struct shader *shader)
{
    uint32_t generators[CONTENDER_COUNT];

    for (enum contender contender = 0; contender < CONTENDER_COUNT; contender++) {
        struct spirv module = translate(contender, shader);

        if (!module.code) {
            fprintf(stderr, "dxlift-bench: %s: refused by %s\n", shader->name,
                    contender_names[contender]);
            return false;
        }
        shader->figures[contender].size = module.size;
        generators[contender] = module.code[2];
        release_module(module);
    }
    if (generators[ADAPTER] == generators[NATIVE])
        return true;
    fprintf(stderr, "dxlift-bench: %s: the adapter passed it on to the peer\n", shader->name);
    return false;
}

void drop_refused(struct bench *bench)
{
    size_t kept = 0;

    for (size_t i = 0; i < bench->count; i++) {
        if (all_accept(&bench->shaders[i]))
            bench->shaders[kept++] = bench->shaders[i];
        else
            free_shader(&bench->shaders[i]);
    }
    bench->left_out += bench->count - kept;
    bench->count = kept;
}
