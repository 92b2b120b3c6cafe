#define _POSIX_C_SOURCE 200809L
#include "case.h"

#include <stdio.h>
#include <strings.h>

#include "arguments.h"
#include "commands.h"
#include "skips.h"
#include "translate.h"

static const struct {
    const char *name;
    void (*run)(struct test *t);
} commands[] = {
        {"bind", command_bind},
        {"blend", command_blend},
        {"buffer", command_buffer},
        {"capture", command_capture},
        {"descriptor", command_descriptor},
        {"dispatch", command_dispatch},
        {"draw", command_draw},
        {"link", command_link},
        {"null", command_null},
        {"option", command_option},
        {"parameter", command_parameter},
        {"probe", command_probe},
        {"push", command_push},
        {"refuse", command_refuse},
        {"remove", command_remove},
        {"require", command_require},
        {"root", command_root},
        {"sampler", command_sampler},
        {"shader", command_shader},
        {"spirv", command_spirv},
        {"state", command_state},
        {"switch", command_switch},
        {"swizzle", command_swizzle},
        {"target", command_target},
        {"texture", command_texture},
        {"view", command_view},
        {"viewport", command_viewport},
        {"with", command_with},
        {"without", command_without},
        {"write", command_write},
};

static void run_command(struct test *t)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!strcasecmp(commands[i].name, t->command.name)) {
            commands[i].run(t);
            end_arguments(t);
            check_gpu(t);
            return;
        }
    }
    fail(t, "'%s' is not a command; shader text and further values must be indented",
            t->command.name);
}

static void run_lines(struct test *t, size_t first, size_t end)
{
    const struct line *lines = t->test_case->script->lines;

    while (first < end) {
        size_t count = 1;

        while (first + count < end && lines[first + count].continues)
            count++;
        read_command(t, lines + first, count);
        if (t->command.name)
            run_command(t);
        first += count;
    }
}

static void run_to_end(struct test *t)
{
    if (setjmp(t->end))
        return;
    run_lines(t, 0, t->test_case->script->shared_count);
    run_lines(t, t->test_case->first, t->test_case->end);
    check_shaders_parse(t);
    t->line = t->test_case->line;
    if (!t->checked)
        fail(t, "the case checks nothing");
}

static enum verdict judge(struct test *t)
{
    const char *allowed = t->settings->allowed_skips, *lacking = t->gpu->lacking;

    if (*lacking && allowed && !skip_is_allowed(allowed, lacking))
        complain(t, "the device lacks %s, which is not among the allowed skips", lacking);
    if (t->failed)
        return VERDICT_FAILED;
    if (!*lacking)
        return VERDICT_PASSED;
    print_place("SKIP", t->test_case, t->line, NULL);
    printf(": the device lacks %s\n", lacking);
    return VERDICT_SKIPPED;
}

enum verdict run_case(struct gpu *gpu, const struct settings *settings,
        const struct test_case *test_case, const struct variant *variant)
{
    struct test *t = gpu_allocate(gpu, sizeof(*t));
    enum verdict verdict;

    t->gpu = gpu;
    t->settings = settings;
    t->test_case = test_case;
    t->variant = variant;
    t->options.target = variant->target;
    t->options.switches = variant->switches;
    t->options.granted_features = variant->granted_features;
    t->draw.depth_stencil = (VkPipelineDepthStencilStateCreateInfo){.depthWriteEnable = VK_TRUE,
            .depthCompareOp = VK_COMPARE_OP_ALWAYS,
            .front = {.passOp = VK_STENCIL_OP_REPLACE,
                    .compareOp = VK_COMPARE_OP_ALWAYS,
                    .compareMask = 255,
                    .writeMask = 255}};
    run_to_end(t);
    verdict = judge(t);
    gpu_reset(gpu);
    return verdict;
}
