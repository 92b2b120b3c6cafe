/* Each of Direct3D's rules, on both sides of its edge. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "example.h"
#include "suite.h"

struct edit {
    size_t offset;
    uint32_t value;
    bool used;
};

#define SET(member, value)                                                                         \
    {                                                                                              \
        offsetof(struct example, member), value, true                                              \
    }

/* Edits to the example, and the message that they must cause, or NULL if it stays valid. */
static const struct rule {
    const char *message;
    struct edit edits[2];
} rules[] = {
        {NULL, {SET(signature.flags, 0xf7f)}},
        {"unknown root signature flags (0x1000)", {SET(signature.flags, 0x1001)}},
        {"unknown root signature version 0", {SET(signature.version, 0)}},
        {"unknown root signature version 4", {SET(signature.version, 4)}},
        {NULL, {SET(parameters[CONSTANTS].value_count, 56)}},
        {"take 65 words", {SET(parameters[CONSTANTS].value_count, 57)}},
        {"take 4294967303 words", {SET(parameters[CONSTANTS].value_count, UINT32_MAX)}},
        {NULL, {SET(signature.flags, 0x80), SET(parameters[CONSTANTS].value_count, 500)}},
        {"takes no other flags", {SET(signature.flags, 0x81)}},
        {"parameter 4: unknown type 5", {SET(parameters[ROOT_SRV].type, 5)}},
        {NULL, {SET(parameters[TABLE].visibility, VISIBLE_MESH)}},
        {"parameter 1: unknown visibility", {SET(parameters[TABLE].visibility, 8)}},
        {NULL, {SET(parameters[TABLE].range_count, 0)}},
        {NULL, {SET(parameters[CONSTANTS].space, 0xffffffef)}},
        {"parameter 0: the register space", {SET(parameters[CONSTANTS].space, 0xfffffff0)}},
        {"parameter 1, range 1: the register space", {SET(ranges[1].space, UINT32_MAX)}},
        {"static sampler 0: the register space", {SET(sampler.space, 0xfffffff8)}},

        {"range 0: unknown type", {SET(ranges[0].resource_class, 4)}},
        {"range 0: the count must be at least 1", {SET(ranges[0].count, 0)}},
        {NULL, {SET(ranges[0].first_register, 0xfffffffc)}},
        {"past the last register", {SET(ranges[0].first_register, 0xfffffffd)}},
        {NULL, {SET(ranges[1].offset, 0xfffffffe)}},
        {"past the end of a table", {SET(ranges[0].offset, 0xfffffffd)}},
        {NULL, {SET(ranges[1].count, DXLIFT_UNBOUNDED)}},
        {"range 2: after an unbounded range",
                {SET(ranges[1].count, DXLIFT_UNBOUNDED),
                        SET(ranges[2].offset, DXLIFT_ROOT_APPEND)}},
        {NULL, {SET(ranges[1].offset, 0)}},
        {"samplers cannot share", {SET(ranges[2].resource_class, DXLIFT_CLASS_SAMPLER)}},
        {"samplers cannot share", {SET(ranges[0].resource_class, DXLIFT_CLASS_SAMPLER)}},

        {NULL, {SET(ranges[0].flags, 0x3), SET(ranges[1].flags, 0x5)}},
        {NULL, {SET(ranges[0].flags, 0x10008), SET(sampler_range.flags, 0x1)}},
        {"contradict", {SET(ranges[0].flags, 0x9)}},
        {"contradict", {SET(ranges[0].flags, 0x6)}},
        {"contradict", {SET(ranges[0].flags, 0x10001)}},
        {"do not apply (0x10)", {SET(ranges[0].flags, 0x12)}},
        {"do not apply (2)", {SET(sampler_range.flags, 0x3)}},
        {NULL, {SET(parameters[ROOT_UAV].flags, 0x8)}},
        {"do not apply (1)", {SET(parameters[ROOT_UAV].flags, 0x1)}},
        {"contradict", {SET(parameters[ROOT_UAV].flags, 0xa)}},
        {"need version 1.1", {SET(signature.version, 1), SET(ranges[0].flags, 0x1)}},

        {"t3 in space 0 is bound twice: by parameter 1 and by parameter 4",
                {SET(parameters[ROOT_SRV].reg, 3)}},
        {NULL, {SET(parameters[ROOT_SRV].reg, 3), SET(parameters[ROOT_SRV].space, 1)}},
        {"b0 in space 0 is bound twice", {SET(parameters[ROOT_CBV].reg, 0)}},
        {NULL,
                {SET(parameters[ROOT_CBV].reg, 0),
                        SET(parameters[CONSTANTS].visibility, VISIBLE_PIXEL)}},
        {"b4294967295 in space 1",
                {SET(parameters[ROOT_CBV].reg, UINT32_MAX), SET(parameters[ROOT_CBV].space, 1)}},
        {"by parameter 1 and by parameter 1", {SET(ranges[1].resource_class, DXLIFT_CLASS_SRV)}},
        {"by parameter 2 and by static sampler 0", {SET(sampler.reg, 1)}},
        {NULL, {SET(sampler.reg, 1), SET(sampler.visibility, VISIBLE_VERTEX)}},

        {"static sampler 0: unknown visibility", {SET(sampler.visibility, 8)}},
        {NULL, {SET(sampler.filter, 0x1d5), SET(sampler.max_anisotropy, 16)}},
        {NULL, {SET(sampler.filter, 0x54)}},
        {"unknown filter", {SET(sampler.filter, 0x2)}},
        {"unknown filter", {SET(sampler.filter, 0x45)}},
        {"unknown filter", {SET(sampler.filter, 0x200)}},
        {"anisotropy", {SET(sampler.max_anisotropy, 17)}},
        {NULL, {SET(sampler.filter, 0x80), SET(sampler.comparison, 8)}},
        {"unknown comparison", {SET(sampler.filter, 0x80)}},
        {"unknown comparison", {SET(sampler.filter, 0x95), SET(sampler.comparison, 9)}},
        {"address mode", {SET(sampler.address_u, 0)}},
        {"address mode", {SET(sampler.address_v, 6)}},
        {"address mode", {SET(sampler.address_w, 6)}},
        {NULL, {SET(sampler.mip_lod_bias, 0xc1800000), SET(sampler.max_lod, 0x7f800000)}},
        {"bias", {SET(sampler.mip_lod_bias, 0x41800000)}},
        {"bias", {SET(sampler.mip_lod_bias, 0x7fc00000)}},
        {"NaN", {SET(sampler.min_lod, 0xffc00000)}},
        {"NaN", {SET(sampler.max_lod, 0x7f800001)}},
        {"border colour", {SET(sampler.border_color, 5)}},
        {NULL, {SET(sampler.flags, 0x3), SET(sampler.border_color, 4)}},
        {"integer colour", {SET(sampler.flags, 0x1), SET(sampler.border_color, 2)}},
        {"unknown flags", {SET(sampler.flags, 0x4)}},
        {"need version 1.2", {SET(sampler.flags, 0x2), SET(signature.version, 2)}},
        {NULL, {SET(sampler.flags, 0x2), SET(sampler.filter, 0x114)}},
        {"non-normalised", {SET(sampler.flags, 0x2), SET(sampler.filter, 0x15)}},
        {"non-normalised", {SET(sampler.flags, 0x2), SET(sampler.address_v, 1)}},
        {"non-normalised", {SET(sampler.flags, 0x2), SET(sampler.max_lod, 0x3f800000)}},
};

