/* Every shader of the corpus gives a valid and honest module, under every kind of option. */
#include <string.h>

#include "checks.h"
#include "support/validate.h"
#include "tally.h"

enum {
    MAX_RANGES = 256,
    /* From this bit on the switches go through the corpus together, so that one more is free. */
    FIRST_GROUPED_SWITCH = 22,
};

static const char *find_fault_in_code(const struct dxlift_module *report)
{
    struct spirv_module module = spirv_module_open(report->code, report->size);
    const char *problem = find_handle_in_composite(&module);

    problem = problem ? problem : find_logical_pointer_in_bitcast(&module);
    problem = problem ? problem : find_unused_capability(&module);
    problem = problem ? problem : find_unused_extension(&module);
    problem = problem ? problem : find_misreported_capability(&module, report);
    problem = problem ? problem : find_misreported_feature(&module, report);
    problem = problem ? problem : find_misreported_binding(&module, report);
    spirv_module_close(&module);
    return problem;
}

static const char *find_fault(
        const struct dxlift_module *module, const struct dxlift_options *options)
{
    struct validation validation;

    if (!module->code)
        return fault("%s", module->message);
    if (module->features & options->missing_features & DXLIFT_ASSUMED_FEATURES)
        return "the module uses a missing feature";
    if (module->features & ~(DXLIFT_ASSUMED_FEATURES | options->granted_features))
        return "the module uses a feature that was not granted";
    if (!validate_spirv(module->code, module->size, options->target, &validation))
        return fault("%s", validation.message);
    return find_fault_in_code(module);
}

static const char *gives_sound_module(
        const struct bytes *shader, const struct dxlift_options *options)
{
    struct dxlift_module module;
    const char *problem;

    dxlift_translate(shader->data, shader->size, options, &module);
    problem = find_fault(&module, options);
    dxlift_module_free(&module);
    return problem;
}

static const char *names_one_of(uint64_t features, const char *message)
{
    for (; features; features &= features - 1) {
        if (strstr(message, dxlift_feature_name(features & (0 - features))))
            return NULL;
    }
    return fault("refused without naming a missing feature that reflection requires: %s", message);
}

/* Validation is the slow part, so it skips a module that equals that of the bare target. */
static const char *gives_sound_variant(
        const struct bytes *shader, const struct dxlift_options *options)
{
    struct dxlift_options bare = {.target = options->target};
    struct dxlift_module module, plain;
    struct dxlift_shader *parsed;
    const char *problem = NULL;
    uint64_t lacking, excused;

    if (dxlift_shader_parse(shader->data, shader->size, NULL, &parsed, NULL))
        return "it does not parse";
    lacking = dxlift_shader_reflect(parsed)->required_features & options->missing_features;
    /* The fallback for reading declares a format, which then serves the stores to that UAV too. */
    excused = options->missing_features & DXLIFT_FEATURE_READ_WITHOUT_FORMAT
            ? DXLIFT_FEATURE_WRITE_WITHOUT_FORMAT
            : 0;
    dxlift_shader_translate(parsed, &bare, &plain);
    if (dxlift_shader_translate(parsed, options, &module) == DXLIFT_ERROR_MISSING_FEATURE)
        problem = names_one_of(lacking, module.message);
    else if (lacking & ~excused && module.code)
        problem = "it translates without a feature that reflection requires";
    else if (!module.code || module.size != plain.size
            || memcmp(module.code, plain.code, plain.size)
            || module.features & options->missing_features)
        problem = find_fault(&module, options);
    dxlift_module_free(&module);
    dxlift_module_free(&plain);
    dxlift_shader_free(parsed);
    return problem;
}

START_TEST(for_each_target)
{
    static const char *const names[] = {NULL, "vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3"};

    check_every_shader(gives_sound_module, &(struct dxlift_options){.target = _i}, names[_i]);
}
END_TEST

START_TEST(without_any_feature)
{
    struct dxlift_options options = {
            .target = _i ? DXLIFT_TARGET_VULKAN_1_3 : DXLIFT_TARGET_VULKAN_1_0,
            .missing_features = UINT64_MAX};

    check_every_shader(gives_sound_variant, &options, "no features");
}
END_TEST

START_TEST(without_each_feature)
{
    struct dxlift_options options = {.missing_features = UINT64_C(1) << _i};

    check_every_shader(
            gives_sound_variant, &options, dxlift_feature_name(options.missing_features));
}
END_TEST

START_TEST(with_each_switch)
{
    struct dxlift_options options = {.switches = UINT64_C(1) << _i};

    check_every_shader(gives_sound_variant, &options, dxlift_switch_name(options.switches));
}
END_TEST

static uint64_t named_bits(const char *(*name_of)(uint64_t bit))
{
    uint64_t bits = 0;

    for (uint64_t bit = 1; bit; bit <<= 1)
        bits |= name_of(bit) ? bit : 0;
    return bits;
}

START_TEST(with_later_switches_and_granted_features)
{
    /* Debian 12's validator predates these; current_validator.sh checks them. */
    uint64_t too_recent =
            DXLIFT_FEATURE_FMA | DXLIFT_FEATURE_FMA64 | DXLIFT_FEATURE_RAW_ACCESS_CHAINS;
    struct dxlift_options options = {
            .switches = named_bits(dxlift_switch_name) & UINT64_MAX << FIRST_GROUPED_SWITCH};

    if (_i) {
        options.switches &= ~(uint64_t)DXLIFT_SWITCH_NO_OPTIMIZE;
        options.granted_features = DXLIFT_GRANTABLE_FEATURES & ~too_recent;
    }
    check_every_shader(gives_sound_module, &options, _i ? "all features" : "later switches");
}
END_TEST

