/* What the modules of the corpus leave in varying control flow. */
#include <spirv-tools/libspirv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "assemble.h"
#include "tally.h"
#include "varying_flow.h"

/* A branch on one value around a derivative of another, which is in turn followed by a second. */
static const char module_text[] = "OpCapability Shader OpMemoryModel Logical GLSL450\n"
                                  "OpEntryPoint Fragment %%main \"main\" %%in %%flat_in\n"
                                  "OpDecorate %%flat_in Flat\n"
                                  "%%void = OpTypeVoid %%function = OpTypeFunction %%void\n"
                                  "%%bool = OpTypeBool %%float = OpTypeFloat 32\n"
                                  "%%input = OpTypePointer Input %%float\n"
                                  "%%private = OpTypePointer Private %%float\n"
                                  "%%in = OpVariable %%input Input\n"
                                  "%%flat_in = OpVariable %%input Input\n"
                                  "%%temp = OpVariable %%private Private\n"
                                  "%%main = OpFunction %%void None %%function %%start = OpLabel\n"
                                  "%%smooth = OpLoad %%float %%in\n"
                                  "%%flat = OpLoad %%float %%flat_in\n"
                                  "OpStore %%temp %%smooth %%stored = OpLoad %%float %%temp\n"
                                  "%%test = OpIsNan %%bool %%%s\n"
                                  "OpSelectionMerge %%merge None\n"
                                  "OpBranchConditional %%test %%then %%merge %%then = OpLabel\n"
                                  "%%negated = OpFNegate %%float %%%s\n"
                                  "%%first = OpDPdx %%float %%negated %s\n"
                                  "%%merge = OpLabel %%second = OpDPdy %%float %%smooth\n"
                                  "OpReturn OpFunctionEnd\n";

static const struct {
    const char *condition;
    const char *operand;
    const char *ending;
    unsigned movable;
    unsigned other;
} samples[] = {
        {"flat", "smooth", "OpBranch %merge", 0, 0},
        {"flat", "smooth", "OpReturn", 0, 0},
        {"smooth", "smooth", "OpBranch %merge", 1, 0},
        {"stored", "stored", "OpBranch %merge", 0, 1},
        {"smooth", "smooth", "OpReturn", 2, 0},
        {"smooth", "stored", "OpKill", 1, 1},
};

START_TEST(the_census_finds_planted_derivatives)
{
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_0);
    char text[sizeof(module_text) + 64];
    struct spirv_module module;
    struct flow_census census;
    spv_binary binary;

    snprintf(text, sizeof(text), module_text, samples[_i].condition, samples[_i].operand,
            samples[_i].ending);
    ck_assert_int_eq(spvTextToBinary(context, text, strlen(text), &binary, NULL), SPV_SUCCESS);
    module = spirv_module_open(binary->code, 4 * binary->wordCount);
    census = take_flow_census(&module);
    ck_assert_uint_eq(census.movable_derivatives, samples[_i].movable);
    ck_assert_uint_eq(census.other_derivatives, samples[_i].other);
    spirv_module_close(&module);
    spvBinaryDestroy(binary);
    spvContextDestroy(context);
}
END_TEST

#define PIXEL(code)                                                                                \
    "ps_5_0\ndcl_sampler s0\ndcl_resource_texture2d (float) t0\ndcl_input_ps linear v0.xy\n"       \
    "dcl_output o0.x\ndcl_temps 1\nif_nz v0.x\nsample r0.x, v0.xyxx, t0.xxxx, s0\n" code           \
    "\nendif\n"
#define COMPUTE(code)                                                                              \
    "cs_5_0\ndcl_uav_raw u0\ndcl_input vThreadID.x\ndcl_temps 1\ndcl_thread_group 8, 1, 1\n" code  \
    "\nld_raw r0.x, l(0), u0.xxxx\nstore_raw u0.x, l(0), r0.x\n"

static const struct {
    const char *text;
    uint64_t switches;
    uint64_t warnings;
} warned[] = {
        {PIXEL("mov o0.x, r0.x"), 0, 0},
        {PIXEL("sample o0.x, r0.xxxx, t0.xxxx, s0"), 0, DXLIFT_WARNING_VARYING_DERIVATIVE},
        {PIXEL("sample o0.x, r0.xxxx, t0.xxxx, s0"), DXLIFT_SWITCH_VARYING_LEVEL_ZERO, 0},
        {PIXEL("lod o0.x, r0.xxxx, t0.xxxx, s0"), DXLIFT_SWITCH_VARYING_LEVEL_ZERO,
                DXLIFT_WARNING_VARYING_DERIVATIVE},
        {COMPUTE(""), DXLIFT_SWITCH_INSERT_UAV_BARRIERS, 0},
        {COMPUTE("retc_z vThreadID.x"), DXLIFT_SWITCH_INSERT_UAV_BARRIERS,
                DXLIFT_WARNING_VARYING_BARRIER},
        {COMPUTE("retc_z vThreadID.x"), 0, 0},
};

