/* Reading shaders: assembly, containers and GLSL. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "commands.h"
#include "dxlift_text.h"
#include "harness/glsl.h"
#include "names.h"
#include "support/file.h"
#include "translate.h"

/* The command's indented lines. Line n of the result is line n of the command. */
static const char *indented_text(struct test *t)
{
    const struct command *command = &t->command;
    size_t size = 1;
    char *text, *end;

    if (command->line_count == 1)
        fail(t, "the shader's text must follow on indented lines");
    for (size_t i = 1; i < command->line_count; i++)
        size += strlen(command->lines[i].text) + 1;
    end = text = allocate(t, size);
    for (size_t i = 1; i < command->line_count; i++)
        end += sprintf(end, "%s\n", command->lines[i].text);
    return text;
}

static void point_at_text_line(struct test *t, unsigned long line)
{
    size_t last = t->command.line_count - 1;

    t->line = t->command.lines[line < last ? line : last].number;
}

static void compile(struct test *t, struct shader *shader, enum dxlift_stage stage)
{
    static const char marker[] = "ERROR: 0:";
    const char *error;

    shader->glsl = compile_glsl(t->gpu, stage, indented_text(t));
    error = strstr(t->gpu->error, marker);
    if (error) {
        char *message;

        point_at_text_line(t, strtoul(error + strlen(marker), &message, 10));
        fail(t, "GLSL%.*s", (int)strcspn(message, "\n"), message);
    }
    check_gpu(t);
    t->shaders[stage] = shader;
}

static void release_text(void *result)
{
    dxlift_text_free(result);
}

/* `path` is NULL for text in the test file. */
static void assemble(
        struct test *t, struct shader *shader, const void *text, size_t size, const char *path)
{
    struct dxlift_text_result *result = allocate(t, sizeof(*result));

    gpu_defer(t->gpu, release_text, result);
    if (dxlift_assemble(text, size, NULL, result) != DXLIFT_OK) {
        if (path)
            fail(t, "%s:%u:%u: %s", path, result->line, result->column, result->message);
        point_at_text_line(t, result->line);
        fail(t, "column %u: %s", result->column, result->message);
    }
    shader->container = result->data;
    shader->container_size = result->size;
}

static struct bytes read_beside_test(struct test *t, const char *name)
{
    const char *test = t->test_case->script->path, *slash = strrchr(test, '/');
    const char *search = t->settings->search_folder;
    int folder_length = slash && name[0] != '/' ? (int)(slash - test) + 1 : 0;
    struct bytes file;

    if (!read_file(format_text(t, "%.*s%s", folder_length, test, name), &file)
            && !(search && errno == ENOENT
                    && read_file(format_text(t, "%s/%s", search, name), &file)))
        fail(t, "%s: %s", name, strerror(errno));
    gpu_defer(t->gpu, free, file.data);
    return file;
}

/* Anything that is not a container is assembly, unless its name says otherwise. */
static void load(struct test *t, struct shader *shader, const char *name)
{
    struct bytes file = read_beside_test(t, name);
    const char *extension = strrchr(name, '.');

    if (t->command.line_count > 1)
        fail(t, "a shader comes from a file or from indented lines, not both");
    if (!strncmp((const char *)file.data, "DXBC", 4)
            || (extension && !strcmp(extension, ".dxbc"))) {
        shader->container = file.data;
        shader->container_size = file.size;
    } else {
        assemble(t, shader, file.data, file.size, name);
    }
}

static void release_shader(void *shader)
{
    dxlift_shader_free(shader);
}

/* The checksum is left to translation, which has the case's own switches. */
static void reflect(struct test *t, struct shader *shader)
{
    struct dxlift_options options = {.switches = DXLIFT_SWITCH_SKIP_CHECKSUM};
    struct dxlift_shader *parsed;

    if (dxlift_shader_parse(
                shader->container, shader->container_size, &options, &parsed, &shader->parse_error)
            != DXLIFT_OK) {
        t->unparsed = shader;
        return;
    }
    gpu_defer(t->gpu, release_shader, parsed);
    shader->reflection = dxlift_shader_reflect(parsed);
    t->shaders[shader->reflection->stage] = shader;
}

void command_shader(struct test *t)
{
    struct shader *shader = allocate(t, sizeof(*shader));
    const char *file;

    check_shaders_parse(t);
    shader->line = t->line;
    t->last_shader = shader;
    if (take_flag(t, "glsl")) {
        compile(t, shader, take_choice(t, "a stage", stage_names));
        return;
    }
    file = key_text(t, "file");
    end_arguments(t);
    if (file) {
        load(t, shader, file);
    } else {
        const char *text = indented_text(t);

        assemble(t, shader, text, strlen(text), NULL);
    }
    reflect(t, shader);
}

void command_remove(struct test *t)
{
    do {
        int stage = take_optional_choice(t, stage_names);

        if (stage < 0)
            remove_resource(t, take_name(t));
        else
            t->shaders[stage] = NULL;
    } while (peek_word(t));
}