START_TEST(rule_holds)
{
    const struct rule *rule = &rules[_i];
    struct example example;
    struct dxlift_error error;
    enum dxlift_result result;

    example_init(&example);
    for (size_t i = 0; i < COUNT(rule->edits) && rule->edits[i].used; i++)
        memcpy((char *)&example + rule->edits[i].offset, &rule->edits[i].value, 4);
    result = dxlift_root_signature_validate(&example.signature, NULL, &error);
    if (rule->message) {
        ck_assert_msg(strstr(error.message, rule->message), "\"%s\" lacks \"%s\"", error.message,
                rule->message);
        ck_assert_int_eq(result, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE);
    } else {
        ck_assert_str_eq(error.message, "");
        ck_assert_int_eq(result, DXLIFT_OK);
    }
}
END_TEST

START_TEST(null_pointers_are_refused)
{
    struct example example;

    ck_assert_int_eq(
            dxlift_root_signature_validate(NULL, NULL, NULL), DXLIFT_ERROR_INVALID_ARGUMENT);
    example_init(&example);
    example.parameters[TABLE].ranges = NULL;
    ck_assert_int_eq(dxlift_root_signature_validate(&example.signature, NULL, NULL),
            DXLIFT_ERROR_INVALID_ARGUMENT);
    example_init(&example);
    example.signature.samplers = NULL;
    ck_assert_int_eq(dxlift_root_signature_validate(&example.signature, NULL, NULL),
            DXLIFT_ERROR_INVALID_ARGUMENT);
}
END_TEST