static const char *lays_out_soundly(const struct bytes *shader,
        const struct dxlift_root_signature *signature, uint32_t flags,
        struct dxlift_options options)
{
    struct dxlift_root_layout *layout;
    struct dxlift_error error;
    const char *problem;

    if (dxlift_root_signature_layout(signature, flags, &options, &layout, &error))
        return fault("%s", error.message);
    options.bindings = layout->bindings;
    options.binding_count = layout->binding_count;
    problem = gives_sound_module(shader, &options);
    dxlift_free(layout);
    return problem;
}

static void expect_sound_layouts(
        const struct corpus_file *file, const struct dxlift_root_signature *signature)
{
    for (uint32_t flags = 0; flags <= (DXLIFT_ROOT_LAYOUT_HEAPS | DXLIFT_ROOT_LAYOUT_ADDRESSES);
            flags++) {
        const char *problem =
                lays_out_soundly(&file->bytes, signature, flags, (struct dxlift_options){0});

        /* FXC accepted this signature, but Direct3D 12 allows 64 words and it has 70. */
        if (!strcmp(file->name, "dxdecompiler/shaderwithrootsignature.ps_5_0.dxbc"))
            ck_assert(problem && strstr(problem, "70 words"));
        else
            ck_assert_msg(!problem, "%s: %s", file->name, problem);
    }
}

START_TEST(with_embedded_root_signatures)
{
    size_t embedded = 0;

    for (const struct corpus_file *file = corpus.files; file < corpus.files + corpus.count;
            file++) {
        struct dxlift_root_signature *signature;

        if (corpus_is_root_signature(file)
                || dxlift_root_signature_parse(
                        file->bytes.data, file->bytes.size, NULL, &signature, NULL))
            continue;
        expect_sound_layouts(file, signature);
        dxlift_free(signature);
        embedded++;
    }
    ck_assert(embedded > 1 || !corpus_is_own());
}
END_TEST

/* Adds a range of all registers in the resource's space, unless the table has it. */
static void cover(struct dxlift_root_parameter *table, struct dxlift_root_range *ranges,
        const struct dxlift_resource *resource)
{
    uint32_t i = 0;

    while (i < table->range_count
            && (ranges[i].resource_class != resource->resource_class
                    || ranges[i].space != resource->space))
        i++;
    if (i == table->range_count && i < MAX_RANGES)
        ranges[table->range_count++] = (struct dxlift_root_range){
                resource->resource_class, DXLIFT_UNBOUNDED, 0, resource->space, 0, i};
    table->ranges = ranges;
}

static const char *suits_unbounded_tables(
        const struct bytes *shader, const struct dxlift_options *options)
{
    struct dxlift_root_range ranges[2][MAX_RANGES];
    struct dxlift_root_parameter tables[2] = {{0}};
    struct dxlift_root_signature signature = {
            .version = DXLIFT_ROOT_VERSION_1_0, .parameters = tables, .parameter_count = 2};
    const struct dxlift_reflection *reflection;
    struct dxlift_shader *parsed;
    const char *problem;
    bool has_interfaces;

    if (dxlift_shader_parse(shader->data, shader->size, NULL, &parsed, NULL))
        return "it does not parse";
    reflection = dxlift_shader_reflect(parsed);
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const struct dxlift_resource *resource = &reflection->resources[i];
        size_t table = resource->resource_class == DXLIFT_CLASS_SAMPLER;

        if (resource->resource_class <= DXLIFT_CLASS_SAMPLER)
            cover(&tables[table], ranges[table], resource);
    }
    has_interfaces = reflection->interface_slots;
    dxlift_shader_free(parsed);

    /* Direct3D 12 has no class linkage, so no root signature covers such a shader. */
    if (has_interfaces)
        return NULL;
    problem = lays_out_soundly(shader, &signature, 0, *options);
    return problem ? problem
                   : lays_out_soundly(shader, &signature, DXLIFT_ROOT_LAYOUT_HEAPS, *options);
}

START_TEST(with_tables_that_cover_everything)
{
    /* This alignment makes some structured buffers storage buffers, and others texel buffers. */
    struct dxlift_options options = {
            .target = DXLIFT_TARGET_VULKAN_1_0, .storage_buffer_alignment = 16};

    check_every_shader(suits_unbounded_tables, &options, "unbounded tables");
}
END_TEST

static int count_names(const char *(*name_of)(uint64_t bit))
{
    int count = 0;

    while (count < 64 && name_of(UINT64_C(1) << count))
        count++;
    return count;
}

int main(void)
{
    TCase *tests = tcase_create("modules");

    tcase_add_loop_test(
            tests, for_each_target, DXLIFT_TARGET_VULKAN_1_0, DXLIFT_TARGET_VULKAN_1_3 + 1);
    tcase_add_loop_test(tests, without_any_feature, 0, 2);
    tcase_add_loop_test(tests, without_each_feature, 0, count_names(dxlift_feature_name));
    for (int bit = 0; bit < FIRST_GROUPED_SWITCH; bit++) {
        /* Debian 12's validator predates this extension; current_validator.sh checks it. */
        if (UINT64_C(1) << bit != DXLIFT_SWITCH_FLOAT_CONTROLS_2)
            tcase_add_loop_test(tests, with_each_switch, bit, bit + 1);
    }
    tcase_add_loop_test(tests, with_later_switches_and_granted_features, 0, 2);
    tcase_add_test(tests, with_embedded_root_signatures);
    tcase_add_test(tests, with_tables_that_cover_everything);
    return run_corpus_suite("modules of the corpus", ".dxbc", tests);
}
