#define _POSIX_C_SOURCE 200809L
#include "module.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The header of SPIRV-Tools defines this constant for every file that includes it. */
#define kDefaultMaxIdBound runner_default_max_id_bound
#include <spirv-tools/libspirv.h>

#include "arguments.h"
#include "support/file.h"
#include "support/validate.h"

extern char **environ;

static bool write_module(const struct dxlift_module *module, FILE *stream)
{
    return fwrite(module->code, 1, module->size, stream) == module->size && !fflush(stream);
}

static void close_stream(void *stream)
{
    (void)fclose(stream);
}

static FILE *own_stream(struct test *t, FILE *stream, const char *name)
{
    if (!stream)
        fail(t, "%s: %s", name, strerror(errno));
    gpu_defer(t->gpu, close_stream, stream);
    return stream;
}

void dump_module(struct test *t, const struct translation *translation)
{
    const char *path = dump_path(t, translation->stage_name, "spv");

    if (path && !write_module(translation->module, own_stream(t, fopen(path, "wb"), path)))
        fail(t, "%s: %s", path, strerror(errno));
}

static bool run_succeeds(struct test *t, char *const *arguments, FILE *input, FILE *output)
{
    posix_spawn_file_actions_t actions;
    int error, status = 0;
    pid_t child;

    (void)posix_spawn_file_actions_init(&actions);
    (void)posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    (void)posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    (void)posix_spawn_file_actions_adddup2(&actions, fileno(output), STDERR_FILENO);
    error = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
    (void)posix_spawn_file_actions_destroy(&actions);
    if (error || waitpid(child, &status, 0) < 0)
        fail(t, "cannot run %s: %s", arguments[0], strerror(error ? error : errno));
    return !status;
}

static void validate_externally(struct test *t, const struct translation *translation)
{
    uint32_t target = translation->options.target;
    char *arguments[] = {format_text(t, "%s", t->settings->spirv_val), "--target-env",
            format_text(t, "%s", target_names[target ? target : DXLIFT_TARGET_VULKAN_1_1]), "-",
            NULL};
    FILE *input = own_stream(t, tmpfile(), "a temporary file");
    FILE *output = own_stream(t, tmpfile(), "a temporary file");
    struct bytes message;

    if (!write_module(translation->module, input) || lseek(fileno(input), 0, SEEK_SET))
        fail(t, "a temporary file: %s", strerror(errno));
    if (run_succeeds(t, arguments, input, output))
        return;
    if (fseek(output, 0, SEEK_SET) || !read_stream(output, &message))
        fail(t, "a temporary file: %s", strerror(errno));
    gpu_defer(t->gpu, free, message.data);
    fail(t, "%s rejects the %s shader: %s", arguments[0], translation->stage_name, message.data);
}

static bool linked_tools_can_read(const struct translation *translation)
{
    static const char newest[] = "OpCapability FloatControls2";
    spv_binary binary = NULL;
    spv_context context;
    bool known;

    if (!(translation->options.switches & DXLIFT_SWITCH_FLOAT_CONTROLS_2))
        return true;
    context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    known = spvTextToBinary(context, newest, strlen(newest), &binary, NULL) == SPV_SUCCESS;
    spvBinaryDestroy(binary);
    spvContextDestroy(context);
    return known;
}

void validate_module(struct test *t, const struct translation *translation)
{
    const struct dxlift_module *module = translation->module;
    struct validation validation;

    if (!linked_tools_can_read(translation)) {
        if (!t->settings->spirv_val)
            skip(t, "current-spirv-val");
    } else if (!validate_spirv(
                       module->code, module->size, translation->options.target, &validation)) {
        fail(t, "spirv-val rejects the %s shader: %s", translation->stage_name, validation.message);
    }
    if (t->settings->spirv_val)
        validate_externally(t, translation);
}

char *disassemble_module(struct test *t, const struct translation *translation)
{
    const struct dxlift_module *module = translation->module;
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_text text = NULL;
    char *copy = NULL;

    if (spvBinaryToText(context, module->code, module->size / 4,
                SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES, &text, NULL)
            == SPV_SUCCESS)
        copy = format_text(t, "%s", text->str);
    spvTextDestroy(text);
    spvContextDestroy(context);
    if (!copy)
        fail(t, "the linked SPIRV-Tools is too old to disassemble this module");
    return copy;
}