static uint32_t random_below(uint32_t *state, uint32_t bound)
{
    *state = *state * 1664525 + 1013904223;
    return (*state >> 16) % bound;
}

static bool tables_overlap(
        const struct dxlift_root_parameter *a, const struct dxlift_root_parameter *b)
{
    const struct dxlift_root_range *x = a->ranges, *y = b->ranges;

    return (a->visibility == b->visibility || !a->visibility || !b->visibility)
            && x->resource_class == y->resource_class && x->space == y->space
            && x->first_register < y->first_register + y->count
            && y->first_register < x->first_register + x->count;
}

START_TEST(overlaps_agree_with_a_test_of_every_pair)
{
    struct dxlift_root_range ranges[12];
    struct dxlift_root_parameter tables[COUNT(ranges)];
    struct dxlift_root_signature signature = {
            .version = 1, .parameters = tables, .parameter_count = COUNT(tables)};
    uint32_t state = 1, overlapping = 0, wrong = 0;

    for (int round = 0; round < 4000; round++) {
        bool overlap = false;

        for (size_t i = 0; i < COUNT(tables); i++) {
            ranges[i] = (struct dxlift_root_range){.resource_class = random_below(&state, 2)};
            ranges[i].count = 1 + random_below(&state, 9);
            ranges[i].first_register = random_below(&state, 48);
            ranges[i].space = random_below(&state, 2);
            tables[i] = (struct dxlift_root_parameter){
                    .visibility = random_below(&state, 8), .ranges = &ranges[i], .range_count = 1};
            for (size_t j = 0; j < i; j++)
                overlap |= tables_overlap(&tables[i], &tables[j]);
        }
        overlapping += overlap;
        wrong += overlap != (dxlift_root_signature_validate(&signature, NULL, NULL) != DXLIFT_OK);
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert(overlapping > 1000 && overlapping < 3000);
}
END_TEST

/* A test of every pair would take 34 billion steps here. */
START_TEST(the_largest_signature_is_checked)
{
    uint32_t count = (1 << 18) - 1;
    struct dxlift_root_range *ranges = calloc(count + 1, sizeof(*ranges));
    struct dxlift_root_parameter table = {.ranges = ranges, .range_count = count};
    struct dxlift_root_signature signature = {
            .version = 1, .parameters = &table, .parameter_count = 1};

    ck_assert_ptr_nonnull(ranges);
    for (uint32_t i = 0; i <= count; i++)
        ranges[i] = (struct dxlift_root_range){.count = 1, .first_register = i * 2654435761u};
    ck_assert_int_eq(dxlift_root_signature_validate(&signature, NULL, NULL), DXLIFT_OK);
    ranges[count - 1] = ranges[77];
    ck_assert_int_eq(dxlift_root_signature_validate(&signature, NULL, NULL),
            DXLIFT_ERROR_INVALID_ROOT_SIGNATURE);
    table.range_count++;
    ck_assert_int_eq(dxlift_root_signature_validate(&signature, NULL, NULL), DXLIFT_ERROR_LIMIT);
    free(ranges);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("root signature rules");
    TCase *tests = tcase_create("validate");

    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, rule_holds, 0, COUNT(rules));
    tcase_add_test(tests, null_pointers_are_refused);
    tcase_add_test(tests, overlaps_agree_with_a_test_of_every_pair);
    tcase_add_test(tests, the_largest_signature_is_checked);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