START_TEST(only_what_stays_undefined_is_warned_of)
{
    struct bytes shader = assemble(warned[_i].text);
    struct dxlift_options options = {.switches = warned[_i].switches};
    struct dxlift_module module;

    ck_assert_int_eq(dxlift_translate(shader.data, shader.size, &options, &module), DXLIFT_OK);
    ck_assert_uint_eq(module.warnings, warned[_i].warnings);
    dxlift_module_free(&module);
    free(shader.data);
}
END_TEST

/* Of one check over the corpus. */
static struct {
    unsigned instructions;
    unsigned shaders;
} remaining;

struct outcome {
    struct flow_census census;
    uint64_t warnings;
};

static struct outcome translate(const struct bytes *shader, uint64_t switches, uint32_t stage)
{
    struct outcome outcome = {0};
    struct dxlift_module module;

    dxlift_translate(
            shader->data, shader->size, &(struct dxlift_options){.switches = switches}, &module);
    ck_assert_msg(module.code, "%s", module.message);
    if (module.stage == stage) {
        struct spirv_module code = spirv_module_open(module.code, module.size);

        outcome = (struct outcome){take_flow_census(&code), module.warnings};
        spirv_module_close(&code);
    }
    dxlift_module_free(&module);
    return outcome;
}

static const char *moves_derivatives(
        const struct bytes *shader, const struct dxlift_options *options)
{
    struct outcome outcome = translate(shader, options->switches, DXLIFT_STAGE_PIXEL);

    remaining.instructions += outcome.census.other_derivatives;
    remaining.shaders += outcome.census.other_derivatives != 0;
    if (outcome.census.movable_derivatives)
        return fault("%u derivatives of inputs and constants stay in varying flow",
                outcome.census.movable_derivatives);
    if (outcome.census.other_derivatives && !(outcome.warnings & DXLIFT_WARNING_VARYING_DERIVATIVE))
        return "a derivative stays in varying flow without a warning";
    return NULL;
}

START_TEST(no_derivative_of_inputs_stays_in_varying_flow)
{
    const char *name = _i ? "varying-level-zero" : "default";

    memset(&remaining, 0, sizeof(remaining));
    check_every_shader(moves_derivatives,
            &(struct dxlift_options){.switches = _i ? DXLIFT_SWITCH_VARYING_LEVEL_ZERO : 0}, name);
    printf("%s: %u other derivatives stay, in %u shaders\n", name, remaining.instructions,
            remaining.shaders);
}
END_TEST

static const char *waits_in_uniform_flow(
        const struct bytes *shader, const struct dxlift_options *options)
{
    struct flow_census before = translate(shader, 0, DXLIFT_STAGE_COMPUTE).census;
    struct outcome after = translate(shader, options->switches, DXLIFT_STAGE_COMPUTE);
    unsigned fences = after.census.memory_barriers - before.memory_barriers;

    remaining.instructions += fences;
    remaining.shaders += fences != 0;
    if (after.census.control_barriers != before.control_barriers)
        return "a control barrier was added to varying flow";
    if (fences && !(after.warnings & DXLIFT_WARNING_VARYING_BARRIER))
        return "a hazard lies in varying flow without a warning";
    return NULL;
}

START_TEST(no_control_barrier_is_added_to_varying_flow)
{
    uint64_t bit = _i ? DXLIFT_SWITCH_INSERT_UAV_BARRIERS : DXLIFT_SWITCH_INSERT_BARRIERS;

    memset(&remaining, 0, sizeof(remaining));
    check_every_shader(waits_in_uniform_flow, &(struct dxlift_options){.switches = bit},
            dxlift_switch_name(bit));
    printf("%s: %u memory barriers stand in, in %u shaders\n", dxlift_switch_name(bit),
            remaining.instructions, remaining.shaders);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("varying flow");

    tcase_add_loop_test(
            tests, the_census_finds_planted_derivatives, 0, sizeof(samples) / sizeof(samples[0]));
    tcase_add_loop_test(
            tests, only_what_stays_undefined_is_warned_of, 0, sizeof(warned) / sizeof(warned[0]));
    tcase_add_loop_test(tests, no_derivative_of_inputs_stays_in_varying_flow, 0, 2);
    tcase_add_loop_test(tests, no_control_barrier_is_added_to_varying_flow, 0, 2);
    return run_corpus_suite("varying flow in the corpus", ".dxbc", tests);
}
