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

/* Runs one of SPIRV-Tools' programs on a module, and gives all that it printed. */
static bool run_tool(
        struct test *t, char *const *arguments, const struct dxlift_module *module, char **printed)
{
    FILE *input = own_stream(t, tmpfile(), "a temporary file");
    FILE *output = own_stream(t, tmpfile(), "a temporary file");
    struct bytes text;
    bool succeeded;

    if (!write_module(module, input) || lseek(fileno(input), 0, SEEK_SET))
        fail(t, "a temporary file: %s", strerror(errno));
    succeeded = run_succeeds(t, arguments, input, output);
    if (fseek(output, 0, SEEK_SET) || !read_stream(output, &text))
        fail(t, "a temporary file: %s", strerror(errno));
    gpu_defer(t->gpu, free, text.data);
    *printed = (char *)text.data;
    return succeeded;
}

static void validate_externally(struct test *t, const struct translation *translation)
{
    uint32_t target = translation->options.target;
    char *arguments[] = {format_text(t, "%s", t->settings->spirv_val), "--target-env",
            format_text(t, "%s", target_names[target ? target : DXLIFT_TARGET_VULKAN_1_1]), "-",
            NULL};
    char *message;

    if (!run_tool(t, arguments, translation->module, &message))
        fail(t, "%s rejects the %s shader: %s", arguments[0], translation->stage_name, message);
}

/* The capabilities that are newer than some releases of SPIRV-Tools. */
static const struct {
    uint32_t number;
    const char *declaration;
    uint64_t features;
} recent_capabilities[] = {{6029, "OpCapability FloatControls2", 0},
        {6030, "OpCapability FMAKHR", DXLIFT_FEATURE_FMA | DXLIFT_FEATURE_FMA64},
        {5414, "OpCapability RawAccessChainsNV", DXLIFT_FEATURE_RAW_ACCESS_CHAINS}};

static bool linked_tools_know(const char *declaration)
{
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_binary binary = NULL;
    spv_result_t result = spvTextToBinary(context, declaration, strlen(declaration), &binary, NULL);

    spvBinaryDestroy(binary);
    spvContextDestroy(context);
    return result == SPV_SUCCESS;
}

static bool linked_tools_can_read(const struct dxlift_module *module)
{
    for (size_t i = 0; i < COUNT_OF(recent_capabilities); i++) {
        for (uint32_t k = 0; k < module->capability_count; k++) {
            if (module->capabilities[k] == recent_capabilities[i].number
                    && !linked_tools_know(recent_capabilities[i].declaration))
                return false;
        }
    }
    return true;
}

uint64_t validated_features(const struct test *t, uint64_t features)
{
    for (size_t i = 0; i < COUNT_OF(recent_capabilities) && !t->settings->spirv_val; i++) {
        if (features & recent_capabilities[i].features
                && !linked_tools_know(recent_capabilities[i].declaration))
            features &= ~recent_capabilities[i].features;
    }
    return features;
}

void validate_module(struct test *t, const struct translation *translation)
{
    const struct dxlift_module *module = translation->module;
    struct validation validation;

    if (!linked_tools_can_read(module)) {
        if (!t->settings->spirv_val)
            skip(t, "current-spirv-val");
    } else if (!validate_spirv(
                       module->code, module->size, translation->options.target, &validation)) {
        fail(t, "spirv-val rejects the %s shader: %s", translation->stage_name, validation.message);
    }
    if (t->settings->spirv_val)
        validate_externally(t, translation);
}

/* With the spirv-dis that lies beside the given validator. */
static char *disassemble_externally(struct test *t, const struct dxlift_module *module)
{
    const char *validator = t->settings->spirv_val, *slash = strrchr(validator, '/');
    char *arguments[] = {
            format_text(t, "%.*sspirv-dis", slash ? (int)(slash - validator) + 1 : 0, validator),
            "--no-indent", "--no-header", "-", NULL};
    char *text;

    if (!run_tool(t, arguments, module, &text))
        fail(t, "%s: %s", arguments[0], text);
    return text;
}

char *disassemble_module(struct test *t, const struct translation *translation)
{
    const struct dxlift_module *module = translation->module;
    spv_context context;
    spv_text text = NULL;
    char *copy = NULL;

    if (t->settings->spirv_val && !linked_tools_can_read(module))
        return disassemble_externally(t, module);
    context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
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
