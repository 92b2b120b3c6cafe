/* The ways to call the library agree on the corpus, and what is no shader of ours is refused. */
#include <stdlib.h>
#include <string.h>

#include "tally.h"

static bool same_module(const struct dxlift_module *a, const struct dxlift_module *b)
{
    return a->code && b->code && a->size == b->size && !memcmp(a->code, b->code, a->size)
            && a->features == b->features && a->binding_count == b->binding_count
            && (!a->binding_count
                    || !memcmp(a->bindings, b->bindings, a->binding_count * sizeof(*a->bindings)));
}

/* The parsed shader comes from an unaligned copy that is gone by the time of translation. */
static const char *parsing_first_changes_nothing(
        const struct bytes *shader, const struct dxlift_options *options)
{
    uint8_t *copy = malloc(shader->size + 1);
    struct dxlift_module direct, later;
    struct dxlift_shader *parsed;
    const char *problem = NULL;

    if (!copy)
        return "out of memory";
    memcpy(copy + 1, shader->data, shader->size);
    dxlift_shader_parse(copy + 1, shader->size, NULL, &parsed, NULL);
    memset(copy, 0xff, shader->size + 1);
    free(copy);
    if (!parsed)
        return "it does not parse";

    dxlift_translate(shader->data, shader->size, options, &direct);
    for (int time = 1; time <= 2 && !problem; time++) {
        dxlift_shader_translate(parsed, options, &later);
        if (!same_module(&direct, &later))
            problem = fault("translation %d of the parsed shader differs", time);
        dxlift_module_free(&later);
    }
    dxlift_module_free(&direct);
    dxlift_shader_free(parsed);
    return problem;
}

START_TEST(parse_then_translate_equals_translate)
{
    struct dxlift_options other = {.target = DXLIFT_TARGET_VULKAN_1_3,
            .missing_features = DXLIFT_FEATURE_DEMOTE,
            .switches = DXLIFT_SWITCH_VARIABLES | DXLIFT_SWITCH_TEXEL_BUFFERS
                    | DXLIFT_SWITCH_DEBUG_NAMES};

    check_every_shader(parsing_first_changes_nothing, NULL, "defaults");
    check_every_shader(parsing_first_changes_nothing, &other, "other options");
}
END_TEST

static const char *equals_no_options(
        const struct bytes *shader, const struct dxlift_options *options)
{
    struct dxlift_module with, without;
    bool same;

    dxlift_translate(shader->data, shader->size, options, &with);
    dxlift_translate(shader->data, shader->size, NULL, &without);
    same = same_module(&with, &without);
    dxlift_module_free(&with);
    dxlift_module_free(&without);
    return same ? NULL : "the module differs";
}

START_TEST(zeroed_options_are_the_defaults)
{
    struct dxlift_options spelt_out = {.target = DXLIFT_TARGET_VULKAN_1_1,
            .switches = DXLIFT_SWITCH_SKIP_CHECKSUM,
            .entry_point = "main",
            .max_tess_factor = 64};

    check_every_shader(equals_no_options, &(struct dxlift_options){0}, "zeroed");
    check_every_shader(equals_no_options, &spelt_out, "spelt out");
}
END_TEST

static void expect_refusal(
        const struct corpus_file *file, enum dxlift_result expected, const char *words)
{
    struct dxlift_module module;
    struct dxlift_shader *parsed;

    ck_assert_int_eq(dxlift_translate(file->bytes.data, file->bytes.size, NULL, &module), expected);
    ck_assert_msg(
            !module.code && strstr(module.message, words), "%s: %s", file->name, module.message);
    ck_assert_int_eq(
            dxlift_shader_parse(file->bytes.data, file->bytes.size, NULL, &parsed, NULL), expected);
    ck_assert_ptr_null(parsed);
    dxlift_module_free(&module);
}

START_TEST(the_malformed_shader_and_root_signatures_are_refused)
{
    size_t malformed = 0;

    for (const struct corpus_file *file = corpus.files; file < corpus.files + corpus.count;
            file++) {
        if (corpus_is_root_signature(file))
            expect_refusal(file, DXLIFT_ERROR_INVALID_CONTAINER, "root signature");
        if (corpus_is_malformed(file)) {
            expect_refusal(file, DXLIFT_ERROR_INVALID_SHADER, "break");
            malformed++;
        }
    }
    ck_assert_uint_eq(malformed, corpus_is_own());
}
END_TEST

START_TEST(other_formats_get_their_own_code)
{
    for (const struct corpus_file *file = corpus.files; file < corpus.files + corpus.count;
            file++) {
        if (!strncmp(file->name, "dxil/", 5))
            expect_refusal(file, DXLIFT_ERROR_DXIL, "DXIL");
        else
            expect_refusal(file, DXLIFT_ERROR_D3D9, "Direct3D 9");
    }
}
END_TEST

/* Given a file ending, it takes those files of the corpus as DXIL or Direct3D 9 bytecode. */
int main(int argc, char **argv)
{
    TCase *tests = tcase_create("calls");

    if (argc > 1) {
        tcase_add_test(tests, other_formats_get_their_own_code);
        return run_corpus_suite("other formats", argv[1], tests);
    }
    tcase_add_test(tests, parse_then_translate_equals_translate);
    tcase_add_test(tests, zeroed_options_are_the_defaults);
    tcase_add_test(tests, the_malformed_shader_and_root_signatures_are_refused);
    return run_corpus_suite("calls on the corpus", ".dxbc", tests);
}
